"""Function words, numbers and units by kind. The lists are model-labelled and in folded form.

In a table a comma starts the next entry. An entry's first word is the key that all of its words
are read as, so that both languages meet in English keys.
"""

from collections.abc import Iterator

WORD, NUMBER, UNIT, DAY, TIME, SYMBOL = "word", "number", "unit", "day", "time", "symbol"
THE, A, MY, SELF, PRONOUN, OWNS = "the", "a", "my", "self", "pronoun", "owns"
PREPOSITION, AND, CLAUSE, NOT, HEDGE = "preposition", "and", "clause", "not", "hedge"
FILLER, NOW, ALSO, ONCE, INSTEAD = "filler", "now", "also", "once", "instead"
STOP, COMMA, EQUALS = "stop", "comma", "equals"


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def entries(table: str) -> Iterator[list[str]]:
    return (entry.split() for entry in table.split(","))


ENGLISH = {
    THE: "the, our",
    A: "a an",
    MY: "my",
    SELF: "i, we",
    PRONOUN: """it, this, these, those, you, he, she, they, there, me, us, him, her, them, his,
        its, their, your, everyone, someone, something, everything, nothing, nobody""",
    PREPOSITION: """in inside, at, on, to into, from, for, of, with, without, by, per, as, over,
        under below, above, before, after, until till, since, during, than, about, near, via,
        between, against, behind, every each, within, through""",
    AND: "and, or, but, plus",
    CLAUSE: "because, which, who, that, where, when whenever, while, although though, so",
    NOT: "not no, never, neither nor",
    HEDGE: """might may, could, would, should, will shall gonna, maybe perhaps possibly,
        probably likely, if, unless, whether, hopefully, apparently allegedly supposedly
        reportedly, according, someday, soon, almost nearly""",
    FILLER: """really, just, very, quite, please, um uh, basically, still, definitely, indeed,
        simply, honestly, successfully, finally, already, anyway, btw, fyi, ok okay, well, oh,
        exactly, truly, totally, any, approximately roughly""",
    NOW: """now nowadays currently, anymore, actually, correction, update, recently, again,
        henceforth, immediately""",
    ALSO: "also too additionally, another, sometimes occasionally",
    ONCE: "formerly previously originally, ago",
    INSTEAD: "instead rather",
    DAY: """monday mondays, tuesday tuesdays, wednesday wednesdays, thursday thursdays,
        friday fridays, saturday saturdays, sunday sundays, january, february feb, march,
        april apr, june, july, august aug, september sep sept, october oct, november nov,
        december dec, today, tomorrow, yesterday, tonight, weekend weekends, weekday weekdays,
        q1, q2, q3, q4, summer, winter, autumn, daily nightly, weekly, monthly, yearly annually,
        hourly, quarterly""",
    TIME: "noon midday, midnight, morning mornings, afternoon afternoons, evening evenings, night",
}
GERMAN = {
    THE: "the der die das den dem, our unser unsere unseren unserem unserer",
    A: "a ein eine einen einem einer",
    MY: "my mein meine meinen meinem meiner",
    SELF: "i ich, we wir",
    PRONOUN: """it es, this dies diese dieser dieses diesen, you du dich dir, he er, she sie, man,
        me mich mir, us uns, him ihn ihm, his sein seine seinen seinem seiner,
        her ihr ihre ihren ihrem ihrer, your dein deine deinen deinem""",
    PREPOSITION: """in im ins, at bei beim um, on auf am an, to zu zum zur nach, from von vom aus,
        for fur fuer, of des meines unseres eines, with mit, without ohne, by durch, per pro je,
        as als, over uber ueber gegenuber, under unter, before vor, until bis, since seit ab,
        during wahrend, against gegen, near neben, between zwischen, every jeden jede jedes""",
    AND: "and und sowie, or oder, but aber sondern",
    CLAUSE: "because weil denn da, that dass, where wo, although obwohl, so also",
    NOT: "not nicht kein keine keinen keinem keiner, never nie niemals",
    HEDGE: """might konnte koennte konnten, would ware waere wuerde mochte moechte mochten,
        should sollte sollten soll sollen, will wollen werde, maybe vielleicht eventuell,
        probably wahrscheinlich vermutlich wohl, if wenn falls, whether ob, hopefully hoffentlich,
        apparently angeblich anscheinend, according laut, soon bald demnachst, almost fast""",
    FILLER: """wirklich, sehr, ja, doch, halt, eben, mal, bitte, noch, already schon bereits,
        ubrigens, gerade, sich, erfolgreich, endlich, ok okay, approximately etwa ungefahr,
        genau, worden""",
    NOW: """now jetzt nun inzwischen mittlerweile aktuell derzeit zurzeit neuerdings sofort,
        anymore mehr, actually eigentlich tatsachlich, correction korrektur berichtigung,
        update aktualisierung anderung, recently kurzlich kurzem, again wieder""",
    ALSO: "also auch ausserdem zusatzlich ebenfalls, sometimes manchmal",
    ONCE: "formerly fruher frueher damals ehemals vorher ursprunglich",
    INSTEAD: "instead statt anstatt anstelle",
    DAY: """monday montag montags, tuesday dienstag dienstags, wednesday mittwoch mittwochs,
        thursday donnerstag donnerstags, friday freitag freitags, saturday samstag samstags,
        sunday sonntag sonntags, january januar, february februar, march marz maerz, april,
        may mai, june juni, july juli, august, september, october oktober, november,
        december dezember, today heute, tomorrow morgen, yesterday gestern, vorgestern,
        ubermorgen, weekend wochenende, q1, q2, q3, q4, summer sommer, winter, autumn herbst,
        daily taglich, weekly wochentlich, monthly monatlich, yearly jahrlich""",
    TIME: "noon mittags, midnight mitternacht, morning morgens, evening abends abend",
}
MONTHS = "january february march april may june july august september october november december"
ENGLISH_NUMBERS = """0 zero, 1 one first, 2 two twice, 3 three third, 4 four fourth, 5 five fifth,
    6 six sixth, 7 seven seventh, 8 eight eighth, 9 nine ninth, 10 ten tenth, 11 eleven,
    12 twelve dozen, 13 thirteen, 14 fourteen, 15 fifteen, 16 sixteen, 17 seventeen, 18 eighteen,
    19 nineteen, 20 twenty, 30 thirty, 40 forty, 50 fifty, 60 sixty, 70 seventy, 80 eighty,
    90 ninety, 100 hundred, 1000 thousand, 1000000 million, 1000000000 billion, 0.5 half"""
GERMAN_NUMBERS = """0 null, 1 eins erste ersten, 2 zwei zweite zweiten zweimal,
    3 drei dritte dritten dreimal, 4 vier vierten, 5 funf fuenf funften, 6 sechs, 7 sieben, 8 acht,
    9 neun, 10 zehn, 11 elf, 12 zwolf, 13 dreizehn, 14 vierzehn, 15 funfzehn, 16 sechzehn,
    17 siebzehn, 18 achtzehn, 19 neunzehn, 20 zwanzig, 30 dreissig, 40 vierzig, 50 funfzig,
    60 sechzig, 70 siebzig, 80 achtzig, 90 neunzig, 100 hundert, 1000 tausend,
    1000000 million millionen"""
# By dimension: a value may change its unit and still be the same attribute.
UNITS = {
    "<duration>": """ms millisecond milliseconds, s sec secs second seconds sekunde sekunden,
        min mins minute minutes minuten, h hr hrs hour hours stunde stunden,
        d day days tag tage tagen, week weeks woche wochen, month months monat monate monaten,
        year years jahr jahre jahren""",
    "<money>": "$ usd dollar dollars, € eur euro euros, £ gbp, chf franken, cent cents",
    "<bytes>": "byte bytes, kb, mb, gb, tb, kib, mib, gib",
    "<length>": "mm, cm, m meter meters metre metres, km kilometer kilometers, mile miles",
    "<weight>": "g gram grams gramm, kg kilo kilos kilogram kilograms, lb lbs pound pounds",
    "<share>": "% percent prozent",
}
CONTRACTIONS = {
    "cannot": "can not", "can't": "can not", "won't": "will not", "dont": "do not",
    "doesnt": "does not", "isnt": "is not", "cant": "can not", "didnt": "did not",
}  # fmt: skip
CLITICS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
ABBREVIATIONS = words("dr mr mrs ms prof st nr no inc ltd a.m p.m e.g i.e z.b ca approx vs")

# Words that only one of the languages has, as they are written.
GERMAN_SIGNS = words("""
    ich wir der das dem den des ein eine einen einem ist sind wurde wurden wird nicht kein keine
    keinen und für von vom bei nach auf aus zu zum zur um im jetzt mein meine meinen unser unsere
    habe haben mag gern gerne lieber seit uhr jahre heute gestern mit hat korrektur: immer nie
    niemals statt verwende nutze benutze bin gezogen umgezogen dass korrektur
""")
ENGLISH_SIGNS = words("the is are i my we our of to and has with for at on")

# A text that opens with one of these is talk, a question or an order, not a claim.
CHATTER = words("""
    wow hey hi hello thanks thank yeah yes yep yup nope oh ooh ah aw aww awww haha lol hmm omg sure
    cool nice great awesome amazing wonderful congrats congratulations sounds glad good absolutely
    definitely totally exactly agreed sorry bye goodbye cheers woah whoa gotcha right true same
    it it's its that that's thats this these those you you're you've you'll your he he's she she's
    they they're they've his her their there there's here here's what what's who who's whom whose
    which when where where's why how how's is are was were am do does did don't doesn't didn't can
    can't could would should shall have has had let let's if maybe perhaps hopefully suppose
    imagine please keep take see look looks check hope just been got gonna love i'll i'd we'll
    we'd so and but because anything everything something nothing everyone someone sometimes
    yesterday last having being seeing such any
    hallo danke ja nein na ach oje super toll prima klar gut tschüss es er sie du ihr dein deine
    sein seine ihre dies diese dieser dieses wer wie wo wann warum wieso welche welcher welches
    ist sind hast bist kannst kann gibt wenn falls vielleicht bitte gestern man
""")
# The same, for the word after "I" or "we".
CHATTER_AFTER_SELF = words("""
    went think thought hope guess wish bet mean agree feel felt saw took made did had found met
    tried wanted want might may could would will should appreciate understand see remember believe
    wonder said told came loved enjoyed visited totally
    denke glaube hoffe finde will möchte würde könnte werde
""")
# Words that may come before the subject and say nothing about it.
LEAD_INS = words("""
    note remember reminder fact important wait no nope sorry edit hinweis notiz info achtung nein
    wichtig
""")
# "Label: text" with one of these is an entry in a list, not a setting.
LIST_LABELS = words("""
    todo task idea tip error warning bug issue question answer example step log lesson decision
    quote user assistant system aufgabe idee fehler frage antwort q a fixme item entry message
""")
