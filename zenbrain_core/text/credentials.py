"""Finds credentials in text and replaces them, so that they are never stored.

A credential is known by its format, or by a name such as "password" before a value that looks
like a secret. The word lists are model-labelled.
"""

import re
from binascii import a2b_base64
from collections.abc import Iterator

from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import word_set

_Span = tuple[int, int, str]  # start, end, kind

_JUDGED = 160  # characters of a value that are looked at, which keeps the cost linear
_PASSES = 4
_KEY_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
_SHAPE = bytes(ord("x") if byte in _KEY_CHARACTERS else ord(" ") for byte in range(256))
_KEY_RUN = b"x" * 20  # every format below has a run this long

_FORMATS = (
    ("Anthropic key", r"sk-ant-[\w-]{16,}"),
    ("OpenAI key", r"sk-(?:(?:proj|svcacct|admin)-[\w-]{16,}|[A-Za-z0-9]{20}[\w-]*)"),
    ("API key", r"(?:sk-(?:or-v1|live|test)-|gsk_|xai-|pplx-|r8_|lin_api_|ntn_)[A-Za-z0-9]{20,}"),
    ("AWS key id", r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}"),
    ("GitHub token", r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}"),
    ("GitLab token", r"gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{16,}(?:\.\w\w\.\w+)?"),
    ("Slack token", r"(?:xox[abeoprs]|xapp)-\d[\w-]{14,}"),
    ("Slack webhook", r"(?<=hooks\.slack\.com/services/)T\w+/B\w+/\w{20,}"),
    ("Discord webhook", r"(?<=/api/webhooks/)\d{17,20}/[\w-]{40,}"),
    ("Google key", r"AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.(?:\w\.)?[\w-]{20,}"),
    ("Stripe key", r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{14,}"),
    ("Hugging Face token", r"hf_[A-Za-z0-9]{30,}"),
    ("ZenBrain token", r"zbt_[0-9a-f]{64}[A-Za-z2-7]+"),
    ("npm token", r"npm_[A-Za-z0-9]{30,}"),
    ("PyPI token", r"pypi-Ag[\w-]{30,}"),
    ("SendGrid key", r"SG\.[\w-]{16,}\.[\w-]{20,}"),
    ("DigitalOcean token", r"do[opr]_v1_[a-f0-9]{40,}"),
    ("Shopify token", r"shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}"),
    ("Docker token", r"dckr_pat_[\w-]{20,}"),
    ("Vault token", r"hv[sb]\.[\w-]{24,}"),
    ("Twilio key", r"SK[a-f0-9]{32,}"),
    ("Telegram token", r"(?:bot)?\d{8,10}:AA[\w-]{30,}"),
    ("age key", r"AGE-SECRET-KEY-1[A-Z0-9]{40,}"),
    ("JWT", r"(?<![_-])eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*+){1,3}(?<!\.)"),
)
_ANY_FORMAT = r"(?:(?<![A-Za-z0-9])|(?<=\\[nt]))(?:{})".format(
    "|".join(f"({source})" for _, source in _FORMATS)
)
_AWS_SECRET = r"(?<![\w/+])[A-Za-z0-9/+]{40}(?![\w/+=])"
_KEY_LABEL = r"(?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)?"
_BREAK = r"(?:\s|\\{1,2}[nr]|[\"'>,])"
# A block that was cut off ends with its last line of base64, so the prose after it is kept.
_PRIVATE_KEY = rf"""-{{4,5}} ?BEGIN {_KEY_LABEL} ?-{{4,5}}(?:
    (?:[^-]|-(?!---))*+-{{4,5}} ?END {_KEY_LABEL} ?-{{4,5}}
    |(?:{_BREAK}*+(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{{0,80}}|[A-Za-z0-9+/=]{{16,}}+))++
    (?:(?:\r?\n|\\n)[A-Za-z0-9+/=]++(?![^\r\n\\"]))?)""".replace("\n    ", "")
_URL_PASSWORD = r"://[^\s:/]{0,128}:(?!\d{1,5}[/?#,])([^\s/\"<>]{1,256})@(?=[\w\[])"
_HEADER = (
    r"(?i)(authorization\W{1,6}(?:bearer|basic|token)|\bbearer|\bbasic)[ \t]+([\w.~+/-]{6,}=*)"
)
_COMMAND = r"\bcurl\b[^\n]{0,200}? (?:-u ?|--user[ =])[\"']?[^\s:]{1,64}:([^\s\"']+)"
_OPTION = (
    r"\b(?:(?:mysql\w{0,6}|mariadb(?:-\w{1,8})?)(?: [^\n|;&]{0,200}?)? -p|sshpass -p ?"
    r"|redis-cli(?: [^\n|;&]{0,200}?)? -a |(?:docker login|mongo\w{0,7})(?: [^\n|;&]{0,200}?)? -p )"
    r"[\"']?((?<=[\"'])[^\"'\n]{1,160}|[^\s\"'`-][^\s\"'`]*)"
)
_CLIENTS = ("mysql", "mariadb", "sshpass", "redis-cli", "docker login", "mongo")
_NAMED_AFTER = (
    r"(?i)(?<![^\s\"'`(])([^\s\"'`()]{6,160}+)[\"'`]? (?:as|is|for|als|ist) "
    r"(?:(?:the|my|our|your|an?|der|das|mein|unser|dein) )?(?:\w{1,20}[ -]){0,2}?"
    r"(?:(?P<password>passwor[dt]|kennwort)|(?P<token>(?:api|access|auth|bearer|bot)[ -]token)"
    r"|(?P<secret>(?:client|api|signing)[ -]secret)"
    r"|(?:api|access|secret|licen[sc]e|signing)[ _-]?(?:key|schlüssel))"
    r"\b(?![ -](?:manager|hash|polic))"
)

_PASSWORD = r"pass(?:word|wort|wd|phrase|code)|kennwort|pwd|(?<![a-z])(?:pass|pw|pin)"
_NAMED = (
    rf"(?i)(?:(?P<password>{_PASSWORD})|(?P<secret>secret(?:_key_base)?)|(?P<token>token)"
    r"|key|schl(?:ü|ue)ssel)"
    r"(?:(?:\\?[\"']\]?|[*`]{1,2})?(?:: str)?[ \t]*+(?P<sign>:=|=>|=(?!=)|:)(?:\*\*(?= ))?[ \t]*+"
    r"|(?P<tag>>)|(?:(?<=--password)|(?<=--token)|(?<=--api-key)) +"
    r"|(?: (?:for|to|of|on|at|für|fürs|zum|zur|vom|von|des|der)(?: [^\s:]{1,40}){1,4}?)?"
    r"(?::|\s{1,9}(?:is|was|ist|war|lautet|heißt|to|auf)\b:?|['’]s)"
    r"(?: (?:now|still|just|set to|changed to|reset to|jetzt|nun|übrigens):?){0,2}\s++"
    r"|(?P<bare> ))"
)
_VALUE = (
    r"\\?[\"“„](?P<double>(?:[^\"“”\n\\]|\\(?!\"(?:[,}\s]|$)).)*+)|['‘`](?P<single>[^'’`\n]*+)"
    r"|(?P<plain>(?:(?!&\w{1,30}=|[;,][\w ]{1,30}=|</|\\n)[^\s\"`])++)"
)
_STRONG = (
    r"(?i)(?:api|access|secret|private|auth|account|signing|encryption|master|licen[sc]e|app"
    r"|refresh|bearer|bot|session|client|zugangs|lizenz|openai|stripe)[ _.-]?$"
)
_PLACEHOLDER = (
    r"(?i)\$(?:[{(]|(?-i:[A-Z_][A-Z_\d]*|[a-z_]+)$|env:)|[<\[{(]|%[(\w]\w*[%)]|%s$"
    r"|[~.]{0,2}/[\w.-]+/"
    r"|[~.]{1,2}/|[a-z]:\\|\w+://|[\w.]+[(\[](?:[\"'\w.,]*[)\]]|[\"'\w.]*$(?<!\d))|[\W_]*$"
    r"|(?:os|self|process|env|settings|config|args|secrets|var|request)\.[a-z_]"
    r"|.*(?:your|dein)[_-]|.*(?:xxxx|\*\*\*|\.\.\.|…|redacted|placeholder|[_-]here$)"
    r"|[\w/.-]+\.(?:txt|json|ya?ml|env|pem|key|toml|md|py|kdbx)$"
)
_JARGON = (
    r"(?i)(?:(?:sha|md|aes|rsa|base|utf|argon|pbkdf|hs|rs|ed|oauth)-?\d+(?:id)?|\d+(?=-)|\d?fa"
    r"|1password|lastpass|keepass(?:xc)?)(?:-[^\W\d]+)*$|\d{4}-\d\d-\d\d$|\d+(?:\+|[.-]\d{1,2})$"
)
_UNIT = r"(?i) ?(?:char|digit|byte|bit|day|second|minute|zeichen|stellen|tage)"
_ORDINARY = word_set("""
    none null nil true false yes no str string text int bool bytes optional required undefined
    empty unknown hidden missing invalid incorrect wrong correct expired changed unchanged reset
    forgotten same secretstr password passwd pwd pass token key value todo tbd unset hashed
    encrypted enabled disabled include passwort kennwort keins keines leer unbekannt vergessen
    geändert abgelaufen falsch erforderlich
""")


def redact(text: str) -> str:
    """The text with each credential replaced by `[redacted <kind>]`."""
    # A replacement can bring a name and a value closer together, so look again after one.
    for _ in range(_PASSES):
        before, data = text, text.encode("utf-8", "replace")
        lower = data.lower().decode("latin-1")  # the cues are ASCII, and this is fast for any text
        if "PRIVATE KEY" in text:
            text = pattern(_PRIVATE_KEY).sub("[redacted private key]", text)
        if _KEY_RUN in data.translate(_SHAPE):
            text = _replace(text, _formatted(text))
        if "aws" in lower:
            text = _replace(text, _aws_secrets(text))
        if ":" in text and ("@" in text or "curl" in text):
            text = _replace(text, _passwords(text, _URL_PASSWORD, _COMMAND))
        if "bearer" in lower or "basic " in lower or "authorization" in lower:
            text = _replace(text, _headers(text))
        if " -" in text and any(client in lower for client in _CLIENTS):
            text = _replace(text, _passwords(text, _OPTION))
        if _may_name_a_secret(lower):
            text = _replace(text, _named(text))
            if "passwor" in lower or "kennwort" in lower or _KEY_RUN[:16] in data.translate(_SHAPE):
                text = _replace(text, _named_after(text))
        if text == before:
            break
    return text


def _may_name_a_secret(lower: str) -> bool:
    # Spelt out, because this runs on every stored text and a loop would double its cost.
    return (
        ("pass" in lower and lower.count("pass") > lower.count("passi"))
        or "key" in lower
        or "token" in lower
        or "secret" in lower
        or "pw" in lower
        or ("pin" in lower and lower.count("pin") > lower.count("ping"))
        or "kennwort" in lower
        or "ssel" in lower
    )


def _replace(text: str, spans: Iterator[_Span]) -> str:
    pieces, done = [], 0
    for start, end, kind in spans:
        if start >= done:
            pieces += [text[done:start], f"[redacted {kind}]"]
            done = end
    return "".join([*pieces, text[done:]])


def _formatted(text: str) -> Iterator[_Span]:
    for match in pattern(_ANY_FORMAT, re.ASCII).finditer(text):
        if len(set(match[0][-16:])) > 1 or match[0][-1] not in "xX_-":  # not a masked example
            yield *match.span(), _FORMATS[(match.lastindex or 1) - 1][0]


def _aws_secrets(text: str) -> Iterator[_Span]:
    """These have no prefix, so they are only known in a text that mentions AWS."""
    if pattern(r"(?i)(?<![a-z])aws").search(text):
        for match in pattern(_AWS_SECRET).finditer(text):
            value = match[0]
            is_mixed = min(sum(map(str.isupper, value)), sum(map(str.islower, value))) >= 8
            if is_mixed and value.count("/") < 4 and not value.replace("/", "").isalpha():
                yield *match.span(), "AWS secret"


def _passwords(text: str, *sources: str) -> Iterator[_Span]:
    matches = [match for source in sources for match in pattern(source).finditer(text)]
    for match in sorted(matches, key=lambda match: match.start(1)):
        if not _is_placeholder(match[1]):
            yield *match.span(1), "password"


def _named_after(text: str) -> Iterator[_Span]:
    """The value comes first: "Use ... as the API key"."""
    for match in pattern(_NAMED_AFTER).finditer(text):
        value = match[1]
        is_secret = _is_random(value, 6 if match["password"] else 16) and not _is_variable_name(
            value
        )
        if is_secret and not _is_placeholder(value) and not pattern(_JARGON).match(value):
            yield *match.span(1), _kind_of(match)


def _headers(text: str) -> Iterator[_Span]:
    for match in pattern(_HEADER).finditer(text):
        scheme, value = match[1].lower(), match[2].rstrip(".")
        if scheme == "basic":
            is_secret = _is_login(value)
        else:
            is_secret = _is_random(value, 12) or (scheme != "bearer" and not _is_words(value))
        if is_secret and not _is_placeholder(value):
            yield match.start(2), match.start(2) + len(value), "token"


def _is_login(value: str) -> bool:
    """Whether this is `user:password` in base64."""
    try:
        login = a2b_base64(value.encode() + b"==").decode()
    except ValueError:
        return False
    return ":" in login and login.isprintable() and not value[1:].islower()


def _named(text: str) -> Iterator[_Span]:
    done = 0
    for name in pattern(_NAMED).finditer(text):
        at = name.end()
        found = pattern(_VALUE).match(text, at, at + _JUDGED) if at >= done else None
        if found and _is_secret(name, found) and not _is_stand_in(found):
            found = pattern(_VALUE).match(text, at) or found
            start = found.start(found.lastgroup or 0)
            done = start + len(_value(found))
            yield start, done, _kind_of(name)


def _kind_of(name: re.Match[str]) -> str:
    return next((kind for kind in ("password", "secret", "token") if name[kind]), "key")


def _value(found: re.Match[str]) -> str:
    return found["plain"].rstrip(".,;:)]}'?") if found["plain"] else found[found.lastgroup or 0]


def _is_secret(name: re.Match[str], found: re.Match[str]) -> bool:
    text, value, quoted = name.string, _value(found), not found["plain"]
    if len(value) < 4 or value.lower().rstrip("!") in _ORDINARY or pattern(_JARGON).match(value):
        return False
    before = text[max(0, name.start() - 16) : name.start()]
    is_setting = bool(name["sign"] or name["tag"] or before.endswith("--"))
    # NAME=value is a setting whatever the value; `name = value` may be code that passes one on.
    is_literal = is_setting and (quoted or (name[0].isupper() and name[0].endswith("=")))
    if name["password"]:
        is_vague = name["password"].lower() in ("pass", "pin") and not name[0].startswith("PIN")
        if is_vague and not (is_setting and (before.endswith("_") or value.isdigit())):
            is_number = name["password"].lower() == "pin" and value.isdigit() and not name["bare"]
            return is_number or (is_setting and _is_random(value, 6))
        if is_literal:
            return value.count(" ") < 2 or "passw" not in value.lower()
        return _is_password(name, found, is_setting=is_setting)
    if " " in value:
        return False
    if name["bare"]:
        return bool(pattern(_STRONG).search(before)) and _is_random(value, 16)
    if name["secret"] or pattern(_STRONG).search(before):
        return _is_random(value, 6 if is_setting else 8) or (
            is_literal and not _is_variable_name(value)
        )
    if name["token"]:
        is_variable = before.endswith("_") and is_literal and len(value) >= 8
        return _is_random(value, 10) or (is_variable and not _is_variable_name(value))
    # Most keys are those of a table or a cache.
    return _is_random(value, 20) and value.isalnum() and value not in (value.lower(), value.upper())


def _is_password(name: re.Match[str], found: re.Match[str], *, is_setting: bool) -> bool:
    text, value = name.string, _value(found)
    if not found["plain"]:
        return not name["bare"] or _is_random(value, 6)
    if value.isdigit():
        return not pattern(_UNIT).match(text, found.end()) and (len(value) > 5 or not name["bare"])
    if name["bare"]:
        return _is_random(value, 6)
    if _is_variable_name(value):
        return False
    if name[0].endswith("=") or name["tag"]:
        return True
    if pattern(r"\d|[@#$%^&*+=!?][^\W_]|[^\W_][@#$%^&+]|[a-z][A-Z]").search(value):
        return any(map(str.isalpha, value))
    ends_line = text[found.end() : found.end() + 1] in "\r\n" and value == found["plain"]
    is_phrase = value.count("-") >= 3 and "-to-" not in value
    return is_phrase or (is_setting and ends_line and name["sign"] != "=")


def _is_stand_in(found: re.Match[str]) -> bool:
    return _is_placeholder(_value(found)) or _is_placeholder(found[found.lastgroup or 0])


def _is_placeholder(value: str) -> bool:
    return bool(pattern(_PLACEHOLDER).match(value[:_JUDGED]))


def _is_variable_name(value: str) -> bool:
    """As db_password, user.password, newPassword."""
    if pattern(r"[A-Za-z]+(?:\.[A-Za-z_]+)+$").match(value):
        return True
    ends = r"(?:_(?i:password|pass|pwd|key|token|secret|hash)|[a-z](?:Password|Key|Token))$"
    return value.isidentifier() and bool(pattern(ends).search(value))


def _is_words(value: str) -> bool:
    return all(word.isalpha() for word in value.split("_")) and (value.islower() or value.isupper())


def _is_random(value: str, shortest: int) -> bool:
    """Whether this mixes letters with digits, or the two cases, as words don't."""
    if len(value) < shortest or not any(map(str.isalpha, value)):
        return False
    if any(map(str.isdigit, value)):
        return True
    return len(value) >= 16 and 0.3 < sum(map(str.isupper, value)) / len(value) < 0.8
