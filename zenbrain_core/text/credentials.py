"""Finds credentials in text and replaces them, so that they are never stored.

One is known by a vendor's format, by its place in a command or a setting, or by looking random or
like a password, unless the words near it call it a hash or an id. Word lists are model-labelled.
"""

import re
from binascii import a2b_base64
from collections.abc import Iterator
from string import ascii_letters, digits

from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import word_set

_Span = tuple[int, int, str]  # start, end, kind
_JUDGED, _NEAR = 160, 90  # characters read of a value and before it, which keeps the cost linear
_SHAPE = bytes.maketrans((ascii_letters + digits + "_-!#$%^&*@").encode(), b"x" * 64 + b"!" * 8)
_CASES = bytes.maketrans((ascii_letters + digits).encode(), b"a" * 26 + b"A" * 26 + b"0" * 10)

_FORMATS = (
    ("Anthropic key", r"sk-ant-[\w-]{16,}"),
    ("OpenAI key", r"sk-(?:(?:proj|svcacct|admin)-[\w-]{16,}|[A-Za-z0-9]{20}[\w-]*)"),
    ("API key", r"(?:sk-(?:or-v1|live|test)-|gsk_|xai-|pplx-|r8_|lin_api_|ntn_)[A-Za-z0-9]{20,}"),
    ("AWS key id", r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}"),
    ("GitHub token", r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}"),
    ("GitLab token", r"gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{16,}(?:\.\w\w\.\w+)?"),
    ("Slack token", r"(?:xox[abeoprs]|xapp)-\d[\w-]{14,}"),
    ("Slack webhook", r"(?<=hooks\.slack\.com/services/)T\w+/B\w+/\w{20,}"),
    ("Google key", r"AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.(?:\w\.)?[\w-]{20,}"),
    ("Stripe key", r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{14,}"),
    ("Hugging Face token", r"hf_[A-Za-z0-9]{30,}"),
    ("ZenBrain token", r"zbt_[0-9a-f]{64}[A-Za-z2-7]+"),
    ("npm token", r"npm_[A-Za-z0-9]{30,}"),
    ("PyPI token", r"pypi-Ag[\w-]{30,}"),
    ("SendGrid key", r"SG\.[\w-]{16,}\.[\w-]{20,}"),
    ("API key", r"do[opr]_v1_[a-f0-9]{40,}|shp(?:at|ca|pa|ss)_\w{32,}|dckr_pat_[\w-]{20,}"),
    ("API key", r"hv[sb]\.[\w-]{24,}|SK[a-f0-9]{32,}|AGE-SECRET-KEY-1[A-Z0-9]{40,}"),
    ("Telegram token", r"(?:bot)?\d{8,10}:AA[\w-]{30,}"),
    ("JWT", r"(?<![_-])eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*+){1,3}(?<!\.)"),
)
_ANY_FORMAT = rf"(?:(?<![^\W_])|(?<=\\[nt]))(?:({')|('.join(source for _, source in _FORMATS)}))"
_KEY_LABEL = r"(?:[A-Z0-9]{1,12} ){0,3}PRIVATE KEY(?: BLOCK)?"
_BREAK = r"(?:\s|\\{1,2}[nr]|[\"'>,])"
# A block that was cut off ends with its last line of base64, so the prose after it is kept.
_PRIVATE_KEY = rf"""-{{4,5}} ?BEGIN {_KEY_LABEL} ?-{{4,5}}(?:
    (?:[^-]|-(?!---))*+-{{4,5}} ?END {_KEY_LABEL} ?-{{4,5}}
    |(?:{_BREAK}*+(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{{0,80}}|[A-Za-z0-9+/=]{{16,}}+))++
    (?:(?:\r?\n|\\n)[A-Za-z0-9+/=]++(?![^\r\n\\"]))?)""".replace("\n    ", "")
# Places that only a credential takes, in addresses, commands and code. Each has one group.
_THEN = r"(?: [^\n|;&]{0,200}?)? "
_PLACED = (
    r"://[^\s:/]{0,128}:(?!\d{1,5}[/?#,])([^\s/\"<>]{1,256})@(?=[\w\[])|:([^\s:]{1,64})@tcp\("
    r"|://((?=[a-zA-Z]*\d)\w{20,99})@|(?i:(?:pass|seed|recovery)[ _]?phrase)"
    r"(?: is|:|=)\W{1,3}((?:(?!(?:the|not|and|for|\w+ed|never) )[a-z]{3,9} ){3,23}[a-z]++(?! ?\w))"
    rf"|\b(?:curl|smbclient){_THEN}(?:-[uU] ?|--user[ =])[\"']?[^\s:%]{{1,64}}[:%]([^\s\"']+)"
    rf"|\b(?:(?:mysql\w{{0,6}}|mariadb(?:-\w{{1,8}})?|7z|unrar){_THEN}-p|sshpass -p ?"
    rf"|redis-cli{_THEN}-a |(?:(?:docker|az|oc) login|mongo\w{{0,7}}){_THEN}-p |(?:store|key)pass "
    rf"|(?:sqlcmd|zip|unzip|ipmitool){_THEN}-P |ldap\w{{3,6}}{_THEN}-w |SecureString (?:-String )?)"
    r"[\"']?((?<=[\"'])[^\"'\n]{1,160}|[^\s\"'`-][^\s\"'`]*)|(?i:identified (?:with \w{1,40} )?by "
    r"|(?:auth ?= ?|(?:auth|login|credential)\w{0,9})\([\"'][^\"'\n]{1,64}[\"'], ?)[\"']([^\"'\n]+)"
    r"|(?:(?i:authorization\W{1,6}(?:bearer|token) (?![a-z_]+\b))|(?i:bearer) (?=[\w.-]{12})"
    r"(?=\S{0,40}\d)|Basic (?=\w[a-z\d]{0,9}[A-Z]\w{0,40}[a-z][A-Z\d]))(?P<token>[\w.~+/-]{5,}\w=*)"
)
_NAMED = (
    r"(?i)(?:(?P<password>pass(?:word|wort|wd|phrase|code)|kennwort|pwd|requirepass"
    r"|(?<![a-z])(?:pass|pw|pin|psk))|(?P<secret>secret(?:_key_base)?)|(?P<token>token)|key)"
    r"(?:(?:\\?[\"']\]?|[*`]{1,2})?(?:: str)?[ \t]*+(?P<sign>:=|=>|=(?!=)|:(?![ \t]*+\r?\n)"
    r"|(?<=[\"']),(?= ?[\"'][^\"'\n]{1,160}[\"']\))|,?\s{0,40}\"?value\"?[:=]|(?<=d)\((?=\"))"
    r"(?:\*\*(?= ))?[ \t]*+|(?P<tag>>|(?:(?<=--password)|(?<=--token)|(?<=api-key)|(?<=repass)) +)"
    r"|(?: (?:for|to|of|on|at|für|fürs|zum|zur|vom|von|des|der)(?: [^\s:]{1,40}){1,4}?)?"
    r"(?::|\s{1,9}(?:is|was|ist|war|lautet|heißt|to|auf)\b:?|['’]s)"
    r"(?: (?:now|still|just|set to|changed to|reset to|jetzt|nun|übrigens):?){0,2}\s++|(?P<bare> ))"
)
_VALUE = (
    r"\\?[\"“„](?P<double>(?:[^\"“”\n\\]|\\(?!\"(?:[,}\s]|$)).)*+)|['‘`](?P<single>[^'’`\n]*+)"
    r"|(?P<plain>(?:(?!&\w{1,30}=|[;,][\w ]{1,30}=|</|\\n)[^\s\"`])++)"
)
_STRONG = r"(?i)(?:api|access|secret|private|auth|signing|encryption|master|licen[sc]e|app)[ _.-]?$"
_SENT_TO = r"(?is)(?!.*(?:\b(?:re)?set|chang|updat|rotat|switch)).* to $"  # a place, not a value
_OTHER_PIN = r"(?i:(?<![a-z])(?:led|gpio|analog|digital|\w*put|data|clock|pwm|sensor))|[Pp]in $"
_STAND_IN = (  # placeholders, code, paths, and the names of standards
    r"(?i)\$(?:[{(]|(?-i:[A-Z_][A-Z_\d]*|[a-z_]+)$|env:)|[<\[{(]|%[(\w]\w*[%)]|%s$|arn:"
    r"|[~.]{1,2}/|[a-z]:\\|\w+://|[\w.]+[(\[](?:[\"'\w.,+-]*[)\]]|[\"'\w.]*$(?<!\d))|[\W_]*$"
    r"|(?:os|self|process|env|settings|config|args|secrets|var|request)\.[a-z_]|[~.]{0,2}/[\w.-]+/"
    r"|.*(?:your|dein)[_-]|.*(?:xxxx|\*\*\*|\.\.\.|…|redacted|placeholder|[_-]here$)"
    r"|[\w/.-]+\.(?:txt|json|ya?ml|env|pem|key|toml|md|py|kdbx)$|[\w.+-]+@[\w-]+(?:\.[\w-]+)+$"
    r"|(?:(?:sha|md|aes|rsa|base|utf|argon|pbkdf|hs|rs|ed|oauth|wpa|fido|v)-?\d+(?:id)?|\d+(?=-)"
    r"|\d?fa|1password|lastpass|keepass(?:xc)?)(?:-[^\W\d]+)*$|\d{4}-\d\d-\d\d$|\d+(?:\+|[.-]\d\d?)$"
)
_MIXED = r"(?=.*\d)(?=.*[^\W\d_]).{6}"
_UNIT = r"(?i) ?(?:char|digit|byte|bit|day|second|minute|zeichen|stellen|tage)"
_VARIABLE = r"(?i:[a-z]+(?:\.[a-z_]+)+)$|\w*(?:_|[a-z](?=[A-Z]))(?i:pass(word)?|key|token|secret)$"
_WORDING = r"(?:(?:[^\W\d_]++\d{0,3}+|\d{1,4}+[a-z]{0,2}+)(?:[-_./:]|$)){2,}$"  # ERC-20-compatible
_RUN = r"(?<![\w+/%~-])(?<!\\(?=[nt]))[\w+/%~][\w+/%~.-]{13,}+(?:==?(?!\w))?"
_WORD = r"(?<![^\s\"'`(:/=])(?=[^\s\d\"'`]{0,40}\d)[^\s\"'`(),;:/=<>\[\]{}]{6,64}+(?![(=/])"
_PIECE = r"[A-Z]?[a-zäöü]+|[A-Z]+(?![a-z])|\d+"
_SPOKEN = r"(?i)(?=.*[g-z])[^aeiouy\d]{0,3}(?:[aeiouy]{1,3}[^aeiouy\d]{0,4}+)++$"
_PATH = r"\w+%3A%2F|[~.]*/[\w.-]+/|.*\w\.[a-z]{2,5}(?:/|$)|(?:[a-z\d_.-]{2,}/){2}"
_LINK = r"(?i)(?:[=>/|→]|:(?!$)|\b(?:is|was|ist|lautet|to|with|mit|use|try|now|be|s))[\s\"'`*]*$"
_NAMED_AFTER = r"(?i)[\"'`]? (?:as|is|for|als|ist)((?: [\w-]{1,20}){1,4})"
_IN_DATA = r'[:,\[] ?\\?"$|[?&](?!code)\w+=$'
_PLAIN = r"[A-Za-z][a-z]{3,}\d{1,4}!?$|(?=.*[a-z].*[A-Z]|.*[g-z]\d[a-z]+\d)[A-Za-z\d_-]{8,}$"
_TOUGH = (
    r"(?!.*(?:\.|\+\+|\\|%[\dA-F]{2})|[\w-]+(?:#|![A-Z])\d+$|\w+@\d\d?$|\W)(?=.*[a-z]).*[!#$%^&*@]"
)
_UNMISTAKABLE = r"(?=.+[A-Z])(?=.*\d\D+\d)(?=.{10,40}$)\w+[!#$%&*@^]+\w[\w!#$%&*@^]*$"
_ACCOUNT = r"(?i)\b(?:user|root|admin|account|sign.?in|unlock|vpn)\b|connect\(|\w:$"
_LOGIN = r"(?i)(?:pass(?:w|ph)|\bpw\b|\blog in as)[^.\n]*$|\w(?: / |:)$"
_NAMES = {
    "password": "passwd passphrase pass pwd pw psk passwort kennwort login creds credentials wifi",
    "token": "bearer auth authorization pat cookie sessionid phpsessid jsessionid sig signature",
    "secret": "secrets credential salt pepper hmac totp otp htpasswd webhook community sas dsn",
    "key": "keys apikey appid accesskey license licence schlüssel sk secretkey privatekey",
}
_KINDS = {word: kind for kind, words in _NAMES.items() for word in (kind, *words.split())}
_DIGESTS = word_set("hash sha md h checksum digest commit fingerprint thumbprint etag integrity")
_PAGING = word_set("page next cursor continuation pagination sync idempotency public")
_PUBLIC = word_set(f"""{" ".join(_DIGESTS | _PAGING)}
    id ids uuid guid ulid sid cid uid identifier name pub publishable pk site host ssh rsa ed ecdsa
    gpg pgp cache partition sort row object dedup lookup foreign trace span request req correlation
    call msg resp run job build revision rev version tag branch image container pod tenant address
    wallet contract tx transaction ipfs nonce base encoded boundary file folder doc sheet video
    order invoice customer cus pi price manager policy field length
""")
_ORDINARY = word_set("""
    none null true false string text bool bytes optional required undefined empty
    unknown hidden missing invalid incorrect wrong correct expired changed unchanged reset forgotten
    same secretstr password passwd pass token value todo unset hashed encrypted enabled disabled
    include changeme example dummy passwort kennwort keins keines leer unbekannt vergessen geändert
    abgelaufen falsch erforderlich
""")


def redact(text: str) -> str:
    """The text with each credential replaced by `[redacted <kind>]`."""
    # A replacement can bring a name and a value closer together, so look again after one.
    for _ in range(4):
        before, low = text, (data := text.encode("utf-8", "replace")).lower().decode("latin-1")
        # This runs on every stored text: so no loop, and a character is sought before a word.
        has_digit = 48 in (cases := data.translate(_CASES))
        has_pass = "pass" in low or "pw" in low or ("k" in low and ("psk" in low or "nnw" in low))
        if "-" in low and "PRIVATE KEY" in text:
            text = pattern(_PRIVATE_KEY).sub("[redacted private key]", text)
        if (has_run := b"x" * 14 in (shape := data.translate(_SHAPE))) and b"x" * 20 in shape:
            text = _replace(text, _formatted(text))  # every format has a run that long
        is_placed = ":" in low and (
            ("@" in low and ("://" in low or "@tcp" in low)) or "riza" in low
        )
        is_placed |= "B" in text and ("Basic " in text or " BY " in text)
        is_placed |= ("'" in low and "by '" in low) or "bearer" in low or "phra" in low
        is_placed |= "(" in low and ("auth" in low or "login" in low or "credent" in low)
        if is_placed or ("-" in low and " -" in low and low.count(" -") > low.count(" - ")):
            text = _replace(text, _placed(text))
        has_value = has_digit or "=" in low or (":" in low and ('"' in low or "'" in low))
        has_name = has_value and ("secret" in low or "key" in low or "token" in low)
        if has_pass or has_name or (has_digit and low.count("pin") > low.count("ping")):
            text = _replace(text, _named(text))
        if has_run and cases.count(b"aA") + cases.count(b"a0") + cases.count(b"A0") > 1:
            text = _replace(text, _random_values(text))
        has_pass |= has_digit and ("login" in low or "log in" in low or "cred" in low)
        if has_digit and (has_pass or (33 in shape and b"x!" in shape)):
            text = _replace(text, _password_like(text))
        if text == before:
            break
    return text


def _replace(text: str, spans: Iterator[_Span]) -> str:
    pieces, done = [], 0
    for start, end, kind in spans:  # in order, and none overlaps another
        pieces += [text[done:start], f"[redacted {kind}]"]
        done = end
    return "".join([*pieces, text[done:]])


def _formatted(text: str) -> Iterator[_Span]:
    for match in pattern(_ANY_FORMAT, re.ASCII).finditer(text):
        if len(set(match[0][-16:])) > 1 or match[0][-1] not in "xX_-":  # not a masked example
            yield *match.span(), _FORMATS[(match.lastindex or 1) - 1][0]


def _placed(text: str) -> Iterator[_Span]:
    for match in pattern(_PLACED).finditer(text):
        if not _is_stand_in(match[group := match.lastindex or 0]):
            yield *match.span(group), match.lastgroup or "password"


def _random_values(text: str) -> Iterator[_Span]:
    for match in pattern(_RUN, re.ASCII).finditer(text):
        end = (start := match.start()) + len(value := match[0].rstrip(".-"))
        if pattern(_PATH).match(value[:_JUDGED]):  # it is public, unless it leads to a webhook
            if "hooks/" in value and _is_random(last := value.rpartition("/")[2]):
                yield end - len(last), end, "token"
        elif _is_random(value) and (kind := _kind_of_random(text, start, end)):
            yield start, end, kind


def _kind_of_random(text: str, start: int, end: int) -> str | None:
    value, before = text[start:end][:_JUDGED], text[max(0, start - _NEAR) : start]
    rest = pattern(r"^(?:[a-z]{2,12}\d{0,3}[_/-])+(?=.{14})").sub("", value)
    setting = re.search(r"(?i)[\w.-]{0,40}(?:key|token|secret|code)=$", before)
    words = _words(f"{setting[0] if setting else before} {value.removesuffix(rest)}")
    kind = "token" if pattern(r"ookie: .*=$").search(before) else _kind_near(words, text, end)
    is_signed = words[-1:] in (["sig"], ["signature"]) and not before.endswith("=")  # opens nothing
    if kind == "" or is_signed or _is_stand_in(value):
        return None
    if rest not in (rest.lower(), rest.upper()):
        # With nothing said of it, it may be a name, an id in JSON or a URL, or a text in base64.
        is_loose = (before[-1:] == "=" or " " in text[:_JUDGED]) and not re.search(_IN_DATA, before)
        is_sized = is_loose and 32 <= len(rest) < _JUDGED and _PUBLIC.isdisjoint(words[-6:])
        is_key = is_sized and not a2b_base64(pattern(r"\W|_").sub("A", rest[:24])).isascii()
        return kind or (("AWS secret" if "aws" in words else "secret") if is_key else None)
    # In one case it looks like a hash or an id, so it must be given as the secret.
    if kind == "key" and value.count("-") == 4 and not re.search(r"(?i)api|_key|licen", before):
        return None  # a UUID, and most keys are those of tables
    is_linked = len(rest) >= 20 and (re.search(_LINK, before[-20:]) or _kind_near([], text, end))
    is_given = is_linked or (len(rest) in (24, 32, 48) and _KINDS.keys() & words[-4:])
    return kind if _KINDS.keys() & words[-1:] or (is_given and _DIGESTS.isdisjoint(words)) else None


def _password_like(text: str) -> Iterator[_Span]:
    """Letters with digits, as in Summer2024. The more it looks like one, the less must be said."""
    for match in pattern(_WORD).finditer(text):
        start, value = match.start(), match[0].rstrip(".?")
        if not pattern(f"{_TOUGH}|{_PLAIN}").match(value) or _is_stand_in(value):
            continue
        before, end = text[max(0, start - _NEAR) : start], start + len(value)
        kind = _kind_near(_words(before), text, end)
        is_given = re.search(_LINK, before[-20:] + " ") and not re.match(_SENT_TO, before)
        is_secret: object = kind == "password" and is_given and re.search(_LOGIN, before)
        if re.match(_TOUGH, value):
            is_likely = kind or re.search(_ACCOUNT, before) or re.match(_UNMISTAKABLE, value)
            is_secret = kind == "password" or (kind != "" and not value.islower() and is_likely)
        if is_secret or _kind_near([], text, end) == "password":
            yield start, end, "password"


def _kind_near(words: list[str], text: str, end: int) -> str | None:
    """What the nearest name calls a value: "" for something public, and None if nothing does."""
    after = pattern(_NAMED_AFTER).match(text, end)
    for said in (words, _words(after[1]) if after else []):
        for at in reversed(range(len(said))):
            if kind := _KINDS.get(said[at]):  # but not "the cache key", or "the key's version"
                lead = {"key": _PUBLIC, "token": _PAGING}.get(kind, _DIGESTS) & {*said[:at][-1:]}
                last = (_DIGESTS if "for" in said[at:] else _PUBLIC) & {*words[-1:]}
                return "" if lead or last or _PUBLIC & {*said[at + 1 : at + 2]} else kind
    return None


def _words(text: str) -> list[str]:
    found = re.findall(_PIECE, re.sub(r"(?i)\[redacted [^]]*]|(?<=log) (?=in\b)|_base\b", "", text))
    return [word.lower() for word in found if word not in ("is", "was") and not word.isdigit()]


def _named(text: str) -> Iterator[_Span]:
    done = 0
    for name in pattern(_NAMED).finditer(text):
        found = (at := name.end()) >= done and pattern(_VALUE).match(text, at, at + _JUDGED)
        if found and _is_secret(name, found) and not _is_stand_in(found[found.lastgroup or 0]):
            found = pattern(_VALUE).match(text, at) or found
            start = found.start(found.lastgroup or 0)
            done = start + len(_value(found))
            yield start, done, next((k for k in ("password", "secret", "token") if name[k]), "key")


def _value(found: re.Match[str]) -> str:
    return found["plain"].rstrip(".,;:)]}'?") if found["plain"] else found[found.lastgroup or 0]


def _is_secret(name: re.Match[str], found: re.Match[str]) -> bool:
    value, before = _value(found), name.string[max(0, name.start() - 40) : name.start()]
    if len(value) < 4 or _is_stand_in(value) or pattern(_SENT_TO).match(before + name[0]):
        return False
    is_setting = bool(name["sign"] or name["tag"])
    # NAME=value is a setting whatever the value; `name = value` may be code that passes one on.
    is_literal = is_setting and (not found["plain"] or (name[0].isupper() and name[0][-1] == "="))
    if (word := (name["password"] or "").lower()) == "pin":
        return value.isdigit() and not re.search(_OTHER_PIN, before + name[0])
    if word == "pass" and not before.endswith("_"):
        return is_setting and bool(re.match(_MIXED, value))
    if word and is_literal:
        return value.count(" ") < 2 or "passw" not in value.lower()
    if re.match(_VARIABLE, value) or (name["token"] and value.isdigit()):
        return False
    if word or " " in value or _kind_near(_words(before + name[0].split()[0]), "", 0) == "":
        return bool(word) and _is_password(name, found, value)
    is_mixed = bool(re.match(_MIXED, value)) and not re.match(_WORDING, value)
    if name["secret"] or re.search(_STRONG, before) or (name["token"] and before[-1:] == "_"):
        return is_literal or (is_mixed and (is_setting or (len(value) > 11 and not name["bare"])))
    return is_mixed and is_setting and bool(name["token"])


def _is_password(name: re.Match[str], found: re.Match[str], value: str) -> bool:
    if value.isdigit():
        is_count = pattern(_UNIT).match(name.string, found.end())
        return not is_count and (len(value) > 5 or not name["bare"])
    if name["bare"]:
        return bool(re.match(_MIXED, value)) or (name[0].isupper() and not found["plain"])
    if name[0].endswith("=") or name["tag"] or not found["plain"]:
        return True
    if pattern(r"\d|[@#$%^&*+=!?][^\W_]|[^\W_][@#$%^&+]|[a-z]{2}[A-Z]").search(value):
        return any(map(str.isalpha, value)) and not re.match(r"\w*[A-Z]{2}-[^\W\d]+(?:$|-)", value)
    ends_line = name.string[found.end() : found.end() + 1] in "\r\n" and value == found["plain"]
    is_phrase = re.match(r"(?:[a-z]{4,}[-_.]){2}[a-z]{4}|(?:[a-z]{3,}-){3}[a-z]{3}", value)
    return bool(is_phrase) or (ends_line and name["sign"] not in (None, "="))


def _is_stand_in(value: str) -> bool:
    return value.lower().rstrip("!") in _ORDINARY or bool(pattern(_STAND_IN).match(value[:_JUDGED]))


def _is_random(value: str) -> bool:
    """Whether it often turns between the cases and digits, and little of it can be spoken."""
    cases = (value := value[:_JUDGED]).encode("utf-8", "replace").translate(_CASES)
    turns = sum(map(cases.count, (b"aA", b"a0", b"A0", b"0a", b"0A", b"AAa")))
    if len(value) >= 20 and value.isalnum() and value in (value.lower(), value.upper()):
        return turns >= 3
    pieces = pattern(_PIECE).findall(value) if turns >= 5 else []
    spoken = sum(len(one) for one in pieces if len(one) > 3 and pattern(_SPOKEN).match(one))
    return bool(pieces) and spoken < 0.55 * len(value)
