"""Every text passes here on its way in: credentials come out, and injected orders are noticed."""

from zenbrain_core.config import Config
from zenbrain_core.text.credentials import redact
from zenbrain_core.text.injection import injected_instruction


def without_credentials(config: Config, text: str) -> str:
    return redact(text) if config.redaction else text


def suspicion(config: Config, text: str) -> str | None:
    """Why the text belongs in quarantine, if it does."""
    return injected_instruction(text) if config.quarantine else None
