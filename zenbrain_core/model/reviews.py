"""A log's reviews, and what fitting FSRS to them gives."""

from datetime import datetime
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core.algorithms.fsrs import FsrsParameters
from zenbrain_core.model import showing


class Review(NamedTuple):
    """A row of a review log, under the column names that FSRS's tools share."""

    card_id: str
    review_time: datetime
    review_rating: int
    """From 1 (again) to 4 (easy)."""


@frozen
class CalibrationBin:
    """Reviews with about the same predicted chance, and the share of them that was recalled."""

    reviews: int
    predicted: float
    recalled: float


@frozen
class PredictionScore:
    """How well some weights predict some reviews. Lower is better for both measures."""

    reviews: int
    log_loss: float
    calibration_error: float
    """The root mean square of the bins' gaps between `predicted` and `recalled`."""
    bins: tuple[CalibrationBin, ...]


@frozen
class FsrsFit:
    parameters: FsrsParameters
    """For `Config(fsrs_parameters=...)`."""
    fitted: bool
    """False if there were too few reviews, so that `parameters` are the defaults."""
    verdict: str
    cards: int
    reviews: int
    before: PredictionScore | None
    """The defaults, on every review that came a day or more after its card's last."""
    after: PredictionScore | None
    """`parameters`, on the same reviews. They were fitted to these, so this flatters them."""
    later_before: PredictionScore | None
    """The defaults, on the latest fifth of those reviews."""
    later_after: PredictionScore | None
    """On that fifth, weights that were fitted to the earlier reviews alone."""

    __repr__ = showing.brief
    _repr_html_ = showing.as_html
    records = showing.as_rows

    def scores(self) -> dict[str, PredictionScore]:
        """Those of the four that there are, by name."""
        named = {
            "all reviews, defaults": self.before,
            "all reviews, fitted": self.after if self.fitted else None,
            "later reviews, defaults": self.later_before,
            "later reviews, fitted": self.later_after,
        }
        return {name: score for name, score in named.items() if score}
