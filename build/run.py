"""Set up, build, serve and test ZenBrain. Needs only Python 3.11 or newer."""

import sys

if __name__ == "__main__":
    # Checked before the import below, which an older Python could not parse.
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ZenBrain needs Python 3.11 or newer; this is " + sys.version.split()[0] + ".")

    from zenbuild.commands import main

    sys.exit(main(sys.argv[1:]))
