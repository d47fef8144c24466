"""ChatGPT's `conversations.json`: of each conversation, the branch that was last on screen."""

import re
from collections.abc import Iterator
from functools import partial

from zenbrain_core.exchange.importing import chats
from zenbrain_core.exchange.importing.chats import Fields, as_object
from zenbrain_core.exchange.importing.items import (
    Found,
    ImportItem,
    ImportOptions,
    Problem,
    Skipped,
)
from zenbrain_core.exchange.importing.sources import Source

_REASONING = ("thoughts", "reasoning_recap")
_TOOL_OUTPUT = ("execution_output", "system_error", "tether_browsing_display", "tether_quote")
# The page draws these as links: an entity has a name to show, and a citation has none.
_ENTITY = re.compile(r'\ue200entity\ue202\["[^"\ue200]*", ?"([^"\ue200]*)"[^\ue200\ue201]*\ue201')
_CITATION = re.compile(r" ?\ue200[^\ue200\ue201]*\ue201|[\ue203-\ue206]|【[\d:]+†[^【】]{0,200}】")


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    return chats.each_record(source, partial(_conversation, options))


def _conversation(options: ImportOptions, record: Fields, place: str) -> Iterator[Found]:
    if record.get("is_do_not_remember"):
        yield Skipped("conversations marked as not to be remembered")
        return
    if not isinstance(mapping := record.get("mapping"), dict):
        raise chats.UnfitError("it has no `mapping` of messages, as a ChatGPT conversation does")
    nodes = {key: node for key, node in mapping.items() if isinstance(node, dict)}
    branch = _branch(nodes, record.get("current_node"))
    if branch and (lost := _parent(nodes[branch[0]])) and lost not in nodes:
        # The link is broken, so what came before is the newest branch that has a root.
        branch = _branch(_rooted(nodes), None) + branch
    if len(nodes) < len(mapping):
        yield Problem(place, "a node of its `mapping` is not a JSON object")
    shown = set(branch)
    if others := sum(bool(node.get("message")) for key, node in nodes.items() if key not in shown):
        yield Skipped("messages that were edited or regenerated", others)
    start = (record.get("title"), record.get("create_time"), branch[:1])
    session = chats.first_label(record.get("id"), record.get("conversation_id")) or chats.digest(
        *start
    )
    tags, timeline = chats.title_tags(record.get("title")), chats.Timeline(options.zone)
    messages = [(key, one) for key in branch if (one := nodes[key].get("message")) is not None]
    own_times = (as_object(message).get("create_time") for _, message in messages)
    timeline.move(record.get("create_time"), *own_times, record.get("update_time"))
    for number, (key, message) in enumerate(messages, 1):
        where = f"{place}, message {number}"
        role = as_object(as_object(message).get("author")).get("role")
        if not isinstance(role, str):
            yield Problem(where, "it has no author")
        elif reason := _left_out(message, role):
            yield Skipped(reason)
        else:
            at = timeline.move(message.get("create_time"))
            text, identity = _text(message.get("content")), f"chatgpt {session} {key}"
            yield from chats.clean_turn(
                ImportItem(text, where, at, None, tags, role, session, identity)
            )
    yield from timeline.notes()


def _parent(node: Fields) -> str | None:
    parent = node.get("parent")
    return parent if isinstance(parent, str) else None


def _branch(nodes: dict[str, Fields], current: object) -> list[str]:
    key = current if isinstance(current, str) and current in nodes else _newest_leaf(nodes)
    path: dict[str, None] = {}
    while key is not None and key in nodes and key not in path:
        path[key] = None
        key = _parent(nodes[key])
    return list(reversed(path))


def _newest_leaf(nodes: dict[str, Fields]) -> str | None:
    def time(key: str) -> float:
        value = as_object(nodes[key].get("message")).get("create_time")
        return value if isinstance(value, int | float) else 0

    parents = set(map(_parent, nodes.values()))
    leaves = [key for key in nodes if key not in parents] or list(nodes)
    return max(reversed(leaves), key=time, default=None)


def _rooted(nodes: dict[str, Fields]) -> dict[str, Fields]:
    """The nodes that can be reached from a root."""
    children: dict[str | None, list[str]] = {}
    for key, node in nodes.items():
        children.setdefault(_parent(node), []).append(key)
    reached = children.pop(None, [])
    for key in reached:
        reached += children.pop(key, [])
    return {key: nodes[key] for key in reached}


def _left_out(message: Fields, role: str) -> str | None:
    kind = str(as_object(message.get("content")).get("content_type"))
    is_hidden = as_object(message.get("metadata")).get("is_visually_hidden_from_conversation")
    if role in ("system", "developer") or is_hidden or kind.endswith("_editable_context"):
        return "system and hidden messages"
    is_for_a_tool = message.get("recipient") not in (None, "all")
    if role not in ("user", "assistant") or is_for_a_tool or kind in _TOOL_OUTPUT:
        return "tool messages"
    return "reasoning" if kind in _REASONING else None


def _text(content: object) -> str:
    if isinstance(content, dict):
        content = content.get("parts") or content.get("text")
    text = chats.message_text(content)
    return text if text.isascii() else _CITATION.sub("", _ENTITY.sub(r"\1", text))
