"""Semantic memory: what holds. The cue lists are model-labelled.

Keeps: facts, each once. A repeat strengthens the known fact, and a changed one supersedes it.
Ages: by FSRS, so each spaced use or review lengthens the wait until the next is due.
Found: by recall; and by its claim's keys, when a new fact may bear on it. Facts about the user
make up the profile, part of which is in every context.
"""

import re

from zenbrain_core.config import Config
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Kind
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record, claim_key, digest
from zenbrain_core.strength.ageing import Ebbinghaus, Fsrs, Model
from zenbrain_core.text import claims
from zenbrain_core.text.words import word_set

PROFILE = "profile "
"""A fact of the user's profile has this and its topic as its label."""
HEALTH = f"{PROFILE}health"
STANDING = (HEALTH, f"{PROFILE}instruction")  # these apply to every request

# Told in the past tense, these still say how things are.
_LASTING = word_set("""
    always never usually born founded invented discovered decided used lived worked known
    immer nie meistens geboren gegründet erfunden entdeckt entschieden beschlossen
""")
_LASTS = (
    r"[^.!,]*\b(?:always|never|usually|immer|nie|meistens|(?<!is )(?<!was )used to|born|geboren"
    r"|founded|invented|discovered (?:by|in)|gegründet|erfunden|entdeckt|decided|entschieden"
    r"|beschlossen|(?:has|have|'ve) (?:lived|worked|known|used))\b"
)
_HISTORY = r"[^.!]*(?:\b(?:in|im jahre?|wurden?|erschien) (?:1\d|20)\d\d\b|\bwas written by\b)"
_CHANGES = word_set("""
    moved relocated switched migrated changed upgraded downgraded renamed replaced became joined
    started stopped quit left married raised increased lowered reduced decreased rescheduled
    postponed now longer up down rose dropped bumped extended shortened pushed delayed set turned
    job promoted resigned divorced transferred updated chose agreed opted settled with umgezogen
    gezogen zog gewechselt geändert umgestellt umgestiegen verschoben verlegt geworden jetzt erhöht
    gesenkt gestiegen gesunken reduziert verlängert angefangen aufgehört gekündigt umbenannt
    confirmed vereinbart migriert ersetzt befördert geheiratet stelle herausgestellt heraus geeinigt
""")
_PERSONAL = word_set("i i'm we we're ich wir my our mein meine")


def forgetting_model(config: Config) -> Model:
    return Fsrs(config.fsrs_parameters) if config.fsrs else Ebbinghaus(config.ebbinghaus_parameters)


def is_profile(memory: Record) -> bool:
    return memory.kind == Kind.FACT and (memory.label or "").startswith(PROFILE)


def profile(op: Operation) -> int:
    """The set of the profiles' facts, of every scope and status."""
    labels = facets.label(PROFILE), facets.label(f"{PROFILE}~")
    labelled = op.index.remembered(labels, lambda: op.index.read_range(*labels))
    return labelled and labelled & op.index.read_one(facets.kind(Kind.FACT))


def claim_keys(text: str, scope: str, *, is_episode: bool) -> tuple[int, int] | tuple[None, None]:
    """The keys of its topic and its subject, if the text makes a claim that the rules can read."""
    if (topic := claims.topic(text)) is None:
        return None, None
    coarse, fine = (
        claim_key(digest(f"{scope}\0{key}"), is_episode=is_episode)
        for key in (topic, claims.subject(text))
    )
    return coarse, fine


def still_holds(text: str, opening: str, words: list[str]) -> bool:
    """Whether a text in the past tense says how things are."""
    if not _LASTING.isdisjoint(words) and re.match(_LASTS, opening):
        return True
    if _PERSONAL.isdisjoint(words) and _is_history(opening):
        return True
    # "I moved to Lisbon" happened, but what matters is that it now holds.
    return not _CHANGES.isdisjoint(words) and claims.holds_now(text)


def _is_history(opening: str) -> bool:
    may_be = " 1" in opening or " 20" in opening or " by " in opening
    return may_be and re.match(_HISTORY, opening) is not None
