"""The package's own version."""

from importlib import metadata


def installed_version() -> str | None:
    return next((one.version for one in metadata.distributions(name="zenbrain-core")), None)
