"""Finds credentials in text and replaces them, so that they are never stored.

One is known by a vendor's format, by its place in a command or a setting, or by the sum of how much
it looks like a secret and how clearly the words near it point at one. Its lists are model-labelled.
"""

import re
from binascii import a2b_base64
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_letters, digits

from zenbrain_core.text import secret_looks as looks
from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.secret_looks import JUDGED, is_one_case, is_random, is_stand_in
from zenbrain_core.text.words import word_set

_Span = tuple[int, int, str]  # start, end, kind
_NEAR = 90  # characters read before a value, which keeps the cost linear
_SHAPE = bytes.maketrans((ascii_letters + digits + "_-").encode(), b"x" * 64)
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
    ("API key", r"sbp_[a-f0-9]{40}|ATATT3[\w=-]{40,}|dp\.\w\w\.(?:[\w-]{1,35}\.)?[^\W_]{40,}"),
    ("API key", r"pat(?:\w{14}\.[a-f0-9]{64}|-[a-z]{2}\d-[a-f0-9-]{36})|[a-f0-9]{32}-us\d{1,2}\b"),
    ("API key", r"NRAK-[A-Z0-9]{27}|oy2[a-z0-9]{43}|(?<=/IncomingWebhook/)[a-f0-9]{32}"),
    ("Discord token", r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}"),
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
    r"|://((?=[a-zA-Z]*\d)\w{20,99})@|IDENTIFIED BY (?![A-Z]+\b)([^\s;\"']+)"
    rf"|\b(?:curl|smbclient){_THEN}(?:-[uU] ?|--user[ =])[\"']?[^\s:%]{{1,64}}[:%]([^\s\"']+)"
    rf"|\b(?:(?:mysql\w{{0,6}}|mariadb(?:-\w{{1,8}})?|7z|unrar){_THEN}-p|sshpass -p ?"
    rf"|redis-cli{_THEN}-a |(?:(?:docker|az|oc) login|mongo\w{{0,7}}){_THEN}-p |(?:store|key)pass "
    rf"|(?:sqlcmd|zip|unzip|ipmitool){_THEN}-P |ldap\w{{3,6}}{_THEN}-w |SecureString (?:-String )?"
    rf"|ssh-keygen{_THEN}-N |openssl{_THEN}(?:-k |pass:)|snmp\w{{3,8}}{_THEN}-[cAX] )"
    r"[\"']?((?<=[\"'])[^\"'\n]{1,160}|[^\s\"'`-][^\s\"'`]*)|(?i:identified (?:with \w{1,40} )?by "
    r"|(?:auth ?= ?|(?:auth|login|credential)\w{0,9})\([\"'][^\"'\n]{1,64}[\"'], ?"
    r"|\.login\(\w{1,30}, ?)[\"']([^\"'\n]+)"
    r"|(?:(?i:authorization\W{1,6}(?:bearer|token) (?![a-z_]+\b))|(?i:bearer) (?=[\w.-]{12})"
    r"(?=\S{0,40}\d)|Basic (?=\w[a-z\d]{0,9}[A-Z]\w{0,40}[a-z][A-Z\d]))(?P<token>[\w.~+/-]{5,}\w=*)"
)
_NAMED = (
    r"(?i)(?:(?P<password>pass(?:word|wort|wd|phrase|code)|kennwort|pwd|requirepass"
    r"|(?:seed|recovery)[ _]phrase|(?<![a-z])(?:pass|pw|psk)|(?-i:Pass|Pw|(?<!BY|OM)PASS))"
    r"|(?P<secret>secret(?:_key_base)?)|(?P<token>token)|key)"
    r"(?:\d|_(?:\d|prod|staging|dev|test|live|old|new))?(?:(?:\\?[\"']\]?|[*`]{1,2}|\[\d*])?"
    r"(?:(?:: [&\w' ]{1,14}| string)(?= =))?[ \t]*+(?P<sign>:=|=>|<-|=(?!=)|:(?![ \t]*+\r?\n)"
    r"|(?<=[\"']),(?= ?[\"'][^\"'\n]{1,160}[\"']\))|,?\s{0,40}\"?value\"?[:=]|(?<=d)\((?=\"))"
    r"(?:\*\*(?= ))?[ \t]*+|(?P<tag>\"?>|(?:(?<=--password)|(?<=--token)|(?<=repass)) +)"
    r"|(?: (?:for|to|of|on|at|für|fürs|zum|zur|vom|von|des|der)(?: [^\s:]{1,40}){1,4}?)?"
    r"(?::|\s{1,9}(?:is|was|ist|war|lautet|heißt|to|auf)\b:?|['’]s|[^\n?]{0,50}\?\s+\w{1,12}:)"
    r"(?: (?:now|still|just|set to|changed to|reset to|jetzt|nun|übrigens):?){0,2}\s++|(?P<bare> ))"
)
_VALUE = (
    r"[bN\\]?[\"“„](?P<double>(?:[^\"“”\n\\]|\\(?!\"(?:[,}\s]|$)).)*+)|[bN]?['‘`]"
    r"(?P<single>[^'’`\n]*+)|(?P<plain>(?:(?!&\w{1,30}=|[;,][\w ]{1,30}=|</|\\n)[^\s\"`])++)"
)
_TOLD = r"(?:\b(?:ist?|was|s|now|still)|(?<![Pp]ass):|[A-Z]=) ?$"
_PHRASE = r"[A-Za-z]{3,24}(?: [a-z]{3,12}){0,23}?(?=(?: btw| now)?(?:[,;!)]|\.?[\r\n]|\. |\.?$))"
# Digits, or groups with digits, that unlock an account. A door's or a locker's code stays: people
# ask a memory for those.
_CODE = (
    r"(?i)(?<![a-z])(?:(?:pin(?:[ _-]?(?:code|number))?|passcode|otp|cv[vc]2?|geheimzahl"
    r"|(?:access|security|unlock|2fa|mfa|verification)[ _-]?codes?)"
    r"(?:(?: (?:for|to|on|of|at|für|de[rs]|meine[rs])(?: [\w'’-]{1,20}){1,6}?)?"
    r"(?:(?: (?:is|was|are|to|now|still|changed|ist|lautet|übrigens)|['’]s){1,3}|(?=:)))?"
    r"[\"']?[ :=]{1,4}|(?:recovery[ _-]?(?:code|key)|(?:backup[ _-]?|wiederherstellungs)code)s?"
    r"(?:,? [\w'’-]{1,20}){0,6}?[\"']?[\s:=]{1,4}(?!\d{1,5}(?![\w-]| \d)))"  # not a year or a count
    r"[\"'#*]?(?=[a-z-]{0,12}\d)(\d{2,10}(?:[ \n-]\d{2,6}){0,19}|(?:(?:\b,?\s)?\b[a-z\d]{4,6}"
    r"(?:-[a-z\d]{4,6}){1,7}){1,16})(?![\w-]|[.,]\d| to )"
)
_TABLE = r"(?im)^((?:\|[^|\n]*+){0,9}\|) *passwor[dt] *\|.*\n\|[-:| ]+\r?\n((?:\|.*\n?)+)"
_OTHER_PIN = r"(?i)(?<![a-z])(?:led|gpio|analog|digital|\w*put|data|clock|pwm|sensor)|pin it"
_STRONG = r"(?i)(?:api|access|secret|private|auth|signing|encryption|master|licen[sc]e|app)[ _.-]?$"
_SENT_TO = r"(?is)(?!.*(?:\b(?:re)?set|chang|updat|rotat|switch)).* to $"  # a place, not a value
_UNIT = r"(?i) ?(?:char|digit|byte|bit|day|second|minute|zeichen|stellen|tage)"
_VARIABLE = r"(?i:[a-z]+(?:\.[a-z_]+)+)$|\w*(?:_|[a-z](?=[A-Z]))(?i:pass(word)?|key|token|secret)$"
_RUN = r"(?<![\w+/%~-])(?<!\\(?=[nt]))[\w+/%~][\w+/%~.-]{13,}+(?:==?(?!\w))?"
_WORD = (
    r"(?<![^\s\"'`(:/=>,|„“\u2e80-\uffff])(?!@)(?=[^\s\d\"'`]{0,40}\d)(?:(?!&\w{1,30}=|@(?:/"
    r"|[\w-]{1,40}[.:][\w(]|[a-z]{3,20}(?!\S)))[^\s\"'`(),;:/=<>\[\]{}|“”\u2e80-\uffff]){6,64}+"
    r"(?![(=/])"
)
_JOINED = r"0(?:(?<=a0)|(?<=a[_!#$%&*@-]0)|A|aaa|[_!#$%&*@-][aA]|(?<=A0)a)"  # in a text's cases
_PATH = r"\w+%3A%2F|[~.]*/[\w.-]+/|.*\w\.[a-z]{2,5}(?:/|$)|(?:[a-z\d_.-]{2,}/){2}"
_IS = r"(?i)(?:(?<![!=])[=:>→]|\b(?:is|was|ist|lautet|to|now|be|s))[\s\"'`*]*$"
_LINK = rf"{_IS}|(?:[/|]|\b(?:with|mit|use|try)| --?\w{{1,9}})[\s\"'`*]*$"
_NAMED_AFTER = (
    r"(?i)[\"'`]?(?:[ ,-]{1,3}(?:that|which|it|das))?(?: as| for| als|(?: is|['’]s| ist| was| be)"
    r"(?= (?:the|my|our|your|his|her|their|de[ri]n?|das|mein|unser)\b))((?: [\w-]{1,20}){1,4})"
)
_IN_DATA = r'[:,\[] ?\\?"$|[?&](?!code)\w+=$'
_CLAUSE = (  # a name reaches as far as its value, the sentence's end or the next setting
    r"(?s).*(?:\[redacted [^]]*]|[.!?] (?=[A-Z])|(?<!:)\n|[\n,;&{](?=\W{0,20}[\w.-]+[\"']? ?[:=])"
    r"|[:=] ?\S+ (?=[\w-]+[:=]))"
)
_OBJECT = (  # what follows is a machine, a person or a product
    r"(?i)\b(?:for|on|in|into|by|of|from|through|via|at|since|after|called|named|the|an?|für|von"
    r"|(?:user(?:name)?|host|server|ssid|network)(?: is|:|=)?)[ \"'`]+$|(?:\s-[uh] |@|\$\(.*)$"
    r"|password (?!now|here|then|value|itself)\w+ (?:is|was|uses) $"
)
_PAIRED = r"(?:(?:=|(?i:connect) )\w+/|\w(?: / |:|, ?| and )|(?:, ?|\((?=b))b?[\"']|\s-[pP] )$"
_SIGN_IN = r"(?i)(?:log|sign) ?in\b.*\b(?:as \S+ with|with \S+ and) $| -u \S+ -p $|fi key is $"
_OPENS_NOTHING = r"\barn:|[!=]= $|(?i:\bsig(?:nature)?)[^\w=]*$"
_IN_PATH = r"(?:/\S+|[\w+]{20})/$"
_APART = r"(?<![\w+/])[a-z][\w.-]{0,20}[:/]$|\b[A-Z_]{3,}=[\"']?$|://$"
_CALLS = word_set("""connect connection login creds credential credentials encrypt decrypt hmac
    auth authenticate unlock ftp smtp imap ldap mysqli pdo""")
_ACCOUNT = _CALLS | word_set("""user username root admin account sign vpn ssh sudo db database sql
    mysql postgres oracle jdbc sqlplus client access jwt encrypted cipher bcrypt useradd tokens""")
_NAMES = {
    "password": "passwd passphrase passcode pass pwd pw psk passwort kennwort zugangsdaten login"
    " creds credentials htpasswd contraseña passe",
    "token": "bearer auth authorization pat cookie sessionid phpsessid jsessionid sig signature",
    "secret": "secrets credential salt pepper hmac totp otp webhook community sas dsn",
    "key": "keys appid license licence schlüssel sk fernet",
}
_KINDS = {word: kind for kind, words in _NAMES.items() for word in (kind, *words.split())}
_GLUED = r"^\w+?(?=(?:pwd?|pass(?:wd|word|phrase)|token|secret|login|(?<=[iseth])key)$)"
_DIGESTS = word_set("hash sha md h checksum digest commit fingerprint thumbprint etag integrity")
_PAGING = word_set("page next cursor continuation pagination sync idempotency public")
_PUBLIC = word_set(f"""{" ".join(_DIGESTS | _PAGING)}
    id ids uuid guid ulid sid cid uid identifier name pub publishable pk site host ssh rsa ed ecdsa
    gpg pgp cache partition sort row object dedup lookup foreign trace span request req correlation
    call msg resp run job build revision rev version tag branch image container pod tenant address
    wallet contract tx transaction ipfs nonce base encoded boundary file folder doc sheet video
    order invoice customer cus pi price manager policy field length class pool hasher column""")
_TELLING = _PUBLIC.union(_KINDS, _ACCOUNT)


def redact(text: str) -> str:
    """The text with each credential replaced by `[redacted <kind>]`."""
    # A replacement can bring a name and a value closer together, so look again after one.
    for _ in range(4):
        before, low = text, (data := text.encode("utf-8", "replace")).lower().decode("latin-1")
        # This runs on every stored text: so no loop, and a character is sought before a word.
        has_digit = 48 in (cases := data.translate(looks.CASES))
        has_pass = "pass" in low or "pw" in low or ("k" in low and ("psk" in low or "nnw" in low))
        if "-" in low and "PRIVATE KEY" in text:
            text = pattern(_PRIVATE_KEY).sub("[redacted private key]", text)
        if (has_run := b"x" * 14 in (shape := data.translate(_SHAPE))) and b"x" * 20 in shape:
            text = _replace(text, _formatted(text))  # every format has a run that long
        is_placed = ":" in low and (
            ("@" in low and ("://" in low or "@tcp" in low)) or "riza" in low
        )
        is_placed |= "B" in text and ("Basic " in text or " BY " in text)
        is_placed |= ("'" in low and "by '" in low) or "bearer" in low
        is_placed |= "(" in low and ("auth" in low or "login" in low or "credent" in low)
        if is_placed or ("-" in low and " -" in low and low.count(" -") > low.count(" - ")):
            text = _replace(text, _placed(text))
        has_value = has_digit or "=" in low or (":" in low and ('"' in low or "'" in low))
        has_name = has_value and ("secret" in low or "key" in low or "token" in low)
        if has_pass or has_name or "phra" in low:
            text = _replace(text, _named(text))
        if has_pass and "|" in low:
            text = _replace(text, _in_tables(text))
        if has_run and sum(map(cases.count, (b"aA", b"a0", b"A0", b"0A"))) > 1:
            text = _replace(text, _random_runs(text))
        if has_digit and any(map(low.__contains__, ("pin", "cod", "zahl", "otp", "cv", "key"))):
            text = _replace(text, _codes(text))
        if has_digit and pattern(_JOINED).search(cases.decode("latin-1")):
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
        if not is_stand_in(match[group := match.lastindex or 0]):
            yield *match.span(group), match.lastgroup or "password"


def _in_tables(text: str) -> Iterator[_Span]:
    """The cells of a Markdown table's column of passwords."""
    for table in pattern(_TABLE).finditer(text):
        cell = pattern(rf"(?m)^(?:[^|\n]*\|){{{table[1].count('|')}}}[ `]*([^\s|`]{{4,}})[ `]*\|")
        for found in cell.finditer(text, *table.span(2)):
            if not (found[1].isalpha() or is_stand_in(found[1])):  # "none" and "same" are remarks
                yield *found.span(1), "password"


def _codes(text: str) -> Iterator[_Span]:
    for match in pattern(_CODE).finditer(text):
        said = text[max(0, match.start() - 40) : match.start(1)]
        is_other = re.search(_OTHER_PIN, said) or pattern(_UNIT).match(text, match.end())
        if len(match[1]) > 3 - ("cv" in said.lower()) and not (is_other or is_stand_in(match[1])):
            yield *match.span(1), "password"


def _random_runs(text: str) -> Iterator[_Span]:
    for match in pattern(_RUN, re.ASCII).finditer(text):
        end = (start := match.start()) + len(value := match[0].rstrip(".-"))
        before, last = text[max(0, start - _NEAR) : start], value.rpartition("/")[2]
        if pattern(_PATH).match(value[:JUDGED]):  # it is public, unless it ends in a key
            if ("hooks" in before + value or f"/key/{last}" in value) and is_random(last):
                yield end - len(last), end, "token"
        elif is_random(value) and not is_stand_in(value):
            rest = pattern(r"^(?:[a-z]{2,12}\d{0,3}[_/-])+(?=.{14})").sub("", value[:JUDGED])
            pointing, kind = _pointing(before, value[:JUDGED].removesuffix(rest), rest, text, end)
            if pointing > 0 or (not pointing and _is_bare_key(rest, before, text)):
                yield start, end, kind or ("AWS secret" if "aws" in _words(before) else "secret")


def _is_bare_key(run: str, before: str, text: str) -> bool:
    """With nothing said of it, it may be a name, an id in JSON or a URL, or a text in base64."""
    is_loose = (before[-1:] == "=" or " " in text[:JUDGED]) and not re.search(_IN_DATA, before)
    is_sized = 32 <= len(run) < JUDGED and not is_one_case(run)
    is_key = is_loose and is_sized and _PUBLIC.isdisjoint(_words(before)[-6:])
    return is_key and not a2b_base64(pattern(r"\W|_").sub("A", run[:24])).isascii()


def _password_like(text: str) -> Iterator[_Span]:
    for match in pattern(_WORD).finditer(text):
        end = (start := match.start()) + len(value := match[0].rstrip(".?"))
        is_judged = len(value) > 13 and pattern(_RUN).fullmatch(value) and is_random(value)
        if not is_judged and (look := looks.rank(value)):
            pointing, kind = _pointing(text[max(0, start - _NEAR) : start], "", value, text, end)
            if look + pointing >= 4:
                yield start, end, kind or "password"


def _pointing(before: str, prefix: str, value: str, text: str, end: int) -> tuple[int, str | None]:
    """How clearly a secret is meant, from -1 for an id to 3 for "the password is", and its kind."""
    if (after := pattern(_NAMED_AFTER).match(text, end)) and (kind := _kind(_words(after[1]))):
        return 2 + (is_random(value) or (kind == "password" and "login" not in after[1])), kind
    around = _words(f"{before} {prefix} " + text[end : end + 50].partition("\n")[0])
    if _TELLING.isdisjoint(around) and not re.search(r"[:=/]\W?$| -p $", before[-4:]):
        return 0, None
    clause = before[cut.end() :] if (cut := pattern(_CLAUSE).match(before)) else before
    last = (words := _words(clause))[-1:]
    words += _words(prefix) if _PUBLIC.isdisjoint(words[-1:]) else []
    kind = "token" if re.search("ookie: .*=$", before) and is_random(value) else _kind(words)
    is_named = bool(kind and (_KINDS.keys() & (last + words[-1:]) or "ookie: " in before))
    is_public = kind == "" or (not kind and _PUBLIC & {*words[-1:]}) or re.search(_IN_PATH, clause)
    if (is_public and not is_named) or re.search(_OPENS_NOTHING, clause):
        return -1, None
    if not is_named and (re.search(_OBJECT, clause) or re.match(_SENT_TO, clause)):
        return int(bool(kind) and len(value) > 19 and not is_one_case(value)), kind
    is_linked, is_paired = re.search(_LINK, clause[-20:]), re.search(_PAIRED, clause)
    is_weak = kind == "key" and "for" not in words and not re.search(_STRONG, " ".join(words[:-1]))
    if is_one_case(value) and is_random(value):  # as a hash or an id is, so it must be given
        if is_weak and (prefix + value).count("-") == 4 and "_key" not in clause.lower():
            return -1, None  # a UUID, and most keys are those of tables
        is_given = (is_linked and len(value) > 11) or len(value) in (24, 32, 48)
        return 3 * bool(is_named or (kind and is_given and _DIGESTS.isdisjoint(words))), kind
    is_clear = kind == "password" and (_KINDS.keys() & words) - {"login"}
    is_told = (is_named and not is_weak and words[-1] != "login") or re.search(_SIGN_IN, clause)
    # Many a library and machine is named like urllib3, so such a word must be given outright.
    is_numbered = re.match(r"[a-z_-]+\d$|[a-z]\d[a-z-]+$", value) and not re.search(_IS, clause)
    if is_told or ((is_clear or (is_paired and _CALLS & {*words})) and not is_numbered):
        return 3, kind
    if (is_linked and kind and not is_weak) or (is_paired and _ACCOUNT & {*words}):
        return 2, kind
    is_near = re.search(_APART, clause) or _kind(around) or _ACCOUNT & {*words, *around[-6:]}
    is_data = re.search(_IN_DATA, clause) and " = " not in before  # where ids are common
    return int(bool(kind or (is_near and not is_data))), kind


def _kind(words: list[str]) -> str | None:
    """What the last name calls a value: "" for something public, and None if nothing does."""
    for at in reversed(range(len(words))):
        if kind := _KINDS.get(words[at]):  # but not "the cache key", or "the key's version"
            lead = (_PUBLIC if kind == "key" else _PAGING) & {*words[:at][-1:]}
            last = (_DIGESTS if "for" in words[at:] else _PUBLIC) & {*words[-1:]}
            return "" if lead or last or _PUBLIC & {*words[at + 1 : at + 2]} else kind
    return None


def _words(text: str) -> list[str]:
    text = re.sub(r"(?i)\[redacted [^]]*]|_base\b|sha\d+\W,|\b(?:is|was|s|b|string)\b", "", text)
    pieces = re.findall(looks.PIECE, re.sub(r"(?i)(?:log|sign) ?in\b|wi-?fi", " login ", text))
    return [_unglued(one) for one in pieces if not one.isdigit()]


@lru_cache(maxsize=1024)
def _unglued(word: str) -> str:
    return pattern(_GLUED).sub("", word.lower())  # rootpw is a pw


def _named(text: str) -> Iterator[_Span]:
    """What is assigned to a secret's name, or said to be the password, however it looks."""
    done = 0
    for name in pattern(_NAMED).finditer(text):
        found = (at := name.end()) >= done and pattern(_VALUE).match(text, at, at + JUDGED)
        words = found and name["password"] and re.search(_TOLD, name[0])
        words = pattern(_PHRASE).match(text, at) if words else None
        # A capital marks a noun in German, and in English the name of a product.
        if words and words[0].islower() != ("ist " in name[0]) and looks.is_phrase(words[0]):
            yield at, (done := words.end()), "password"
        elif found and _is_secret(name, found) and not is_stand_in(found[found.lastgroup or 0]):
            found = pattern(_VALUE).match(text, at) or found
            start = found.start(found.lastgroup or 0)
            done = start + len(_value(found))
            yield start, done, next((k for k in ("password", "secret", "token") if name[k]), "key")


def _value(found: re.Match[str]) -> str:
    return found["plain"].rstrip(".,;:)]}'?") if found["plain"] else found[found.lastgroup or 0]


def _is_secret(name: re.Match[str], found: re.Match[str]) -> bool:
    value, before = _value(found), name.string[max(0, name.start() - 40) : name.start()]
    is_blank = len(value) < 4 or value[0] == " "  # in grep "password=" -r, the quote closes
    if is_blank or is_stand_in(value) or pattern(_SENT_TO).match(before + name[0]):
        return False
    # NAME=value is a setting whatever the value; `name = value` may be code that passes one on.
    is_literal = not found["plain"] or (name[0].isupper() and name[0][-1] == "=")
    is_literal &= bool(name["sign"] or name["tag"])
    if not name["password"]:
        is_strong = name["secret"] or re.search(_STRONG + "|[_-]$" * bool(name["token"]), before)
        is_other = re.match(_VARIABLE, value) or _kind(_words(before + name[0])) == ""
        is_other = is_other or (not name["secret"] and (" " in value or value.isdigit()))
        is_literal |= bool(name["sign"] or name["tag"]) and is_random(value)
        return bool(is_literal and is_strong and not is_other)
    if is_literal:
        return value.count(" ") < 2 or "passw" not in value.lower()
    is_verb = name["password"].lower() == "pass" and not re.search(r"(?i)_$|user|login", before)
    return not is_verb and not re.match(_VARIABLE, value) and _is_password(name, found, value)


def _is_password(name: re.Match[str], found: re.Match[str], value: str) -> bool:
    if value.isdigit():
        is_count = pattern(_UNIT).match(name.string, found.end())
        return not is_count and (len(value) > 5 or not name["bare"])
    if re.match(r"(?:[a-z]{4,}-){3}[a-z]{4}", value):
        return True
    if name["bare"] or name[0].endswith("=") or name["tag"] or not found["plain"]:
        return not name["bare"] or (name[0].isupper() and not found["plain"])
    if pattern(r"\d|[@#$%^&*+=!?][^\W_]|[^\W_][@#$%^&+]|[a-z]{2}[A-Z]").search(value):
        return any(map(str.isalpha, value)) and not re.match(r"\w*[A-Z]{2}-[^\W\d]+(?:$|-)", value)
    ends_line = name.string[found.end() : found.end() + 1] in "\r\n" and value == found["plain"]
    is_phrase = re.match(r"(?:[a-z]{4,}[-_.]){2}[a-z]{4}|(?:[a-z]{3,}-){3}[a-z]{3}", value)
    return bool(is_phrase) or (ends_line and name["sign"] not in (None, "="))
