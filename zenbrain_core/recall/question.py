"""Reads a query: its words, its dates and how hard it is."""

import re
from typing import NamedTuple

from zenbrain_core._support import times
from zenbrain_core.algorithms import dopamine_routing, temporal_routes
from zenbrain_core.algorithms.dopamine_routing import Effort
from zenbrain_core.algorithms.temporal_routes import Route
from zenbrain_core.engine.operation import Operation
from zenbrain_core.storage import facets
from zenbrain_core.text import analyser
from zenbrain_core.text.analyser import QueryTerm
from zenbrain_core.text.dates import DateMention, find_dates
from zenbrain_core.text.words import word_set

LONGEST = 20_000  # characters read of a query
_WHICH = (
    r"\b(?:which|what|welche\w?|was für) "
    r"(?!(?:is|are|was|were|do|does|did|has|have|can|will|would|should|about|if)\b)"
)

# Model-labelled. "What did you suggest?" asks for a reply, and "can you suggest" doesn't.
_REPLY = (
    r"\b(?:(?:did|didn't|have|had|were) you"
    r"|you(?:'ve| had| have)? (?:\w+[^e\W]ed|said|told|gave|wrote)"
    r"|your (?:advice|answer|explanation|recommendation|reply|suggestion)s?"
    r"|(?:did|has) the (?:assistant|ai|bot)|the (?:assistant|ai|bot) (?:\w+ed|said|told)"
    r"|(?:hast|hattest) du)\b"
)
# The word after the subject is a verb, and a verb or a name for memories is no topic.
_NO_TOPIC = r"\b(?:(?:i|we|you|ich|wir|du|was|were|got)(?:'ve)? +(\w+)|(memories|notes|entries))\b"
_LATELY = r"\b(?:recent(?:ly)?|lately|latest|newest)\b"
_KEEPING = word_set("save saved store stored note noted add added record memories notes entries")


class Question(NamedTuple):
    terms: list[QueryTerm]
    date_terms: list[QueryTerm]  # "May" and "2023" may be plain words too
    routes: dict[Route, list[DateMention]]
    effort: Effort
    asks_which: bool  # "which editor do we use?": the answer needn't have the word "editor"
    asks_for_reply: bool  # what an assistant said
    only_time: bool  # "what did I save today?"
    undated: str
    asks_for_newest: bool = False  # "what did I save recently?"


def read(op: Operation, query: str) -> Question:
    query = query[:LONGEST]
    dates, routes = [], {}
    if op.config.temporal_routes:
        dates = find_dates(query, times.moment(op.now, op.zone).date())
        routes = temporal_routes.split(query, dates)
    undated = query
    for date in reversed(dates):
        after = undated[date.end :].removeprefix("'s").removeprefix("’s")
        undated = f"{undated[: date.start]} {after}"
    terms = analyser.query_terms(undated)
    # "Yesterday" as a word would find every memory that once said it.
    spelled_out = " ".join(query[date.start : date.end] for date in dates if not date.relative)
    date_terms = (
        [one for one in analyser.query_terms(spelled_out) if one not in terms] if dates else []
    )
    if not terms and not dates and (phrase := analyser.phrase_term(query)):
        terms = [phrase]
    effort = Effort.FULL
    if op.config.dopamine_routing:
        difficulty = dopamine_routing.difficulty(query)
        effort = dopamine_routing.route(difficulty, op.config.routing_parameters)
    lowered = undated.lower().replace("’", "'")
    asks_which = re.search(_WHICH, lowered) is not None
    asks_for_reply = (
        bool(op.index.read_one(facets.ASSISTANT)) and re.search(_REPLY, lowered) is not None
    )
    only_time = bool(dates) and _has_no_topic(terms, lowered)
    is_vague = op.config.temporal_routes and all(date.vague for date in dates)
    newest = is_vague and _asks_for_newest(terms, query.lower())
    return Question(
        terms,
        date_terms,
        routes,
        effort,
        asks_which,
        asks_for_reply,
        only_time or newest,
        undated,
        newest,
    )


def _asks_for_newest(terms: list[QueryTerm], lowered: str) -> bool:
    """Any other word is a topic: "what did I buy recently?" is about buying."""
    if not (lately := re.findall(_LATELY, lowered)):
        return False
    return {term.word for term in terms if not analyser.is_light(term)} <= {*lately, *_KEEPING}


def _has_no_topic(terms: list[QueryTerm], lowered: str) -> bool:
    words = [term.word for term in terms if not analyser.is_light(term)]
    harmless = {word for found in re.findall(_NO_TOPIC, lowered) for word in found}
    return harmless.issuperset(words)
