"""How many fake secrets redaction catches, and how many ordinary texts it changes.

The file is JSON: {"secrets": [{"text": "PIN=4821", "value": "4821"}], "ordinary": ["a text"]}.
A secret is caught when its value is gone from the text that is stored.
"""

import argparse
import json
from pathlib import Path

from zenbrain_core.text.credentials import redact


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.redaction", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--mistakes", action="store_true", help="list them, which spends the set")
    options = parser.parse_args(arguments)
    texts = json.loads(options.file.read_bytes())
    secrets, ordinary = texts["secrets"], texts["ordinary"]
    for one in secrets:
        if one["value"] not in one["text"]:  # it would count as caught
            parser.error(f"the value {one['value']!r} is not in its text")
    missed = [one["text"] for one in secrets if one["value"] in redact(one["text"])]
    changed = [text for text in ordinary if redact(text) != text]
    print(
        f"caught {len(secrets) - len(missed)} of {len(secrets)} secrets;"
        f" changed {len(changed)} of {len(ordinary)} ordinary texts"
    )
    if options.mistakes:
        for text in missed:
            print(f"missed {text!r}")
        for text in changed:
            print(f"changed {text!r} to {redact(text)!r}")


if __name__ == "__main__":
    main()
