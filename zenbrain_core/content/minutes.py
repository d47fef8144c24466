"""A meeting's summary, decisions and action items: by the rules, or by a model that is checked."""

import json
import warnings
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from zenbrain_core._support import inputs
from zenbrain_core.config import Config
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.errors import InvalidInputError, ModelWarning
from zenbrain_core.meaning import commitments
from zenbrain_core.storage.records import Record
from zenbrain_core.text.meetings import talk
from zenbrain_core.text.meetings.actions import ActionFinder
from zenbrain_core.text.meetings.decisions import find_decisions, is_decision
from zenbrain_core.text.meetings.talk import Finding, Said
from zenbrain_core.text.summary import summarise
from zenbrain_core.writing import authoring, screening

_WINDOW = 16_000  # characters of turns in one prompt
_KEY_SENTENCES = 80  # that stand for a longer meeting when a model summarises it
_LONGEST_ITEM = 500
_EXTRACT = (
    "These are numbered turns of a meeting on {day:%A}, {day}. Give the decisions that still stand "
    'at its end and its action items as JSON: {{"decisions": [{{"text": "...", "turns": [1]}}], '
    '"actions": [{{"text": "...", "owner": "name or null", "due": "YYYY-MM-DD or null", '
    '"turns": [2, 3]}}]}}.'
)


class Minutes(NamedTuple):
    summary: Finding | None
    decisions: list[Finding]
    actions: list[Finding]
    offered: list[Finding]  # what may or may not be an action item
    doubts: dict[int, str]  # by turn


def draw(
    config: Config, ask: Ask, turns: Sequence[Record], days: Sequence[date], order: str | None
) -> Minutes:
    """`days` has the day of each turn."""
    said = talk.sentences([(turn.speaker, turn.text) for turn in turns])
    finder = ActionFinder(said, days, order, commitments.chance_of_task)
    decisions, ruled = find_decisions(said, commitments.chance_of_decision), finder.find()
    summary = _summary(ask, turns, _without_reversed(said, decisions))
    actions, windows = [], list(_windows(turns))
    for window in windows:
        day = days[window[0]]
        own = [one for one in ruled if one.turns[-1] in window]
        lines = [f"[{at + 1}] {_line(turns[at].speaker, turns[at].text)}" for at in window]
        if answer := authoring.answer(ask, _EXTRACT.format(day=day), lines):
            try:
                decided, assigned = (
                    [_checked(config, item, turns, window, finder, day) for item in items]
                    for items in _lists(answer)
                )
            except (ValueError, RecursionError, InvalidInputError) as error:
                _warn(f"{error!s:.200}")
            else:
                own = assigned or own
                if len(windows) == 1:  # a model that sees a part can't tell what was reversed
                    decisions = decided or decisions
        actions += own
    sure = [one for one in dict.fromkeys(actions) if one.is_sure]
    offered = [one for one in actions if not one.is_sure]
    return Minutes(summary, decisions, sure, offered, finder.doubts)


def _without_reversed(said: list[Said], decisions: list[Finding]) -> list[Said]:
    standing = {one.turns[0] for one in decisions}
    kept = [one for one in said if one.turn in standing or not is_decision(one.text)]
    return kept or said


def _summary(ask: Ask, turns: Sequence[Record], said: list[Said]) -> Finding | None:
    def key_sentences(most: int) -> list[Said]:
        return [said[at] for at, _ in summarise([one.text for one in said], most)]

    if not (picked := key_sentences(3 if len(said) < 60 else 5)):
        return None
    shown = [Said(at, turn.speaker, turn.text) for at, turn in enumerate(turns)]
    if sum(len(turn.text) for turn in turns) > _WINDOW:
        shown = key_sentences(_KEY_SENTENCES)
    lines = [_line(one.speaker, one.text) for one in shown]
    if text := authoring.answer(ask, "Summarise this meeting in three sentences.", lines):
        if text[0] not in "{[`" and talk.subject_terms(text) & talk.subject_terms(" ".join(lines)):
            return Finding(text, tuple(dict.fromkeys(one.turn for one in shown)))
        _warn("its summary is not prose about this meeting")
    text = " ".join(_line(one.speaker, one.text) for one in picked)
    return Finding(text, tuple(dict.fromkeys(one.turn for one in picked)))


def _line(speaker: str | None, text: str) -> str:
    return f"{speaker}: {text}" if speaker else text


def _windows(turns: Sequence[Record]) -> Iterator[range]:
    start = length = 0
    for at, turn in enumerate(turns, 1):
        length += len(turn.text) + len(turn.speaker or "") + 10
        if length > _WINDOW or at == len(turns):
            yield range(start, at)
            start, length = at, 0


def _lists(answer: str) -> list[list[Any]]:
    """Models like to put a fence or a sentence around their JSON."""
    found = json.loads(answer[answer.find("{") : answer.rfind("}") + 1] or "{}")
    lists = [found.get("decisions"), found.get("actions")]
    if not all(isinstance(one, list) for one in lists):
        raise ValueError("it gave no lists of decisions and actions")
    return lists


def _checked(
    config: Config,
    item: object,
    turns: Sequence[Record],
    window: range,
    finder: ActionFinder,
    day: date,
) -> Finding:
    if not isinstance(item, dict) or not isinstance(numbers := item.get("turns"), list):
        raise ValueError("an item names no turns")
    if not all(type(number) is int and number - 1 in window for number in numbers):
        raise ValueError("an item cites a turn that there isn't")
    cited = tuple(dict.fromkeys(number - 1 for number in numbers))
    text = inputs.text(item.get("text"), "an item's text", _LONGEST_ITEM).strip()
    source = " ".join(turns[at].text for at in cited)
    if not talk.subject_terms(text) & talk.subject_terms(source):
        raise ValueError("an item has no word in common with the turns that it cites")
    owner = inputs.optional_label(item.get("owner") or None, "an owner")
    if owner and not finder.person(owner) and owner.casefold() not in source.casefold():
        raise ValueError("an item's owner is not in the meeting")
    if reason := screening.suspicion(config, f"{text} . {owner}"):  # JSON's escapes can hide it
        raise ValueError(f"an item belongs in quarantine: {reason}")
    due = date.fromisoformat(inputs.label(item["due"], "a due date")) if item.get("due") else None
    if due and not day <= due < date(9999, 1, 1):
        raise ValueError("an item is due before the meeting")
    return Finding(text, cited, owner and (finder.person(owner) or owner), due)


def _warn(reason: str) -> None:
    message = f"the language model's answer is unfit, so the rules' result is kept: {reason}"
    warnings.warn(message, ModelWarning, stacklevel=2)
