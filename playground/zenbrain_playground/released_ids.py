"""How far the ids in a scenario of format 1 still mean what they meant.

Its steps have no fingerprints, and an id only says "the nth memory made". Once the first release
may have made more memories or fewer than this one, an id of any later memory may name another.
That release's rules are not here to ask, so whatever they may have judged otherwise ends the trust.
"""

import math
import re
from collections.abc import Iterable
from itertools import takewhile

from zenbrain_core import Memory, MemoryCoordinator
from zenbrain_playground.journal import Journal
from zenbrain_playground.scenario import Step

# With any of these, "auto" asked whether a text still holds, and that judgement has changed.
_CHANGE_OR_TIME = r"""(?ix) \b(
    (re)?(mov|locat|nam|plac|schedul)ed | (switch|migrat|chang|upgrad|downgrad|join|start|stopp)ed
    | (marri|rais|increas|lower|reduc|decreas|postpon|dropp|bump|extend|shorten|push|delay)ed
    | (turn|promot|resign|divorc|transferr|updat|agre|opt|settl|confirm)ed
    | became | quit | left | now | longer | rose | set | job | chose
    | today | tonight | tomorrow | (this|next) \s+ (\w*day|week\w*|month|year|morning|evening)
    | heute | jetzt | zog | \w*ge\w{3,}(t|en) | \w+iert
)\b"""
_SMALL_WORDS = frozenset(["the", "and", "for", "with", "was", "had", "has", "that"])
_STEM = 4  # letters
_ALIKE = 0.4  # a cosine of stems. Sleep asks for 0.45, but these stems are rougher
_STRONGLY_FELT = 0.75
_ENOUGH_FOR_A_FACT = 3


class ReleasedIds:
    def __init__(self, brain: MemoryCoordinator, journal: Journal) -> None:
        self._brain, self._journal = brain, journal
        self._either_kind: set[str] = set()
        """The ids of memories that may have been facts then and episodes now, or the reverse."""
        self._unslept: set[str] = set()

    def may_have_shifted(self, step: Step, result: object) -> bool:
        """Whether the step that was just played may once have made more memories or fewer."""
        if not isinstance(result, Memory):
            return (step.verb == "sleep" or step.nights > 0) and self._may_have_drawn_other_facts()
        if step.verb in ("store", "share", "add_turn", "edit"):
            self._unslept.add(result.id)
        if step.verb not in ("store", "share"):
            return False
        is_new = result.id not in self._journal.numbers
        if step.values[0] in self._either_kind or _is_of_either_kind(step):
            self._either_kind.add(result.id)
        return self._may_have_been_a_repeat(result) if is_new else self._may_have_been_new(result)

    def _may_have_been_a_repeat(self, new: Memory) -> bool:
        """An episode is new however often it is told, and a fact is not."""
        words = _words(new.text)
        return bool(self._either_kind) and any(
            one.id != new.id
            and not self._either_kind.isdisjoint((one.id, new.id))
            and _words(one.text) == words
            for one in self._brain.memories(scope=new.scope)
        )

    def _may_have_been_new(self, repeated: Memory) -> bool:
        """It was if a similar fact had replaced it, which the older rules allowed more readily."""
        newest = self._brain.memories(scope=repeated.scope, newest_first=True)
        later = takewhile(lambda one: one.id != repeated.id, newest)
        words = set(_words(repeated.text))
        return repeated.id in self._either_kind or any(
            2 * len(words.intersection(_words(one.text))) >= len(words) for one in later
        )

    def _may_have_drawn_other_facts(self) -> bool:
        """Sleep grouped episodes more readily then, and looked again at those it had recalled."""
        unslept, self._unslept = self._unslept, set()
        changes = (change for night in self._journal.nights for change in night.changes)
        drawn_on = {id for one in changes if one.action == "consolidated" for id in one.memory_ids}
        memories = self._brain.memories() if unslept else ()
        episodes = [one for one in memories if one.kind == "episode" or one.id in self._either_kind]
        stems = {one.id: _stems(one.text) for one in episodes}

        def alike(some: Iterable[Memory]) -> list[Memory]:
            wanted = [stems[one.id] for one in some]
            return [one for one in episodes if any(_are_alike(stems[one.id], s) for s in wanted)]

        for episode in (one for one in episodes if one.id in unslept):
            group = alike(alike([episode]))
            is_felt = episode.id in self._either_kind and episode.emotion.weight >= _STRONGLY_FELT
            is_unsure = any(one.id in self._either_kind or one.id not in drawn_on for one in group)
            if is_unsure and (is_felt or len(group) >= _ENOUGH_FOR_A_FACT):
                return True
        return False


def _is_of_either_kind(step: Step) -> bool:
    is_auto = step.verb == "store" and step.values[1] == "auto"
    return is_auto and re.search(_CHANGE_OR_TIME, str(step.values[0])) is not None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in _words(text) if len(word) > 2 and word not in _SMALL_WORDS}


def _are_alike(one: set[str], other: set[str]) -> bool:
    return one == other or len(one & other) > _ALIKE * math.sqrt(len(one) * len(other))
