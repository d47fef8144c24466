"""How much a value looks like a secret, whatever is said of it. Word lists are model-labelled."""

import re
from string import ascii_letters, digits

from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import ENGLISH_STOP, GERMAN_STOP, word_set

JUDGED = 160  # characters read of a value, which keeps the cost linear
CASES = bytes.maketrans((ascii_letters + digits).encode(), b"a" * 26 + b"A" * 26 + b"0" * 10)
PIECE = r"[A-Z]?[a-zäöüñ]+|[A-Z]+(?![a-z])|\d+"
_STAND_IN = (  # placeholders, code, paths, amounts, and the names of standards
    r"(?i)\$(?:[{(]|(?-i:[A-Z_][A-Z_\d]*|[a-z_]+)$|env:)|#?[<\[{(]|%[(\w][\w(]*[%)]|%s$|__\w+__$"
    r"|[~.]{1,2}/|[a-z]:\\|\w+://|[\w.]+[(\[](?:[\"'\w.,+-]*[)\]]|[\"'\w.]*$(?<!\d))|[\W_]*$|arn:"
    r"|(?:os|self|process|env|settings|config|args|secrets|var|request)\.[a-z_]|[~.]{0,2}/[\w.-]+/"
    r"|.*(?:your|dein)[_-]|.*(?:xxxx|\*\*\*|\.\.\.|…|redacted|placeholder|[_-](?:here|me)$)"
    r"|[\w/.-]+\.(?:txt|json|ya?ml|env|pem|key|toml|md|py|kdbx)$|[\w.+-]+@[\w-]+(?:\.[\w-]+)+$"
    r"|(?:(?:sha|md|aes|rsa|base|utf|argon|pbkdf|hs|rs|ed|oauth|wpa|fido|v)-?\d+(?:id)?|\d+(?=-)"
    r"|\d?fa|1password|lastpass|keepass(?:xc)?)(?:-[^\W\d]+)*$|\d{4}-\d\d-\d\d$|\d+(?:\+|[.-]\d\d?)$"
    r"|[!*&@:?#-][a-z_]+}?$|@[\w.-]+[:/]|\d+(?:[mn]?s|[mhdk]|min|[kmg]i?b|bits?)$|0x[\da-f]{1,16}$"
    r"|[a-z]+(?-i:Str|String|Type|Field|Input|Hash)$"
)
_TERM = (  # a number that belongs to a standard, a product or a size, as in Base64Encoder
    r"(?:(?<![A-Za-z])|(?<=[a-z]{2})(?=[A-Z]))(?i:(?:sha|md|aes|rsa|base|utf|argon|pbkdf|[hre]s|ed"
    r"|o?auth|wpa|fido|u?int|float|win|arm|amd|http|tls|ssl|ipv|iso|rfc|pkcs|chacha|poly|secp|curve"
    r"|python|sqlite|boto|log|route|web|gpt|ec)-?\d+(?:mb\d|id)?|k8s|i18n|a11y|e2e|\dfa|[vsx]\d+\b"
    r"|(?-i:[A-Z]{2,5}-\d+|Q\d)|^\d{1,3}(?=-?[a-z]+$))(?=[A-Za-z][a-z]{2}|[a-z]{0,2}(?:[_-]|$))"
)
_SYMBOL = r"(?!\W|[\w-]+(?:#\d{3,}|![A-Z]\d+|@\d\d?)$|[a-z-]+[#!]\d+$)(?=.*[a-z]).*[!#$%^&*@]"
_UNMISTAKABLE = (
    r"(?=.+[A-Z])(?=.*[a-z])(?=.*\d\D+\d)(?=.{9,40}$)\w+[!#$%&*@^]+\w[\w!#$%&*@^]*$"
    r"|[A-Z][a-z]{3,}(?!2\D)\d+[a-z]{3,}\d*!?$|(?=.*\d)(?![\w-]+![A-Z]\d+$)[A-Z]\w*[a-z]\w*!\w"
)
_SPOKEN = r"(?i)(?=.*[g-z])[^aeiouy\d]{0,3}(?:[aeiouy]{1,3}[^aeiouy\d]{0,4}+)++$"
_DESCRIBING = r".*(?:ed|ly|ing|[ai]ble|ive|al|[ae]nt|ous|ful|less|ic|[ao]ry|where|case|text)$"
_ORDINARY = word_set("""none null true false string text bool bytes optional required undefined
    empty unknown hidden missing invalid incorrect wrong correct expired changed unchanged reset
    forgotten same secretstr password passwd pass token value todo unset hashed encrypted enabled
    disabled include changeme example dummy passwort kennwort keins keines leer unbekannt vergessen
    geändert abgelaufen falsch erforderlich""")
_PROSE = word_set("""characters chars digits letters words minimum private complex insecure unclear
    default written whatever obsolete garbage rubbish stronger weaker shorter simpler unsafe sent
    kept long short never always still pflicht""").union(ENGLISH_STOP, GERMAN_STOP)


def rank(value: str) -> int:
    """From 0 for a term: Summer2024 is 1, Maple7Leaf 2, x9Kq2vLm 3 and x9#Kq2vLm 4."""
    if is_stand_in(value) or pattern(r"\.|\+\+|\\|%[\dA-F]{2}").search(value):
        return 0
    own, has_cases = pattern(_TERM).sub("", value), not is_one_case(value)
    if own == value and pattern(_UNMISTAKABLE).match(value):
        return 4
    runs = [run for run in re.split(r"(?<=\w{4})[_-]", value) if len(run) > 6 and _turns(run) > 3]
    if has_cases and any(is_random(run) or not re.search("[a-z]{3}", run) for run in runs):
        return 3
    if re.search(r"\d", own) and pattern(_SYMBOL).match(own):
        return 2 + has_cases
    if not re.match(r"(?=.*\d).*(?:[a-z]{3}|\d[A-Za-z]+\d)", own):
        return 0
    if not has_cases or re.fullmatch(r"[A-Z][a-z]+-?\d+|.*_.*", own):
        return int(has_cases or own.count("_") < 2)
    return 2 + bool(re.search(r"[A-Za-z]\d+[a-z]{3}", own))  # code would go on with a capital


def is_one_case(value: str) -> bool:
    return value in (value.lower(), value.upper())


def is_stand_in(value: str) -> bool:
    return value.lower().rstrip("!") in _ORDINARY or bool(pattern(_STAND_IN).match(value[:JUDGED]))


def is_random(value: str) -> bool:
    """Whether it often turns between the cases and digits, and little of it can be spoken."""
    if len(value := value[:JUDGED]) >= 20 and value.isalnum() and is_one_case(value):
        return _turns(value) >= 3
    pieces = pattern(PIECE).findall(value) if _turns(value) >= 5 else []
    spoken = sum(len(one) for one in pieces if len(one) > 3 and pattern(_SPOKEN).match(one))
    return bool(pieces) and spoken < 0.55 * len(value)


def is_phrase(phrase: str) -> bool:
    """Whether words are a password, as "maple tiger window seven" is and "too short" is not."""
    words = phrase.split()
    prose = [2 if one.lower() in _PROSE else bool(re.match(_DESCRIBING, one)) for one in words]
    is_word = len(words) == 1 and len(words[0]) > 6 and not is_stand_in(words[0])
    return (is_word or len(words) > 2) and not prose[0] and sum(prose) <= len(words) // 4


def _turns(value: str) -> int:
    cases = value.encode("utf-8", "replace").translate(CASES)
    return sum(map(cases.count, (b"aA", b"a0", b"A0", b"0a", b"0A", b"AAa")))
