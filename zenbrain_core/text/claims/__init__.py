"""Whether a new fact replaces an old one, and whether two wordings say the same.

The rules read English and German without a model. A wrong replacement hides a true fact, so where
they can't tell they report a conflict.
"""

from typing import TYPE_CHECKING

from zenbrain_core._support import deferring

if TYPE_CHECKING:
    from zenbrain_core.text.claims._comparing import compare
    from zenbrain_core.text.claims._grouping import may_group
    from zenbrain_core.text.claims._merging import may_merge, same_statement
    from zenbrain_core.text.claims._parser import holds_now, subject, tells_of_change, topic
    from zenbrain_core.text.claims._tense import Tense, main_tense
    from zenbrain_core.text.claims._verdicts import Relation, Verdict
else:
    __getattr__ = deferring.exports(
        globals(),
        {
            "_comparing": "compare",
            "_grouping": "may_group",
            "_merging": "may_merge same_statement",
            "_parser": "holds_now subject tells_of_change topic",
            "_tense": "Tense main_tense",
            "_verdicts": "Relation Verdict",
        },
    )

VERSION = 2
"""Stored with the topics. Raise it when any text's topic changes."""

__all__ = [
    "VERSION",
    "Relation",
    "Tense",
    "Verdict",
    "compare",
    "holds_now",
    "main_tense",
    "may_group",
    "may_merge",
    "same_statement",
    "subject",
    "tells_of_change",
    "topic",
]
