"""`zenbrain learn`."""

import argparse
from collections.abc import Iterator

from zenbrain_core.agents import commits, learning
from zenbrain_core.cli import common, declare, output
from zenbrain_core.workspace import GLOBAL, moments


@declare.flag("--git", help="read the current branch's commits; the default")
@declare.argument("--since", help="a time, as 2026-03-01 or '3 weeks ago'; or a tag or commit")
@declare.flag("--dry-run", help="only say what would be learned")
@declare.scope
def run_learn(options: argparse.Namespace) -> None:
    """Examples:
    zenbrain learn --git
    zenbrain learn --git --since 2026-03-01 --dry-run
    """
    with output.Progress() as progress:
        progress("reading the history…")
        after = commits.resolve(options.since) if options.since else None
        start = None if after else moments.first(options.since, common.zone(options), "--since")
        read = [one for one in commits.commits(after) if start is None or one.at >= start]
        opened = common.open_or_empty if options.dry_run else common.open_workspace
        with opened(options) as workspace:
            if workspace.role(workspace.brain) == GLOBAL and not options.only_global:
                output.warn("this is no project yet, so the global store learns: see zenbrain init")
            report = learning.learn(
                workspace.brain,
                read,
                scope=options.scope,
                dry_run=options.dry_run,
                progress=lambda done: progress(f"{done:,} of {len(read):,} commits"),
            )
    output.show(options, report, _lines(report))


def _lines(report: learning.LearningReport) -> Iterator[str]:
    for lesson in report.lessons:
        subject = lesson.text.partition("\n")[0]
        yield f"{lesson.kind:12}{lesson.commit[:10]}  {output.one_line(subject, 100)}"
    for verb, memories in (("invalidated", report.invalidated), ("reinstated", report.reinstated)):
        for memory in memories:
            yield f"{verb:12}{memory.id}  {output.one_line(memory.text, 100)}"
    lessons = output.count(len(report.lessons), "new lesson", "new lessons")
    known = f"; {report.known:,} learned before" if report.known else ""
    summary = f"{lessons} in {output.count(report.commits, 'commit', 'commits')}{known}."
    yield summary + " This was a dry run: nothing was changed." * report.dry_run
