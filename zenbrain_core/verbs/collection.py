"""What `MemoryCoordinator.entries` gives: one collection, and a batch of writes to it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypedDict, Unpack

from zenbrain_core._support import inputs, json_values
from zenbrain_core._support.ranges import whole
from zenbrain_core.content import entries
from zenbrain_core.content.entries import Entry
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers.episodic import ENTRY
from zenbrain_core.model import Framing, Kind
from zenbrain_core.recall import retrieval
from zenbrain_core.recall.request import Found, Request
from zenbrain_core.storage.records import Record
from zenbrain_core.text import json_credentials
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.verbs import arguments
from zenbrain_core.writing import screening
from zenbrain_core.writing.draft import Draft

# In UTF-8. With the namespace, they must fit the 2,704 bytes of a PostgreSQL index row.
KEY_BYTES, COLLECTION_BYTES = 1_300, 500
_FIRST_RANKED = 100


class Options(TypedDict, total=False):
    """What can be said about a value when it is put."""

    text: str | Callable[[Any], str] | None  # a callable gets the value as it will be stored
    ttl: timedelta | None
    scope: str
    speaker: str | None
    session: str | None


class Batch:
    """Writes that are checked as they are given, and made in that order."""

    def __init__(self, collection: str, *, redaction: bool) -> None:
        self._collection, self._redaction = collection, redaction
        self._steps: list[Callable[[Operation], None]] = []

    def put(self, key: str, value: object, **options: Unpack[Options]) -> None:
        self._put(_key(key), value, options)

    def append(self, value: object, **options: Unpack[Options]) -> None:
        self._put(None, value, options)

    def delete(self, key: str) -> None:
        key = _key(key)
        self._steps.append(lambda op: entries.delete(op, self._collection, key))

    def touch(self, key: str) -> None:
        """Start an entry's time to live again."""
        key = _key(key)
        self._steps.append(lambda op: entries.touch(op, self._collection, key))

    def _put(self, key: str | None, value: object, options: Options) -> None:
        arguments.refuse_unknown(options, Options.__optional_keys__)
        value = json_values.checked(value)
        if self._redaction:
            value = json_credentials.redacted(value)
        stored = json_values.encoded(value), _lifetime(options.get("ttl")), _draft(value, options)
        scope = inputs.optional_label(options.get("scope"), "scope")
        self._steps.append(lambda op: entries.put(op, self._collection, key, *stored, scope))


class Entries:
    def __init__(self, engine: Engine, collection: str, *, is_screened: bool = False) -> None:
        self._redaction = engine.config.redaction and not is_screened  # by the caller
        self._engine, self._collection = engine, _key(collection, "collection", COLLECTION_BYTES)

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Gather writes, and make them in one transaction if the block ends without an error."""
        batch = Batch(self._collection, redaction=self._redaction)
        yield batch
        if batch._steps:
            with self._writing() as op:
                for step in batch._steps:
                    step(op)

    def put(self, key: str, value: object, **options: Unpack[Options]) -> None:
        with self.batch() as batch:
            batch.put(key, value, **options)

    def delete(self, key: str) -> None:
        with self.batch() as batch:
            batch.delete(key)

    def pop(self) -> Entry | None:
        """Delete the last entry, and return it."""
        with self._writing() as op:
            last = op.entries.listed(self._collection, "", 1, newest_first=True)
            entries.remove(op, last)
        return entries.view(last[0]) if last else None

    def clear(self) -> None:
        with self._writing() as op:
            entries.remove(op, op.entries.listed(self._collection, ""))

    def get(self, key: str) -> Entry | None:
        with self._reading() as op:
            entry = op.entries.get(self._collection, _key(key))
        return None if entry is None else entries.view(entry)

    def keys(self, prefix: str = "") -> list[str]:
        with self._reading() as op:
            return op.entries.keys(self._collection, _key(prefix, "prefix"))

    def items(
        self, prefix: str = "", *, limit: int | None = None, newest_first: bool = False
    ) -> list[Entry]:
        """Those whose keys start with the prefix, in the order in which they were first put."""
        prefix, most = _key(prefix, "prefix"), None if limit is None else whole("limit", limit)
        inputs.flag(newest_first, "newest_first")
        with self._reading() as op:
            rows = op.entries.listed(self._collection, prefix, most, newest_first=newest_first)
        return list(map(entries.view, rows))

    def search(
        self,
        query: str,
        prefix: str = "",
        *,
        where: Callable[[Any], bool] | None = None,
        limit: int = 5,
        reinforce: bool = True,
    ) -> list[tuple[Entry, float]]:
        """The entries whose texts recall finds, with their scores. `where` tests a value."""
        request, prefix = arguments.request(query, limit, {}), _key(prefix, "prefix")
        inputs.flag(reinforce, "reinforce")
        with self._reading() as op:
            scopes = tuple(op.entries.scopes(self._collection, prefix))
        hits: list[tuple[Found, Entry]] = []
        for found in self._rankings(request._replace(scopes=scopes)):
            with self._engine.reading() as op:
                rows = op.entries.of_memories(one.record.seq for one in found)
            own = {
                row.seq: entries.view(row)
                for row in rows
                if row.collection == self._collection and row.key.startswith(prefix)
            }
            hits += [
                (one, entry)
                for one in found
                if (entry := own.get(one.record.seq)) and (where is None or where(entry.value))
            ]
            if len(hits) >= limit:
                break
        del hits[limit:]
        self._use([one.record for one, _ in hits] if reinforce else [])
        return [(entry, one.score) for one, entry in hits]

    def context(
        self, query: str, shown: Iterable[str], *, budget: int = 1500, scope: str = "default"
    ) -> str:
        """A scope's block for a prompt, less repeats and what the prompt shows already."""
        request, engine = arguments.request(query, 0, {"scope": scope}), self._engine
        texts = [inputs.string(text, "a shown text") for text in inputs.several(shown, "shown")]
        known = [screening.without_credentials(engine.config, text) for text in texts]
        return retrieval.context(
            [engine],
            request,
            whole("budget", budget),
            Framing.OBSERVE,
            estimate_tokens,
            reinforce=True,
            known=known,
            spare=_FIRST_RANKED,
        ).text

    def _use(self, records: list[Record], scopes: tuple[str, ...] = ()) -> None:
        shown = [(self._engine, record) for record in records]
        retrieval.use([self._engine], shown, reinforce=bool(records), scopes=scopes)

    def claim(self, key: str) -> bool:
        """Put True under a free key. Of several processes that try at once, one succeeds."""
        with self._writing() as op:
            if is_free := op.entries.get(self._collection, key) is None:
                entries.put(op, self._collection, key, json_values.encoded(True), None, None)
        return is_free

    def _rankings(self, request: Request) -> Iterator[list[Found]]:
        """The best hits, then what ever longer rankings add, until one has all.

        The steps don't follow the limit, so a longer answer starts with the shorter one.
        """
        most, seen = _FIRST_RANKED, set[int]()
        while True:
            found = [one for _, one in retrieval.find([self._engine], request._replace(limit=most))]
            yield [one for one in found if one.record.seq not in seen]
            seen.update(one.record.seq for one in found)
            if len(found) < most // 2:  # a ranking that was cut may still be a little short
                return
            most *= 8

    @contextmanager
    def _reading(self) -> Iterator[Operation]:
        """Only a reader that meets expired entries has to write."""
        with self._engine.reading() as op:
            if not op.entries.expired_by(op.now):
                yield op
                return
        with self._writing() as op:
            yield op

    @contextmanager
    def _writing(self) -> Iterator[Operation]:
        with self._engine.storing() as op:
            entries.expire(op)
            yield op


def _key(value: object, name: str = "key", most_bytes: int = KEY_BYTES) -> str:
    """Kept exactly, so it may be blank."""
    key = inputs.string(value, name)
    if found := inputs.UNSTORABLE.search(key):
        raise InvalidInputError(f"{name} has the character {found[0]!r}, which can't be stored")
    if (size := len(key.encode())) > most_bytes:
        raise InvalidInputError(f"{name} has {size:,} bytes in UTF-8; the limit is {most_bytes:,}")
    return key


def _lifetime(ttl: object) -> int | None:
    if ttl is None:
        return None
    if not isinstance(ttl, timedelta) or ttl < timedelta(0):
        raise InvalidInputError(f"ttl must be a timedelta of zero or more, not {ttl!r:.60}")
    return min(ttl // timedelta(microseconds=1), 1 << 62)


def _draft(value: object, options: Options) -> Draft | None:
    """A text only serves to find the value, so one that can't be stored whole is mended."""
    scope = arguments.scope(options.get("scope"))
    speaker = inputs.optional_label(options.get("speaker"), "speaker")
    session = inputs.optional_label(options.get("session"), "session")
    if session is not None and speaker is None:
        raise InvalidInputError("a turn of a session needs a speaker")
    given = options.get("text")
    text = given(value) if callable(given) else given
    if text is None:
        return None
    if not isinstance(text, str):
        raise InvalidInputError(f"text must be a string, not {type(text).__name__}")
    text = inputs.UNSTORABLE.sub(" ", text[: inputs.MAX_TEXT])
    if inputs.BLANK.fullmatch(text):
        return None
    source = ENTRY if session is None else "turn"
    return Draft(text, Kind.EPISODE, scope, speaker=speaker, session=session, source=source)
