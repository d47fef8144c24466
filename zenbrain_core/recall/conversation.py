"""Turns are read in their conversation: a reply seldom repeats the words it answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall.candidates import Pool
from zenbrain_core.recall.clues import Clue, rarity
from zenbrain_core.recall.roles import Roles
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import ASKED_MARK

_ALREADY_SAID = 0.3  # what a neighbour's word is worth to a turn that has the word itself


class Around(NamedTuple):
    """A turn's neighbours, in the order of their shares in `_shares`."""

    previous: int | None
    following: int | None
    two_back: int | None
    two_on: int | None


class Conversations:
    """The conversations that some turns belong to."""

    def __init__(self, op: Operation, records: Iterable[Record], roles: Roles) -> None:
        self._op, self._roles = op, roles
        self._names = {record.seq: _name(record) for record in records if record.session}
        self._members = op.index.read_clusters(dict.fromkeys(self._names.values()))

    def neighbours_of(self, seqs: Iterable[int]) -> list[int]:
        """The turns to which these pass a share of their words."""
        shares, found = _shares(self._op), []
        for seq in seqs:
            if name := self._names.get(seq):
                previous, following, two_back, two_on = _around(self._members[name], seq)
                # This turn is the previous one of the turn that follows it, and so on.
                pairs = zip((following, previous, two_on, two_back), shares, strict=True)
                found += [other for other, share in pairs if share and other is not None]
        return found

    def score(self, pool: Pool, clues: Sequence[Clue]) -> None:
        turns = {
            seq: name
            for seq, candidate in pool.items()
            if (name := _name(candidate.record)) in self._members
        }
        if not turns:
            return
        clues = [clue for clue in clues if clue.members and not clue.is_speaker]
        self._score_neighbours(pool, turns, clues)
        self._score_whole(pool, turns, clues)

    def is_opening(self, record: Record) -> bool:
        members = self._members.get(_name(record))
        return members is not None and members.before(record.seq) is None

    def _score_neighbours(self, pool: Pool, turns: dict[int, str], clues: Sequence[Clue]) -> None:
        shares, answers = _shares(self._op), self._op.config.ranking.answers
        weight = self._roles.weight  # a reply's words count for less, given or taken
        # For each turn in reach: whom it passes a share to, and how much.
        heirs: dict[int, list[tuple[int, float]]] = {}
        answered_by: dict[int, int] = {}
        for seq, name in turns.items():
            around, own = _around(self._members[name], seq), weight(seq)
            for other, share in zip(around, shares, strict=True):
                if other is not None:
                    heirs.setdefault(other, []).append((seq, share * own * weight(other)))
            if around.previous is not None:
                answered_by[around.previous] = seq
        asked = self._op.index.read(ASKED_MARK + clue.forms[0][0] for clue in clues)
        for clue in clues:
            weights = dict.fromkeys(clue.held_by(turns), clue.weight * _ALREADY_SAID)
            for other in clue.held_by(heirs):
                for seq, share in heirs[other]:
                    pool[seq].add("neighbours", share * weights.get(seq, clue.weight))
            questions = bitmaps.to_bytes(asked[ASKED_MARK + clue.forms[0][0]] & clue.members)
            for other in bitmaps.having(questions, answered_by):
                seq = answered_by[other]
                share = answers * weight(seq) * weight(other)
                pool[seq].add("answers", share * weights.get(seq, clue.weight))

    def _score_whole(self, pool: Pool, turns: dict[int, str], clues: Sequence[Clue]) -> None:
        """BM25 with conversations for documents. A word is rare if few of those in play have it."""
        totals = dict.fromkeys(self._members, 0.0)
        for clue in clues:
            if clue.signal == "words":
                counts = [cluster.count_in(clue.data) for cluster in self._members.values()]
                weight = clue.share * rarity(len(counts) - counts.count(0), len(counts))
                for name, count in zip(totals, counts, strict=True):
                    totals[name] += weight * count * 2.2 / (count + 1.2)
        for seq, name in turns.items():
            if pool[seq].score:
                share = self._op.config.ranking.conversation * self._roles.weight(seq)
                pool[seq].add("conversation", share * totals[name])


def _name(record: Record) -> str:
    return "" if record.session is None else facets.session(record.scope, record.session)


def _shares(op: Operation) -> tuple[float, ...]:
    ranking = op.config.ranking
    return ranking.previous_turn, ranking.next_turn, ranking.two_turns_back, ranking.two_turns_on


def _around(conversation: bitmaps.Cluster, seq: int) -> Around:
    previous, following = conversation.before(seq), conversation.after(seq)
    two_back = None if previous is None else conversation.before(previous)
    two_on = None if following is None else conversation.after(following)
    return Around(previous, following, two_back, two_on)
