"""`zenbrain recall` and `context`."""

import argparse
from collections.abc import Iterable, Iterator

from zenbrain_core.cli import common, declare, output
from zenbrain_core.cli.listing import Listing
from zenbrain_core.model import Framing, Hit
from zenbrain_core.verbs.arguments import Filters
from zenbrain_core.workspace import Workspace, moments

_LIMIT, _LIMIT_IN_BUDGET = 5, 100


@declare.Arguments
def _search_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--as-of", metavar="TIME", help="what was held true at this time")
    parser.add_argument("--task", help="favour what was stored during this task")
    parser.add_argument("--session", help="only the turns of this conversation")
    parser.add_argument("--speaker", metavar="NAME", help="only what this speaker said")
    parser.add_argument(
        "--no-reinforce", dest="reinforce", action="store_false", help="don't count it as a use"
    )
    common.add_filters(parser)


@declare.argument("query", nargs="+", help="a question or some words; - reads standard input")
@declare.number("-n", "--limit", help="default: 5, or all that fit")
@declare.number("--budget", metavar="TOKENS", help="the most for all the texts")
@declare.flag("--why", help="show the parts of each score")
@_search_options
def run_recall(options: argparse.Namespace) -> None:
    """What is shown counts as used, and `zenbrain outcome` applies to it.

    Examples:
    zenbrain recall "which database does staging run?"
    zenbrain recall deploy --tag error --since "last week" --why
    zenbrain recall "rate limit" --as-of 2025-06-01 --json
    """
    usual = _LIMIT if options.budget is None else _LIMIT_IN_BUDGET
    query = common.text_of(options.query)
    with common.open_or_empty(options) as workspace:
        hits = workspace.recall(
            query,
            limit=usual if options.limit is None else options.limit,
            budget=options.budget,
            reinforce=options.reinforce,
            **_filters(options, workspace),
        )
        listing = Listing(options, workspace)
        result = [
            {"id": hit.memory.id, "text": hit.memory.text, "score": hit.score, "why": hit.why}
            | listing.fields(hit.memory)
            for hit in hits
        ]
        output.show(options, result, _lines(listing, hits, why=options.why))
        if not hits:
            common.mention_other_namespaces(workspace)
    if not hits and not options.json:
        output.warn("nothing found" + ("" if options.budget is None else " that fits the budget"))


@declare.argument("query", nargs="*", help="the task; without one, core and working memory")
@declare.number("--budget", default=1500, metavar="TOKENS")
@declare.argument(
    "--framing",
    choices=list(map(str, Framing)),
    default="observe",
    help="how the block presents what was recalled; default: observe",
)
@_search_options
def run_context(options: argparse.Namespace) -> None:
    """Prints nothing if there is nothing to say.

    Examples:
    zenbrain context "deploy to staging"
    zenbrain context "fix the login test" --budget 500 --framing suggest
    """
    query = common.text_of(options.query) if options.query else ""
    with common.open_or_empty(options) as workspace:
        context = workspace.context(
            query,
            budget=options.budget,
            framing=options.framing,
            reinforce=options.reinforce,
            **_filters(options, workspace),
        )
        memories = list(map(Listing(options, workspace).fields, context.memories))
    result = {"text": context.text, "tokens": context.tokens, "memories": memories}
    output.show(options, result, filter(None, [context.text]))


def _filters(options: argparse.Namespace, workspace: Workspace) -> Filters:
    as_of = moments.last(options.as_of, common.zone(options), "--as-of")
    return {
        **common.filters(options, workspace),
        "as_of": as_of,
        "task": options.task,
        "session": options.session,
        "speaker": options.speaker,
    }


def _lines(listing: Listing, hits: Iterable[Hit], *, why: bool) -> Iterator[str]:
    for hit in hits:
        yield from listing.whole(hit.memory)
        if why:
            parts = sorted(hit.why.items(), key=lambda part: -abs(part[1]))
            listed = ", ".join(f"{name} {amount:+.3g}" for name, amount in parts)
            yield f"  score {hit.score:.3g}: {listed}"
