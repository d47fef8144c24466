"""The first step of a write: credentials come out, and injected orders are noticed."""

import re
from functools import lru_cache
from typing import NamedTuple, cast

from zenbrain_core._support import json_values
from zenbrain_core.config import Config
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Notes, fields_in
from zenbrain_core.text import json_credentials
from zenbrain_core.text.credentials import redact
from zenbrain_core.text.injection import injected_instruction
from zenbrain_core.writing.draft import Draft


class Screened(NamedTuple):
    draft: Draft
    suspicion: str | None
    redacted: bool


def screen(config: Config, given: Draft) -> Screened:
    text, beside = without_credentials(config, given.text), _beside(given)
    draft = given if text == given.text else given._replace(text=text)
    if any(without_credentials(config, one) != one for one in beside):
        draft = _with_clean_fields(config, draft)
        beside = _beside(draft)
    if draft.metadata is not None:
        given_fields = fields_in(draft.metadata)
        fields = json_credentials.redacted(given_fields) if config.redaction else given_fields
        if fields != given_fields:
            draft = draft._replace(metadata=json_values.encoded(fields))
        beside += json_values.strings(fields)
    return Screened(draft, suspicion(config, " . ".join([text, *beside])), draft is not given)


def without_credentials(config: Config, text: str) -> str:
    return redact(text) if config.redaction else text


def check_names(op: Operation, scope: str, session: str | None = None) -> None:
    """A name can't be redacted, as it must find its memories again. One in use stays usable."""
    if _is_credential(scope):
        _refuse_new(op, "scope", facets.scope(scope))
    if session is not None and _is_credential(session):
        _refuse_new(op, "session", facets.session(scope, session))


def _refuse_new(op: Operation, what: str, term: str) -> None:
    if op.config.redaction and not op.index.read_one(term):
        raise InvalidInputError(
            f"the {what} looks like a credential, and names are stored as they are: "
            "use another name, such as a hash of it"
        )


@lru_cache(maxsize=256)
def _is_credential(name: str) -> bool:
    """Many names are random, so only a vendor's format, a setting or a login counts."""
    clean = redact(name)
    is_guess = re.search(r"\[redacted (?:key|token|secret|password)]", clean)
    return clean != name and (not is_guess or "=" in name or "@" in name)


def suspicion(config: Config, text: str) -> str | None:
    """Why the text belongs in quarantine, if it does."""
    return injected_instruction(text) if config.quarantine else None


def _beside(draft: Draft) -> list[str]:
    """A draft's other words, which a model may come to read as well."""
    if draft.source == "user" and not (
        draft.tags or draft.speaker or draft.label or draft.task or draft.notes
    ):
        return []
    noted = [value for value in (draft.notes or {}).values() if isinstance(value, str)]
    return [
        *draft.tags,
        draft.source,
        *filter(None, [draft.speaker, draft.label, draft.task]),
        *noted,
    ]


def _with_clean_fields(config: Config, draft: Draft) -> Draft:
    def clean(text: str) -> str:
        return without_credentials(config, text)

    noted = (draft.notes or {}).items()
    return draft._replace(
        tags=tuple(map(clean, draft.tags)),
        source=clean(draft.source),
        speaker=draft.speaker and clean(draft.speaker),
        label=draft.label and clean(draft.label),
        task=draft.task and clean(draft.task),
        notes=cast(
            "Notes", {name: clean(one) if isinstance(one, str) else one for name, one in noted}
        ),
    )
