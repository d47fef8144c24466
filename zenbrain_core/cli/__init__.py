"""The `zenbrain` command."""

import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. Without arguments, it is the whole process."""
    if arguments is None:
        # Collecting among the modules' objects, as they load and at the exit, frees nothing.
        gc.set_threshold(100_000)
    from zenbrain_core.cli import entry

    status = entry.main(arguments)
    if arguments is None:
        gc.freeze()
    return status
