"""Every mechanism's switch and constants, in one frozen value."""

# ruff: noqa: RUF009 (the parameter objects are frozen, so sharing a default is safe)

from dataclasses import dataclass, fields

from zenbrain_core.algorithms._checks import within
from zenbrain_core.algorithms.context import ContextParameters
from zenbrain_core.algorithms.dopamine_routing import RoutingParameters
from zenbrain_core.algorithms.ebbinghaus import EbbinghausParameters
from zenbrain_core.algorithms.emotional import EmotionParameters
from zenbrain_core.algorithms.fsrs import FsrsParameters
from zenbrain_core.algorithms.hebbian import HebbianParameters
from zenbrain_core.algorithms.pagerank import PageRankParameters
from zenbrain_core.algorithms.replay import ReplayParameters
from zenbrain_core.algorithms.temporal_routes import FusionParameters
from zenbrain_core.errors import InvalidInputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    """The weight of each signal in recall. 0 switches a signal off. See docs/recall.md."""

    # BM25's two constants.
    k1: float = 0.9
    b: float = 0.35
    # What a word counts for, against one that is matched as it was asked.
    light_words: float = 0.5
    related_words: float = 0.45
    typos: float = 0.8
    # The share of a word that a turn takes from the turns around it.
    previous_turn: float = 0.3
    next_turn: float = 0.3
    two_turns_back: float = 0.45
    two_turns_on: float = 0.2
    answers: float = 1.0
    # Evidence that is added to the words'.
    conversation: float = 0.2
    time_routes: float = 0.15
    graph: float = 0.3
    meaning: float = 1.0
    # Boosts: the score grows by this share where the signal holds in full.
    speaker: float = 1.3
    date: float = 2.0
    opening_turn: float = 0.25
    specifics: float = 0.2
    association: float = 0.3
    retention: float = 0.01
    emotion: float = 0.0
    importance: float = 0.4
    pinned: float = 0.2
    # The share that a dormant memory loses.
    dormant: float = 0.03
    # An embedder's cosine under this is chance. It suits all-MiniLM-L6-v2.
    min_similarity: float = 0.25

    def __post_init__(self) -> None:
        for field in fields(self):
            is_share = field.name in ("b", "dormant", "importance", "min_similarity")
            within(f"Ranking.{field.name}", getattr(self, field.name), 0, 1 if is_share else 100)


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    emotion: bool = True
    """Emotional memories start more stable and are replayed first."""
    reinforcement: bool = True
    """Recalling or repeating a memory strengthens it."""
    hebbian: bool = True
    """Memories stored or recalled together are linked, and help each other's rank."""
    replay: bool = True
    """Sleep strengthens what was stored or used since the last one."""
    pruning: bool = True
    """Sleep removes weak links."""
    homeostasis: bool = True
    """Sleep limits the total weight of one memory's links."""
    dormancy: bool = True
    """Sleep marks faded memories dormant."""
    personal_profile: bool = True
    """Sleep fits the pace at which new episodes fade to the grades given to earlier ones."""
    encoding_context: bool = True
    """A recall that names its task prefers memories stored in a like setting."""
    effort_routing: bool = True
    """An easy query gets a quicker search. Off, every query gets the full one."""

    ranking: Ranking = Ranking()
    fsrs_parameters: FsrsParameters = FsrsParameters()
    ebbinghaus_parameters: EbbinghausParameters = EbbinghausParameters()
    emotion_parameters: EmotionParameters = EmotionParameters()
    hebbian_parameters: HebbianParameters = HebbianParameters()
    replay_parameters: ReplayParameters = ReplayParameters()
    context_parameters: ContextParameters = ContextParameters()
    routing_parameters: RoutingParameters = RoutingParameters()
    fusion_parameters: FusionParameters = FusionParameters()
    pagerank_parameters: PageRankParameters = PageRankParameters()

    def __post_init__(self) -> None:
        for field in fields(self):
            value, expected = getattr(self, field.name), type(field.default)
            if not isinstance(value, expected):
                raise InvalidInputError(
                    f"Config.{field.name} must be a {expected.__name__}, not {value!r:.60}"
                )
