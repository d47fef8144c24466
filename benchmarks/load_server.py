"""The `zenbrain` command, but one namespace is kept in a database of its own: see load.py."""

import sys

from zenbrain_core import MemoryCoordinator
from zenbrain_core.cli import main
from zenbrain_core.mcp.tenants import Tenants

ALONE = "alone"

if __name__ == "__main__":
    own_database, opened = sys.argv.pop(), Tenants._open

    def _open(self: Tenants, namespace: str) -> MemoryCoordinator:
        apart = Tenants(own_database, self._zone, 1)
        return opened(apart if namespace == ALONE else self, namespace)

    Tenants._open = _open  # type: ignore[method-assign]
    sys.exit(main())
