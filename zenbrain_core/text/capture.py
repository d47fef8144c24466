"""Picks the decisions, rules, errors and preferences out of a conversation.

Sentences are known by their phrasing, in English and German. The word lists are model-labelled.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from zenbrain_core.text.analyser import analyse
from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.quoting import NOTICE
from zenbrain_core.text.sentences import split_sentences, unwrapped_lines
from zenbrain_core.text.tokens import fold


class Lesson(NamedTuple):
    kind: str  # decision, rule, error or preference
    text: str
    speaker: str | None = None


_pattern = partial(pattern, flags=re.IGNORECASE)
_LONGEST = 600  # characters; beyond that it is a log or a paste, not a sentence

_HEADING = (
    "(?:Core|In focus|Known|Observed earlier|Consider whether these apply"
    "|The user said, newest first):"
)
# A block that is never closed is known by how it starts. A number with its unit is XML.
_FENCE_OR_BLOCK = (
    r"(?s)```|(?<!`)(?<!#include)(?<!#include )<memory(?: [^<>\n]{0,200}>(?!\d+</memory>)|>)"
    rf"(?:(?:(?!<memory[ >]).)*?</memory>|\s*(?:{re.escape(NOTICE)}|{_HEADING}\r?\n- ).*)"
)
# What is left of a block that lost its tags.
_REMAINS = (
    r"(?m)(?:(?:- )?\[\d{4}-\d\d-\d\d, (?-i:[a-z])[^\[\]\n]{0,60}|- \[\d{4}-\d\d-\d\d)\] [\"“].*"
    rf"|{re.escape(NOTICE)}|(?:^|(?<=: )){_HEADING}(?=\r?\n[^\n\[\"]{{0,40}}- [\[\"])"
)
_FOCUS_LINE = r"(?m)(?:^[ \t>]{0,8}|(?<=: ))- \".*"  # undated, so known only by its heading
_FENCE = r"(?ms)^[^`~\n]{0,40}?(?P<fence>`{3,}+|~{3,}+).*?(?:(?P=fence)|\Z)"
_MARKER = r"(?:(?:[-*+•–>]|#{1,6}|\d{1,3}[.)]|\[[ x]\]|\[\d[\d: T-]{3,20}\])\s+){0,5}"
_SPEAKER = r"([^\W\d][\w.'-]{0,24}(?: (?-i:[A-ZÄÖÜ])[\w.'-]{0,24}){0,2})(?: \([^()]{1,30}\))?:\s+"
_ASSISTANTS = ("assistant", "ai", "bot", "agent", "claude", "model", "assistent", "ki")
_LEAD_IN = (
    r"(?:(?:ok|okay|alright|so|and|but|also|oh|btw|fyi|anyway|actually|by the way|und"
    r"|aber|übrigens)"
    r"(?:[,:!]\s*|\s+)(?!far|many|much|that )"
    r"|(?:well|right|yes|yeah|yep|no|sure|great|good|fine|cool|thanks|hmm|then|now|plus|finally"
    r"|honestly|personally|however|agreed|got it|note|remember|important|one more thing|again"
    r"|for the record|ja|nein|gut|na gut|alles klar|danke|außerdem|wichtig|ach ja)"
    r"(?:[,:!]| [-–—])\s*){0,6}"
)
_LABELS = (
    ("decision", "decision|decided|agreed|conclusion|entscheidung|beschluss"),
    ("rule", "rule|policy|convention|constraint|requirement|regel|konvention|vorgabe"),
    (
        "error",
        r"\w{0,30}(?:error|exception)|bug|fix|root cause|cause|gotcha|pitfall|workaround|fatal"
        "|lesson(?: learned)?|fehler|ursache|lösung|stolperfalle",
    ),
    ("preference", "preference|präferenz|vorliebe"),
)
_HEDGE = (
    r"\b(?:maybe|perhaps|might|probably|possibly|not sure|unsure|i wonder|i guess|what if|suppose"
    r"|imagine|hypothetically|in theory|(?:decid|discuss|wonder|ask)\w* whether|(?:we|you"
    r"|i) could(?! not)|^it could|may have"
    r"|(?:would|should|could) have|i think (?:we|it|the)|thinking (?:about|of)|undecided"
    r"|(?:\w+n't|not|never|nothing|nobody)(?: \w+){0,2} (?:decided|agreed|chosen|settled)"
    r"|no decision"
    r"|vielleicht|eventuell|möglicherweise|vermutlich|wahrscheinlich|könnten?|angenommen"
    r"|wäre|hätten?"
    r"|nicht sicher|noch nichts? (?:\w+ )?(?:entschieden|beschlossen))\b"
    r"|^if\b.*(?:\bwould|'d)\b|^if (?:we|i) (?:decide|chose|choose|go|went|switch)"
    r"|^(?:should|shall|can|could|would|did|does|do) (?:we|i|you)\b|^(?:why|how) (?:do|did|is)"
)
_SMALL_TALK = (
    r"\b(?:never ?mind|(?:do not|don't) (?:you|we|worry|know|mind|care|think|be (?:sorry"
    r"|silly|sad|shy)"
    r"|get me wrong|mention it|give up)|never (?:had|saw|felt|met|got|did|was|in my|too"
    r"|give up|say never|thought|heard|knew|seen|been"
    r"|again|gets)|must (?:be (?:so|really|very|nice|tough|hard|great|joking|kidding|tired|fun"
    r"|exhaust\w+|amazing|proud)|have (?:been|felt|taken|forgotten|gotten|had|\w+ed)"
    r"|feel)|always (?:a|an"
    r"|the|here|so"
    r"|happy|glad|good|great|nice|fun|welcome|there|knew|wanted|loved)|no (?:errors?|problem)"
    r"|(?:like|love|hate) (?:that|this|it|you|your|how|the (?:idea|sound))"
    r"|keine? (?:sorge|problem|ahnung|ursache)|muss .{0,60}gewesen sein"
    r"|immer (?:mit der ruhe|gerne?|wieder|schön|noch)|nie (?:im leben"
    r"|gedacht|gehört)|muss (?:jetzt |leider )*(?:los|gehen|sagen|zugeben))\b"
)
_NARRATION = (
    r"(?:(?:now|next|first|then),? )?(?:let me|let's (?:see|check|look|try|start|run|take)"
    r"|let's use .{1,30} to (?:find|see|check|look)"
    r"|(?:checking|looking|investigating|seeing) (?:why|if|whether|into|at|for)"
    r"|i(?:'ll| will|'m going to| am going to| need to| must| should| have to)(?! always| never)"
    r"|i'm (?:now )?\w+ing|lass mich|ich (?:werde|muss|schaue|prüfe)|als nächstes)\b"
)
_CUES = (
    (
        "decision",
        r"\b(?:decided (?:to|on|that|against|not|we)|(?:we|i|team)(?:'ve| have"
        r"| has)?(?: \w+ly| all)? "
        r"(?:chose|chosen|picked(?! up)|opted|settled on|agreed (?:to|on|that)|standardi[sz]ed on"
        r"|went with|switched (?:to|from))|(?:let's|we'll|we will|we're going to|we are going to) "
        r"(?:just )?(?:go with|use|stick|switch|keep|adopt|drop|move to|migrate|stay (?:with|on))"
        r"|(?:we're|we are|i'm) (?:going with|switching|sticking|dropping|migrating)|i'll go with"
        r"|(?:the|our) (?:final )?(?:decision|plan) (?:is|was) (?:to|that)|entschieden|beschlossen"
        r"|geeinigt|wir (?:nehmen|setzen auf|bleiben bei|wechseln (?:zu|auf))"
        r"|ended up (?:using|choosing|going with)|(?:it's|that's|it is) (?:settled|decided)"
        r"|made up (?:my|our) minds?|made the (?:decision|call)|we(?:'ll| will) .{1,60}(?:instead"
        r"|from (?:here|now) on|going forward)|wahl fiel auf|wir haben .{1,60} gewählt"
        r"|wir (?:verwenden|nutzen|benutzen) .{0,60}(?:künftig|statt|ab jetzt|ab sofort)"
        r"|(?:nehmen|bleiben) wir|lass[t]? uns .{1,60}(?:nehmen|verwenden|nutzen))\b",
    ),
    (
        "error",
        r"\b(?:(?:fail(?:s|ed|ing)?|crash(?:es|ed|ing)?|br(?:oke|oken|eaks)|hangs|time[sd] out"
        r"|throws|error|bug|flaky|went down|\w+n't work)\b.{0,120}\b(?:because|due to"
        r"|when|since|unless"
        r"|if|caused by|came from|with (?:an? )?\S*(?:error|code|\d))|root cause|gotcha"
        r"|the (?:bug|problem|issue|cause|fix|solution|culprit|workaround|error) (?:was|is)"
        r"|(?:fixed|solved|resolved)\b.{0,60}\bby|(?:was|were) caused by|(?:throws"
        r"|raises) (?:an? )?"
        r"\w+(?:error|exception)|(?:fehlgeschlagen|fehl|abgestürzt|stürzt|scheitert\w*|kaputt"
        r"|fehler)\b.{0,120}\b(?:weil|wegen|wenn|da)|(?:ursache|fehler|problem"
        r"|lösung) (?:war|ist|lag)"
        r"|(?:crashes|fails|breaks|hangs|segfaults|leaks) (?:on|with|after)|^(?:watch out|beware)"
        r"|turn(?:s|ed) out .{0,80}(?:timeout|error|bug|crash|missing|wrong|misconfigur)\w*"
        r"|(?:timeout|crash|outage|leak|deadlock|failure)s? .{0,40}(?:came from|due to|because)"
        r"|(?:bricht|brach) .{0,40}ab,? (?:wenn|weil)|funktioniert\w* .{0,40}nicht,? (?:wenn|weil)"
        r"|lag (?:daran|an einem)|behoben,? (?:durch|indem))\b",
    ),
    (
        "preference",
        r"\b(?:(?:i|we)(?:'d| would)?(?: \w+ly| much| always| do)? prefer|\w+ prefers"
        r"|(?:i|we)(?:'d| would) (?:much )?rather|i (?:\w+ly )?(?:like|love|hate|dislike|don't like"
        r"|do not like|can't stand)|my (?:favou?rite|preferred|preference)|please (?:use|avoid|keep"
        r"|stick|call me|(?:answer|reply|respond|write) in)|bevorzug\w+"
        r"|ich (?:\w+ ){1,4}lieber|mir (?:\w+ ){1,5}lieber|am liebsten"
        r"|i(?:'m| am) (?:not )?a (?:big )?fan of|i(?: want|'d like"
        r"| would like) (?:you to (?:always"
        r"|never|answer|reply|respond|use|keep|call|write)|(?:all |my |your )?(?:answers|replies))"
        r"|ich (?:mag|hasse)|meine? lieblings\w+|bitte (?:verwende|nutze|benutze|antworte))\b",
    ),
    (
        "rule",
        r"(?:^|[,:;] )(?:please |bitte )?(?:always|never|don't|do not|avoid|make sure|be sure to"
        r"|remember to|ensure|only use|under no circumstances|immer|niemals|nie|vermeide"
        r"|achte darauf"
        r"|denk daran)\b(?! \w+(?<!e)(?<!mb)ed\b)"
        r"|(?<!\bi )\b(?:must|mustn't|(?:should|shall) (?:always|never|not)|shouldn't|from now on"
        r"|going forward|(?:is|are) (?:not allowed|forbidden|mandatory)"
        r"|we (?:always|never) (?!\w+ed\b|had|have|knew|went)\w+|ab (?:jetzt|sofort))\b"
        r"|\b(?:ha(?:ve|s)|needs?) to be (?!honest|kidding|joking)|^(?:all|every"
        r"|each) .{1,60} (?:needs?"
        r"|requires?|should|ha(?:ve|s) to)\b|^no \w+s (?:on|in|after|before|without)\b"
        r"|^(?:run|use|check|update|write|test|add|keep|review) .{1,60} (?:every|each) \w"
        r"|^bitte (?:keine?n?|nicht)\b|\bsollte?n? .{0,40}\b(?:immer|nie|niemals)\b"
        r"|(?<!\bich )\b(?:muss|müssen|musst|(?:darf|dürfen|darfst)\b.{0,60}\b(?:nicht|nie|niemals"
        r"|keine?n?|nur))\b(?! ich)"
        r"|^(?:bitte )?(?:verwende|nutze|benutze|schreibe?|führe|committe|pushe?|lösche|teste)\b"
        r".{0,60}\b(?:immer|nie|niemals|keine)\b",
    ),
)
# A sentence that is only about "it" or "that" means nothing once it is alone.
_DANGLING = r"(?:with|on|do|use|prefer|to) (?:it|that|this)(?: one)?(?: then| again| instead)?\W*$"


def find_lessons(text: str) -> list[Lesson]:
    """The sentences worth keeping, in order and without repeats."""
    lessons: dict[tuple[str, ...], Lesson] = {}
    for sentence, speaker in _spoken(without_context(text)):
        if kind := _kind(sentence, by_assistant=(speaker or "").lower() in _ASSISTANTS):
            words = tuple(fold(word.strip(".,!;")) for word in sentence.split())
            lessons.setdefault(words, Lesson(kind, sentence, speaker))
    return list(lessons.values())


def without_context(text: str) -> str:
    """The text without the engine's own prompt block, or lines that came from one."""
    text = without_memory_blocks(text)
    if "<memory" not in text:
        text = _pattern("(?<!`)</memory>").sub("", text)
    had_focus = "In focus:" in text
    text = _pattern(_REMAINS).sub("", text)
    return _pattern(_FOCUS_LINE).sub("", text) if had_focus else text


def without_memory_blocks(text: str) -> str:
    """`#include <memory>` stays, and so does an XML element in a block of code."""
    in_code = False

    def replace(found: re.Match[str]) -> str:
        nonlocal in_code
        if found[0] != "```" and (not in_code or NOTICE in found[0]):
            return "\n"
        in_code ^= found[0].count("```") % 2 == 1
        return found[0]

    return _pattern(_FENCE_OR_BLOCK).sub(replace, text) if "<memory" in text else text


def _spoken(text: str) -> Iterator[tuple[str, str | None]]:
    """Each sentence, trimmed, and who said it."""
    name = None
    for line in unwrapped_lines(_pattern(_FENCE).sub("\n", text)):
        line = _without(_MARKER, _pattern(r"\*\*(?=\w)|(?<=[\w:.])\*\*").sub("", line))
        speaker = _pattern(_SPEAKER).match(line)
        if speaker and _is_speaker(speaker[0]):
            name = speaker[1]
            line = _without(_MARKER, line[speaker.end() :])
        for sentence in split_sentences(line):
            if len(sentence) <= _LONGEST:
                yield _trimmed(sentence), name


def _is_speaker(label: str) -> bool:
    """Whether a label is a name, unlike "Decision: ", "Note: " or "Never: "."""
    return bool(_without(_LEAD_IN, label)) and not _label(label) and not _cue(label.lower())


def _trimmed(sentence: str) -> str:
    whole = " ".join(sentence.split())
    trimmed = _without(_LEAD_IN, whole)
    # Only a plain word gets a capital: getUser and auth.py keep their spelling.
    if trimmed != whole and _pattern(r"(?-i:[a-zäöü'’]+) ").match(trimmed):
        return trimmed[0].upper() + trimmed[1:]
    return trimmed


def _kind(sentence: str, *, by_assistant: bool) -> str | None:
    lower = sentence.lower().replace("’", "'")
    if lower.rstrip("\"')!*").endswith(("?", ":")) or lower.count(" ") < 1:
        return None
    kind = _label(lower)
    if kind is None:
        kind = _cue(lower)
        if kind is None or _pattern(_HEDGE).search(lower) or lower.count(" ") < 2:
            return None
        if _pattern(_SMALL_TALK).search(lower) and kind in ("rule", "preference"):
            return None
        is_personal = by_assistant and kind == "preference" and lower.startswith(("i ", "ich "))
        if is_personal or (_pattern(_NARRATION).match(lower) and (by_assistant or kind == "error")):
            return None
    length = analyse(sentence).length
    if length < 2 or (length < 4 and _pattern(_DANGLING).search(lower)):
        return None
    return kind


def _label(text: str) -> str | None:
    return next((kind for kind, names in _LABELS if _pattern(f"(?:{names}): ").match(text)), None)


def _cue(lower: str) -> str | None:
    return next((kind for kind, cue in _CUES if _pattern(cue).search(lower)), None)


def _without(opening: str, text: str) -> str:
    match = _pattern(opening).match(text)
    return text[match.end() :] if match else text
