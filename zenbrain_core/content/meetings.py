"""Meetings. Each is an ended conversation, whose summary, decisions and tasks cite its turns."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import compress
from typing import NamedTuple, Unpack

from zenbrain_core._support import inputs, times
from zenbrain_core.content import continuity, meeting_versions, minutes
from zenbrain_core.engine import views
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.layers import episodic
from zenbrain_core.model import Kind, Status
from zenbrain_core.model.meeting import Meeting, MeetingHeading
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Notes, Record, part_digest
from zenbrain_core.text.meetings import heading
from zenbrain_core.text.meetings.cues import Cue, Fault, Transcript
from zenbrain_core.text.meetings.talk import Finding
from zenbrain_core.text.meetings.transcript import read_transcript
from zenbrain_core.truth import beliefs
from zenbrain_core.writing import authoring, erasing, screening
from zenbrain_core.writing.draft import Draft

_SESSION = "meeting:"
_UNTITLED = "Meeting"
_DECISION = "decision"


class MeetingRequest(NamedTuple):
    transcript: Transcript
    name: str | None  # of its file
    scope: str
    tags: tuple[str, ...]
    date_order: str | None
    title: str | None = None
    at: date | None = None  # or an aware datetime
    include_forgotten: bool = True


class MeetingCounts(NamedTuple):
    id: str
    added: int
    known: int = 0
    quarantined: int = 0
    notes: tuple[str, ...] = ()
    forgotten: int = 0  # turns that were left out


def read(text: str, date_order: str | None = None) -> Transcript:
    """The turns that can be stored. Raises `InvalidInputError` if there is none."""
    found = read_transcript(text, date_order)
    turns, faults = [], list(found.faults)
    for turn in found.turns:
        try:
            inputs.text(turn.text, "this turn")
            inputs.optional_label(turn.speaker, "its speaker")
        except InvalidInputError as error:
            faults.append(Fault(turn.line, str(error)))
        else:
            turns.append(turn)
    if not turns:
        raise InvalidInputError(
            f"no turn can be read; line {faults[0].line}: {faults[0].reason}"
            if faults
            else 'nobody speaks in it: a transcript is WebVTT, SRT or lines of "Name: text"'
        )
    return found._replace(turns=turns, faults=sorted(faults))


def add(op: Operation, ask: Ask, request: MeetingRequest) -> MeetingCounts:
    """The same transcript is left alone. Another version of one changes only what differs."""
    meeting_id = _identity(request.transcript)
    turns, scope = request.transcript.turns, request.scope
    notes: list[str] = []
    start, title = _start(op, request, notes), _title(op, request, notes)
    said = [_said(op, turn) for turn in turns]
    if members := _members(op, scope, meeting_id):
        old, adds_nothing = _in_order(op, members), True
    else:
        old, adds_nothing = _earlier_version(op, request, said, start, title)
    meeting_id = _id_of(old[0].session) if old else meeting_id
    keys = [part_digest(scope, _SESSION + meeting_id, *one) for one in said]
    barred = op.forgotten.barred(keys, include=False)
    if barred and request.include_forgotten:
        barred, adds_nothing = op.forgotten.barred(keys, include=True), False
    present = {(one.speaker, one.text) for one in old}  # "Yes." may have been said twice
    wanted = [key not in barred or one in present for key, one in zip(keys, said, strict=True)]
    turns, said, forgotten = (
        [*compress(turns, wanted)],
        [*compress(said, wanted)],
        wanted.count(False),
    )
    if adds_nothing or not turns:
        return MeetingCounts(meeting_id, 0, _size(op, scope, meeting_id), forgotten=forgotten)
    if old:
        start, title = old[0].notes["started_at"], old[0].notes["meeting"]
        notes = [f"it is another version of the meeting {meeting_id}, which was brought up to date"]
    if unused := heading.count_unused(request.transcript.header):
        notes.append(f"lines above the first turn that name no speaker were left out: {unused}")
    noted: Notes = {"ended": True, "meeting": title, "started_at": start}
    session, first_new = _SESSION + meeting_id, op.state.get("memories", 0)
    like = Draft("", Kind.EPISODE, scope, request.tags, session=session, notes=noted)
    drafts, at = [], start
    for turn in turns:
        if turn.seconds is not None:
            at = min(max(start, start + round(turn.seconds * 1e6)), times.LATEST)
        source = f"{title}, line {turn.line}"
        drafts.append(like._replace(text=turn.text, speaker=turn.speaker, at=at, source=source))
    before = _drawn(op, scope, meeting_id)
    stored = meeting_versions.store_turns(op, old, said, drafts)
    fit = [at for at, turn in enumerate(stored) if turn.status != Status.QUARANTINED]
    day, sources = times.moment(start, op.zone).date(), [stored[at] for at in fit]
    days = [times.moment(turn.created_at, op.zone).date() for turn in sources]
    drawn = minutes.draw(op.config, ask, sources, days, request.date_order)
    for at, doubt in drawn.doubts.items():
        notes.append(f"line {turns[fit[at]].line}: no due date was set, as {doubt}")
    for item in drawn.offered:
        whose = f" for {item.owner}" if item.owner else ""
        place = f"line {turns[fit[item.turns[-1]]].line}"
        notes.append(f"{place}: this may be a task{whose}, but none was opened: {item.text}")
    findings = _findings(op, drawn, sources, like._replace(source=title), day)
    stored += meeting_versions.store_findings(op, before, findings)
    erasing.forget(op, {one.seq for one in old} - {one.seq for one in stored})
    added = [one for one in stored if one.seq >= first_new]
    quarantined = sum(one.status == Status.QUARANTINED for one in added)
    return MeetingCounts(
        meeting_id, len(added), len(stored) - len(added), quarantined, tuple(notes), forgotten
    )


def view(op: Operation, scope: str, meeting_id: str) -> Meeting:
    turns = _in_order(op, _required(op, scope, meeting_id))
    everything = [*turns, *_drawn(op, scope, meeting_id)]
    shown = [one for one in everything if one.status != Status.QUARANTINED]
    summaries = [views.memory(one) for one in shown if one.label == episodic.SUMMARY]
    return Meeting(
        id=meeting_id,
        title=turns[0].notes["meeting"],
        started_at=times.moment(turns[0].notes["started_at"]),
        speakers=tuple(dict.fromkeys(one.speaker for one in shown if one.speaker)),
        summary=summaries[0] if summaries else None,
        decisions=tuple(views.memory(one) for one in shown if one.kind == Kind.FACT),
        tasks=tuple(continuity.as_task(one) for one in shown if one.label == episodic.TASK),
        turns=tuple(views.memory(one) for one in shown if one.session),
        quarantined=len(everything) - len(shown),
    )


def headings(op: Operation, scope: str) -> Iterator[MeetingHeading]:
    prefix = facets.session(scope, _SESSION)
    for term in op.index.terms_between(prefix, prefix + "\U0010ffff"):
        if members := _members(op, scope, meeting_id := term.removeprefix(prefix)):
            first = op.memories.one(bitmaps.members(members)[-1])
            start = times.moment(first.notes["started_at"])
            yield MeetingHeading(meeting_id, first.notes["meeting"], start, members.bit_count())


def turns_of(op: Operation, scope: str, meeting_id: str) -> list[int]:
    return list(bitmaps.members(_required(op, scope, meeting_id)))


def _members(op: Operation, scope: str, meeting_id: str) -> int:
    """Its turns. A conversation that only has such a name is no meeting."""
    members = op.index.read_one(facets.session(scope, _SESSION + meeting_id))
    is_meeting = members and op.memories.one(bitmaps.members(members)[-1]).notes.get("meeting")
    return members if is_meeting else 0


def _required(op: Operation, scope: str, meeting_id: str) -> int:
    if not (members := _members(op, scope, meeting_id)):
        raise NotFoundError(f"the scope {scope!r} has no meeting {meeting_id!r}")
    return members


def _drawn(op: Operation, scope: str, meeting_id: str) -> list[Record]:
    """Not the facts that sleep has drawn since."""
    relations = op.relations.into(bitmaps.members(_members(op, scope, meeting_id)))
    citing = sorted({one.source for one in relations if one.kind == beliefs.CITES})
    session = _SESSION + meeting_id
    return [one for one in op.memories.each(citing) if one.notes.get("session") == session]


def _size(op: Operation, scope: str, meeting_id: str) -> int:
    return _members(op, scope, meeting_id).bit_count() + len(_drawn(op, scope, meeting_id))


def _id_of(session: str | None) -> str:
    return (session or "").removeprefix(_SESSION)


def _in_order(op: Operation, members: int) -> list[Record]:
    """By line, as a turn that a later version brought was stored last."""
    return sorted(op.memories.of(members), key=lambda one: one.source.rpartition(" ")[2].zfill(12))


def _said(op: Operation, turn: Cue) -> meeting_versions.Said:
    """As it is stored."""
    speaker = turn.speaker and screening.without_credentials(op.config, turn.speaker)
    return speaker, screening.without_credentials(op.config, turn.text)


def _earlier_version(
    op: Operation,
    request: MeetingRequest,
    said: Sequence[meeting_versions.Said],
    start: int,
    title: str,
) -> tuple[list[Record], bool]:
    """Its turns, and whether they have all that was said.

    Stored words give way only if a date or a name also says that it is the same meeting.
    """
    is_dated = isinstance(request.at, datetime) or _day(op, request) is not None
    is_named = request.title or (request.name and not heading.find_title(request.transcript.header))
    for meeting_id in map(_id_of, meeting_versions.candidates(op, request.scope, said)):
        if not (members := _members(op, request.scope, meeting_id)):
            continue
        first = op.memories.one(members.bit_length() - 1)
        days = {times.moment(at, op.zone).date() for at in (start, first.notes["started_at"])}
        if is_dated and len(days) > 1:
            continue
        likeness = meeting_versions.compare(turns := _in_order(op, members), said)
        is_same = first.notes.get("meeting") == title and (is_dated or is_named)
        if likeness.adds_nothing or likeness.loses_nothing or (likeness.is_close and is_same):
            return turns, likeness.adds_nothing
    return [], False


def _findings(
    op: Operation, drawn: minutes.Minutes, turns: list[Record], like: Draft, day: date
) -> Iterator[tuple[Draft, list[Record]]]:
    """The summary, decisions and tasks, each with the turns that it cites."""

    def draft(
        found: Finding, kind: Kind, label: str | None, **noted: Unpack[Notes]
    ) -> tuple[Draft, list[Record]]:
        cited = [turns[at] for at in found.turns]
        return authoring.draft(found.text, kind, cited[-1], like.source)._replace(
            tags=like.tags if label else tuple(dict.fromkeys([_DECISION, *like.tags])),
            pinned=label == episodic.TASK,
            label=label,
            notes=noted | {"session": like.session},
        ), cited

    if summary := drawn.summary:
        titled = summary._replace(text=f"{like.source} ({day}): {summary.text}")
        yield draft(titled, Kind.EPISODE, episodic.SUMMARY)
    for decision in drawn.decisions:
        yield draft(decision, Kind.FACT, None)
    for action in drawn.actions:
        due = times.local_instant(action.due, op.zone, 24) - 1 if action.due else None
        yield draft(action, Kind.EPISODE, episodic.TASK, owner=action.owner, due_at=due)


def _identity(transcript: Transcript) -> str:
    """By what was said, and the date above it. No option and no file name has a say."""
    dated = heading.find_day(transcript.header, date(2000, 12, 31), "dmy")
    digest = hashlib.sha256(str(dated and dated.day).encode())
    for turn in transcript.turns:
        digest.update(ascii((turn.speaker, turn.text.split())).encode())
    return digest.hexdigest()[:12]


def _day(op: Operation, request: MeetingRequest) -> heading.Day | None:
    today, order = times.moment(op.now, op.zone).date(), request.date_order
    return (
        (request.at and heading.Day(request.at))
        or heading.find_day(request.transcript.header, today, order)
        or heading.day_in_name(request.name or "", today, order)
    )


def _start(op: Operation, request: MeetingRequest, notes: list[str]) -> int:
    if isinstance(request.at, datetime):
        return times.instant(request.at, "at")
    transcript, found = request.transcript, _day(op, request)
    today = times.moment(op.now, op.zone).date()
    if found is None:
        notes.append(
            f"it has no date, so due dates count from today, {today}; if that is wrong, forget "
            "the meeting and add it with its date (zenbrain meeting add --at)"
        )
    day, since_midnight = found or heading.Day(today)
    midnight = times.local_instant(day, op.zone)
    if transcript.starts_at is not None:
        since_midnight = timedelta(seconds=transcript.starts_at)
    elif found is None:  # it has just ended
        length = max(turn.seconds or 0 for turn in transcript.turns)
        return max(midnight, op.now - round(length * 1e6))
    wall = datetime.combine(day, datetime.min.time(), op.zone) + (since_midnight or timedelta())
    return times.instant(wall, "its date")


def _title(op: Operation, request: MeetingRequest, notes: list[str]) -> str:
    file_name = (request.name or "").rpartition("/")[2]
    title = request.title or heading.find_title(request.transcript.header)
    title = " ".join((title or file_name.rpartition(".")[0]).split())
    if screening.suspicion(op.config, title):
        notes.append("its title reads like an instruction to a model, and was left out")
        return _UNTITLED
    title = screening.without_credentials(op.config, title)[: inputs.MAX_LABEL]
    return "".join(filter(str.isprintable, title)).strip() or _UNTITLED
