"""Model-labelled word lists, in folded form: stop words and common abbreviations."""

_PUNCTUATION = bytes.maketrans(b'.,;:!?()[]{}"*`/-', b" " * 17)


def plain_words(text: str) -> list[str]:
    """A quick split at spaces and punctuation, for looking cues up in a set."""
    return text.replace("’", "'").encode(errors="replace").translate(_PUNCTUATION).decode().split()


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENGLISH_STOP = word_set("""
    a about above after again against all also am an and another any anyone anything are arent as
    at be because been before being below between both but by can cannot cant could couldnt did
    didnt do does doesnt doing done dont down during each either else ever every few for from
    further had hadnt has hasnt have havent having he her here hers herself him himself his how i
    if in into is isnt it its itself just may me might more most much many must my myself neither
    no nor not now of off on once only onto or other others our ours ourselves out over own please
    same shall she should shouldnt so some someone something such than that the their theirs them
    themselves then there these they this those through to too under until up upon us very was
    wasnt we were werent what whatever when where whether which while who whom whose why will with
    within without wont would wouldnt yet you your yours yourself yourselves
""")

# The stop words that are too common to be worth indexing. They make up a third of English.
FILLER = word_set("""
    a about an and are as at be been but by for from had has have how i if in is it its me my of on
    or our so some that the them they this to too was we what when with you your
""")

GERMAN_STOP = word_set("""
    aber alle allem allen aller alles als also am an andere anderen auch auf aus bei beim bin bis
    bist bitte da dabei damit dann das dass dein deine deinem deinen deiner dem den denn der des
    dich die dies diese diesem diesen dieser dieses dir doch dort du durch ein eine einem einen
    einer eines er es etwas euch euer eure fur gibt hab habe haben habt hast hat hatte hatten hier
    ich ihm ihn ihnen ihr ihre ihrem ihren ihrer im in ins ist jede jedem jeden jeder jetzt kann
    kannst kein keine keinen konnen konnte man mehr mein meine meinem meinen meiner meines mich mir
    mit muss mussen nach nicht nichts noch nun nur ob oder ohne schon sehr seid sein seine seinem
    seinen seiner seit sich sie sind so soll sollen sollte uber um und uns unser unsere unserem
    unseren unserer unter viel viele vom von vor wann war waren warum was weil welche welchem
    welchen welcher welches wem wen wenn wer werde werden weshalb wie wieder wieso will wir wird wo
    woher wohin wurde wurden zu zum zur zwischen
""")

# Stop words of Spanish, French, Italian, Portuguese and Dutch, in that order.
FOREIGN_STOP = word_set("""
    el la las lo un una unos unas de del en y que qui quien cual cuales cuando cuanto donde como por
    se su sus mi tu yo ella ellos esta este esto estan fue muy pero porque tengo tiene
    le les une et je il ils elle elles nous vous ce cette ces mes ses leur notre votre sont suis
    avec dans sur aux ne quel quelle quels quand quoi pourquoi combien ou cest jai
    gli uno di della dello delle degli dei dal dalla nel nella sul sulla che cosa quale quando
    quanto perche sono questo questa mio miei suo anche
    uma umas ao aos pelo pela em nao eu ele ela meu minha meus seu sua qual quem onde isso foi sao
    het een ik jij hij zij wij mijn jouw zijn niet geen voor naar bij uit aan ook maar wat waar
    wanneer hoe welke waarom heb heeft hebben wordt deze dit dat
""")
# Theirs too, but also words, names or abbreviations in English or German.
SHARED_STOP = word_set("""
    a al era es ha han hay los con sin son me mis no nos o para te si mas
    au ai car comment des du est ma mais mon on par pas pour sa ton
    alla chi ci come da dove e ho i in mia non per piu tra
    as com das do dos na nas os sem ser tem um
    als ben dan die door er had hun is je kan men met of om op over tot van was we wie ze
""")

# Words that frame a question more than they say what it is about. They count for less.
LIGHT = word_set("""
    activity chat consider describe discuss do event favorite favourite feel get go happen
    interesting kind know learn like likely long make mention name new news notable occur often
    overview place recall recap recently remember remind say show sort speak summarise summarize
    summary take talk tell thing think time type use way
    besprechen besprochen ereignis ereignisse erinnere erinnern erzahl erzahlen erzahlt gab gehen
    gelernt gemacht geredet gesagt geschah geschehen gesprochen getan los machen machte neues
    passieren passiert passierte sagen woran woruber zusammenfassung
""")

FIRST_PERSON = word_set("i i'm i've i'd my me ich mein meine meinem meinen meiner mir mich")

# Speakers that are roles rather than names: "the user table" isn't about who spoke.
ROLES = word_set("agent ai assistant bot developer human model system tool user")
USERS = word_set("user human")  # the speakers that stand for the person whose memory it is
ASSISTANTS = word_set("agent ai assistant bot model")

# Characters that carry grammar in Chinese and Korean. All of hiragana is treated likewise.
UNSPACED_STOP = frozenset("的了是我你他她它们吗呢吧什么哪谁在和有这那个叫私何은는이가을를에의도")

# A query for one spelling also finds the others.
SPELLINGS = (
    "admin administrator",
    "app application",
    "auth authentication",
    "bday birthday",
    "config configuration",
    "dad father",
    "db database",
    "dependency deps",
    "dev development",
    "dir directory folder",
    "docs documentation",
    "env environment",
    "fav fave favorite favourite",
    "fam family",
    "info information",
    "js javascript",
    "k8s kubernetes",
    "kid child",
    "lib library",
    "mom mum mother",
    "msg message",
    "pic picture photo",
    "postgres postgresql",
    "prod production",
    "repo repository",
    "spec specification",
    "tv television",
    "center centre",
    "color colour",
    "gray grey",
    "license licence",
    "neighbor neighbour",
    "theater theatre",
)
