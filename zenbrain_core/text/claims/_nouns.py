"""What the rules know about nouns and adjectives. The lists are model-labelled and folded."""

from functools import cache

from zenbrain_core.text.claims._grammar import entries, words

# A thing has one of each of these. German compounds are known by their last part.
ATTRIBUTES = words("""
    name surname nickname username address email phone number port version limit timeout deadline
    date birthday capital password key token url domain host hostname endpoint branch region zone
    timezone status state priority price cost budget salary rent size colour color title role job
    occupation profession age weight height location venue language currency format mode level
    theme editor database provider employer id code codename plan tier license licence owner path
    directory rate threshold quota ttl interval count revenue target city hometown residence
    framework backend engine model shell os browser method strategy policy type channel bank fee
    adresse nummer frist termin datum geburtstag hauptstadt passwort preis gehalt miete farbe beruf
    alter gewicht wohnort standort sprache wahrung datenbank arbeitgeber umsatz zeitzone prioritat
""")
COMPOUND_ENDS = tuple(sorted(word for word in ATTRIBUTES if len(word) > 3))
# Attributes that are also things, which a sentence may describe instead of naming.
PRODUCTS = words("database backend framework engine model browser bank provider host os city")
# Attributes whose values are adjectives.
LEVELS = words("status state priority level size prioritat")
# One person or company at a time: the value has to be a name.
ROLES = words("""
    ceo cto cfo coo manager boss lead leader head president chair chairman mayor director
    supervisor wife husband spouse partner girlfriend boyfriend landlord doctor dentist therapist
    maintainer assignee contact coach captain owner minister chancellor accountant oncall car
    chef chefin geschaftsfuhrer geschaftsfuhrerin vorgesetzter vorgesetzte frau mann ehefrau ehemann
    vermieter hausarzt zahnarzt arzt arztin teamleiter teamleiterin projektleiter projektleiterin
    ansprechpartner ansprechpartnerin leiter leiterin auto laptop
""")
# A number after these picks one of many; after other nouns it is a version or a setting.
NUMBERED = words("queue tool ticket item topic note task issue file server node table bucket host")
# There may be several, so a second name is a second one.
SEVERAL = words("""
    friend colleague coworker brother sister son daughter child kid cousin uncle aunt neighbour
    neighbor hobby customer client member freund freundin kollege kollegin bruder schwester sohn
    tochter kunde nachbar other classmate teammate
""")
# What one is a member of at work.
GROUPS = words("team department squad group division project abteilung")
SELECTORS = words("favourite preferred choice default primary main best on-call lieblings standard")
# Modifiers that a later mention drops or adds without meaning another thing.
LOOSE = words("weekly daily monthly yearly quarterly annual regular usual current new official")
LOOSE |= words("aktuelle aktueller aktuelles neue neuer neues wochentliche tagliche monatliche")
NEW = words("new neue neuer neues")
# Modifiers that go without saying once the thing has been mentioned.
GENERIC = words("""
    api app application company office project server service site system team buro firmen
""")
SPELLINGS = """favourite favorite fav fave, colour color, postgresql postgres, database db,
    production prod, mother mom mum, father dad, child kid kids children, email e-mail,
    repository repo, configuration config, person people, manager boss, kubernetes k8s,
    project projekt"""

OCCUPATIONS = words("""
    doctor nurse teacher lawyer engineer developer designer manager student professor accountant
    architect chef pilot scientist analyst consultant journalist programmer intern director dentist
    arzt arztin lehrer lehrerin anwalt anwaltin ingenieur ingenieurin entwickler entwicklerin
    designerin studentin pfleger pflegerin koch kochin architektin managerin berater beraterin
""")
# Remarks on a value, which are no new value: "The password is weak".
REMARKS = words("""
    good bad great nice fine cheap expensive tall short long big small large high low hard easy
    tight weak strong important secret beautiful delicious tasty healthy kind slow fast wrong
    correct old new popular famous busy sick ill happy strict generous realistic unknown required
    optional configurable gut schlecht teuer billig gross klein hoch niedrig wichtig geheim schon
    lecker gesund nett knapp falsch krank lang kurz sicher
""")
# A place that another may lie in, so that the two don't exclude each other.
REGIONS = words("""
    germany france spain portugal italy england scotland ireland uk usa us america canada mexico
    brazil india china japan australia austria switzerland poland sweden norway denmark netherlands
    belgium greece turkey europe asia africa california texas bavaria deutschland frankreich spanien
    italien osterreich schweiz polen schweden europa bayern
""")
# The members of an entry exclude each other; "/" joins two words for one member.
_EXCLUSIVE = """
    enabled/on/active/activated disabled/off/inactive/deactivated, up/online/running down/offline,
    open/opened/reopened closed/resolved, true false, yes no, public private, locked unlocked,
    passing/passed/green failing/failed/broken/red, broken fixed/working, alive dead, full empty,
    available/free unavailable/busy, valid invalid/expired, allowed/permitted forbidden/banned,
    required/mandatory optional, approved/accepted rejected/denied pending, paid unpaid,
    single married divorced engaged widowed, employed unemployed retired, healthy sick/ill,
    pending shipped delivered cancelled/canceled returned, supported unsupported/deprecated,
    confirmed cancelled/canceled, done/finished/complete/completed pending blocked, fast slow,
    red green blue yellow black white grey/gray orange purple pink brown silver, light dark,
    vegetarian vegan pescatarian, stable unstable/flaky, cheap expensive, high medium low,
    left-handed right-handed, remote onsite hybrid, synchronous asynchronous, hot cold,
    aktiviert/aktiv/eingeschaltet deaktiviert/inaktiv/ausgeschaltet, offen/geoffnet geschlossen,
    ledig verheiratet geschieden verlobt, erlaubt verboten, offentlich privat, gesund krank,
    rot grun blau gelb schwarz weiss grau braun, genehmigt abgelehnt, kaputt repariert, voll leer,
    offen erledigt, versandt/verschickt zugestellt/geliefert storniert, bestatigt abgesagt,
    vegetarier/vegetarierin veganer/veganerin, schnell langsam, gultig ungultig/abgelaufen
"""
# Each entry holds the forms of two opposite outcomes.
_ANTONYMS = """
    fail/failed/fails/failure/broke/crashed succeed/succeeded/succeeds/success/passed/worked,
    won/wins/win lost/loses/lose, bought/buys/buy sold/sells/sell, before after, with without,
    rose/increased/raised/grew/up fell/decreased/lowered/dropped/shrank/reduced/down,
    started/began/resumed stopped/ended/finished/paused, added/created removed/deleted,
    hired/joined/arrived fired/left/departed, loved/liked/enjoyed hated/disliked, early late,
    praised criticised/criticized, sent received, lent borrowed, found lost, more less/fewer,
    good/great bad/terrible/awful, better/best worse/worst, faster slower, happy/glad sad/angry,
    gescheitert/scheiterte/fehlgeschlagen gelungen/gelang/geklappt/klappte/erfolgreich,
    gewonnen/gewann/gefunden/fand verloren/verlor, gekauft/kaufte verkauft/verkaufte, mit ohne,
    gestiegen/stieg/erhoht gesunken/sank/gefallen/gesenkt, gestartet/startete gestoppt/stoppte,
    angenommen/zugesagt abgelehnt/abgesagt, gut schlecht, besser schlechter
"""
# Words that two reports of one event may trade for each other.
SYNONYMS = """
    buy purchase, start begin launch, finish complete end, fix repair resolve solve,
    deploy deployment ship release rollout push, fail failure break crash, big large huge,
    talk speak chat discuss, call phone ring, like love enjoy, say tell mention, run jog,
    remove delete, error bug fault, movie film, get receive, choose pick select, restart reboot
"""
# Words that a rewording adds freely.
LIGHT = words("i we go due cause happen result some time")
# Words that change a claim when only one of two texts has them.
LIMITERS = words("""
    only all most few many more less least half barely hardly rarely seldom always often usually
    former ex fake next last stop quit fail refuse deny cancel try pretend forget except
    off out down
    nur alle meist selten immer oft kaum nachste nachsten letzte letzten weniger ausser
""")


@cache
def exclusive() -> dict[str, dict[int, int]]:
    """For each word, the sets that it is in and which member it is."""
    found: dict[str, dict[int, int]] = {}
    for group, members in enumerate(entries(_EXCLUSIVE)):
        for place, member in enumerate(members):
            for word in member.split("/"):
                found.setdefault(word, {})[group] = place
    return found


@cache
def antonyms() -> list[tuple[frozenset[str], frozenset[str]]]:
    return [(frozenset(a.split("/")), frozenset(b.split("/"))) for a, b in entries(_ANTONYMS)]


def exclude_each_other(one: frozenset[str], other: frozenset[str]) -> bool:
    table = exclusive()
    places = {item for word in one if word in table for item in table[word].items()}
    groups = {group for group, _ in places}
    return any(
        item[0] in groups and item not in places
        for word in other
        if word in table
        for item in table[word].items()
    )
