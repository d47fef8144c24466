"""Every mechanism's switch and constants, in one frozen value."""

from zenbrain_core._support.frozen import fields_of, frozen_keywords
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.algorithms.bayesian import PropagationParameters
from zenbrain_core.algorithms.context import ContextParameters
from zenbrain_core.algorithms.dopamine_routing import RoutingParameters
from zenbrain_core.algorithms.ebbinghaus import EbbinghausParameters
from zenbrain_core.algorithms.emotional import EmotionParameters
from zenbrain_core.algorithms.fsrs import FsrsParameters
from zenbrain_core.algorithms.fsrs_vmpfc import VmpfcParameters
from zenbrain_core.algorithms.hebbian import HebbianParameters
from zenbrain_core.algorithms.hebbian_two_factor import TwoFactorParameters
from zenbrain_core.algorithms.hopfield import HopfieldParameters
from zenbrain_core.algorithms.ib_budget import BudgetParameters
from zenbrain_core.algorithms.pagerank import PageRankParameters
from zenbrain_core.algorithms.replay import ReplayParameters
from zenbrain_core.algorithms.sleep_selection import SelectionParameters
from zenbrain_core.algorithms.surprise import SurpriseParameters
from zenbrain_core.algorithms.temporal_routes import FusionParameters
from zenbrain_core.errors import InvalidInputError


@frozen_keywords
class Ranking:
    """The weight of each signal in recall. 0 switches a signal off. See docs/recall.md."""

    # BM25's two constants.
    k1: float = 0.9
    b: float = 0.4
    # What a word counts for, against one that is matched as it was asked.
    light_words: float = 0.7
    related_words: float = 0.5
    typos: float = 0.8
    # The share of a word that a turn takes from the turns around it.
    previous_turn: float = 0.45
    next_turn: float = 0.3
    two_turns_back: float = 0.35
    two_turns_on: float = 0.25
    answers: float = 0.7
    # Evidence that is added to the words'.
    conversation: float = 0.3
    time_routes: float = 0.25
    graph: float = 0.3
    meaning: float = 1.0
    # Boosts: the score grows by this share where the signal holds in full.
    speaker: float = 1.1
    names: float = 0.6
    date: float = 1.5
    opening_turn: float = 0.3
    specifics: float = 0.25
    association: float = 0.3
    retention: float = 0.01
    emotion: float = 0.0
    importance: float = 0.4
    pinned: float = 0.2
    belief: float = 0.3
    trigger: float = 0.5
    success: float = 0.6
    # The share that a memory loses if it is dormant, or if something said later corrects it.
    dormant: float = 0.005
    outdated: float = 0.3
    # The share that an assistant's reply loses, unless the question asks what it said.
    assistant: float = 0.5
    # An embedder's cosine under this never counts. Recall finds a floor of its own without it.
    min_similarity: float = 0.0

    def __post_init__(self) -> None:
        for name, weight in fields_of(self).items():
            is_share = name in (
                "b",
                "dormant",
                "outdated",
                "assistant",
                "importance",
                "belief",
                "success",
                "min_similarity",
            )
            within(f"Ranking.{name}", weight, 0, 1 if is_share else 100)


@frozen_keywords
class Config:
    """Every switch is on by default. docs/reference.md describes them."""

    # One switch for each module of `algorithms`.
    bayesian: bool = True
    context: bool = True
    curves: bool = True
    dopamine_routing: bool = True
    ebbinghaus: bool = True
    emotional: bool = True
    fsrs: bool = True
    fsrs_vmpfc: bool = True
    hebbian: bool = True
    hebbian_two_factor: bool = True
    hopfield: bool = True
    ib_budget: bool = True
    intervals: bool = True
    pagerank: bool = True
    replay: bool = True
    similarity: bool = True
    sleep_selection: bool = True
    spectral_health: bool = True
    surprise: bool = True
    temporal_routes: bool = True

    # The life cycle.
    reinforcement: bool = True
    outcomes: bool = True
    lasting_lessons: bool = True
    supersession: bool = True
    conflicts: bool = True
    user_profile: bool = True
    quarantine: bool = True
    redaction: bool = True

    # The other phases of sleep.
    consolidation: bool = True
    junk_filter: bool = True
    extraction: bool = True
    merging: bool = True
    dormancy: bool = True
    homeostasis: bool = True
    pruning: bool = True
    personal_profile: bool = True

    builtin_meaning: bool = True
    """Recall by meaning with the table in the wheel, unless there is an embedder."""

    capacity: int | None = None
    """The most memories that a namespace keeps. Sleep destroys the rest."""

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
    propagation_parameters: PropagationParameters = PropagationParameters()
    vmpfc_parameters: VmpfcParameters = VmpfcParameters()
    two_factor_parameters: TwoFactorParameters = TwoFactorParameters()
    selection_parameters: SelectionParameters = SelectionParameters()
    budget_parameters: BudgetParameters = BudgetParameters()
    hopfield_parameters: HopfieldParameters = HopfieldParameters()
    surprise_parameters: SurpriseParameters = SurpriseParameters()

    def __post_init__(self) -> None:
        if self.capacity is not None:
            whole("Config.capacity", self.capacity, 1)
        if not (self.fsrs or self.ebbinghaus):
            raise InvalidInputError("fsrs and ebbinghaus can't both be off: memories age by one")
        for name, value in fields_of(self).items():
            expected = Config.__annotations__[name]
            if name != "capacity" and not isinstance(value, expected):
                raise InvalidInputError(
                    f"Config.{name} must be a {expected.__name__}, not {value!r:.60}"
                )
