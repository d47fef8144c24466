"""A table in the notebook's own style."""

from collections.abc import Sequence

from zenbrain_core._support.frozen import frozen
from zenbrain_core.display.escaping import escaped


@frozen
class HtmlTable:
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""

    def _repr_html_(self) -> str:
        def line(tag: str, values: Sequence[object]) -> str:
            style = "text-align:left;white-space:pre-wrap;vertical-align:top"
            cells = (f'<{tag} style="{style}">{escaped(cell(one))}</{tag}>' for one in values)
            return f"<tr>{''.join(cells)}</tr>"

        caption = f"<p><b>{escaped(self.caption)}</b></p>" if self.caption else ""
        head, body = line("th", self.headings), "".join(line("td", row) for row in self.rows)
        # The classes keep Jupyter from reading "$5 or $6" as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">{caption}'
            f'<table style="table-layout:auto;margin-left:0"><thead>{head}</thead>'
            f"<tbody>{body}</tbody></table></div>"
        )


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else str(value)
