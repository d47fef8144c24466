"""Chooses the layer for a text stored with `kind="auto"`."""

from zenbrain_core.config import Config
from zenbrain_core.layers import episodic, procedural, semantic
from zenbrain_core.model import Kind
from zenbrain_core.strength.ageing import Model
from zenbrain_core.text import claims
from zenbrain_core.text.words import plain_words

_READ = 400  # a text's opening says what it is


def route(text: str) -> Kind:
    """Steps make a procedure, something that happened makes an episode, all else is a fact."""
    opening = text[:_READ].lower()
    words = plain_words(opening)
    if procedural.gives_steps(opening, words):
        return Kind.PROCEDURE
    if claims.main_tense(text[:_READ], words) is claims.Tense.PAST:
        return Kind.FACT if semantic.still_holds(text, opening, words) else Kind.EPISODE
    return Kind.EPISODE if episodic.is_occasion(text, words) else Kind.FACT


def forgetting_model(kind: Kind, config: Config) -> Model:
    """For a new memory. It keeps that model, as a stability means something else in the other."""
    if kind is Kind.EPISODE:
        return episodic.forgetting_model(config)
    return semantic.forgetting_model(config)
