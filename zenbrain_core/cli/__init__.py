"""The `zenbrain` command."""

from zenbrain_core.cli.entry import main

__all__ = ["main"]
