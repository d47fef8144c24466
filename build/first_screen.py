"""Draw the page as it opens, with the app's own templates and the engine's own curves.

Usage: first_screen.py FOLDER
Writes screen.html there, and templates.zip with the templates as Python modules.
"""

import re
import sys
from pathlib import Path

from zenbrain_playground import markup
from zenbrain_playground.session import Session


def draw() -> str:
    session = Session()
    regions = markup.regions(session)
    page = re.sub(
        r'<[^<>]* data-region="(\w+)"[^<>]*>',
        lambda tag: tag[0] + regions[tag[1]],
        markup.skeleton(session),
    )
    open_tab = f'id="tab-{session.view}"'
    page = page.replace(open_tab, f'{open_tab} aria-selected="true"')
    styles = "\n".join(map(markup.static, markup.STYLES))
    return f"<style>{styles}</style>{page}"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "screen.html").write_text(draw(), encoding="utf-8")
    markup.compile_templates(folder / "templates.zip")
