"""`python -m zenbrain_core` is the `zenbrain` command."""

import sys

from zenbrain_core.cli import main

if __name__ == "__main__":
    sys.exit(main())
