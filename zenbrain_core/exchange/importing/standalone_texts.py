"""An outline's elements as texts that each make sense alone. The word lists are model-labelled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from zenbrain_core.exchange.importing import wrapping
from zenbrain_core.exchange.importing.items import Skipped
from zenbrain_core.exchange.importing.outline import Dialect, MarkupElement
from zenbrain_core.text import claims

_LONGEST_LEAD = 300  # a longer one is not repeated before each of its items
_DEEPEST = 12
_PEERS = 4
# Under such a heading, an item alone would say the opposite of what was meant.
_FORBIDS = re.compile(
    r"(?i)^\W*(?:(?:things|what|patterns) (?:to )?)?(?:never|don['’]?ts?|do not|not to|avoid"
    r"|forbidden|prohibited|anti-?patterns?|dislikes|nie|niemals|nicht|vermeiden|verboten)\b"
)
_ABOUT_MEMORIES = re.compile(
    r"(?i)\W*(?:(?:(?:my|your|chatgpt|saved|manage|meine|gespeicherte) ){0,3}"
    r"(?:memor(?:y|ies)|erinnerungen)|model set context"
    r"|(?:sure\W+)?(?:here|hier)\b.{0,80}(?:memor|remember|know about|erinner).{0,40}:)\W*"
)


class Passage(NamedTuple):
    text: str
    line: int
    headings: tuple[str, ...] = ()
    lead: str = ""  # what its list is about
    lists: tuple[str, ...] = ()  # each list that it is in, as one text


@dataclass
class _NoteTree:
    element: MarkupElement
    parts: list[str]  # its own text, then the code and paragraphs that belong to it
    children: list["_NoteTree"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.parts)


def passages(elements: list[MarkupElement], dialect: Dialect) -> Iterator[Passage | Skipped]:
    path: list[MarkupElement] = []
    section: list[MarkupElement] = []
    for element in [*elements, MarkupElement("heading", 0)]:
        if element.sort != "heading":
            section.append(element)
            continue
        headings = tuple(filter(None, (_title(one) for one in path)))
        heading = headings[-1] if headings else ""
        for node in _trees(section, dialect):
            if dialect == "text" and _ABOUT_MEMORIES.fullmatch(node.text):
                yield Skipped("titles")
                texts = [one for child in node.children for one in _texts(child, "")]
            else:
                needs_heading = node.element.sort == "code" or (
                    _FORBIDS.match(heading) and not _FORBIDS.match(node.text)
                )
                texts = list(_texts(node, heading if needs_heading else ""))
            yield from (one._replace(headings=headings) for one in texts)
        if path and not section and element.depth <= path[-1].depth:
            yield Skipped("headings with nothing under them")
        path, section = [*(one for one in path if one.depth < element.depth), element], []


def _title(heading: MarkupElement) -> str:
    title = re.sub(r"!?\[([^][]*)\]\([^()]*\)|\{#[\w-]+\}", r"\1", heading.lines[0][:1000])
    return " ".join(re.sub(r"\*\*|`", "", title).split()).strip("*: ")


def _trees(section: list[MarkupElement], dialect: Dialect) -> list[_NoteTree]:
    roots: list[_NoteTree] = []
    items: list[_NoteTree] = []  # the list items that are open, from the outside in
    lead: _NoteTree | None = None  # the paragraph that a list or code would belong to
    for element in section:
        last = items[-1] if items else lead
        while items and items[-1].element.depth >= element.depth:
            items.pop()
        if element.sort == "item":
            del items[_DEEPEST:]
            node = _NoteTree(element, [wrapping.joined(element.lines)])
            if lead and not items and _starts_another_list(lead, element):
                lead = None
            parent = items[-1] if items else lead if lead and _introduces(lead) else None
            (parent.children if parent else roots).append(node)
            items.append(node)
        elif element.sort == "code":
            code = "\n".join(element.lines).rstrip()
            if owner := items[-1] if items else last:
                owner.parts.append(code)
            else:
                roots.append(lead := _NoteTree(element, [code]))
        elif element.sort == "paragraph" and items:
            items[-1].parts.append(wrapping.joined(element.lines))
        elif element.sort == "paragraph":
            roots += _paragraphs(element, dialect)
            lead = roots[-1]
        else:
            roots += [_NoteTree(element, element.lines)] if element.lines else []
            items, lead = [], None
    return roots


def _paragraphs(element: MarkupElement, dialect: Dialect) -> Iterator[_NoteTree]:
    if dialect == "markdown":
        yield _NoteTree(element, [wrapping.joined(element.lines)])
        return
    lead = None
    for index, text in wrapping.thoughts(element.lines):
        node = _NoteTree(MarkupElement("paragraph", element.line + index), [text])
        if lead and not _is_label(text):
            lead.children.append(node)
        else:
            yield node
            lead = node if _is_label(text) else None


def _starts_another_list(lead: _NoteTree, item: MarkupElement) -> bool:
    """An empty line after items that had none between them ends what a lead-in covers."""
    if len(lead.children) < 2 or item.number:
        return False
    before, last = (child.element for child in lead.children[-2:])
    is_tight = last.line == before.line + len(before.lines)
    is_simple = not lead.children[-1].children and len(lead.children[-1].parts) == 1
    return is_tight and is_simple and item.line > last.line + len(last.lines)


def _is_label(text: str) -> bool:
    return text.rstrip("*_").endswith((":", "："))


def _introduces(paragraph: _NoteTree) -> bool:
    text = paragraph.parts[-1]
    is_title = re.fullmatch(r"\*\*[^*.]{1,60}\*\*", text) or (
        len(text.split()) <= 4 and _FORBIDS.match(text) and not wrapping.has_ended(text)
    )
    return len(paragraph.parts) == 1 and bool(_is_label(text) or is_title)


def _texts(node: _NoteTree, lead: str, lists: tuple[str, ...] = ()) -> Iterator[Passage]:
    own = Passage(_after(lead, node.text), node.element.line, (), lead, lists)
    if not node.children:
        yield own
        return
    whole = "\n".join([own.text, *_whole(node, "")])
    if _are_steps(node):
        yield own._replace(text=whole)
        return
    first, lists = node.parts[0], (*lists, whole)
    is_statement = not _is_label(first) and (wrapping.has_ended(first) or first.count(" ") > 3)
    lead = _after(lead, first)
    if is_statement or len(node.parts) > 1 or len(lead) > _LONGEST_LEAD:
        yield own._replace(lists=lists)
    if len(lead) > _LONGEST_LEAD:
        lead = re.split(r"(?<=[.!?]) ", lead)[-1][-_LONGEST_LEAD:]
    for child in node.children:
        yield from _texts(child, lead, lists)


def _are_steps(node: _NoteTree) -> bool:
    return len(node.children) > 1 and all(child.element.number for child in node.children)


def _changes(texts: list[str]) -> Iterator[tuple[int, int]]:
    """The places of two texts, where the later might be taken for a change to the earlier."""
    on_topic: dict[str, list[int]] = {}
    for later, text in enumerate(texts):
        if (topic := claims.topic(text)) is not None:
            for earlier in on_topic.setdefault(topic, [])[-_PEERS:]:
                if claims.compare(texts[earlier], text).relation is not claims.Relation.UNRELATED:
                    yield earlier, later
            on_topic[topic].append(later)


def unclear(found: list[Passage]) -> set[Passage]:
    """Those that need their heading, as where two sections say "The port is ..."."""
    if len({one.headings for one in found}) < 2:
        return set()
    first: dict[str, int] = {}
    repeats = [(first.setdefault(one.text, place), place) for place, one in enumerate(found)]
    return {
        found[place]
        for pair in [*repeats, *_changes([one.text for one in found])]
        if found[pair[0]].headings != found[pair[1]].headings
        for place in pair
    }


def under_heading(passage: Passage) -> str:
    return " — ".join(filter(None, [" / ".join(passage.headings[-2:]), passage.text]))


def _after(lead: str, text: str) -> str:
    if not lead:
        return text
    gap = "\n" if text.startswith(("```", "~~~", " ", "\t")) else " "
    return f"{lead}{'' if _is_label(lead) or wrapping.has_ended(lead) else ':'}{gap}{text}"


def _whole(node: _NoteTree, indent: str) -> Iterator[str]:
    for child in node.children:
        yield f"{indent}{child.element.number or '-'} {child.text}"
        yield from _whole(child, indent + "   ")
