"""Action items: who does what, and by when."""

from collections.abc import Iterator, Sequence
from datetime import date

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.text.meetings import _phrases as phrases
from zenbrain_core.text.meetings import talk
from zenbrain_core.text.meetings.cues import is_common, is_name
from zenbrain_core.text.meetings.deadlines import find_deadline
from zenbrain_core.text.meetings.decisions import is_decision
from zenbrain_core.text.meetings.heading import with_plain_dates
from zenbrain_core.text.meetings.talk import Chance, Finding, Said, has, subject_terms
from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import word_set

_CLAUSES = rf"(?:,? (?:and|but|und|aber)|[,;]) (?=I'll |I will |ich |{phrases.NAME}(?: will|'ll) )"
_NOT_PEOPLE = phrases.HUMAN_VERBS | word_set("""everyone everybody nobody someone somebody people
    customers users things nothing niemand please bitte sorry""")
_POINTING = (
    r"\b(?:it|that|this|them|those|das(?! (?-i:[A-ZÄÖÜ]))|es|darum|drum)\b"
    r"(?! (?:week|month|after|even|morn))"
)
_OWN_PROMISE = r"(?i)\W*(?:and |so )?\bI(?:'ll| will| can) $"
_CALLING_OFF = "scratch scrap forget never mind nevermind cancel wait sorry vergiss erledigt"
_MEETING_AGAIN = r"^(?:meet|talk|discuss|have an? |decide)"
_COMPARED = 50  # earlier items, for one that is said again
_SURE, _POSSIBLE = 0.6, 0.35  # the chances from which an item is opened, and offered
_SURE_WITH_DATE = 0.3  # people seldom put a date on what they only say in passing


class ActionFinder:
    """Reads one meeting. `doubts` has the turns whose due date is ambiguous, and why."""

    def __init__(
        self, said: Sequence[Said], days: Sequence[date], order: str | None, chance: Chance
    ) -> None:
        """`days` has the day of each turn."""
        self._said, self._days, self._order = said, days, order
        self._chance = chance
        self._answered: set[int] = set()
        self._last_promise = -2  # the place of its sentence
        self._found: list[Finding] = []
        self.doubts: dict[int, str] = {}
        self._people: dict[str, set[str]] = {}
        for name in {one.speaker for one in said if one.speaker}:
            for key in [name, *name.partition("(")[0].replace(",", " ").split()]:
                self._people.setdefault(key.casefold(), set()).add(name)

    def find(self) -> list[Finding]:
        listing_in = -1
        for at, one in enumerate(self._said):
            text = talk.bare(one.text)
            self._call_off(one)
            is_item = one.turn == listing_in and has(r"^[-*•] (?!action|to-?do)", text)
            if not is_item and (label := has(phrases.LABEL, text)):
                listing_in = one.turn
                self._add_labelled(one, text[label.end() :], label["owner"])
            elif one.turn == listing_in and (
                item := has(r"^(?:[-*•]|\d\d?[.)]) (?:\[ \] )?", text)
            ):
                self._add_labelled(one, text[item.end() :], None)
            elif self._is_unowned(one) and has(phrases.CLAIMED, text):
                last = self._found[-1]
                self._found[-1] = last._replace(owner=one.speaker, turns=(*last.turns, one.turn))
            elif at not in self._answered and not self._take_request(at, text):
                listing_in = -1
                for clause in pattern(_CLAUSES).split(text):
                    if not talk.is_hypothetical(text) and (found := self._promise(one, clause)):
                        self._add_promised(at, found)
        return self._found

    def person(self, name: str) -> str | None:
        """The speaker that a name stands for. A first name that two share stays as it is."""
        known = self._people.get(name.casefold(), set())
        return next(iter(known)) if len(known) == 1 else name if known else None

    def due(self, turn: int, text: str) -> date | None:
        try:
            return find_deadline(with_plain_dates(text, self._order), self._days[turn])
        except InvalidInputError as error:
            self.doubts[turn] = str(error)
            return None

    def _is_unowned(self, one: Said) -> bool:
        """Whether the turn before this one left an item that nobody has taken."""
        return any(not item.owner and item.turns[-1] == one.turn - 1 for item in self._found[-1:])

    def _item(self, one: Said, text: str, owner: str | None) -> Finding:
        what = talk.capitalised(pattern(r"(?i),? please\b").sub("", text).strip(" ,;.!"))
        return Finding(what, (one.turn,), owner, self.due(one.turn, text))

    def _add_labelled(self, one: Said, text: str, owner: str | None) -> None:
        if not subject_terms(text) or has(r"^(?:none|nothing|n/a|keine)\b|\?$|^\[x\]", text):
            return
        if owner:
            owner = one.speaker if owner in ("me", "mich") else self.person(owner) or owner
        elif found := has(f"^{phrases.PROMISE}", text):
            owner, text = one.speaker, text[found.end() :]
        elif has(phrases.GERMAN_PROMISE, text):
            owner = one.speaker
        elif (found := has(phrases.OWNER_FIRST, text)) and (
            self.person(found["owner"])
            or (has(r"(?:to|will|:)\s*$|^@", found[0]) and _may_be_a_person(found["owner"]))
        ):
            owner = self.person(found["owner"]) or found["owner"]
            text = text if found[0].strip() == found["owner"] else text[found.end() :]
        else:
            names = pattern(f"(?i){phrases.OWNER_LAST}").finditer(text)
            owner = next(filter(None, (self.person(name["owner"]) for name in names)), None)
        if text.strip(" ,;.!"):
            self._add(self._item(one, text, owner))

    def _promise(self, one: Said, text: str) -> Finding | None:
        if has(r"\?$", text) and not has(r", (?:ok|okay|right|ja)\?$", text):
            return None
        for owner, what, is_firm in self._readings(one, text):
            item = self._judged(self._item(one, what, owner))
            if item and (is_firm or item.due):
                return item
        return None

    def _judged(self, item: Finding) -> Finding | None:
        """Nothing, if it is over when the meeting is, or is no work at all."""
        if not item.text or has(phrases.DENIED, item.text.partition(",")[0]):
            return None
        chance = self._chance(item.text)
        if chance >= (_SURE_WITH_DATE if item.due else _SURE):
            return item
        return item._replace(is_sure=False) if chance >= _POSSIBLE else None

    def _add_promised(self, at: int, item: Finding) -> None:
        """ "I'll take the cleanup, and I'll finish it by Tuesday" is one item."""
        last = self._found[-1] if self._found else None
        if (
            last
            and (last.owner, last.turns[-1]) == (item.owner, item.turns[0])
            and not (last.due and item.due)
            and len(subject_terms(item.text)) < 3
            and has(r"^\w+ (?:it|that|this|them)\b", item.text)
            and at - self._last_promise <= 1
        ):
            self._found[-1] = last._replace(
                text=f"{last.text}, and {item.text[0].lower()}{item.text[1:]}",
                due=last.due or item.due,
                is_sure=last.is_sure or item.is_sure,
            )
        else:
            self._add(self._with_context(at, item))
        self._last_promise = at

    def _readings(self, one: Said, text: str) -> Iterator[tuple[str | None, str, bool]]:
        """Who would do what, and whether that is a commitment even without a date."""
        for source in (phrases.PROMISE, phrases.OFFER, phrases.ASSIGNED, phrases.SHARED):
            if not (found := has(source, text)) or has(phrases.REPORTED, text[: found.start()]):
                continue
            what = text[found.end() :]
            if source is phrases.ASSIGNED:
                name, verb = found["owner"], what.partition(" ")[0]
                if has(r"\b(?-i:[A-Z])\S* to $", found[0]) and verb not in phrases.HUMAN_VERBS:
                    continue  # "Ann to Bob"
                if owner := self.person(name):
                    yield owner, what, True
                elif _may_be_a_person(name) and verb in phrases.HUMAN_VERBS:
                    yield name, what, verb not in ("take", "get", "update", "put", "look", "set")
            elif source is phrases.SHARED:
                if not is_decision(text) and not has(_MEETING_AGAIN, what):
                    yield None, what, False
            else:
                is_taken = found[0].lower().startswith("i can") and self._chance(what) > 0.9
                yield one.speaker, what, source is phrases.PROMISE or is_taken
        if has(phrases.GERMAN_PROMISE, text):
            yield one.speaker, text, True
        elif (found := has(phrases.GERMAN_ASSIGNED, text)) and _may_be_a_person(found["owner"]):
            # Every German noun has a capital, so a stranger's name needs a person's verb.
            is_human = has(r"kümmert|übernimmt|\bwird .* (?!ge)\w+e[lr]?n\W*$", text)
            if (owner := self.person(found["owner"])) or is_human:
                yield owner or found["owner"], text, True
        elif found := has(phrases.GERMAN_OFFER, text):
            yield None if has("wir", found[0]) else one.speaker, text, bool(has("übernehmen", text))

    def _take_request(self, at: int, text: str) -> bool:
        """Whether it is one. It becomes an item if whoever was asked agrees."""
        one = self._said[at]
        address = has(phrases.ADDRESSED, text)
        name = address and (address["first"] or address["last"])
        name = name if name and (self.person(name) or _may_be_a_person(name)) else None
        rest = text[: address.start()] + text[address.end() :] if address and name else text
        is_order = False
        if found := has(phrases.REQUEST, rest) or has(phrases.ORDER, rest):
            what, is_order = rest[found.end() :].rstrip("?"), not has(phrases.REQUEST, rest)
        elif has(phrases.GERMAN_REQUEST, rest) or (is_order := bool(name and has("^bitte ", rest))):
            what = rest
        else:
            return False
        if has(r"^(?:if|suppose|wenn|falls)\b", text) or not what.strip(" ,;.!"):
            return True
        asked = name and (self.person(name) or name)
        if not (item := self._judged(self._item(one, what, asked))):
            return not has(phrases.PROMISE, text)
        for places in talk.replies(self._said, at, 3 if asked else 2):
            reply = self._said[places[0]]
            is_asked = not asked or reply.speaker in self._people.get(asked.casefold(), ())
            if reply.speaker == one.speaker or (reply.speaker and not is_asked):
                continue
            if self._take_answer(item, places):
                return True
        if is_order and asked:
            self._add(item)
        return True

    def _take_answer(self, item: Finding, places: list[int]) -> bool:
        """Whether this reply settles the request, one way or the other."""
        reply = self._said[places[0]]
        is_refused = bool(has(talk.REFUSAL, reply.text)) or talk.is_hypothetical(reply.text)
        is_agreed = bool(has(talk.AGREEMENT, reply.text)) and not is_refused
        due, asked_for = item.due, subject_terms(item.text)
        for at in places:
            text = self._said[at].text
            terms = subject_terms(talk.bare(text))
            own = None if talk.is_hypothetical(text) else self._promise(reply, talk.bare(text))
            if own and own.owner == reply.speaker:
                terms = subject_terms(own.text)
                is_the_same = terms & asked_for or len(terms) < 2 or has(_POINTING, own.text)
                if is_the_same and not has(_CLAUSES, talk.bare(text)):
                    is_agreed, due = True, own.due or due
                    self._answered.add(at)
            elif has(talk.REFUSAL, text) and len(terms) < 4:
                is_agreed, is_refused = False, True
            elif is_agreed and (len(terms) < 3 or has(_POINTING, text)):
                due = self.due(reply.turn, text) or due
        if is_agreed:
            owner = reply.speaker or item.owner
            turns, is_sure = (*item.turns, reply.turn), item.is_sure or bool(due)
            self._add(Finding(item.text, turns, owner, due, is_sure))
        return bool(is_agreed or (is_refused and item.owner))

    def _with_context(self, at: int, item: Finding) -> Finding:
        """A bare "Send it" is no use in a list of tasks without the sentence that says what."""
        terms = subject_terms(item.text)
        if terms and not (len(terms) < 3 and has(_POINTING, item.text)):
            return item
        own = self._said[at]
        before = own.text[: max(0, own.text.lower().find(item.text.lower()))]
        lead = own._replace(text=pattern(_OWN_PROMISE).sub("", before))
        for earlier in reversed([*self._said[max(0, at - 4) : at], lead]):
            if len(subject_terms(earlier.text)) > 1 and not has(talk.REFUSAL, earlier.text):
                turns = tuple(dict.fromkeys([earlier.turn, *item.turns]))
                return item._replace(
                    text=f"{item.text} (on: {talk.bare(earlier.text)})", turns=turns
                )
        return item

    def _add(self, item: Finding) -> None:
        """One that is said again, as in a recap, stays one, with the last date that was named."""
        terms = _own_terms(item) - subject_terms(item.owner or "")
        for at in range(max(0, len(self._found) - _COMPARED), len(self._found)):
            old = self._found[at]
            known = _own_terms(old)
            is_same = len(terms & known) >= 0.75 * max(1, min(len(terms), len(known)))
            is_same &= terms <= known or known <= terms
            if is_same and (old.owner == item.owner or None in (old.owner, item.owner)):
                turns = tuple(dict.fromkeys([*old.turns, *item.turns]))
                text = item.text if item.due and item.due != old.due else old.text
                owner, due = old.owner or item.owner, item.due or old.due
                self._found[at] = Finding(text, turns, owner, due, old.is_sure or item.is_sure)
                return
        self._found.append(item)

    def _call_off(self, one: Said) -> None:
        if denial := has(phrases.WITHDRAWN, one.text):
            denied = subject_terms(one.text[denial.start() :], without="won't can't")
            for item in self._found[-_COMPARED:]:
                if item.owner == one.speaker and denied and denied <= subject_terms(item.text):
                    self._found.remove(item)
        if not self._found or not has(f"{talk.RETRACTION}|{phrases.CALLED_OFF}", one.text):
            return
        terms = subject_terms(one.text, without=_CALLING_OFF)
        for item in reversed(self._found[-_COMPARED:]):
            is_last = item is self._found[-1] and one.turn - item.turns[-1] <= 1
            if len(terms & subject_terms(item.text)) > 1 or (
                is_last and (not terms or has(phrases.CALLED_OFF, one.text))
            ):
                self._found.remove(item)
                return


def _own_terms(item: Finding) -> frozenset[str]:
    """Without those of the sentence that was added for context, if it has any."""
    return subject_terms(item.text.partition(" (on: ")[0]) or subject_terms(item.text)


def _may_be_a_person(name: str) -> bool:
    first = name.split()[0].lower()
    return is_name(name) and not is_common(first) and first not in _NOT_PEOPLE
