"""Regular expressions, compiled when first used: most commands need few of them."""

import re
from functools import cache


@cache
def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(source, flags)
