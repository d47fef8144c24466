"""The errors a caller can cause."""


class ZenBrainError(Exception):
    """Base of every error that ZenBrain raises on purpose. The message names the cause."""


class InvalidInputError(ZenBrainError, ValueError):
    """An argument or a setting is of the wrong type or out of range."""


class NotFoundError(ZenBrainError, LookupError):
    """No memory has this id in this namespace."""


class StorageError(ZenBrainError):
    """The store can't be opened, read or written."""


class MissingExtraError(ZenBrainError, ImportError):
    """An optional part is used without its dependencies."""


class ModelWarning(UserWarning):
    """An embedder or a language model failed. The call went on without it, and nothing was lost."""


def missing_extra(extra: str, cause: ImportError) -> MissingExtraError:
    """The error for an absent extra, with the command that installs it."""
    return MissingExtraError(
        f"this needs the '{extra}' extra ({cause}). "
        f'In a clone of the project, run: pip install ".[{extra}]"'
    )
