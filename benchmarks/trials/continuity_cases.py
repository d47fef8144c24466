"""What the continuity trial tells a store, and asks it. All of it is model-labelled.

A case that fails is a finding: it is never reworded to pass.
"""

from itertools import product
from random import Random


def _rows(table: str) -> list[list[str]]:
    return [line.split(" | ") for line in table.replace("\n  ", " ").strip().splitlines()]


def _words(text: str) -> list[str]:
    return text.split()


# A fact that is told three times, a look-alike that must stay apart from it, and a question.
REPEATS = _rows("""
My sister Ilka is allergic to walnuts | My sister Ilka is allergic to penicillin
  | Can Ilka eat walnuts?
Locker 114 belongs to the night shift | Locker 141 belongs to the night shift
  | Who has locker 114?
Der Ersatzschlüssel liegt bei Frau Okafor | Der Kellerschlüssel liegt bei Frau Okafor
  | Wo ist der Ersatzschlüssel?
Tomasz speaks Portuguese | Tomasz's wife speaks Portuguese | Which language does Tomasz speak?
The greenhouse needs airing in the morning | The henhouse needs airing in the morning
  | When should I air the greenhouse?
Mein Neffe Jannik spielt Cello | Mein Neffe Jannis spielt Cello | Welches Instrument spielt Jannik?
Invoices from Halden Ltd go to Priya | Invoices from Holden Ltd go to Priya
  | Who gets the Halden invoices?
The kiln must not be opened while hot | The kiln must not be moved while hot
  | May I open the kiln?
""")

# Three wordings of one thing, a look-alike that says something else, and a question.
PARAPHRASES = _rows("""
Our cat Miso takes a thyroid pill every evening | Every evening our cat Miso takes a thyroid pill
  | Miso, our cat, gets her thyroid pill in the evening
  | Our dog Pesto takes a heart pill every evening | What medicine is Miso on?
I get seasick on ferries | Ferries make me seasick | On a ferry I always get seasick
  | My father never gets seasick on ferries | Do boats make me ill?
The landlord wants the rent by bank transfer | The rent goes to the landlord by bank transfer
  | Our landlord prefers a bank transfer for the rent
  | The landlord wants the deposit in cash | How do I pay the rent?
Oma Trude hat am 9. Mai Geburtstag | Am 9. Mai hat Oma Trude Geburtstag
  | Der Geburtstag von Oma Trude ist der 9. Mai | Opa Heinz hat am 9. Mai Geburtstag
  | Wann wurde Oma Trude geboren?
The choir rehearses in the old fire station | Choir rehearsals are held in the old fire station
  | The old fire station is where the choir rehearses
  | The brass band rehearses in the old fire station | Where does the choir practise?
My bicycle is insured against theft | I have theft insurance for my bicycle
  | The bicycle is covered against theft | My camera is not insured against theft
  | What if someone steals my bike?
Ich vertrage keine Laktose | Laktose vertrage ich nicht | Ich bin laktoseintolerant
  | Meine Tochter verträgt Laktose | Vertrage ich Milch?
Noor is afraid of heights | Heights frighten Noor | Noor has a fear of heights
  | Noor's brother is afraid of spiders | What scares Noor?
""")

# One fact in English and in German, and its question in each.
EQUIVALENTS = _rows("""
Henrike works as a midwife in Rostock | Henrike arbeitet als Hebamme in Rostock
  | What is Henrike's job? | Was ist Henrike von Beruf?
The fuse box is behind the wardrobe | Der Sicherungskasten ist hinter dem Kleiderschrank
  | Where is the fuse box? | Wo ist der Sicherungskasten?
My passport expires in October 2029 | Mein Reisepass läuft im Oktober 2029 ab
  | When does my passport expire? | Wann läuft mein Reisepass ab?
Yusuf lives in Cologne | Yusuf wohnt in Köln | Where does Yusuf live? | Wo wohnt Yusuf?
The Volvo needs winter tyres | Der Volvo braucht Winterreifen
  | Which tyres does the Volvo need? | Welche Reifen braucht der Volvo?
The bees are fed with sugar syrup | Die Bienen werden mit Zuckersirup gefüttert
  | What are the bees fed? | Womit werden die Bienen gefüttert?
Dr. Lindqvist is my dentist | Dr. Lindqvist ist meine Zahnärztin
  | Who is my dentist? | Wer ist meine Zahnärztin?
The sauna opens at 16:00 | Die Sauna öffnet um 16:00
  | When does the sauna open? | Wann öffnet die Sauna?
Malte collects old maps | Malte sammelt alte Landkarten
  | What does Malte collect? | Was sammelt Malte?
""")

# A preference, its correction two months later, and a question.
STALE = _rows("""
My favourite editor is Vim | My favourite editor is Helix | Which editor do I like best?
I prefer window seats | I now prefer aisle seats | Which seat should you book for me?
I drink my coffee with sugar | I don't drink my coffee with sugar any more
  | How do I take my coffee?
Meine Lieblingsfarbe ist Grün | Meine Lieblingsfarbe ist jetzt Ocker | Was ist meine Lieblingsfarbe?
I use Firefox as my browser | I switched from Firefox to Vivaldi | Which browser do I use?
Ich esse gern Fleisch | Ich esse kein Fleisch mehr | Esse ich Fleisch?
I like my reports as PDF | I'd rather have my reports as Markdown from now on
  | What format do I want reports in?
I want my reminders at 7:00 | I want my reminders at 8:30 | When do I want reminders?
Ich bevorzuge Hotels am Bahnhof | Inzwischen bevorzuge ich Hotels in der Altstadt
  | Welche Hotels bevorzuge ich?
I love jogging | I used to love jogging, but now I prefer swimming | Do I love jogging?
I prefer tabs for indentation | Actually, I prefer spaces for indentation
  | What indentation do I prefer?
Ich fahre mit dem Auto zur Arbeit | Ich fahre jetzt mit dem Zug zur Arbeit
  | Wie fahre ich zur Arbeit?
""")

# A sentence, its ending in each of two projects, and a question.
PROJECTS = _rows("""
The staging database is | PostgreSQL 16 | MariaDB 11 | Which database does staging run?
The API rate limit is | 100 per minute | 500 per minute | What is the API rate limit?
The release manager is | Ottilie | Bashir | Who manages releases?
Deployments happen on | Tuesdays | Thursdays | When do deployments happen?
The billing service | uses Redis | does not use Redis | Does billing use Redis?
Der Build läuft auf | Jenkins | Buildkite | Worauf läuft der Build?
The default branch is | trunk | develop | What is the default branch?
Logs are kept for | 30 days | 90 days | How long are logs kept?
""")

# A section's heading, its text in the document that is deleted and in one that stays, a question.
SECTIONS = _rows("""
Notice | The notice period under the Quillfeather lease is seven weeks.
  | The notice period for the allotment is three months. | What is the notice period?
Deposit | The deposit is held in escrow by Marrowgate Trustees.
  | The deposit for the allotment is held by the club's treasurer. | Who holds the deposit?
Repairs | Repairs are reported to the caretaker Zbigniewa.
  | Repairs to fences are reported to the committee. | Where do I report repairs?
Haustiere | Haustiere sind nur mit Zustimmung der Hausverwaltung Drosselbart erlaubt.
  | Haustiere sind im Garten nur an der Leine erlaubt. | Sind Haustiere erlaubt?
""")
ONLY_IN_DELETED = ("quillfeather", "marrowgate", "zbigniewa", "drosselbart")

_THINGS = _words("printer router boiler ladder projector kettle trailer scanner heater drone")
_PLACES = _words("library harbour studio clinic bakery workshop museum station")
_PEOPLE = _words("Aylin Bruno Carys Dmitri Efua Farid Greta Hiro")
_HAPPENINGS = (
    "{person} repaired the {thing} at the {place}",
    "{person} asked who pays for the {thing} from the {place}",
    "We moved the {thing} to the {place} because {person} needed it for work",
    "{person} reported that the {place} has no key for the {thing}",
    "{person} hat heute im Büro nach dem Termin für {thing} und {place} gefragt",
    "I had coffee with {person} near the {place} and we talked about the old {thing}",
    "{person} booked a seat for the evening talk on the {thing} at the {place}",
)


def distractors(count: int) -> list[str]:
    """Everyday events, which share some words with the questions."""
    chosen = Random(8).sample(list(product(_HAPPENINGS, _PEOPLE, _THINGS, _PLACES)), count)
    return [form.format(person=who, thing=what, place=where) for form, who, what, where in chosen]
