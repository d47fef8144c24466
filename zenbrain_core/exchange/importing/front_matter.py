"""The keys at the top of a Markdown file. Often they are not valid YAML, so no YAML is parsed."""

import re

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)")
_KEY = re.compile(r"""["']?(\w[\w -]{0,40}?)["']? ?(?::(?!//)|=)(.*)""")
_TOML_TABLE = re.compile(r"\[\[?[\w.-]+\]\]?\s*")
_PLACEHOLDER = re.compile(r"\{\{[^{}]*\}\}|<%[^<>]*%>")  # of a template
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")

Values = dict[str, str | list[str]]


def split(text: str) -> tuple[Values, str]:
    """The values, and the text with empty lines in their place."""
    if not (found := _BLOCK.match(text)):
        return {}, text
    values: Values = {}
    key = None
    for line in found[2].split("\n"):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if found[1] == "+++" and _TOML_TABLE.fullmatch(line):
            continue
        if pair := _KEY.fullmatch(line):
            key = pair[1]
            values[key] = "" if re.fullmatch(r"[>|][+-]?", pair[2].strip()) else _bare(pair[2])
        elif key is None or not (line[0] in " \t-]" or found[1] == "+++"):
            return {}, text  # prose between two rules
        elif isinstance(value := values[key], list):
            value.append(_bare(line.strip().removeprefix("- ")))
        elif not value and line.lstrip().startswith("- "):
            values[key] = [_bare(line.lstrip()[2:])]
        elif len(value) < 10_000:
            values[key] = f"{value} {line.strip()}".strip()
    if not values and found[2].strip():
        return {}, text
    return values, "\n" * found[0].count("\n") + text[found.end() :]


def filled(values: Values) -> Values:
    """Without what a template leaves open, and with the words of each link."""
    kept: Values = {}
    for name, value in values.items():
        parts = [
            _WIKI_LINK.sub(r"\1", part)
            for part in ([value] if isinstance(value, str) else value)
            if part not in ("", "[]") and not _PLACEHOLDER.search(part)
        ]
        if parts:
            kept[name] = parts[0] if isinstance(value, str) else parts
    return kept


def as_text(title: str, values: Values) -> str:
    """As a table's row: "Catan — rating: 7; players: 3, 4"."""
    listed = "; ".join(
        f"{name}: {value if isinstance(value, str) else ', '.join(value)}"
        for name, value in values.items()
        if value != title
    )
    return " — ".join(filter(None, [title, listed]))


def _bare(value: str) -> str:
    value = value.strip()
    if quoted := re.fullmatch(r"""(?:"([^"]*)"|'([^']*)')(?: +#.*)?""", value):
        return quoted[1] or quoted[2] or ""
    return value.partition(" # ")[0].strip()
