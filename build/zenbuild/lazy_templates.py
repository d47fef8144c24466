"""Jinja templates that compile on first use. shortcuts.py ships this file to the browser."""

from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Any

import jinja2


class LazyTemplate(jinja2.Template):
    def __getattr__(self, name: str) -> object:
        # A template keeps all that it is in its own attributes.
        load: Callable[[], jinja2.Template] | None = vars(self).pop("_load", None)
        if load:
            vars(self).update(vars(load()))
        return object.__getattribute__(self, name)


class LazyEnvironment(jinja2.Environment):
    def get_template(
        self,
        name: str | jinja2.Template,
        parent: str | None = None,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        load = partial(super().get_template, name, parent, globals)
        if parent:  # another template is being rendered, and needs it now
            return load()
        template = object.__new__(LazyTemplate)
        vars(template)["_load"] = load
        return template
