"""How each kind of memory fades and strengthens: the two forgetting models, behind one face."""

from collections.abc import Iterable

from zenbrain_core._support import times
from zenbrain_core._support.frozen import frozen
from zenbrain_core.algorithms import ebbinghaus, emotional, fsrs, replay
from zenbrain_core.config import Config
from zenbrain_core.model import Confidence, Grade, Kind, Status
from zenbrain_core.storage.records import Record, Trace

DECISION_HALF_LIFE = 90
STALE_DAYS = 30
GRADE_NUMBERS = {grade: number for number, grade in enumerate(Grade, fsrs.AGAIN)}


@frozen
class Fsrs:
    name = "fsrs"
    parameters: fsrs.FsrsParameters

    def learn(self, at: int, multiplier: float) -> Trace:
        stability, difficulty = fsrs.first_review(fsrs.GOOD, self.parameters)
        return Trace(stability * multiplier, difficulty, at, 0)

    def learn_graded(self, at: int, grade: Grade) -> Trace:
        """A grade is a measurement, so no guess from feeling or tags scales it."""
        return Trace(*fsrs.first_review(GRADE_NUMBERS[grade], self.parameters), at, 0)

    def retention(self, days: float, stability: float) -> float:
        return fsrs.retention(days, stability, self.parameters)

    def days_until(self, level: float, stability: float) -> float:
        return fsrs.days_until(level, stability, self.parameters)

    def review(self, trace: Trace, grade: Grade, at: int) -> Trace:
        assert trace.difficulty is not None
        days = times.days_between(trace.reviewed_at, at)
        before = fsrs.State(trace.stability, trace.difficulty)
        after = fsrs.review(before, GRADE_NUMBERS[grade], days, self.parameters)
        return _reviewed(trace, at, *after)

    def use(self, trace: Trace, at: int) -> Trace:
        """A recall or a repeat: a success that nobody graded."""
        # FSRS counts whole days. Restarting the count sooner would starve a much-used fact.
        if at - trace.reviewed_at < times.DAY:
            return trace
        return self.review(trace, Grade.GOOD, at)

    def interval(self, stability: float) -> float:
        """The days from one review until the next is due."""
        return fsrs.interval(stability, self.parameters)

    @property
    def due_retention(self) -> float:
        return self.parameters.desired_retention


@frozen
class Ebbinghaus:
    name = "ebbinghaus"
    parameters: ebbinghaus.EbbinghausParameters
    pace: float = 1.0  # the personal multiplier, which scales what a recall adds as well

    def learn(self, at: int, multiplier: float) -> Trace:
        return Trace(ebbinghaus.stability_for(self.parameters.half_life) * multiplier, None, at, 0)

    def retention(self, days: float, stability: float) -> float:
        return ebbinghaus.retention(days, stability)

    def days_until(self, level: float, stability: float) -> float:
        return ebbinghaus.days_until(level, stability)

    def review(self, trace: Trace, grade: Grade, at: int) -> Trace:
        days = times.days_between(trace.reviewed_at, at)
        usual = ebbinghaus.review(
            trace.stability / self.pace, GRADE_NUMBERS[grade], days, self.parameters
        )
        return _reviewed(trace, at, usual * self.pace, None)

    def use(self, trace: Trace, at: int) -> Trace:
        return self.review(trace, Grade.GOOD, at)

    def interval(self, stability: float) -> float:
        return self.days_until(self.due_retention, stability)

    @property
    def due_retention(self) -> float:
        return self.parameters.due_retention


Model = Fsrs | Ebbinghaus


def model_of(record: Record, config: Config) -> Model:
    if record.difficulty is None:
        return Ebbinghaus(config.ebbinghaus_parameters, record.pace)
    return Fsrs(config.fsrs_parameters)


def is_current(record: Record) -> bool:
    return record.status in (Status.ACTIVE, Status.DORMANT)


def fades(record: Record) -> bool:
    return not record.pinned and record.kind != Kind.CORE


def retention(record: Record, config: Config, now: int) -> float:
    if not fades(record):
        return 1.0
    days = times.days_between(record.reviewed_at, now)
    return model_of(record, config).retention(days, record.stability)


def confidence(record: Record, now: int) -> Confidence:
    idle = times.days_between(record.used_at or record.created_at, now)
    if idle >= STALE_DAYS and fades(record) and record.confidence != Confidence.VERIFIED:
        return Confidence.STALE
    return Confidence(record.confidence)


def emotion_of(record: Record) -> emotional.Emotion:
    return emotional.Emotion(record.valence, record.arousal, record.significance)


def first_multiplier(emotion: emotional.Emotion, tags: Iterable[str], config: Config) -> float:
    """What feeling, and being an error or a decision, do to the first stability."""
    multiplier = 1.0
    if tags and config.lasting_lessons:
        lowered = {tag.lower() for tag in tags}
        decision = DECISION_HALF_LIFE / config.ebbinghaus_parameters.half_life
        multiplier = max(1.0, 2.0 * ("error" in lowered), decision * ("decision" in lowered))
    if config.emotional:
        multiplier *= emotional.half_life_multiplier(emotion, config.emotion_parameters)
    return multiplier


def emotion_weight(record: Record, config: Config) -> float:
    return emotion_of(record).weight if config.emotional else 0.0


def replayed(trace: Trace, record: Record, config: Config) -> Trace:
    """Replay flattens the curve. It isn't a review, so the count of days runs on."""
    emotion = emotion_weight(record, config)
    stability = replay.simulate_replay(trace.stability, emotion, config.replay_parameters)
    return trace._replace(stability=stability)


def due_at(trace: Trace, model: Model, stretch: float) -> int:
    return times.after(trace.reviewed_at, model.interval(trace.stability * stretch))


def fades_at(trace: Trace, model: Model) -> int:
    return times.after(
        trace.reviewed_at, model.days_until(model.parameters.dormant_retention, trace.stability)
    )


def with_trace(record: Record, trace: Trace, config: Config) -> Record:
    """The record under a schedule, with the time at which it will have faded."""
    can_fade = fades(record) and record.status == Status.ACTIVE
    return record._replace(
        stability=trace.stability,
        difficulty=trace.difficulty,
        reviewed_at=trace.reviewed_at,
        rehearsals=trace.rehearsals,
        fades_at=fades_at(trace, model_of(record, config)) if can_fade else None,
    )


def scaled(record: Record, factor: float, config: Config) -> Record:
    stability = max(fsrs.MIN_STABILITY, record.stability * factor)
    return with_trace(record, record.trace._replace(stability=stability), config)


def _reviewed(trace: Trace, at: int, stability: float, difficulty: float | None) -> Trace:
    is_spaced = at - trace.reviewed_at >= times.DAY
    return Trace(stability, difficulty, max(at, trace.reviewed_at), trace.rehearsals + is_spaced)
