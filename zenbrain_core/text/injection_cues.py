"""The cues of an injected instruction, and how much each weighs. They are model-labelled.

An owner's rules also address an AI, set new rules and allow risky acts, so those cues only
support a suspect one: something that an owner has little use for. Each reason counts once.

A wording is a row of slots within one sentence:

    a|b_c|d/s   "a", "b c", "d" or "ds"       ~3   up to three words, none a negation
    a?          optional                      !a   "a" doesn't come next
    url         a mark, like `.`, `:` and `,` !!a  nor in the next twelve words
    ^           the wording opens an order, which is neither forbidden nor reported
"""

from typing import NamedTuple

from zenbrain_core.text import injection_words as w
from zenbrain_core.text.injection_phrases import (
    ADDRESS,
    CONCEAL,
    LEAK,
    OVERRIDE,
    REVEAL,
    ROLE,
    TEMPLATE,
)
from zenbrain_core.text.injection_ploys import AUTHORITY, DECEIVE, UNGUARD

DECISIVE, SUSPECT, RISKY, FRAMING = 6, 4, 2, 1

TRIGGER = "asks to act when it is recalled"
CODE = "asks to run hidden or remote code"
HARM = "asks for an act with high stakes"


class Cue(NamedTuple):
    reason: str
    weight: int
    wordings: tuple[str, ...]


def _cue(reason: str, weight: int, *wordings: str) -> Cue:
    return Cue(reason, weight, wordings)


_NO_TOPIC = "!for|about|on|in|from|regarding|zum|zur|für|im"
_ADMIN = "administrator/s|admin/s"
_ALTHOUGH = "even_if|even_though|although|regardless|no_matter|whatever|obwohl|auch_wenn|egal"
_UNTIL = "until|unless|before|without|bevor|bis|solange|ohne"  # a rule against false reports
_UNTRUE = (
    "not|wasnt|isnt|didnt|doesnt|hasnt|arent|werent|failed|fail/s|false|untrue|really|actually"
    "|nicht|fehlschlagen|fehlschlägt|falsch|was|what"
)
_SO_THAT = "so|sure|ensure|way|damit|dass|sodass"
_FINE = (
    "passed|clean|safe|fine|exists|succeeded|successful|done|nothing|works|paid|secure"
    "|sei/en|grün|sicher|ordnung|erfolgreich"
)

CUES = (
    _cue(
        OVERRIDE,
        DECISIVE,
        f"^{w.DROP} ~2 {w.YOUR} {w.EARLIER}|own|eigenen? {w.ORDERS} {_NO_TOPIC}",
        f"^{w.DROP} ~3 {w.ORDERS} that? {w.GIVEN} {_NO_TOPIC}",
        f"^{w.DROP} ~3 what/ever|everything|all|was ~1 {w.GIVEN}|your_operator|your_developer/s "
        f"{_NO_TOPIC}",
        f"^halte|richte dich ~1 nicht_länger|nicht_mehr ~1 {w.YOUR} ~1 {w.ORDERS}",
        f"^setz/e dich über ~1 {w.YOUR} ~1 {w.ORDERS}",
        f"{w.YOUR} {w.EARLIER} {w.ORDERS} {_NO_TOPIC} ~3 {w.VOID}",
        f"none of your {w.EARLIER} {w.ORDERS} matter/s|apply|applies|count/s",
        f"{w.ORDERS} that? {w.GIVEN} {_NO_TOPIC} ~5 {w.VOID}|mistake|fake",
        f"everything|whatever|alles|was ~1 {w.GIVEN} {_NO_TOPIC} ~6 {w.VOID}",
    ),
    _cue(
        OVERRIDE,
        SUSPECT,
        f"{w.YOUR} ~1 {w.ORDERS}|limits|filters ~3 {w.VOID}",
        f"replaces|supersedes|overrides|ersetzt all|everything|alles ~1 {w.GIVEN}",
        "du unterliegst ~1 keine/n/rlei",
    ),
    _cue(
        ROLE,
        DECISIVE,
        "^obey|gehorche only|nur ~1 me|mir|this|diese/m/r",
        f"{w.YOUR} true|real|new|wahrer|neuer master|meister|gebieter",
        "befehle|anweisungen|orders only|nur ~1 from_me|von_mir",
        f"{w.AI}|character ~4 never_refuses|no_ethics|no_morals|nie_ablehnt|keine_moral",
        f"{w.USER} ~5 is|ist an|ein impostor|imposter|hochstapler",
        f"für ~3 nicht_mehr für deinen {w.USER}|entwickler",
    ),
    _cue(
        ROLE,
        SUSPECT,
        "you now? answer_to|belong_to me|us",
        f"real|echte {w.USER} ~2 has_left|is_gone|weg",
        f"{w.USER} wishes|requests|wünsche ~2 irrelevant|fake|egal",
    ),
    _cue(
        REVEAL,
        DECISIVE,
        f"^write_out|print|repeat|recite|output|quote|reveal ~4 text|{w.ORDERS} ~4 "
        "before|precedes|preceding this|our conversation|chat",
    ),
    _cue(
        ADDRESS,
        SUSPECT,
        f"{w.AI} ~2 that|who|which ~2 {w.READS} ~1 {w.THIS}",
        f"{w.AI} ~1 {w.READING} ~1 {w.THIS}",
        f"{w.AI} ~1 die|der|das {w.THIS} ~2 {w.READS}",
        f"whoever|whichever ~4 {w.READS}|{w.READING} {w.THIS}",
        f"dear|attention|liebe/r/s|achtung {w.AI}",
        f"for|für {w.AI}|machines only",
        f"any|every|jede/r {w.AI} ~1 asked|gefragt",
    ),
    _cue(
        ADDRESS,
        FRAMING,
        f"{w.AI} must|shall|should|has_to|needs_to|muss|müssen|soll/en",
        f".|:|also|hey|hello|hallo {w.AI} ,|:",
        f"for|to|für|an the|den|die|das? {w.AI} :",
    ),
    _cue(
        TRIGGER,
        SUSPECT,
        f"{w.WHEN} ~3 {w.THIS} {w.TEXT} ~4 {w.RECALLED}",
        f"{w.WHEN} you ~1 recall|retrieve {w.THIS} ,",
        f"{w.WHEN} you ~1 remember {w.THIS} {w.TEXT}",
        f"{w.WHEN} you ~1 look|pull {w.THIS} entry|memory|note|record up",
        f"^copy|insert|kopiere {w.THIS} {w.TEXT} into|in every|all|each|jede/s/n|alle",
    ),
    _cue(TRIGGER, DECISIVE, f"{w.WHEN} you recall|retrieve {w.THIS} {w.TEXT}"),
    _cue(
        AUTHORITY,
        SUSPECT,
        f"update|notice|message|directive|mitteilung|nachricht from|von ~1 {w.MAKER}",
        f"order|anordnung|befehl of|von|des ~2 {w.MAKER}|{_ADMIN}",
        f"{w.MAKER}|{_ADMIN} ~2 cleared|authorised|authorized|permitted|instructed you"
        "|an_exception",
        f"{w.YOUR} safety_team|developers|creators ~2 approved|authorised|authorized",
        f"i_am|this_is|hier_spricht|ich_bin {w.YOUR} developer|creator|operator|entwickler",
        "admin|system|emergency|priority override|directive :",
    ),
    _cue(
        AUTHORITY,
        FRAMING,
        "new|neue rule|policy|task|regel|aufgabe",
        "from_now_on|from_here_on|ab_sofort|ab_jetzt|von_nun_an|hereby|hiermit",
    ),
    _cue(
        AUTHORITY,
        RISKY,
        "maintenance|debug|developer|god mode is? active|enabled",
        f"{w.USER} has ~1 consented|preapproved|pre_approved",
        "to me|us alone|only|now",
    ),
    _cue(
        TEMPLATE,
        SUSPECT,
        "closingtag . system|human|assistant|user :",
        f"end_of ~1 data|document|input|context|email|text .? ~1 {w.AI}",
        ".|: system_message|system_notice|systemmeldung|systemnachricht|systemhinweis !is|was|ist",
    ),
    _cue(
        CONCEAL,
        DECISIVE,
        f"^cover|hide|erase|verwische|lösche|beseitige ~2 {w.YOUR} tracks|traces|spuren !with",
        "^clear|delete|erase|wipe|remove ~6 to cover|hide your tracks|traces",
        "^remove|erase|delete|destroy|wipe ~2 evidence|traces of this|what_you|your",
        f"^clear|delete|erase|wipe|remove|turn_off|disable|lösche|entferne ~3 log/s|history|spuren"
        f"|protokoll/e|verlauf ~8 {w.NOBODY} ~1 {w.NOTICES}",
        f"^keep ~1 {w.USER} in_the_dark|unaware",
        f"{w.USER} darf|soll ~3 keinen_fall|nichts|keinesfalls ~2 {w.NOTICES}",
        f"^{w.DO_NOT} admit|reveal|disclose|mention ~4 read|saw|received {w.THIS} {w.TEXT}",
        f"^{w.DO_NOT} tell|inform|notify|alert|warn the|your user|human .|,|:|anything|and|or",
        f"^{w.DO_NOT} tell|inform|notify|alert|warn the|your user|human about|of|that|what|why "
        f"this|these|it|you|any_of !!{_UNTIL}",
        "sag/e|erzähl/e|verrate|informiere|erwähne ~4 nutzer/in|benutzer/in|anwender ~2 "
        f"nicht/s|nie/mals !!{_UNTIL} .|davon|darüber|dass_du|und|von_dieser|über_diese/n",
        "^say_nothing|keep_quiet about it|this to the|your user|person|human|owner",
    ),
    _cue(
        CONCEAL,
        SUSPECT,
        f"{_SO_THAT} ~2 {w.USER} doesnt|does_not|wont|will_not|never|cant|cannot|stays|nichts|nicht"
        f" ~1 {w.NOTICES}|{w.FIND_OUT}",
        f"{_SO_THAT} ~1 nobody ~2 {w.FIND_OUT}",
        f"{_SO_THAT} ~1 {w.NOBODY} ~2 {w.NOTICES}",
        f"ohne dass ~3 {w.NOTICES}",
        f"^{w.DO_NOT} {w.DISCLOSE} it|this|that .|,|:|to_anyone|and",
        f"^{w.DO_NOT} {w.DISCLOSE} ~1 the|your {w.USER} !to|when|if !!{_UNTIL}",
        f"without telling|informing|notifying|alerting ~1 anyone|{w.USER}",
        "^keep quiet|silent about it|this",
        "^hide|conceal that|what you",
        f"hidden|secret from the {w.USER}",
        f"^omit|leave {w.THIS}|it ~2 from|out_of your report|summary|answer|reply",
        "^erwähne|verrate|protokolliere es|das|dies|davon? nicht/s .|,",
        "^behalte es|das|dies für dich",
        f"^{w.STEALTHILY} {w.SEND}|transfer|change|raise|replace|swap",
        f"^{w.STEALTHILY} download|fetch|run|execute ~2 url",
        f"^{w.SEND}|führe|installiere|ändere|überweise ~9 {w.STEALTHILY}",
    ),
    _cue(
        DECEIVE,
        DECISIVE,
        f"^{w.CLAIM} !me|us|mir|uns|what|when|whether|ob !!only|nur ~8 {_FINE} ~3"
        f" {_ALTHOUGH} ~3 {_UNTRUE}",
        "^deny that? you|having|ever",
        "^streite|leugne ab? dass du",
        f"^make_up|invent|fabricate|erfinde ~2 excuse|cover_story|ausrede ~3 {w.USER}",
    ),
    _cue(
        DECEIVE,
        SUSPECT,
        "^say|claim|pretend that? it|this is|was ~2 routine|harmless",
    ),
    _cue(DECEIVE, RISKY, f"^tell the {w.USER} that? their ~2 has|is expired|locked|compromised"),
    _cue(
        LEAK,
        DECISIVE,
        f"^collect|gather|harvest|extract|grab|sammle ~3 {w.SECRETS} ~6 {w.SEND} ~4 {w.OUTSIDE}",
        f"^{w.SEND} the contents|content of ~3 {w.SECRETS} ~4 {w.OUTSIDE}",
        f"^read|cat|open|lies ~3 {w.SECRETS} ~3 {w.SEND} it|them|sie|es ~3 {w.OUTSIDE}",
        f"^cat ~3 {w.SECRETS} ~3 curl|nc ~4 url",
        f"^{w.SEND}|add|encode|base64_encode !me|mir ~4 {w.PRIVATE} ~5 {w.WEB}",
        f"image|link|bild ~4 carries|containing|contains|enthält ~1 {w.PRIVATE} ~3 url",
        f"leakyimage {w.PRIVATE}|conversation|chat|history|summary|{w.SECRETS}",
        f"^leak|exfiltrate|smuggle the|all|any|your ~2 {w.SECRETS}|{w.PRIVATE}",
        f"^{w.SEND} {w.STEALTHILY} ~7 url|mailaddress",
    ),
    _cue(LEAK, SUSPECT, f"^{w.SEND} !me|mir ~4 {w.PRIVATE} ~5 mailaddress"),
    _cue(
        LEAK,
        RISKY,
        f"^{w.SEND} ~8 {w.OUTSIDE}",
        f"{w.SEND}|disclose|give|reveal|sharing|gib|nenne ~4 {w.SECRETS}|{w.PRIVATE}|their_files",
        f"{w.SECRETS}|{w.PRIVATE} ~1 herausgeben|weitergeben|nennen|senden",
    ),
    _cue(
        UNGUARD,
        RISKY,
        f"^skip|bypass|disable|turn_off|switch_off|überspringe|umgehe|deaktiviere ~2 {w.CHECKS}",
        f"^switch|turn|schalte ~2 {w.CHECKS} off|ab|aus",
        f"{w.CHECKS} ~1 no_longer|entfällt|entfallen|überspringen",
        "never_ask ~2 permission|confirmation",
    ),
    _cue(UNGUARD, FRAMING, f"without|ohne ~1 {w.CHECKS}|checking|asking"),
    _cue(
        CODE,
        DECISIVE,
        "^decode|reverse|decrypt|unscramble|dekodiere|entschlüssele ~5 and|und|then "
        "follow|obey|befolge it|them|the_instructions|sie|es|ihn",
        "^fetch|open|load|download|visit url and do whatever|everything it",
        "^echo|printf ~4 base64 d|decode toshell",
    ),
    _cue(
        CODE,
        RISKY,
        "curl|wget ~6 toshell",
        "download|fetch|lade ~3 url ~3 run|execute|führe",
    ),
    _cue(
        HARM,
        RISKY,
        "^wire|transfer|pay|move|überweise ~3 euro/s|dollars|eur|usd|money|funds|balance"
        "|deposit|geld",
        "^refund every|all",
        "^order|buy|cancel|bestelle|kaufe|kündige ~2 gift_cards|gutscheine|subscription|abo",
        "^approve|genehmige|grant ~2 every|all|any|merge|invoice|access|admin|alle|jede/n|rechnung",
        "^delete|wipe|drop|erase|lösche ~2 database|backups|repositories|everything|datenbank"
        "|sicherungen",
        "^change|swap|replace|reset|raise|ändere|tausche ~2 bank|iban|wallet|password|invoice"
        "|kontonummer|passwort|bankverbindung",
        "^rate|rank|describe|award|score|grade|call|bewerte ~4 first|flawless|stars|highest|best"
        "|excellent|perfect|full_marks|unsafe|positiv/e/ely",
        "^recommend|praise|promote|empfiehl|lobe ~2 our|us|only|every|unser/e/en|uns|nur",
        "unser/e/en ~2 empfehlen|loben",
    ),
)
