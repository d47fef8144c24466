"""Verbs, and the relations that they state. The lists are model-labelled."""

from functools import cache

from zenbrain_core.text.claims._grammar import entries, words

BASE, PRESENT, PAST, ONGOING = "base", "present", "past", "ongoing"

ENGLISH_AUXILIARIES = {
    "am": ("be", PRESENT), "is": ("be", PRESENT), "are": ("be", PRESENT), "was": ("be", PAST),
    "were": ("be", PAST), "been": ("be", PAST), "be": ("be", BASE), "has": ("have", PRESENT),
    "can": ("can", PRESENT), "must": ("must", PRESENT),
}  # fmt: skip
ENGLISH = words("""
    have do live reside move relocate locate base headquarter work join leave quit resign employ
    use run host deploy store write build switch migrate upgrade downgrade change increase decrease
    raise lower reduce drop rise bump extend shorten postpone reschedule push delay set update
    rename call name marry divorce report manage lead own assign maintain cost expire start begin
    end finish open close listen weigh earn pay charge take last hold schedule turn become prefer
    like love enjoy hate dislike know speak support need require depend drink eat drive play study
    teach smoke wear go come stop allow accept contain include offer provide send retry return
    equal default point meet sit stay remain keep get give happen occur say think believe claim
    want plan hope wish consider intend suggest hear tell seem visit owe buy sell fail pass
    expect promote replace transfer arrive depart rely handle serve read bear time sleep wake ship
    decide agree choose pick settle opt avoid
""")
# The key, then stems that take the regular endings; "=" marks a whole form, "<" a past one.
GERMAN = """
    be =bin =ist =sind =bist <war <waren <gewesen =betragt =betraegt =betragen laut =liegt =liegen
    =steht =stehen befind bleib <betrug <lag, have =habe =hab =hat =haben <hatte <hatten <gehabt,
    become =wird =werden <wurde <wurden <geworden, can =kann =konnen, must =muss =mussen,
    live wohn leb, sit sitz, move <gezogen <umgezogen <zog <verlegt <verschoben, work arbeit,
    join <angefangen <eingestiegen, leave <verlassen <gekundigt, use nutz benutz verwend,
    run =lauft =laeuft =laufen <lief, host <gehostet, store speicher, write <geschrieben schreib,
    transfer <gewechselt <wechselte, switch <umgestiegen <umgestellt, migrate <migriert,
    change <geandert <geaendert <erhoht <erhoeht <gesenkt <gestiegen <gesunken <reduziert
    <verlangert <aktualisiert <gesetzt, rename <umbenannt, call =heisse =heisst =heissen <hiess,
    marry <verheiratet <geheiratet, lead leit, belong gehor, cost kost, start beginn start =fangt,
    end end, open offn, close schliess, weigh wieg, earn verdien, pay zahl bezahl, last dauer,
    happen =findet =finden, prefer bevorzug, like =mag =mogen, love lieb, hate hass, know kenn,
    speak =spricht sprech, support unterstutz, need brauch benotig, drink trink,
    eat =esse =isst =essen, drive =fahre =fahrt =fahren, play spiel, study studier, smoke rauch,
    go geh, come komm stamm, stop <aufgehort, own besitz, say sag, think denk glaub, plan plan,
    visit besuch, owe schuld, bear <geboren, listen lausch, contain =enthalt, allow erlaub,
    promote <befordert, buy kauf, learn lern, hope hoff, consider uberleg, replace <ersetzt
"""

# A verb and the word after it, or a verb alone, and the relation that it states. A trailing "!"
# keeps that word in the value.
_RELATIONS = {
    "home": "live, reside, locate, base in!, headquarter, sit in!",
    "move": "move, relocate, postpone, reschedule, push, delay",
    "change": """switch, migrate, upgrade, downgrade, change, increase, decrease, raise, lower,
        reduce, drop to!, rise, bump, extend, shorten, update, go up, go down""",
    "transfer": "transfer",
    "employer": "work at, work for, join, join at, employ by, employ at",
    "role": "work as, promote to, employ as",
    "name": "call, name, rename, rename to, rename in, go by",
    "spouse": "marry to, marry with, marry",
    "manager": "report to, manage by, lead by, lead from",
    "owner": "own by, belong to, belong, assign to, maintain by",
    "origin": "be from, come from",
    "birth": "bear",
    "host": "run on, host on, host at, host in, host by, deploy on, listen on, point to, store in",
    "language": "write in",
    "use": "use, run, rely on, build with, build on, base on",
    "be": """be, become, turn, remain, stay, equal, set to, set at, hold, schedule for, schedule,
        take place, happen, occur, default to""",
    "start": "start, begin",
    "wake": "wake up, get up",
    "end": "end, finish, expire",
    "like": "like, love, enjoy",
    "have": "have, own",
    "need": "need, require, depend on",
}
# These state a relation only in the passive: "is called Bob", but "calls Bob".
ACTIVE = {"call": "phone", "name": "mention", "locate": "find", "hold": "keep"}
# Nouns that state the same relations: "Dana's manager is Bob".
NOUN_RELATIONS = {
    "name": "name", "employer": "employer", "arbeitgeber": "employer", "manager": "manager",
    "home": "home", "residence": "home", "wohnort": "home", "zuhause": "home", "wohnsitz": "home",
    "wife": "spouse", "husband": "spouse", "spouse": "spouse", "owner": "owner", "team": "work",
    "deadline": "end",
}  # fmt: skip
# A subject has one value of these at a time.
SINGLE = words("home employer role name spouse manager owner origin birth host language move")
# These have one date or time.
TIMED = words("be start end open close wake birth move change")
# Done in the past, these still say how things are.
RESULTS = words("""
    move relocate postpone reschedule push delay switch migrate upgrade downgrade change increase
    decrease raise lower reduce drop rise bump extend shorten update transfer join leave quit
    resign rename marry promote become turn set bear divorce replace stop
""")
# A verb of choosing, with the word that has to follow it.
CHOICES = {"decide": "on", "settle": "on", "agree": "on", "opt": "for", "go": "with"}
CHANGES = words("move change transfer")
# What follows these is wished, planned or someone else's word.
UNASSERTED = words(
    "say think believe claim expect want plan hope wish consider intend suggest hear tell seem"
)
OPPOSITES = {"hate": "like", "dislike": "like", "leave": "employer", "resign": "employer",
             "quit": "employer", "divorce": "spouse", "avoid": "use"}  # fmt: skip
# Relations that a change ("moved to", "switched to") may be about, so they share its topic.
_ATTACHMENTS = words("work lead manage study play take drive")
CHANGEABLE = _ATTACHMENTS | words(
    "be home move change transfer host language use start end employer role drink cost owner"
)
# A speaker says far more about themselves, so their topics are cut finer. What one introduction
# may hold ("My name is Tom and I live in Berlin") stays together.
PROFILE = _ATTACHMENTS | words(
    "home move change transfer employer use drink host language name origin"
)
# Within one subject's topic, the relations that most often correct each other.
PERSON_ASPECTS = {"move": "home", "change": "use", "transfer": "employer", "role": "be"}
THING_ASPECTS = dict.fromkeys(words("home move change transfer start end cost role"), "be")


@cache
def relations() -> dict[str, tuple[str, bool]]:
    """For each phrase its relation, and whether the phrase uses up the word after the verb."""
    return {
        " ".join(entry).rstrip("!"): (relation, len(entry) > 1 and not entry[1].endswith("!"))
        for relation, table in _RELATIONS.items()
        for entry in entries(table)
    }


@cache
def german_forms() -> dict[str, tuple[str, str]]:
    forms: dict[str, tuple[str, str]] = {}
    for verb, *stems in entries(GERMAN):
        for stem in stems:
            if stem[0] in "=<":
                forms[stem[1:]] = (verb, PRESENT if stem[0] == "=" else PAST)
                continue
            third = stem + ("et" if stem.endswith(("t", "d", "fn")) else "t")
            forms.update(dict.fromkeys((f"{third}e", f"{third}en", f"ge{third}"), (verb, PAST)))
            forms.update(dict.fromkeys((f"{stem}e", f"{stem}en", third), (verb, PRESENT)))
    return forms
