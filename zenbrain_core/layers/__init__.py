"""What each layer keeps, and how it is written, used and aged."""

from typing import TYPE_CHECKING

from zenbrain_core import deferring

if not TYPE_CHECKING:  # a recall needs none of these
    __getattr__ = deferring.modules(
        __name__,
        "charting conflicts continuity core cross_context editing encoding forgetting intake "
        "network procedural screening short_term working",
    )
