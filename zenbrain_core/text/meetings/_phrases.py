"""How people take on, ask for and hand out work."""

from zenbrain_core.text.words import word_set

NAME = r"(?-i:[A-ZÀ-ÖØ-Þ][\w'-]{1,30}(?: [A-ZÀ-ÖØ-Þ][\w'-]{1,30})?)"
ADVERBS = (
    r"(?:(?:also|just|then|definitely|still|quickly|please|go ahead and|make sure to|try to"
    r"|try and) )*"
)
LABEL = (
    r"(?:^(?:[-*•] )?(?:\[ ?\] )?(?:ai|action|to-?do|task|next steps?|follow-up|aufgaben?|to-?dos)"
    rf"|\baction (?:items?|points?))(?: (?:\d+|one|two|three))?(?: (?:for|für) (?P<owner>{NAME}|me"
    r"|mich))?"
    r"(?: ?:| [-–—]| is(?= to )|,(?= ))\s*(?:to )?"
)
OWNER_FIRST = (
    rf"^@?(?P<owner>{NAME})(?: ?[:,]| [-–—]| to| will| should| soll| wird|(?= (?-i:[a-zäöü])))\s*"
)
OWNER_LAST = rf"(?:\(|@|[-–—,] |(?:owner|assigned to|verantwortlich):? )(?P<owner>{NAME})"

PROMISE = rf"\b(?:i'll|i will|i shall|i'm going to|i am going to|i'm gonna|i promise to) {ADVERBS}"
OFFER = rf"\b(?:i can|let me|i need to|i have to|i must|i'm happy to|i plan to) {ADVERBS}"
SHARED = rf"\b(?:we need to|we have to|we must|we'll|we will|someone (?:needs|has) to) {ADVERBS}"
ASSIGNED = (
    rf"(?:^|, |\band |\bthat |: )(?P<owner>{NAME})(?: will|'ll| is going to|'s going to| needs to"
    rf"| has to| agreed to| is to|, you'll|, you will| volunteered to| to) {ADVERBS}"
)
REQUEST = (
    r"\b(?:(?:can|could|would|will) (?:you|someone|somebody|anyone)(?: mind| be able to)?"
    rf"|who (?:can|will|wants to)|i(?:'d like| need| want) you to) {ADVERBS}"
)
ORDER = rf"^(?:{NAME}, )?(?:please|make sure (?:to|you)|don't forget to|remember to) {ADVERBS}"
ADDRESSED = rf"^(?P<first>{NAME})[,:] |, (?P<last>{NAME})(?=\W*$)"
HUMAN_VERBS = word_set("""
    send write draft review call email book prepare schedule organise organize contact ask talk
    follow update fix check create present order finish share set look investigate test reach
    circulate arrange invite document own lead coordinate sign submit collect put get take
""")

_GERMAN_STEMS = (
    "kümmer|übernehm|schick|send|schreib|erstell|prüf|klär|bereit|organisier|buch|ruf|erledig|mach"
    "|aktualisier|teste|liefer|bestell|besorg|informier|frag|sprech|red|meld|setz|richt|leg|trag"
    "|überarbeit|dokumentier|kontaktier|plan|stell|schau|reich|lad|beheb|fix|korrigier|überprüf|hol"
    "|test|entwerf|bau|pass|arbeit|leit|reservier|verschick|sammel|samml|koordinier|nehm"
)
GERMAN_PROMISE = rf"\b(?:ich (?:werde|(?:{_GERMAN_STEMS})e?)|(?:werde|(?:{_GERMAN_STEMS})e?) ich)\b"
GERMAN_OFFER = r"\b(?:ich (?:kann|muss)|(?:kann|muss) ich|wir müssen)\b"
GERMAN_ASSIGNED = (
    rf"(?:^|, |\bund )(?P<owner>{NAME}) (?:wird|soll|übernimmt|spricht|lädt|trägt|entwirft"
    rf"|(?:{_GERMAN_STEMS})e?t)\b"
)
GERMAN_REQUEST = (
    r"\b(?:(?:kannst|könntest|würdest|magst|übernimmst|kümmerst|machst|schickst|schreibst) du"
    r"|(?:können|könnten|würden) (?-i:Sie)|(?:kann|könnte) (?:\w+ )?jemand|wer (?:kann|übernimmt"
    r"|kümmert|macht))\b"
)
DENIED = r"^(?:not|never|no longer|don't|do not)\b|\b(?:nicht|nichts|nie|kein\w*|schon|bereits)\b"
REPORTED = (
    r"\b(?:said|told \w+|thought|promised|used to|usually|normally|sometimes|every time|whenever)\b"
)
CLAIMED = (
    r"^(?:that's on me|that one's mine|leave (?:it|that) (?:with|to) me|i'm on it|i can do (?:it"
    r"|that)|i'll (?:do|take|handle) (?:it|that)|(?:das )?(?:mache?|übernehme) ich)(?=\W*$)"
)
WITHDRAWN = r"\b(?:i won't|i will not|i can't|i'm not going to) (?!forget)|\bich\b.*\bdoch nicht\b"
CALLED_OFF = (
    r"\b(?:no need|don't bother|not needed|not necessary|nicht (?:mehr )?nötig|brauchst du nicht)\b"
)
