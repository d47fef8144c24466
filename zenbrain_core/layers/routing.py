"""Chooses the layer for a text stored with `kind="auto"`. The cue lists are model-labelled."""

import re
from functools import cache

from zenbrain_core.model import Kind

_READ = 400  # a text's opening says what it is

_STEPS = r"""
    ^\W*(?:how\ to|steps?\ (?:to|for)|anleitung|so\ geht)\b
  | ^\W*(?:to|um)\ [^.,:]{2,60}[,:]\s*\S
  | (?:^|\s)1[.)]\s.+\s2[.)]\s
  | (?:^|[.:]\s)(?:first|zuerst)\b.+\b(?:then|dann|danach)\b
"""
_HABIT = r"""\b(?:every|always|never|usually|each|since|daily|weekly|born|anymore
  | jede[nrs]?|immer|nie|seit|täglich|meistens|geboren)\b"""
_OCCASION = r"""\b(?:yesterday|today|tonight|tomorrow|ago|earlier|just\ now
  | (?:this|last|next)\ (?:morning|afternoon|evening|night|week|weekend|month|year|\w+day)
  | gestern|vorgestern|heute|vorhin|gerade\ eben|(?:letzte|nächste)[nrs]?\ \w+
  | vor\ \w+\ (?:tagen|wochen|monaten|jahren))\b"""
_PAST = r"""(?:(?!need\b|\w*eed\b|used\ to)\w{2,}ed|went|got|had|met|saw|made|took|gave|ate|ran|won
  | lost|found|bought|sold|broke|spoke|told|said|wrote|sent|left|came|felt|built|spent|heard|flew
  | drove|fell|paid|forgot|did|was|were)"""
_STORY = rf"""
    \b(?:i|we|he|she|they)(?:'ve|\ have)?\ (?:just\ |finally\ |also\ |then\ )?{_PAST}\b
  | ^\W*{_PAST}\ (?:an?|the|my|our|with|to|for|at|up|out|some|\d+)\b
  | \b(?:failed|crashed|broke|happened|died|called|arrived|visited|shipped|went|met|told|said
       |asked|won|lost|got|came|timed\ out)\b(?<!\bis\ called)(?<!\bare\ called)
  | \b(?:ich|wir)\ (?:war|waren|hatte|hatten|ging|gingen|traf|trafen|sah|sahen)\b
  | \b(?:habe|haben|hat|bin|sind)\b[^.]{{0,80}}\b(?:\w{{2,4}})?ge\w{{3,}}(?:t|en)\b[.!]*$
"""


def route(text: str) -> Kind:
    """Steps make a procedure, something that happened makes an episode, all else is a fact."""
    opening = text[:_READ].lower().replace("’", "'")
    if _pattern(_STEPS).search(opening):
        return Kind.PROCEDURE
    happened = _pattern(_OCCASION).search(opening) or _pattern(_STORY).search(opening)
    return Kind.EPISODE if happened and not _pattern(_HABIT).search(opening) else Kind.FACT


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE | re.DOTALL)
