"""Charts and tables that Jupyter shows, with no dependency. docs/notebooks.md describes them."""

from zenbrain_core.display.charts import Chart, bars, lines, network
from zenbrain_core.display.html_table import HtmlTable

__all__ = ["Chart", "HtmlTable", "bars", "lines", "network"]
