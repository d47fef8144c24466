"""An index row holds 2,704 bytes, and an entry's collection and key may have 8,000 each.

So entries are indexed by digests and by the start of their keys, and statements say so.
"""

import re

_DIGEST = r"sha256(decode(replace({}, '\', '\\'), 'escape'))"  # convert_to can't be indexed
_KEY = "(namespace, collection, key)"
_DIGESTS = "(namespace, collection_digest, key_digest)"
_START = "left({}, 200)"


def definition(statement: str) -> str:
    if statement.startswith("CREATE TABLE entries"):
        columns = "".join(
            f"{name}_digest BYTEA GENERATED ALWAYS AS ({_DIGEST.format(name)}) STORED, "
            for name in ("collection", "key")
        )
        return statement.replace(f"PRIMARY KEY {_KEY}", f"{columns}PRIMARY KEY {_DIGESTS}")
    if statement.startswith("CREATE INDEX relations_"):
        return statement.replace(", reason", "")  # which can be long, and isn't searched
    return statement.replace("(namespace, collection, ", "(namespace, collection_digest, ")


def further_indexes(statement: str) -> list[str]:
    """Those that follow a statement of the migrations."""
    columns = f"namespace, collection_digest, {_START.format('key')}"
    is_entries = statement.startswith("CREATE TABLE entries")
    return [f"CREATE INDEX entries_by_key ON entries ({columns})"] * is_entries


def indexed(statement: str) -> str:
    """A statement with numbered parameters, with the conditions that these indexes serve."""
    if not re.search(r"(FROM|INTO|UPDATE) entries\b", statement):
        return statement

    def narrowed(found: re.Match[str]) -> str:
        column, test, value = found[1], found[2], f"{found[3]}::text"
        if test == "=":
            return f"{found[0]} AND {column}_digest = {_DIGEST.format(value)}"
        return f"{found[0]} AND {_START.format(column)} {test[0]}= {_START.format(value)}"

    head, where, rest = statement.replace(f"CONFLICT {_KEY}", f"CONFLICT {_DIGESTS}").partition(
        " WHERE "
    )
    return head + where + re.sub(r"\b(collection|key) (=|>=|<) (\$\d+)", narrowed, rest)
