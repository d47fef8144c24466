"""A function as a tool: its schemas, its hints, and the checking of its arguments."""

import inspect
import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from mcp import types
from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.mcp.access import Access

Function = Callable[..., BaseModel]
_FAULTS_TOLD = 5


class Effect(Enum):
    READS = auto()
    REINFORCES = auto()
    """It reads, and counts what it finds as used if it may write."""
    WRITES = auto()
    DESTROYS = auto()


@dataclass(frozen=True)
class Tool:
    """The function takes an `Access`, then the model's arguments. The model gets its docstring."""

    name: str
    function: Function
    effect: Effect
    idempotent: bool

    def is_open_to(self, access: Access) -> bool:
        return access.may_write or self.effect in (Effect.READS, Effect.REINFORCES)

    def listing(self, access: Access) -> types.Tool:
        is_read_only = self.effect is Effect.READS or not access.may_write
        return types.Tool(
            name=self.name,
            description=" ".join((self.function.__doc__ or "").split()),
            input_schema=self._input_schema,
            output_schema=self._output_schema,
            annotations=types.ToolAnnotations(
                read_only_hint=is_read_only,
                destructive_hint=self.effect is Effect.DESTROYS,
                idempotent_hint=self.idempotent or is_read_only,
                open_world_hint=False,
            ),
        )

    def call(self, access: Access, arguments: Mapping[str, Any]) -> BaseModel:
        known = self._input_schema["properties"]
        if unknown := arguments.keys() - known.keys():
            raise InvalidInputError(
                f"{self.name} has no argument {min(unknown)!r:.60}, so nothing was done. "
                f"It takes: {', '.join(known) or 'none'}"
            )
        given = {
            name: _as_declared(value, known[name].get("type"))
            for name, value in arguments.items()
            if not self._is_left_out(name, value, is_strict=arguments.keys() == known.keys())
        }
        try:
            checked = self._arguments.model_validate(given)
        except ValidationError as error:
            raise InvalidInputError(_faults(error, known)) from None
        return self.function(access, **dict(checked))

    def _is_left_out(self, name: str, value: object, *, is_strict: bool) -> bool:
        """In OpenAI's strict mode a model must give every argument, and sends blanks for none.

        Otherwise 0 is a number, and a blank that would widen what is destroyed is refused.
        """
        if value is None:
            return True
        if name in self._input_schema.get("required", ()) or isinstance(value, bool):
            return False
        if is_strict:
            return value in ("", [], {}, 0)
        return value in ("", []) and self.effect is not Effect.DESTROYS

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            one.name: (one.annotation, ... if one.default is one.empty else one.default)
            for one in parameters
        }
        return create_model(self.name, __config__=ConfigDict(strict=True, extra="forbid"), **fields)

    @cached_property
    def _input_schema(self) -> dict[str, Any]:
        schema = _slim(self._arguments.model_json_schema())
        del schema["additionalProperties"]  # google-genai can't read it; `call` refuses the unknown
        return schema

    @cached_property
    def _output_schema(self) -> dict[str, Any]:
        return _slim(inspect.signature(self.function).return_annotation.model_json_schema())


def tool(effect: Effect, *, idempotent: bool = False, name: str = "") -> Callable[[Function], Tool]:
    return lambda function: Tool(name or function.__name__, function, effect, idempotent)


def _as_declared(value: object, declared: str | None) -> object:
    """Some clients send a list or a number as JSON in a string. What may be text stays text."""
    if isinstance(value, str) and declared in ("array", "boolean", "integer", "number", "object"):
        with suppress(ValueError, RecursionError):
            decoded = json.loads(value)
            if decoded is not None and (declared != "array" or isinstance(decoded, list)):
                value = decoded
    if isinstance(value, str) and declared == "array" and not re.match(r"\s*(\[|null$|$)", value):
        return [value]
    if declared == "object" and value in ("", "null"):
        return {}
    if isinstance(value, float) and declared == "integer" and value.is_integer():
        return int(value)
    return value


def _faults(error: ValidationError, known: Mapping[str, Any]) -> str:
    told: dict[str, list[str]] = {}  # an argument of two types has a fault for each
    for fault in error.errors()[:_FAULTS_TOLD]:
        name, *within = fault["loc"]
        place = "".join(f"[{step}]" for step in within if isinstance(step, int))
        told.setdefault(str(name), []).append(f"{name}{place}: {fault['msg']}")
    for name, faults in told.items():
        if description := known[name].get("description"):
            faults[-1] += f" ({description})"
    return "; ".join(", or ".join(faults) for faults in told.values())


def _slim(schema: dict[str, Any]) -> dict[str, Any]:
    """Without titles and nulls, which cost tokens: what is optional is left out, never null."""
    slim = {key: value for key, value in schema.items() if key != "title" and value is not None}
    for key in {"properties", "$defs"} & slim.keys():
        slim[key] = {name: _slim(one) for name, one in slim[key].items()}
    options = [one for one in slim.pop("anyOf", []) if one != {"type": "null"}]
    if len(options) == 1:
        return {**options[0], **slim}
    return slim | {"anyOf": options} if options else slim
