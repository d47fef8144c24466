"""Base forms that a suffix stemmer can't reach: "went" is "go", "gekauft" is "kaufen".

The word lists are model-labelled. A form that is more often another word is left out: "rose",
"ground", "bit", "lay", "wound", "leaves"; "weiß", "band", "schloss", "Gefahr". So is a German form
that is an everyday English word ("war", "half", "log", "sang"), since texts may mix the two.
"""

import functools

# One entry per comma: the base, then its forms.
_ENGLISH = """
arise arose arisen, awake awoke awoken, be am is are was were been, beat beaten, become became,
begin began begun, bend bent, bite bitten, bleed bled, blow blew blown, break broke broken,
breed bred, bring brought, build built, burn burnt, buy bought, catch caught, choose chose chosen,
cling clung, come came, creep crept, deal dealt, die dying, dig dug, do did done does,
draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, dwell dwelt, eat ate eaten,
fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled, fling flung,
fly flew flown, forbid forbade forbidden, foresee foresaw foreseen, forget forgot forgotten,
forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given, go went gone goes,
grow grew grown, hang hung, have has had, hear heard, hide hid hidden, hold held, keep kept,
kneel knelt, know knew known, lay laid, lead led, leap leapt, learn learnt, leave left, lend lent,
lie lain, light lit, lose lost, make made, mean meant, meet met, mislead misled,
mistake mistook mistaken, misunderstand misunderstood, mow mown, outgrow outgrew outgrown,
overcome overcame, overhear overheard, override overrode overridden, oversee oversaw overseen,
oversleep overslept, overtake overtook overtaken, overwrite overwrote overwritten, pay paid,
prove proven, rebuild rebuilt, redo redid redone, repay repaid, rerun reran, resell resold,
rethink rethought, retake retook retaken, rewrite rewrote rewritten, ride rode ridden,
ring rang rung, rise risen, run ran, say said, see saw seen, seek sought, sell sold, send sent,
sew sewn, shake shook shaken, shine shone, shoot shot, show shown, shrink shrank shrunk,
sing sang sung, sink sank sunk, sit sat, slay slain, sleep slept, slide slid, smell smelt,
sneak snuck, sow sown, speak spoke spoken, speed sped, spell spelt, spend spent, spill spilt,
spin spun, spoil spoilt, spring sprang sprung, stand stood, steal stole stolen, stick stuck,
sting stung, stink stank stunk, stride strode, strike struck stricken, strive strove striven,
swear swore sworn, sweep swept, swell swollen, swim swam swum, swing swung, take took taken,
teach taught, tear tore torn, tell told, think thought, throw threw thrown, tread trod trodden,
undergo underwent undergone, understand understood, undertake undertook undertaken,
undo undid undone, uphold upheld, wake woke woken, wear wore worn, weave wove woven, weep wept,
win won, withdraw withdrew withdrawn, withhold withheld, withstand withstood, write wrote written,

alumnus alumni, analysis analyses, appendix appendices, bacterium bacteria, bookshelf bookshelves,
bus buses, businessman businessmen, cactus cacti, calf calves, child children, corpus corpora,
crisis crises, criterion criteria, curriculum curricula, diagnosis diagnoses, elf elves,
fireman firemen, fisherman fishermen, foot feet, formula formulae, fungus fungi,
gentleman gentlemen, goose geese, grandchild grandchildren, half halves, hoof hooves,
hypothesis hypotheses, index indices, knife knives, larva larvae, loaf loaves, louse lice, man men,
matrix matrices, mouse mice, nucleus nuclei, ox oxen, parenthesis parentheses, person people,
phenomenon phenomena, policeman policemen, quiz quizzes, radius radii, scarf scarves,
schema schemata, shelf shelves, stepchild stepchildren, stimulus stimuli, thesis theses,
thief thieves, tooth teeth, vertex vertices, wife wives, wolf wolves, woman women
"""

# The infinitive, then its forms. "+" marks a past stem, which also takes the personal endings.
_GERMAN_STRONG = """
backen gebacken bäckt, befehlen befahl+ befohlen befiehlt, beginnen begann+ begonnen,
beißen biss gebissen, bekommen bekam+, beschließen beschloss+ beschlossen,
beschreiben beschrieb+ beschrieben, besitzen besaß+ besessen, besprechen besprach+ besprochen,
bestehen bestand+, betrügen betrog+ betrogen, beweisen bewies+ bewiesen,
bewerben bewarb+ beworben bewirbt, biegen gebogen, bieten geboten, binden gebunden,
bitten baten gebeten, bleiben blieb+ geblieben, braten briet+ gebraten,
brechen brach+ gebrochen bricht, brennen brannte+ gebrannt, bringen brachte+ gebracht,
denken dachte+ gedacht, dürfen durfte+ gedurft darf darfst, empfangen empfing+ empfängt,
empfehlen empfahl+ empfohlen empfiehlt, entscheiden entschied+, entstehen entstand+,
erfahren erfuhr+ erfährt, erfinden erfand+ erfunden, erhalten erhielt+ erhält,
erkennen erkannte+ erkannt, erscheinen erschien+, essen aß+ gegessen isst,
fahren fuhr+ gefahren fährt fährst, fallen fiel+ fällt fällst, fangen fing+ gefangen fängt fängst,
finden fand+ gefunden, fliegen flog+ geflogen, fliehen flohen geflohen, fließen geflossen,
fressen fraß+ gefressen frisst, frieren fror+ gefroren, geben gab+ gegeben gibt gibst,
gefallen gefiel+ gefällt, gehen ging+ gegangen, gelingen gelang gelungen, gelten galt+ gegolten,
genießen genoss genossen, geschehen geschah+ geschieht, gewinnen gewann+ gewonnen,
gießen goss+ gegossen, graben gegraben gräbt, greifen griffen gegriffen,
haben hatte+ gehabt hast, halten hielt+ gehalten hält hältst, hängen hing+ gehangen,
heben gehoben, heißen hieß+ geheißen, helfen halfen geholfen hilft hilfst, kennen kannte+ gekannt,
klingen geklungen, kommen kam+ gekommen, können konnte+ gekonnt kann kannst,
laden lud+ geladen lädt, lassen ließ+ gelassen lässt, laufen lief+ gelaufen läuft läufst,
leiden litt+ gelitten, leihen lieh+ geliehen, lesen lasen gelesen liest, liegen lagen gelegen,
lügen gelogen, messen gemessen misst, mögen mochte+ gemocht mag magst,
müssen musste+ gemusst muss musst, nehmen nahm+ genommen nimmt nimmst, nennen nannte+ genannt,
raten riet+ geraten rät, reißen gerissen, reiten ritt+ geritten, rennen rannte+ gerannt,
riechen roch+ gerochen, rufen rief+ gerufen, scheiden geschieden, scheinen schien geschienen,
schieben schob+ geschoben, schießen schoss+ geschossen, schlafen schlief+ geschlafen schläft
schläfst, schlagen schlug+ geschlagen schlägt, schließen schlossen geschlossen,
schmelzen schmolz+ geschmolzen, schneiden schnitten geschnitten, schreiben schrieb+ geschrieben,
schreien schrie geschrien, schweigen schwieg+ geschwiegen, schwimmen schwamm+ geschwommen,
sehen sah+ gesehen sieht siehst, sein bist ist sind seid warst waren gewesen,
senden sandte+ gesandt, singen sangen gesungen, sinken sanken gesunken, sitzen saß+ gesessen,
sprechen sprach sprachst gesprochen spricht sprichst, springen sprangen gesprungen,
stehen standen gestanden, stehlen gestohlen stiehlt, steigen stieg+ gestiegen,
sterben starb+ gestorben stirbt, stoßen stieß+ gestoßen stößt, streichen gestrichen,
streiten stritt+ gestritten, tragen trug+ getragen trägt trägst, treffen traf+ getroffen trifft
triffst, treiben trieb+ getrieben, treten trat+ getreten tritt, trinken trank+ getrunken,
tun getan, übernehmen übernahm+ übernommen übernimmt, überweisen überwies+ überwiesen,
umziehen umzog+, unterschreiben unterschrieb+ unterschrieben, verbieten verboten,
verbinden verbunden, verbringen verbrachte+ verbracht, vergessen vergaß+ vergisst,
vergleichen verglich+ verglichen, verlassen verließ+ verlässt, verlieren verlor+ verloren,
vermeiden vermied+, verschieben verschob+ verschoben, verschwinden verschwand+ verschwunden,
versprechen versprach+ versprochen verspricht, verstehen verstanden, verzeihen verzieh+,
wachsen wuchs+ gewachsen wächst, waschen wusch+ gewaschen wäscht, wenden wandte+ gewandt,
werden wurde+ geworden wird wirst, werfen warf+ geworfen wirft, wiegen gewogen,
wissen wusste+ gewusst weißt, wollen wollte+ gewollt willst, ziehen zog+ gezogen,
zwingen zwangen gezwungen
"""

# Their participle is ge- + stem + -t or -et.
_GERMAN_WEAK = """
ändern antworten arbeiten ärgern atmen baden basteln bauen blicken brauchen buchen danken dauern
decken drehen drucken drücken duschen enden fassen fehlen feiern filmen folgen fragen freuen fühlen
führen füllen füttern glauben gründen handeln hassen heiraten hoffen holen hören kämpfen kaufen
klappen klären klettern klicken kochen kosten kriegen kümmern kündigen küssen lachen landen leben
legen lehren leiten lernen lieben liefern löschen lösen machen malen meinen melden merken mieten
nähen nutzen öffnen ordnen packen parken passen pflanzen pflegen planen prüfen putzen
räumen rauchen rechnen reden regnen reichen reisen retten richten sagen sammeln schaffen schalten
schauen schenken schicken schmecken schützen segeln senden setzen sichern sorgen sparen speichern
sperren spielen starten stecken stellen stimmen stoppen stören stürzen suchen tanzen tauschen teilen
testen töten trauen träumen trennen üben wachen wählen wandern warnen warten wechseln wecken weinen
wohnen wünschen zahlen zählen zeichnen zeigen
"""

_GERMAN_PLURALS = """
album alben, firma firmen, konto konten, kriterium kriterien, museum museen, praktikum praktika,
risiko risiken, thema themen, visum visen, zentrum zentren, ärztin ärztinnen,
freundin freundinnen, kollegin kolleginnen
"""

# Particles of separable verbs, which stand before the ge-: um-ge-zogen.
_PARTICLES = frozenset({
    "ab", "an", "auf", "aus", "bei", "durch", "ein", "fern", "fest", "fort", "frei", "heim", "her",
    "heraus", "herunter", "hin", "hinzu", "hoch", "kennen", "los", "mit", "nach", "raus", "rein",
    "runter", "statt", "teil", "um", "vor", "vorbei", "weg", "weiter", "wieder", "zu", "zurück",
    "zurueck", "zuruck", "zusammen",
})  # fmt: skip
# They look like participles, but mean something of their own.
_NOT_PARTICIPLES = frozenset({"abgesehen", "angesehen", "ausgerechnet", "ausgezeichnet"})


def english_base(word: str) -> str:
    """The base of a lower-case irregular verb form or plural; any other word is unchanged.

    >>> english_base("went"), english_base("children"), english_base("walked")
    ('go', 'child', 'walked')
    """
    return _english().get(word, word)


def german_base(word: str) -> str:
    """The base of a lower-case strong verb form, participle or irregular plural, else `word`.

    Umlauts and ß may be written out (ae, ss) or bare (a); the base has its proper spelling.

    >>> german_base("ging"), german_base("gekauft"), german_base("umgezogen")
    ('gehen', 'kaufen', 'umziehen')
    """
    forms = _german()
    if word in forms:
        return forms[word]
    at = word.find("ge", 2, 12)
    if at > 0 and word[:at] in _PARTICLES and word[at:] in forms and word not in _NOT_PARTICIPLES:
        return word[:at] + forms[word[at:]]
    return word


def _pairs(table: str) -> list[tuple[str, str]]:
    entries = (entry.split() for entry in table.split(","))
    return [(form, base) for base, *forms in entries for form in forms]


@functools.cache
def _english() -> dict[str, str]:
    return dict(_pairs(_ENGLISH))


@functools.cache
def _german() -> dict[str, str]:
    forms = {_weak_participle(verb): verb for verb in _GERMAN_WEAK.split()}
    for form, base in _pairs(f"{_GERMAN_STRONG},{_GERMAN_PLURALS}"):
        if form.endswith("+"):
            endings = ("", "st", "n", "t") if form.endswith("e+") else ("", "st", "en")
            forms.update({form[:-1] + ending: base for ending in endings})
        else:
            forms[form] = base

    written_out = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
    bare = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss"})
    for form, base in list(forms.items()):
        # Short respellings are other words: "rät" is not "rat", nor "hält" "halt".
        if not form.isascii() and len(form) > 3:
            forms.setdefault(form.translate(written_out), base)
            if len(form) > 4:
                forms.setdefault(form.translate(bare), base)
    return forms


def _weak_participle(verb: str) -> str:
    root = verb[:-2] if verb.endswith("en") else verb[:-1]
    needs_e = root.endswith(("d", "t", "chn", "dn", "fn", "gn", "tm"))
    return f"ge{root}{'et' if needs_e else 't'}"
