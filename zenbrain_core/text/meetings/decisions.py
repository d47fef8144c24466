"""What a meeting decided, less what it took back."""

from collections.abc import Sequence

from zenbrain_core.text.meetings import talk
from zenbrain_core.text.meetings.talk import Chance, Finding, Said, has, subject_terms

_LABEL = (
    r"^(?:[-*•] )?(?:(?:final |new )?decision|decided|agreed|resolved|beschluss|entscheidung): ?"
)
_DECIDED = (
    r"\b(?:we(?:'ve| have)?(?: all| just| now| finally| also| therefore| actually)? (?:decided"
    r"|agreed|settled on|chose|chosen|opted)|we (?:all )?agree (?:to|that|on)|we(?:'re"
    r"| are) (?:all )?agreed|(?:it's|it is|that's|it was|it's been|it has been) (?:decided|settled"
    r"|agreed)|(?:the|our|my) (?:final )?decision is|final decision|the team (?:has )?(?:decided"
    r"|agreed)|(?:let's|we'll|we will|we) (?:just )?(?:go|stick|stay|proceed) with|let's (?:go for"
    r"|settle on)|we(?:'re| are) (?:going|sticking|staying) with|we(?:'re| are) (?:switching"
    r"|moving) to|we(?:'ll| will|'re going to| are going to) (?:use|adopt|switch|keep|drop"
    r"|postpone|launch|ship|move (?!on)|stay on|go for)|(?:wir haben"
    r"|haben wir) (?:[\w-]+ ){0,5}(?:beschlossen|entschieden|geeinigt|vereinbart|festgelegt)"
    r"|wir (?:beschließen|entscheiden uns|einigen uns|sind uns einig|nehmen|bleiben bei|setzen auf"
    r"|verschieben|wechseln)|(?:nehmen|verschieben) wir|bleiben wir (?:doch )?bei|(?:ist"
    r"|damit) (?:beschlossen|entschieden)|es bleibt bei)\b"
)
_SETTLED = r"^(?:[\w%$€.-]+ ){1,4}(?<!what )(?<!how )(?<!where )(?<!there )(?<!here )it is[.!]?$"
_CONFIRMED = r"^(?:agreed|decided|settled|abgemacht)(?:,| then,| [-–—]) (?:we|wir)\b"
_PROPOSAL = (
    r"^(?:let's|i (?:propose|suggest|think we should|say we|vote)|we should|shall we|should we"
    r"|how about|why don't we|my proposal is|proposal:|ich schlage vor|lasst? uns|wir sollten"
    r"|sollen wir|wollen wir|vorschlag:)"
)
_UNDECIDED = (
    r"\b(?:haven't|have not|hasn't|not yet|never|didn't|before we|once we|until we|when we|nothing"
    r"|(?:decision is|decided) (?:still|pending|not (?!to)|up to|due|yours)|(?:need|make|no) (?:a "
    r"|the )?final|last (?:year|time|week|month|quarter)(?:,)? we|could|should we|noch nichts?"
    r"|nichts|noch keine?|nicht (?:entschieden|beschlossen))\b"
)
_CHANGE = r"\b(?:instead|actually|rather|switch\w*|revised|correction|doch|stattdessen|statt)\b"
_REPLACING = (
    r"\b(?:instead|rather|revised|correction|doch|stattdessen|statt|switch\w*)\b"
    r"|\bactually\b.*\b(?:with|use|keep|move|launch|ship)\b"
)
_NEGATED = r"\b(?:not|won't|don't|can't|nicht|kein\w*)\b"
_PURPOSE = r"\b(?:for|as|für|als) ([\w -]{3,60})"
_POINTING = r"\b(?:that|it|instead|thoughts?|minds?|plans?|das|doch|stattdessen)\b"
_ABOUT_A_TASK = r"\b(?:i'll|i will|can you|kannst du)\b"
_OBJECTION = r"^(?:no|nein)\b(?! problem| objection)|disagree|dagegen"
_SURE, _SURE_IF_STATED = 0.55, 0.35  # the chances from which a sentence is a decision
_NEAR = 4  # turns within which "scratch that" still points at a decision
_COMPARED = 50  # earlier decisions


def find_decisions(said: Sequence[Said], chance: Chance) -> list[Finding]:
    standing: list[Finding] = []
    retracted_in = listing_in = -1
    for at, one in enumerate(said):
        found = _decision(said, at, chance)
        if one.turn == listing_in and (item := has(r"^(?:[-*•]|\d\d?[.)]) (.+)", one.text)):
            found = Finding(item[1], (one.turn,))
        else:
            listing_in = one.turn if has(r"(?:decisions|beschlüsse):$", one.text) else -1
        is_firm = not one.text.endswith("?") and not talk.is_hypothetical(one.text)
        is_denial = has(rf"^(?:let's|we|wir)\b.*{_NEGATED}", talk.bare(one.text)) and has(
            _CHANGE, one.text
        )
        if is_firm and (has(talk.RETRACTION, one.text) or is_denial):
            if _take_back(standing, said, at, may_point=retracted_in != one.turn):
                retracted_in = one.turn
                found = found or _decision(said, at, chance, is_reversal=True)
        elif found and has(_REPLACING, one.text):
            _take_back(standing, said, at, may_point=retracted_in != one.turn)
        elif retracted_in == one.turn:
            found = found or _decision(said, at, chance, is_reversal=True)
        if found and not _is_repeated(standing, found):
            for old in standing[-_COMPARED:]:
                if old.turns[0] != one.turn and _settles_the_same(old.text, found.text):
                    standing.remove(old)
            standing.append(found)
    return standing


def is_decision(text: str) -> bool:
    return bool(has(_LABEL, text) or has(_DECIDED, text))


def _decision(
    said: Sequence[Said], at: int, chance: Chance, *, is_reversal: bool = False
) -> Finding | None:
    one = said[at]
    text = talk.bare(one.text)
    if label := has(_LABEL, text):
        rest = text[label.end() :]
        is_open = has(r"^(?:none|pending|tbd|open|postponed|keine?|offen|vertagt)\W*$", rest)
        return Finding(talk.capitalised(rest), (one.turn,)) if rest and not is_open else None
    is_proposal = has(_PROPOSAL, text) or (is_reversal and has(r"\b(?:let's|we'll|wir) ", text))
    is_stated = has(f"{_DECIDED}|{_SETTLED}|{_CONFIRMED}", text) and not text.endswith("?")
    if not (is_proposal or is_stated) or talk.is_hypothetical(text):
        return None
    is_choice = text.endswith("?") and has(r"\b(?:or|oder)\b", text)  # which "Yes" doesn't settle
    if is_choice or chance(text) < (_SURE_IF_STATED if is_stated else _SURE):
        return None
    places = next(talk.replies(said, at, 1), [])
    reply = said[places[0]] if places else None
    is_refused = reply is not None and has(_OBJECTION, reply.text)
    has_subject = subject_terms(text, without="settled final beschlossen")
    if not has_subject or (is_refused and text.lower().startswith("let")):
        return None
    if (is_stated or is_reversal) and not has(_UNDECIDED, text):
        return Finding(talk.capitalised(text), (one.turn,))
    if is_proposal and reply and has(talk.AGREEMENT, reply.text):
        is_doubted = has(rf"{talk.REFUSAL}|\b(?:but|aber)\b|\?", reply.text)
        if not is_doubted:
            agreed = f"Agreed: {text}" if text.endswith("?") else talk.capitalised(text)
            return Finding(agreed, (one.turn, reply.turn))
    return None


def _take_back(standing: list[Finding], said: Sequence[Said], at: int, *, may_point: bool) -> bool:
    """Drop the decision that this turn names, or else the one that was just made."""
    one = said[at]
    around = [near.text for near in said[max(0, at - 1) : at + 2] if near.turn == one.turn]
    earlier = standing[-_COMPARED:][::-1]
    for terms in map(subject_terms, [one.text, " ".join(around)]):
        shared = [len(terms & subject_terms(old.text)) for old in earlier]
        if any(shared):
            standing.remove(earlier[shared.index(max(shared))])
            return True
        if not may_point:
            return False
    if not (standing and has(_POINTING, one.text)):
        return False
    last = standing[-1]
    if one.turn - last.turns[-1] > _NEAR:
        return False
    since = [near for near in said[max(0, at - 12) : at] if near.turn > last.turns[-1]]
    is_about_a_task = any(has(_ABOUT_A_TASK, near.text) for near in since)
    before = subject_terms(" ".join(near.text for near in since[-3:]))
    if before & subject_terms(last.text) and has(r"\b(?:we|let's|wir)\b", one.text):
        is_about_a_task = False
    if not is_about_a_task:
        standing.pop()
    return not is_about_a_task


def _is_repeated(standing: list[Finding], new: Finding) -> bool:
    terms = subject_terms(new.text, without="recap summary settled sum")
    return any(
        terms <= subject_terms(old.text)
        and bool(has(_NEGATED, old.text)) == bool(has(_NEGATED, new.text))
        for old in standing[-_COMPARED:]
        if not has(r"(?:day|tag|mittwoch|morrow|week|woche)\b", new.text) or old.text == new.text
    )


def _settles_the_same(old: str, new: str) -> bool:
    """Two choices for one purpose, or one thing first affirmed and then denied or moved."""
    purposes = [subject_terms(found[1]) for text in (old, new) if (found := has(_PURPOSE, text))]
    is_choice = all(has(r"\b(?:with|use|nehmen)\b", text) for text in (old, new))
    if is_choice and len(purposes) == 2 and purposes[0] and purposes[0] == purposes[1]:
        return not has(r"\b(?:also|too|as well|auch)\b", new)
    return subject_terms(old) == subject_terms(new)
