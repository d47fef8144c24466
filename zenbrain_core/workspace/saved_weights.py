"""Writes fitted FSRS weights into a settings file, and leaves the rest of it as it was."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.export import export_files

TABLE = "[fsrs_parameters]"


def line(weights: Sequence[float]) -> str:
    return f"weights = {list(weights)}"


def save(file: str, weights: Sequence[float]) -> None:
    path, new = Path(file), line(weights)
    try:
        text = path.read_text("utf-8-sig") if path.exists() else ""
        wanted = tomllib.loads(text)
        wanted.setdefault("fsrs_parameters", {})["weights"] = list(weights)
    except (OSError, ValueError, TypeError) as error:
        raise InvalidInputError(f"the weights can't be saved in {file}: {error}") from None
    # The standard library only reads TOML, so each way to edit it is checked by reading it back.
    for edited in (
        re.sub(r"(?m)^[ \t]*weights\s*=\s*\[[^]]*]", new, text),
        re.sub(rf"(?m)^{re.escape(TABLE)}.*", rf"\g<0>\n{new}", text),
        f"{text.rstrip()}\n\n{TABLE}\n{new}\n".lstrip(),
    ):
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(edited) == wanted:
                path.parent.mkdir(0o700, parents=True, exist_ok=True)
                with export_files.replacing(file) as stream:
                    stream.write(edited.encode())
                return
    raise InvalidInputError(f"{file} can't be edited safely. Put this in its {TABLE}: {new}")
