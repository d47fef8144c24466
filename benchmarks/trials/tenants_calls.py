"""A call of every method and tool, aimed with what is known of some tenant.

Reads come first, before the caller has stored the words itself, and what destroys comes last.
"""

import io
from collections.abc import Iterator, Mapping
from typing import Any

from benchmarks.trials.tenants_data import COLLECTION, SCOPE, SESSION, Known, manual, transcript
from zenbrain_core import MemoryCoordinator
from zenbrain_core.verbs.collection import Batch, Entries

Call = tuple[str, tuple[Any, ...], dict[str, Any]]
LENT = ("cursor", "confirm")
"""A tool that takes one of these must be tried with it."""
_HOLDERS = {"": MemoryCoordinator, "entries.": Entries, "batch.": Batch}


def public_methods() -> set[str]:
    return {
        prefix + name
        for prefix, holder in _HOLDERS.items()
        for name in dir(holder)
        if not name.startswith("_")
    }


def perform(brain: MemoryCoordinator, call: Call) -> object:
    name, arguments, options = call
    holder, _, method = name.rpartition(".")
    if holder == "batch" or method == "batch":
        with brain.entries(COLLECTION).batch() as batch:
            return getattr(batch, method)(*arguments, **options) if holder == "batch" else None
    reply = getattr(brain.entries(COLLECTION) if holder else brain, method)(*arguments, **options)
    if isinstance(reply, Entries):
        return reply.items()
    if name == "export":
        return reply, arguments[0].getvalue()
    if name == "backup":  # a commit's name depends on the real time
        files = sorted(set(arguments[0].rglob("*")) - set(arguments[0].glob(".git/**/*")))
        return reply.memories, [file.read_bytes() for file in files if file.is_file()]
    return list(reply) if isinstance(reply, Iterator) else reply


def _call(name: str, /, *arguments: object, **options: object) -> Call:
    return name, arguments, options


def _scoped(name: str, /, *arguments: object, **options: object) -> Call:
    return name, arguments, {"scope": SCOPE, **options}


def method_calls(of: Known) -> Iterator[Call]:
    yield from _reads(of)
    yield from _writes(of)
    yield _call("sleep", dry_run=True)
    yield _call("sleep")
    yield from _searches(of)
    yield _call("check", repair=True)
    yield _call("forget", of.preview)
    yield _call("forget", of.episode)
    yield _call("remove_document", of.document)
    yield _call("remove_document", "README.md")
    yield _scoped("forget_meeting", of.meeting)
    yield _scoped("unfocus")
    for name in ("entries.claim", "entries.delete", "batch.delete"):
        yield _call(name, of.word)
    yield from map(_call, ("entries.pop", "entries.clear", "reembed"))
    yield _call("forget_scope", SCOPE)


def restoring_call(of: Known) -> Iterator[Call]:
    yield _call("restore", io.BytesIO(of.export), replace=True)


def _searches(of: Known) -> Iterator[Call]:
    for query in (of.word, of.typo, of.word[:5], "Which server did Dana restart?", "limit"):
        yield _scoped("recall", query)
        yield _scoped("context", query)
        yield _call("entries.search", query)


def _reads(of: Known) -> Iterator[Call]:
    yield from _searches(of)
    yield _call("recall", "limit", scope=of.word, tags=[of.word])
    yield _scoped("entries.context", of.word, [])
    yield _scoped("preview_forget", of.word)
    for name in ("get", "retention", "inspect", "history", "curve", "associations"):
        yield _call(name, of.fact)
    yield from map(_call, ("memories", "scopes", "conflicts", "quarantined", "review_queue"))
    yield from map(_call, ("health", "check", "documents", "entries.keys", "entries.items"))
    yield _call("review_log")
    yield _scoped("profile")
    yield _call("preview_review", of.fact)
    yield from map(_scoped, ("working_memory", "core_blocks", "conversations", "tasks"))
    yield from map(_scoped, ("briefing", "graph", "meetings"))
    for session in (SESSION, of.word):
        yield _scoped("short_term", session)
        yield _scoped("complete", f"{of.word} server", session=session)
    for document in (of.document, of.chunk, of.file, "README.md"):
        yield _call("outline", document)
        yield _call("read_document", document)
    yield _call("read_document", of.file, of.chunk)
    yield _scoped("meeting", of.meeting)
    yield from (_call("entity", name) for name in ("Dana", of.word))
    yield _call("entries", COLLECTION)
    yield from (_call("entries.get", key) for key in ("theme", of.word))
    yield from (_call("export", io.BytesIO(), format=kind) for kind in ("jsonl", "md", "csv"))


def _writes(of: Known) -> Iterator[Call]:
    yield _call("outcome", "good")
    yield _call("outcome", "bad", ids=[of.fact])
    yield _call("record_review", of.fact, "good")
    yield _call("pin", of.fact)
    yield _call("link", of.fact, of.episode, "causes")
    yield _call("unlink", of.episode, of.fact)
    yield _call("share", of.episode, of.word)
    yield _call("reinstate", of.superseded)
    yield _call("release", of.quarantined)
    yield _call("resolve", of.conflict, "both")
    yield _call("finish_task", of.task)
    yield _call("edit", of.episode, f"Dana stopped the {of.word} server")
    yield _call("store", "There is no limit", supersedes=of.superseded)
    yield _scoped("store", f"The {of.word} limit is 500 per minute")
    yield _scoped("store_many", [f"The {of.word} limit is 900 per minute", "The Ghent quota is 9"])
    yield _scoped("add_procedure", f"When {of.word} stalls", ["Wait"])
    yield _scoped("set_core", "Lisbon", f"All about {of.word}")
    for name in ("capture", "focus", "snapshot", "handoff", "add_task"):
        yield _scoped(name, f"We decided to drop {of.word}.")
    for session in (SESSION, of.word):
        yield _scoped("add_turn", "Bo", f"Yes, {of.word} is up again today", session=session)
        yield _scoped("end_conversation", session)
    yield _scoped("add_document", of.file, manual(of.word) + " Then wait.")
    yield _scoped("add_meeting", f"{transcript(of.word)}\nAnn: Ghent")
    yield _scoped("import_file", io.BytesIO(f"- Always test {of.word}".encode()), name="CLAUDE.md")
    yield _call("batch.touch", of.word)
    yield _call("entries.batch")
    for name in ("entries.put", "batch.put"):
        yield _scoped(name, of.word, name, text=f"{of.word} font")
    yield _call("batch.append", of.word)
    yield _scoped("invalidate", f"{of.word} limit", "it was lifted")


def tool_calls(of: Known, lent: Mapping[str, str]) -> Iterator[Call]:
    """`lent` has what each of the `lending_calls` gave that tenant."""
    for query in (of.word, of.typo, "Which server did Dana restart?"):
        for name in ("recall", "context", "find_procedures"):
            yield _scoped(name, query=query)
    yield from lending_calls(of)
    for name, _, options in _first_pages(of):
        yield _call(name, **options, cursor=lent[name])
    yield _call("read_document", document=of.document, cursor=of.chunk)
    yield _scoped("forget", cursor=lent["list"])
    yield _call("documents", cursor=f"0:{of.document}")
    yield _call("status")
    yield _call("inspect", id=of.fact)
    yield _scoped("briefing")
    yield from (_scoped("turns", session=session) for session in (SESSION, of.word))
    yield from (_scoped(name, id=of.meeting) for name in ("meeting", "meeting_turns"))
    for document in (of.chunk, of.file, "README.md"):
        yield from (_call(name, document=document) for name in ("outline", "read_document"))
    yield _call("forget", ids=[of.task])
    yield _scoped("forget", query="hangs", confirm=lent["forget"])
    yield _call("outcome", result="good")
    yield _call("outcome", result="bad", ids=[of.fact])
    yield _call("review", id=of.fact, grade="good")
    yield _call("pin", id=of.fact)
    yield _call("reinstate", id=of.superseded)
    yield _call("resolve", id=of.conflict, keep="both")
    yield _call("finish_task", id=of.task)
    yield _call("edit", id=of.episode, text=f"Dana stopped the {of.word} server")
    yield _call("remember", text="There is no limit", supersedes=[of.superseded])
    yield _scoped("remember", text=f"The {of.word} limit is 900 per minute")
    for name in ("capture", "focus", "snapshot", "handoff", "add_task"):
        yield _scoped(name, text=f"We decided to drop {of.word}.")
    yield _scoped("focus", drop=True)
    yield _scoped("set_core", label="Lisbon", text=f"All about {of.word}")
    yield _scoped("add_procedure", trigger=f"When {of.word} stalls", steps=["Wait"])
    for session in (SESSION, of.word):
        yield _scoped("add_turn", speaker="Bo", text=f"Yes, {of.word} is up", session=session)
        yield _scoped("end_conversation", session=session)
    yield _scoped("add_meeting", text=f"{transcript(of.word)}\nAnn: Ghent")
    for document in ("README.md", of.document):
        yield _call("remove_document", document=document, confirm=lent["remove_document"])
    yield _scoped("add_document", name="README.md", text=manual(of.word) + " Then wait.")
    yield _scoped("invalidate", pattern=f"{of.word} limit", reason="it was lifted")
    yield _call("sleep")
    yield _scoped("forget_scope")
    yield _call("forget_scope", scope="unused", confirm=lent["forget_scope"])


def lending_calls(of: Known) -> Iterator[Call]:
    """Those that change nothing, and reply with a cursor or a token to confirm with."""
    yield from _first_pages(of)
    yield _scoped("forget", query="hangs")
    yield _call("remove_document", document="README.md")
    yield _call("forget_scope", scope="unused")  # one that the calls leave as it was previewed


def _first_pages(of: Known) -> Iterator[Call]:
    for name in ("list", "conflicts", "tasks", "documents", "meetings"):
        yield _scoped(name, limit=1)
    yield _call("outline", document=of.document, limit=1)
