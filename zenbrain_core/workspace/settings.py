"""Reads `settings.toml`, the user's and then a project's. docs/settings.md describes the files."""

import os
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, get_origin

from zenbrain_core._support.frozen import fields_of, replaced
from zenbrain_core.config import Config
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.workspace.locations import global_settings, settings_files
from zenbrain_core.workspace.named_models import NamedEmbedder, NamedLanguageModel

_BACKUP = "backup_after_sleep"
_MODELS = {"embedder": NamedEmbedder(), "llm": NamedLanguageModel()}
# A project's file may be a stranger's: it can't send memories away, destroy them or unguard them.
_GLOBAL_ONLY = (*_MODELS, "capacity", _BACKUP)
_GUARDS = ("redaction", "quarantine")
_TYPES: dict[object, tuple[tuple[type, ...], str]] = {
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    int | None: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    str: ((str,), "a text in quotes"),
    tuple: ((list, dict), "a list"),
}


class GivenSetting(NamedTuple):
    key: str
    value: object
    file: str


class Settings(NamedTuple):
    keywords: dict[str, Any]
    """For `MemoryCoordinator`."""
    given: list[GivenSetting]

    @property
    def backup_folder(self) -> str | None:
        return next((str(one.value) for one in self.given if one.key == _BACKUP), None)


def read(store: str) -> Settings:
    """What applies to the store at this place. No model is loaded until it is called."""
    keywords: dict[str, Any] = {"config": Config()}
    given: dict[str, GivenSetting] = {}
    for file in settings_files(store):
        try:
            table = tomllib.loads(Path(file).read_text("utf-8-sig"))
            if file != global_settings():
                _refuse_what_needs_trust(table)
            given |= {key: GivenSetting(key, value, file) for key, value in _flat(table)}
            if not os.path.isabs(os.path.expanduser(str(table.pop(_BACKUP, "~")))):
                raise InvalidInputError(f'{_BACKUP} must be a full path, such as "~/backups"')
            for name in _MODELS.keys() & table.keys():
                keywords[name] = _changed(_MODELS[name], table.pop(name), name)
            keywords["config"] = _changed(keywords["config"], table, "")
        except UnicodeDecodeError:
            raise InvalidInputError(f"{file} is not UTF-8 text: save it as UTF-8") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InvalidInputError(f"{file} is not valid TOML: {error}") from None
        except (OSError, ValueError) as error:
            raise InvalidInputError(f"{file}: {error}") from None
    return Settings(keywords, list(given.values()))


def _refuse_what_needs_trust(table: dict[str, Any]) -> None:
    for key, value in table.items():
        if key in _GLOBAL_ONLY or (key in _GUARDS and value is False):
            raise InvalidInputError(
                f"a project's file can't {'switch off' if key in _GUARDS else 'set'} {key}, as it "
                f"may have come with a clone. If you want this, move it to {global_settings()}"
            )


def _changed(current: Any, table: object, name: str) -> Any:
    """A frozen value with a table's changes. An error never quotes a text, which may be a key."""
    if not isinstance(table, dict):
        raise InvalidInputError(f"{name} must be a table: write [{name}] above its keys")
    fields, changes = fields_of(current), {}
    for key, value in table.items():
        path = f"{name}.{key}" if name else key
        if key not in fields:
            raise InvalidInputError(f"{path!r:.80} is no setting{_hint(key, fields)}")
        kind = type(current).__annotations__[key]
        wanted = _TYPES.get(kind) or _TYPES.get(get_origin(kind))
        if hasattr(kind, "_field_names"):
            value = _changed(fields[key], value, path)
        elif wanted and type(value) not in wanted[0]:
            raise InvalidInputError(f"{path} must be {wanted[1]}")
        changes[key] = tuple(value) if isinstance(value, list) else value
    try:
        return replaced(current, **changes)
    except InvalidInputError as error:
        raise InvalidInputError(f"in [{name}], {error}" if name else error) from None


def _hint(key: str, fields: dict[str, Any]) -> str:
    if key in fields_of(Config()):
        return ": it belongs above the first table"
    near = get_close_matches(key.lower(), [*fields, *_MODELS, _BACKUP], 1)
    return f": did you mean {near[0]}?" if near else ""


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict) and not prefix:
            yield from _flat(value, f"{key}.")
        else:
            yield prefix + key, value
