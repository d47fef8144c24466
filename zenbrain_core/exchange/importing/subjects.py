"""What a file's name and place say that its lines are about. The word list is model-labelled."""

import os
import re
from typing import NamedTuple

from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.words import FIRST_PERSON, plain_words, word_set

# These say what sort of file it is, or whose, and not what it is about.
_FILE_WORDS = word_set("""
    note notes notizen notiz memory memories memo erinnerungen fact facts readme index todo todos
    untitled unbenannt new my me meine about profile saved export import input file text document
    doc docs list misc inbox scratch draft copy kopie daily journal diary tagebuch log rules claude
    agents chatgpt local user data sample example test the standard
""")
_DAY = re.compile(r"\d{4}-\d\d-\d\d(?!\d)")
_COPY_MARK = re.compile(r" ?\(\d+\)$| (?:- )?(?:[Cc]opy|Kopie)(?: \d+)?$| [0-9a-f]{32}$")
_LONGEST_NAME = 4  # words; a longer title is a sentence
_LONGEST_FRAGMENT = 120  # characters; a longer text says for itself what it is about


class FileSubject(NamedTuple):
    title: str = ""  # "Ann Lee" for `Ann Lee.md`, and nothing for `notes.md`
    folder: str = ""
    day: str | None = None  # of a daily note

    def named_in(self, text: str) -> str:
        """ "Allergic to nuts" in `Ann Lee.md` would otherwise be taken to be about the user."""
        name = self.title.lower().split()
        is_name = 0 < len(name) <= _LONGEST_NAME and (len(name) > 1 or not self.title.islower())
        if not is_name or len(text) > _LONGEST_FRAGMENT or "\n" in text:
            return text
        is_clear = self.title.lower() in text.lower() or not FIRST_PERSON.isdisjoint(
            plain_words(text.lower())
        )
        return text if is_clear else f"{self.title}: {text}"


def of_file(source: Source) -> FileSubject:
    stem = _COPY_MARK.sub("", source.file_name.rpartition(".")[0])
    day = _DAY.match(stem)
    title = " ".join(re.sub(r"[-_]", " ", _DAY.sub("", stem)).split())
    words = re.findall(r"[^\W\d]{2,}", title.lower())
    if _FILE_WORDS.issuperset(words) or not title.isprintable():
        title = ""
    if day:  # a journal goes on from one folder to the next
        return FileSubject(title, day=day[0])
    return FileSubject(title, os.path.basename(os.path.dirname(source.path or source.name)))


def folder_tags(source: Source) -> list[str]:
    """The folder is all that tells `api/CLAUDE.md` from `web/CLAUDE.md`."""
    folders = [one for one in source.name.split("/")[:-1] if "." not in one]
    return [one for one in folders[-1:] if one.lower() not in _FILE_WORDS]
