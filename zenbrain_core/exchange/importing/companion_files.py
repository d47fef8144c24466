"""Which files of a folder or an archive merely come with an export of chats."""

import posixpath
import re
from collections.abc import Iterable

CHAT_FORMATS = ("chatgpt", "claude")

# Browsers and file managers number a second copy: "conversations (1).json".
_CONVERSATIONS = re.compile(r"(?i)conversations(?:[-_ ].*)?\.(?:json|zip)")
_MANIFEST = re.compile(r"(?i)(?:export_)?manifest(?:[-_].*)?\.json")
_COMPANIONS = re.compile(
    r"(?i)chat\.html|(?:users?|user_settings|message_feedback|model_comparisons|projects"
    r"|shared_conversations|group_chats|shopping|sora)\.json"
)
_ATTACHMENT = re.compile(r"(?i)file[-_][a-z]*\d.*|file-[a-z]{20}.*")


class ChatExportFolders:
    """The folders, among some files, that hold an export."""

    def __init__(self, names: Iterable[str], *, packed: bool, within: bool) -> None:
        """`within` says that these files are themselves part of an export."""
        files = [posixpath.split(name.lower()) for name in names]
        zips = {(folder, file) for folder, file in files if file.endswith(".zip")}
        chats = {one[0] for one in files if is_conversations(one[1]) and one not in zips}
        listed = {folder for folder, file in files if is_manifest(file)}
        # A conversations.json alone may lie among the user's own files.
        accompanied = {folder for folder, file in files if _COMPANIONS.fullmatch(file)}
        self._roots = chats & (accompanied | listed) | listed & {folder for folder, _ in zips}
        self._is_one = within or (packed and any(is_conversations(file) for _, file in zips))

    def has(self, name: str) -> bool:
        """Whether a file is part of an export. Notes that the user has put beside it are not."""
        folder, file = posixpath.split(name.lower())
        while folder and folder not in self._roots:
            folder = posixpath.dirname(folder)
        if self._is_one or folder not in self._roots:
            return self._is_one
        return file.endswith((".json", ".html", ".zip")) or bool(_ATTACHMENT.match(file))


def backups_among(names: Iterable[str]) -> tuple[str, ...]:
    """The folders, each as a prefix, that `zenbrain backup` wrote. Their lines are no notes."""
    known = set(names)
    starts = (name for name in sorted(known) if posixpath.basename(name) == "start.jsonl")
    folders = (name.removesuffix("start.jsonl") for name in starts)
    return tuple(one for one in folders if {f"{one}state.jsonl", f"{one}end.jsonl"} <= known)


def is_beside_transcript(name: str) -> bool:
    """Claude Code keeps tools' output and its own bookkeeping in a project's folder too."""
    return bool(re.search(r"(?:^|/)(?:tool-results/|sessions-index\.json$)|\.meta\.json$", name))


def is_manifest(file_name: str) -> bool:
    return _MANIFEST.fullmatch(file_name) is not None


def may_hold_chats(file_name: str) -> bool:
    """Of an export's files, those that are opened."""
    is_candidate = file_name.lower().endswith((".json", ".zip"))
    is_other = _COMPANIONS.fullmatch(file_name) or _ATTACHMENT.fullmatch(file_name)
    return is_candidate and not is_other and not is_manifest(file_name)


def is_conversations(file_name: str) -> bool:
    return _CONVERSATIONS.fullmatch(file_name) is not None


def parts_in(manifest: str) -> list[str]:
    """The names of the archives that a manifest lists, whatever its keys are."""
    return sorted(set(re.findall(r'(?i)(?<=["/])[^"/\\\0]{1,200}\.zip(?=["?])', manifest)))
