"""The logger "zenbrain". It gets ids, counts and types of error, and nothing that a user wrote."""

import sys

DEBUG, INFO, WARNING = 10, 20, 30


def write(level: int, message: str, *values: object) -> None:
    # `logging` is slow to import, and until a program has done so it has no handler either.
    get_logger = getattr(sys.modules.get("logging"), "getLogger", None)
    if get_logger is not None and (logger := get_logger("zenbrain")).hasHandlers():
        logger.log(level, message, *values, stacklevel=2)
