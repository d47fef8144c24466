"""The backup that the setting `backup_after_sleep` asks for."""

import hashlib
import os
import warnings
from pathlib import Path

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import ZenBrainError
from zenbrain_core.storage.opening import is_address
from zenbrain_core.workspace import locations, settings


def back_up(brain: MemoryCoordinator, place: str) -> None:
    """Each store and namespace has a repository of its own. A failure doesn't undo the sleep."""
    if (folder := settings.read(place).backup_folder) is None:
        return
    if is_address(place):
        name, place = "postgres", place.rpartition("@")[2].partition("?")[0]  # without a password
    else:
        path = Path(place).expanduser().resolve()
        name = path.parents[1].name if path.parent.name == locations.FOLDER else path.stem
        name, place = "global" if place == locations.global_store() else name, str(path)
    key = hashlib.sha256(ascii((place, brain.engine.namespace)).encode()).hexdigest()[:8]
    try:
        brain.backup(os.path.join(os.path.expanduser(folder), f"{name}-{key}"))
    except ZenBrainError as error:
        warnings.warn(f"the sleep is done, but its backup failed: {error}", stacklevel=2)
