"""Recall: candidates, then signals, then ranking, then a token budget."""

from typing import TYPE_CHECKING

from zenbrain_core import deferring

if not TYPE_CHECKING:  # a plain search needs none of these
    __getattr__ = deferring.modules(__name__, "briefing matching prompt")
