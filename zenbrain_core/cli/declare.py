"""Decorators that declare a command's arguments, in the order in which its help lists them."""

import argparse
from collections.abc import Callable
from typing import Any

from zenbrain_core.cli import common

Run = Callable[[argparse.Namespace], int | None]
by_command: dict[Run, list["Arguments"]] = {}


class Arguments:
    """`add` takes the command's parser, or a group in it."""

    def __init__(self, add: Callable[[Any], object]) -> None:
        self.add = add

    def __call__(self, run: Run) -> Run:
        by_command.setdefault(run, []).insert(0, self)  # the lowest decorator is applied first
        return run


def argument(*names: str, **settings: Any) -> Arguments:
    return Arguments(lambda parser: parser.add_argument(*names, **settings))


def flag(*names: str, **settings: Any) -> Arguments:
    return argument(*names, action="store_true", **settings)


def number(*names: str, metavar: str = "N", **settings: Any) -> Arguments:
    settings.setdefault("help", "default: %(default)s")
    return argument(*names, type=common.whole_number, metavar=metavar, **settings)


def tags(purpose: str) -> Arguments:
    return Arguments(lambda parser: common.add_tags(parser, purpose))


def metadata(purpose: str) -> Arguments:
    return Arguments(lambda parser: common.add_json_object(parser, "--metadata", purpose))


def either(*choices: Arguments) -> Arguments:
    def add(parser: argparse.ArgumentParser) -> None:
        group = parser.add_mutually_exclusive_group()
        for choice in choices:
            choice.add(group)

    return Arguments(add)


text, scope = Arguments(common.add_text), Arguments(common.add_scope)
json, filters = Arguments(common.add_json), Arguments(common.add_filters)
date_order = argument(
    "--date-order", choices=("dmy", "mdy"), type=str.lower, help="how to read 03/04/2025"
)
