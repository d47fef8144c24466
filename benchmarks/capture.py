"""How many of a conversation's lessons capture keeps, and how much of what it keeps is a lesson.

The conversations are made up and model-labelled: a line with + is worth keeping.
"""

import argparse
from pathlib import Path

from zenbrain_core.content.lessons import find_lessons


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.capture", description=__doc__)
    parser.add_argument("file", type=Path, help="such as benchmarks/coding_sessions/held_out.txt")
    parser.add_argument("--mistakes", action="store_true", help="list them, which spends the set")
    options = parser.parse_args()
    lines = options.file.read_text("utf-8").splitlines()
    wanted = {line for line in lines if line.startswith("+")}
    kept = {line for line in lines if find_lessons(line[2:])}
    right = len(kept & wanted)
    print(f"recall {right}/{len(wanted)}, precision {right}/{len(kept)}, of {len(lines)} turns")
    if options.mistakes:
        print(*sorted(kept ^ wanted), sep="\n")


if __name__ == "__main__":
    main()
