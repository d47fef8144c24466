"""`zenbrain fit`."""

import argparse
from collections.abc import Iterator

from zenbrain_core._support.plain import plain
from zenbrain_core.cli import common, declare, output
from zenbrain_core.fitting.fsrs_fit import fit_fsrs
from zenbrain_core.model.reviews import FsrsFit
from zenbrain_core.workspace import locations, saved_weights


@declare.argument(
    "log", nargs="?", help="a CSV of card_id, review_time, review_rating; default: the store's own"
)
@declare.argument("--scope", help="of the store's reviews, take this scope's alone")
@declare.flag("--save", help="write the weights to the settings")
@declare.date_order
def run_fit(options: argparse.Namespace) -> None:
    """With too few reviews, the default weights are kept.

    Examples:
    zenbrain fit reviews.csv
    zenbrain fit --save
    """
    if (log := options.log) is None:
        with common.open_workspace(options, create=False) as workspace:
            log = [one for b in workspace.brains for one in b.review_log(scope=options.scope)]
    with output.Progress() as progress:
        progress("Reading the reviews…")
        fit = fit_fsrs(
            log,
            progress=lambda share: progress(f"Fitting… {share:.0%}"),
            date_order=options.date_order,
        )
    saved, weights = None, fit.parameters.weights
    if options.save and fit.fitted:
        saved = locations.settings_of(common.written_store(options))
        saved_weights.save(saved, weights)
    output.show(options, plain(fit) | {"parameters": weights, "saved": saved}, _lines(fit, saved))


def _lines(fit: FsrsFit, saved: str | None) -> Iterator[str]:
    reviews = output.count(fit.reviews, "review", "reviews")
    yield f"{reviews} of {output.count(fit.cards, 'card', 'cards')}. {fit.verdict}"
    if not fit.fitted:
        return
    yield f"\n{'':<26}{'reviews':>8}{'log loss':>10}{'calibration error':>19}"
    for name, score in fit.scores().items():
        measures = f"{score.log_loss:>10.4f}{score.calibration_error:>19.4f}"
        yield f"{name:<26}{score.reviews:>8,}{measures}"
    yield f"\nSaved in {saved}:" if saved else "\nAdd this to settings.toml, or run with --save:"
    yield saved_weights.TABLE
    yield saved_weights.line(fit.parameters.weights)
