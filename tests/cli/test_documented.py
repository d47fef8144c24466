"""The docs cover every command and flag, and their console examples run."""

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from zenbrain_core.cli.commands import COMMANDS
from zenbrain_core.cli.entry import parser_for

ROOT = Path(__file__).parents[2]
DOCS = {page.name: page.read_text("utf-8") for page in sorted(ROOT.glob("docs/*.md"))}
PAGES = {"README.md": (ROOT / "README.md").read_text("utf-8"), **DOCS}
BLOCKS = {
    f"{name}-{number}": block
    for name, text in PAGES.items()
    for number, block in enumerate(re.findall(r"(?s)```console\n(.*?)```", text))
}
COMMON = re.search(r"(?s)## Common options\n.*?\n## ", DOCS["cli.md"])[0]


def undocumented(name, parser):
    """A flag counts in a section that names its command, or among the common options."""
    sections = [part for page in DOCS.values() for part in re.split(r"(?m)^## ", page)]
    about = [part for part in sections if re.search(rf"(zenbrain |`){name}(?![\w-])", part)]
    text = COMMON + "".join(about)
    missing = [flag for flag in flags(parser) if not re.search(rf"(?<![\w-]){flag}(?![\w-])", text)]
    return missing if re.search(rf"zenbrain {name}(?![\w-])", text) else [name, *missing]


def flags(parser):
    for action in parser._actions:
        if action.help != argparse.SUPPRESS:
            yield from action.option_strings
        if isinstance(action, argparse._SubParsersAction):
            yield from (flag for inner in action.choices.values() for flag in flags(inner))


def run_block(block, folder):
    """One shell runs its `$` lines, with the lines that continue them, and stops at a failure."""
    commands = re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)", block)
    assert commands, "a console block needs a line that starts with $"
    program = folder / "bin" / "zenbrain"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m zenbrain_core "$@"\n')
    program.chmod(0o755)
    path = os.pathsep.join(
        [str(program.parent), os.path.dirname(sys.executable), os.environ["PATH"]]
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    start = "git init -q -b main; git config user.name Test; git config user.email t@example.com"
    # -e alone would overlook a failure to the left of &&.
    script = [start, *(f"{command}\n[ $? = 0 ]" for command in commands)]
    return subprocess.run(
        ["bash", "-exo", "pipefail", "-c", "\n".join(script)],
        env=environment | {"PATH": path, "GIT_CONFIG_NOSYSTEM": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_flags_are_documented(name):
    assert undocumented(name, parser_for(name)) == []


def test_a_new_command_or_flag_is_noticed():
    parser = parser_for("recall")
    parser.add_argument("--owner")  # documented, but for another command
    assert undocumented("recall", parser) == ["--owner"]
    assert undocumented("daydream", argparse.ArgumentParser()) == ["daydream"]


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_has_examples_with_real_flags(name, zenbrain):
    result = zenbrain(name, "--help")
    assert result == zenbrain("help", name)
    examples = re.findall(rf"zenbrain {name}\b(.*)", result.out.partition("Examples:")[2])
    assert examples
    own = [re.split(r" (?:--|\||&&) ", example)[0] for example in examples]
    assert set(re.findall(r" (--[a-z-]+)", " ".join(own))) <= set(flags(parser_for(name)))


@pytest.mark.parametrize("name", BLOCKS)
def test_a_console_block_runs(name, tmp_path):
    done = run_block(BLOCKS[name], tmp_path)
    assert done.returncode == 0, done.stderr


def test_a_failing_line_fails_its_block(tmp_path):
    assert run_block("$ zenbrain daydream | cat && true\n$ true\n", tmp_path).returncode != 0
