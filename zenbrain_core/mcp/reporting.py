"""What a shared server says of a failure, to its log and to a client."""

import logging
import re
import time

from zenbrain_core.errors import StorageError
from zenbrain_core.mcp.stdio import WithoutMessages

log = logging.getLogger("zenbrain.server")

_QUOTED = r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_PLACE = re.compile(rf"the PostgreSQL database(?: {_QUOTED})?(?: on {_QUOTED})?|{_QUOTED}")


class _OwnWordsOnly(WithoutMessages):
    """A library's message might quote a request, so only its place in the source is logged."""

    converter = staticmethod(time.gmtime)

    def formatMessage(self, record: logging.LogRecord) -> str:
        if record.name != log.name:
            level = record.levelname.lower()
            record.message = f"{level} from {record.name} at {record.filename}:{record.lineno}"
        return super().formatMessage(record)


def start_log(*, every_request: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OwnWordsOnly("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%SZ"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # or a record that can't be written is printed whole
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # it warns of every try to connect
    log.setLevel(logging.INFO if every_request else logging.WARNING)


def reported(error: StorageError) -> str:
    """Log it, and return it in words for a client.

    Both lose the store's place, and the driver's words in brackets, which may quote a row.
    """
    said = _PLACE.sub("the store", str(error)).partition(" (")[0]
    if re.search(r"[/\\@]", said):
        said = "the store failed"
    cause = error.__cause__
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
    log.error("%s%s", said, f" ({code})" if code else "")
    return said
