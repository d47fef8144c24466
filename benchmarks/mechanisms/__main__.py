"""Every switch of Config on and off, with a positive and a negative control."""

import argparse
from collections.abc import Iterable

from benchmarks import tables
from benchmarks.mechanisms import finding, keeping, knowing, linking, reporting, timing, trusting
from benchmarks.mechanisms.lab import Experiment

EXPERIMENTS = sorted(
    (
        one
        for theme in (finding, keeping, knowing, linking, reporting, trusting)
        for one in theme.EXPERIMENTS
    ),
    key=lambda one: one.switch,
)


def report(experiments: Iterable[Experiment], seeds: range) -> None:
    tables.heading("Switch", "Measure", "Control", "On", "Off", "Result")
    for one in experiments:
        for planted in True, False:
            on, off = (one.run(on=state, planted=planted, seeds=seeds) for state in (True, False))
            labels = (
                (f"`{one.switch}`", one.measure, f"+ {one.positive}")
                if planted
                else ("", "", f"- {one.negative}")
            )
            tables.row(*labels, on, off, one.verdict(on, off))


def main() -> None:
    switches = sorted({one.switch for one in EXPERIMENTS})
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mechanisms", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=switches, default=switches, metavar="SWITCH")
    chosen = parser.parse_args().only
    report((one for one in EXPERIMENTS if one.switch in chosen), seeds=range(3))
    if "dopamine_routing" in chosen:
        timing.report()


if __name__ == "__main__":
    main()
