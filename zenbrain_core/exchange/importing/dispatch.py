"""Hands each file of an import to its reader."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from zenbrain_core.errors import InvalidInputError, MissingExtraError
from zenbrain_core.exchange.importing import archives, companion_files, decoding, formats, walking
from zenbrain_core.exchange.importing.archives import LimitError, UnpackBudget
from zenbrain_core.exchange.importing.companion_files import ChatExportFolders
from zenbrain_core.exchange.importing.importer import Importer, redact_message
from zenbrain_core.exchange.importing.sources import Source

_OTHER_KINDS, _COMPANIONS = "files of other kinds", "other files of the export"


class Dispatcher:
    def __init__(
        self, importer: Importer, chosen: str | None, encoding: str | None, stream_name: str
    ) -> None:
        self._importer, self._chosen = importer, chosen
        self._encoding, self._stream_name = encoding, stream_name

    def take(self, given: str | IO[bytes]) -> None:
        """A file that can't be read is an error. In a folder it is reported."""
        try:
            self._input(given)
        except InvalidInputError as error:
            raise InvalidInputError(f"{self._shown(given)}: {redact_message(str(error))}") from None

    def take_all(self, given: Sequence[str | IO[bytes]]) -> None:
        names = Counter(os.path.basename(one) for one in given if isinstance(one, str))
        for one in given:
            with self._reporting(self._shown(one)):
                self._input(
                    one, has_namesake=isinstance(one, str) and names[os.path.basename(one)] > 1
                )

    def _shown(self, given: str | IO[bytes]) -> str:
        return walking.printable(given) if isinstance(given, str) else self._stream_name

    @contextmanager
    def _reporting(self, name: str, depth: int = 0) -> Iterator[None]:
        try:
            yield
        except (InvalidInputError, MissingExtraError) as error:
            if depth and isinstance(error, LimitError):
                raise
            self._importer.fail(name, "", str(error))

    def _input(self, given: str | IO[bytes], *, has_namesake: bool = False) -> None:
        if not isinstance(given, str):
            self._file(walking.read_whole(given, self._stream_name, self._encoding))
        elif os.path.isdir(path := os.path.expanduser(given)):
            self._folder(path)
        else:
            folder, name = os.path.split(os.path.abspath(path))
            name = f"{os.path.basename(folder)}/{name}" if has_namesake else name
            source = walking.file(path, walking.printable(name), self._encoding)
            if not (companion_files.is_manifest(source.file_name) and self._manifest(source, path)):
                self._file(source)

    def _manifest(self, source: Source, path: str) -> bool:
        """Whether it lists archives, which are then looked for beside it."""
        parts = companion_files.parts_in(decoding.text_of(source).read())
        paths = [os.path.join(os.path.dirname(path), name) for name in parts]
        if parts and not any(map(os.path.isfile, paths)):
            raise InvalidInputError("it only lists ZIP files: download them into its folder")
        for name, part in zip(parts, paths, strict=True):
            with self._reporting(name):
                self._member(walking.file(part, name, self._encoding), None, 0, in_export=True)
        return bool(parts)

    def _folder(self, folder: str) -> None:
        def unreadable(error: OSError) -> None:
            name = walking.printable(os.path.relpath(error.filename, folder))
            self._importer.fail(name, "", f"it can't be read: {error.strerror}")

        files = list(walking.in_folder(folder, unreadable))
        backups = self._backups([name for _, name in files])
        files = [(path, name) for path, name in files if not name.startswith(backups)]
        found = ChatExportFolders([name for _, name in files], packed=False, within=False)
        for path, name in files:
            with self._reporting(name):
                source = walking.file(path, name, self._encoding)
                self._member(source, None, 0, in_export=found.has(name))
        self._importer.remove_documents_missing_from(folder)

    def _backups(self, names: list[str]) -> tuple[str, ...]:
        """Reports each, and refuses what holds nothing else."""
        reason = "it is a ZenBrain backup: use `zenbrain restore` on its repository"
        backups = companion_files.backups_among(names)
        if backups and all(name.startswith(backups) for name in names):
            raise InvalidInputError(reason)
        for folder in backups:
            self._importer.fail(folder, "", reason)
        return backups

    def _member(
        self, source: Source, budget: UnpackBudget | None, depth: int, *, in_export: bool
    ) -> None:
        """One of the files in a folder or an archive."""
        if reason := _left_out(source, in_export=in_export):
            self._importer.skip(reason)
        else:
            self._file(source, budget, depth, in_export=in_export)

    def _file(
        self,
        source: Source,
        budget: UnpackBudget | None = None,
        depth: int = 0,
        *,
        in_export: bool = False,
    ) -> None:
        if archives.is_archive(source):
            budget = budget or UnpackBudget(source.size)
            with archives.opened(source, budget, depth) as members:
                if members is not None:
                    self._archive(source, members, budget, depth + 1, in_export=in_export)
                    return
        name = formats.detect(source, None if in_export else self._chosen)
        if source.suffix in archives.SUFFIXES and name in ("text", "document", "meeting"):
            raise InvalidInputError("it is not the archive that its name says: download it again")
        is_companion = in_export and name not in companion_files.CHAT_FORMATS
        if is_companion and not companion_files.is_conversations(source.file_name):
            self._importer.skip(_COMPANIONS)
            return
        name = self._chosen if is_companion and self._chosen else name
        if name == "meeting" and not self._chosen and self._was_taken_for_notes(source):
            self._importer.note(
                source.name, "it is known as notes; for a meeting, give --format meeting"
            )
            name = "text"
        self._importer.take(source.name, name, formats.reader(name)(source, self._importer.options))

    def _was_taken_for_notes(self, source: Source) -> bool:
        """A transcript that an earlier version didn't recognise must not come in a second time."""
        found = formats.reader("text")(source, self._importer.options)
        return formats.by_name(source) != "meeting" and self._importer.knows_from_earlier(found)

    def _archive(
        self,
        archive: Source,
        members: list[Source],
        budget: UnpackBudget,
        depth: int,
        *,
        in_export: bool,
    ) -> None:
        if archives.is_gzip(archive):
            budget.spend(members[0].size)
            self._file(members[0], budget, depth, in_export=in_export)
            return
        backups = self._backups([one.name for one in members])
        members = [one for one in members if not one.name.startswith(backups)]
        found = ChatExportFolders([one.name for one in members], packed=True, within=in_export)
        parts = [(one, found.has(one.name)) for one in members]
        wanted = [one for one, is_part in parts if not _left_out(one, in_export=is_part)]
        budget.spend(sum(one.size for one in wanted))
        if depth == 1 and not in_export and not wanted:
            raise InvalidInputError("it holds no file that can be imported")
        for one, is_part in parts:
            source = one._replace(name=f"{archive.name}/{one.name}")
            # An archive that is there for one file fails with it.
            is_only = len(wanted) == 1
            with _naming(one.name) if is_only else self._reporting(source.name, depth):
                self._member(source, budget, depth, in_export=is_part)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except InvalidInputError as error:
        raise InvalidInputError(f"{name}: {error}") from error


def _left_out(source: Source, *, in_export: bool) -> str | None:
    if in_export:
        return None if companion_files.may_hold_chats(source.file_name) else _COMPANIONS
    if companion_files.is_beside_transcript(source.name):
        return "side files of a transcript"
    return None if formats.by_name(source) or source.suffix in archives.SUFFIXES else _OTHER_KINDS
