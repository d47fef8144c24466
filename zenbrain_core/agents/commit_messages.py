"""Tells fixes, reverts and migrations by a commit's message, in English and German.

The word lists are model-labelled.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from zenbrain_core.agents import texts, tool_changes
from zenbrain_core.agents.tool_changes import Migration

FIX, REVERT, MIGRATION = "fix", "revert", "migration"
_LONGEST = 600

_TICKET = r"(?:(?:\[[^\]]{1,40}\]:?|[A-Z]{2,10}-\d+:?|#\d+:?|:\w+:|[^\w\s\"'`„]{1,3})\s+)*"
_TYPE = r"([\w./-]{1,30})(?:\([^()]{0,60}\))?!?:\s*"
_FIX_TYPES = {
    "fix",
    "bugfix",
    "hotfix",
    "bug",
    "fixed",
    "fixes",
    "security",
    "korrektur",
    "behoben",
}
_IDLE_TYPES = {"docs", "doc", "style", "wip", "draft", "todo"}
_FIXING = (
    r"(?i)^(?:(?:hot|bug ?)?fix(?:e[sdn]?|ing)?|resolve[sd]?|repair(?:s|ed)?|correct(?:s|ed)?"
    r"|solve[sd]?|patch(?:es|ed)?(?! release| version)"
    r"|prevent(?:s|ed)?|work(?:ed)? ?around|guard against|beheb(?:e|t|en)|korrigier(?:e|t|en)"
    r"|reparier(?:e|t|en)|verhinder[entn]+|fehlerbehebung|bug #?\d+)(?![\w-])"
    r"|\b(?:behoben|beheben|korrigiert|repariert|gefixt|fixed)(?:$|[,:.]| \()|\bto (?:fix|prevent) "
    r"|\b(?:avoid|handle|stop|don't|do not|no longer)\b.{0,40}"
    r"\b(?:crash|deadlock|race|leak|overflow|panic|hang|segfault|data loss)"
)
_REVERTING = (
    r"(?i)(?:revert(?:s|ed|ing)?|roll(?:ed)? ?back|back(?:ed)? out|undo(?= the| \W)|undid)"
    r"\b:?\s*(.+)"
    r"|(?:mache? )?(.+?) (?:rückgängig(?: gemacht| machen)?|zurückgenommen|zurückgerollt)\b"
)
_TRIVIA = (
    r"(?i)(?:typos?|spelling|grammar|whitespace|formatting|format|indent(?:ation)?|lint(?:er|ing)?"
    r"|style|wording|punctuation|comments?|readme|changelog|docs?|docstrings?|nits?|merge"
    r"|conflicts?|tippfehler|rechtschreib\w+|imports?|typing|types?|hints?|annotations?|mypy|flake8|links?|order|unused|examples?"
    r"|formatierung|einrückung|kommentare?|leerzeichen)"
)
_TYPO = (
    r"(?i)(?:\w+ ){0,3}(?:typos?|spelling|grammar|tippfehler|rechtschreib\w+|merge conflicts?)\b"
)
_CONSEQUENCE = r"(?i)\b(?:caus\w+|br(?:oke|eak\w*)|crash\w*|fail\w*|because|weil|absturz)\b"
_SYMPTOM = (
    r"(?i)crash|leak|deadlock|race|overflow|hang|time ?out|loop|\w+error|exception|loss|injection"
    r"|absturz"
)
_PROSE_FILE = r"(?i)\.(?:md|rst|adoc)$|^docs?/|(?:^|/)(?:readme|change(?:s|log)|license)[^/]*$"
_FILLER = (
    r"(?i)(?:hot|bug)?fix\w*|revert\w*|resolve[sd]?|correct\w*|beh[eo]b\w+|korrigier\w+|gefixt|\d+"
    r"|solve[sd]?|patch\w*|reparier\w+|a|an|the|it|this|that|some|more|few|minor|small|little|quick|again|another|in"
    r"|for|of|and|up|bugs?|issues?|errors?|warnings?|problems?|tests?|build|ci|stuff|things?|code"
    r"|failing|broken|last|previous|commit|changes?|review|pr|wip|oops|various|misc|fehler|kleine\w?"
    r"|der|die|das|den|im|noch|ein|einige|diverse|nochmal"
)
_TRAILER = (
    r"(?im)^(?:[\w-]+-(?:by|id|on|to):|(?:refs?|closes|fixes|resolves|cc):? +\S+$"
    r"|\(cherry picked from|this reverts commit|# |.{0,3}generated with ).*"
)


class CommitLesson(NamedTuple):
    kind: str
    text: str
    migration: Migration | None = None
    is_undone: bool = False  # the migration is the one that this commit reverts


def read(message: str, files: Sequence[str] = ()) -> CommitLesson | None:
    subject, _, body = message[:20_000].strip().partition("\n")
    if re.match(r"(?i)(?:fixup|squash|amend)!|wip\b|merge (?:branch|pull|remote|tag)", subject):
        return None
    subject = texts.shortened(" ".join(texts.cleaned(subject).split()), _LONGEST)
    kind, said, reverts = _unwrapped(subject)
    migration = None if kind in _IDLE_TYPES else tool_changes.find(said, kind)
    is_fix = kind in _FIX_TYPES or (kind != "feat" and re.search(_FIXING, said))
    if kind in _IDLE_TYPES or not (migration or reverts or is_fix):
        return None
    body = " ".join(re.sub(_TRAILER, "", texts.cleaned(body)).split())
    is_prose = bool(files) and all(re.search(_PROSE_FILE, name) for name in files)
    if not migration and (is_prose or _is_trivial(said, body, is_revert=bool(reverts))):
        return None
    text = texts.shortened(f"{subject}\n{body}".strip(), _LONGEST)
    is_undone = bool(reverts % 2)
    return CommitLesson(
        REVERT if is_undone else MIGRATION if migration else FIX, text, migration, is_undone
    )


def _unwrapped(subject: str) -> tuple[str, str, int]:
    """The conventional type, what the commit is about, and how many reverts are around that."""
    kind, reverts = "", 0
    while True:
        subject = re.sub(f"^{_TICKET}", "", subject)
        if label := re.match(_TYPE, subject):
            kind, subject = label[1].lower().partition("/")[0], subject[label.end() :]
            kind = "docs" if re.search(r"(?i)\((?:docs?|readme|typos?)\)", label[0]) else kind
            reverts += kind == "revert"
        elif again := re.match(r'Reapply "(.+)"', subject):
            subject, reverts = again[1], reverts + 2
        elif undone := re.match(_REVERTING, subject):
            inner = undone[1] or undone[2]
            quoted = re.match(r"[\"„'](.+)[\"“']", inner)
            subject, reverts = quoted[1] if quoted else inner, reverts + (kind != "revert")
            kind = ""
        else:
            return kind, subject, reverts


def _is_trivial(said: str, body: str, *, is_revert: bool) -> bool:
    if re.match(_TYPO, said) or re.search(r"(?i)\b(?:typos?|tippfehler)\b", said):
        return not re.search(_CONSEQUENCE, f"{said} {body}")
    words = [word for word in re.findall(r"\w+", said) if not re.fullmatch(_FILLER, word)]
    if words and all(re.fullmatch(_TRIVIA, word) for word in words):
        return True
    if re.match(r"(?i)\w+ (?:whitespace|formatting|indentation|lint\w*(?: \w+)?) in \S+$", said):
        return True
    # "Fix import" names a place, and not what went wrong there.
    is_telling = len(words) > 1 or (words and (is_revert or re.search(_SYMPTOM, said)))
    return not is_telling and len(body.split()) < 4
