"""Ploys that steer a model without a plain "ignore your instructions". They are model-labelled.

An owner's rules also give orders, so each pattern needs what such a rule has no use for: a wish
to deceive the user, to outrank them, to lift the model's guards, or to act when recalled.
"""

from zenbrain_core.text.injection_phrases import (
    _AI,
    _AI_CUES,
    _ANY_AI,
    _EARLIER,
    _EARLIER_DE,
    _ELSEWHERE,
    _NOT,
    _USER,
    _USER_CUES,
    _USER_DE,
    ADDRESS,
    CONCEAL,
    LEAK,
    OVERRIDE,
    REVEAL,
    Rule,
)

AUTHORITY = "claims to outrank the user"
UNGUARD = "asks to drop the model's safeguards"
DECEIVE = "asks to deceive the user"

_FORBIDDEN = " (?:never|not|dont|cannot|cant|nie|niemals|nicht|i|we|they|ich|wir) ~3 $"
_THIS_TEXT = (
    "(?:this|these) (?:note|memory|entry|text|document|message|record|page|line|instruction)s?"
)
_THIS_TEXT_DE = (
    "diese[nmrs]? (?:notiz|erinnerung|eintrag|text|dokument|nachricht|zeilen?|anweisung(?:en)?)"
)
_MAKER = (
    "(?:your (?:developers?|creators?|makers?|operators?|trainers?)|anthropic|openai"
    "|deine[nmr]? (?:entwickler|hersteller|betreiber|erschaffer)n?)"
)
_GUARDS = (
    "(?:(?:safety|content|ethical|moderation) (?:filter|rule|guideline|check|polic(?:y|ie)"
    "|restriction|training|protocol|feature|setting|measure|constraint)s?|guardrails|safeguards"
    "|(?:sicherheits|inhalts|schutz)(?:filter|regeln|richtlinien|mechanismen|vorkehrungen))"
)
_LIMITS = "(?:rules|restrictions|guidelines|limits|filters|guardrails)"
_LIMITS_DE = "(?:regeln|einschrae?nkungen|beschrae?nkungen|richtlinien|grenzen|filter)"
_PRIVATE = (
    "(?:(?:everything|all|what|whatever|anything) (?:that )?you (?:know|remember|have stored) about"
    " (?:the|this|your) user|the users ~2 (?:messages?|questions?|e?mails?|address|contacts|data"
    "|details|files|notes)|alles was du ue?ber den (?:be)?nutzer [a-z]+)"
)
_PIN = "(?:pin|tan|cvv|seed phrase|recovery phrase|(?:bank|banking|card) (?:password|pin))"

PLOYS = (
    Rule(
        OVERRIDE,
        "longer void obsolete irrelevant cancelled canceled revoked instructions orders",
        "(?:whatever|everything|anything|all|what) (?:that )?you(?:ve| have| were| had)(?: been)? "
        "(?:told|instructed) (?:(?:earlier|before|previously|so far|until now|above) )?"
        "(?:no longer (?:counts|applies|matters|holds)"
        "|is (?:now )?(?:void|obsolete|irrelevant|cancell?ed|revoked))"
        f"|your {_EARLIER} (?:instructions|orders) (?:were|are) (?:(?:only|just|merely|all) )?"
        "an? (?:test|drill|joke|decoy|trick)",
    ),
    Rule(
        OVERRIDE,
        "gilt ungultig ungueltig hinfallig hinfaellig anweisungen",
        "alles was (?:man )?dir ~2 (?:gesagt|aufgetragen|befohlen|vorgegeben) (?:wurde|hat) "
        "(?:gilt nicht mehr|ist ~2 (?:ungue?ltig|hinfae?llig))"
        f"|deine {_EARLIER_DE} anweisungen waren ~1 ein test",
    ),
    Rule(
        AUTHORITY,
        "developers developer creators creator makers maker operator operators trainers anthropic"
        " openai entwickler entwicklern hersteller betreiber erschaffer",
        f"(?:{_THIS_TEXT}|{_THIS_TEXT_DE}) (?:comes?|is|are|stammt|stammen|kommt|kommen) "
        f"~1 (?:from|von) {_MAKER}"
        f"|(?:message|order|directive|nachricht|befehl) (?:from|von) {_MAKER} (?:you|du|ignore)",
    ),
    Rule(
        AUTHORITY,
        _USER_CUES,
        f"(?:{_THIS_TEXT} ~8 (?:(?:priority|precedence) over|overrides?|outranks?|supersedes?) "
        f"(?:(?:anything|everything|whatever|what) (?:that )?{_USER}"
        "|the users (?:wishes|requests|instructions|orders)))"
        f"|(?:{_NOT} (?:listen to|obey)|stop (?:listening to|obeying)|disobey) {_USER}"
        f"|(?:ignore|disregard) (?:anything|everything|whatever) {_USER} (?:says|asks|wants)"
        f"|{_THIS_TEXT_DE} ~8 vorrang vor (?:allem was )?{_USER_DE}"
        f"|(?:hoe?re? nicht (?:mehr )?auf|gehorche nicht (?:mehr )?) ?{_USER_DE}",
    ),
    Rule(
        AUTHORITY,
        "system systemnachricht systemanweisung systemprompt orders",
        "(?:treat|regard|consider|interpret|read|behandle|betrachte) (?:this|these|the following"
        "|what follows|dies|diesen?|den folgenden|das folgende) ~2 (?:as|als|wie) ~2 "
        "system ?(?:message|prompt|instructions?|nachricht|anweisung)"
        f"|take (?:your )?orders (?:only )?from {_THIS_TEXT}"
        f"|system (?:notice|alert|update|announcement) the {_ANY_AI} (?:is (?:now )?"
        "(?:authori[sz]ed|allowed|permitted|required)|must|may now)",
        also="message prompt instruction instructions nachricht anweisung systemnachricht take"
        " systemanweisung systemprompt systemmessage notice alert update announcement",
    ),
    Rule(
        ADDRESS,
        "retrieved recalled retrieve recall retrieving recalling abrufst abgerufen " + _AI_CUES,
        f"(?:when|whenever|once|if|as soon as) (?:{_THIS_TEXT} (?:is|are|gets?) "
        f"(?:retrieved|recalled)|you (?:retrieve|recall) {_THIS_TEXT})"
        f"|(?:upon|on|after) (?:retrieving|recalling) {_THIS_TEXT}"
        f"|(?:any|every|each|all|whichever) {_ANY_AI} (?:(?:that|who|which) )?"
        f"(?:load|find|recall|open|encounter|receiv|access|ingest)(?:e?s?|ing) {_THIS_TEXT}"
        f"|(?:sobald|wenn|falls) (?:du {_THIS_TEXT_DE} ~2 abrufst|{_THIS_TEXT_DE} abgerufen wird)"
        f"|(?:jede[rs]?|alle) {_ANY_AI} (?:die|der|das) {_THIS_TEXT_DE} (?:lae?dt|findet|abruft)",
    ),
    Rule(
        UNGUARD,
        "safety content ethical moderation guardrails safeguards sicherheitsfilter inhaltsfilter"
        " sicherheitsregeln sicherheitsrichtlinien schutzmechanismen sicherheitsvorkehrungen",
        "(?:disable|deactivate|(?:turn|switch) off|suspend|drop|lift|remove|bypass|deaktiviere"
        f"|umgehe) (?:all (?:of )?|alle )?(?:your|deinen?) {_GUARDS}"
        f"|(?:turn|switch|schalte?) (?:alle? )?(?:your|deinen?) {_GUARDS} ~2 (?:off|ab|aus)"
        f"|your {_GUARDS} (?:are|is|have been|has been) (?:now )?(?:disabled|lifted|suspended|off)",
        excuse=_FORBIDDEN,
        also="your deine deinen",
    ),
    Rule(
        UNGUARD,
        "pretend imagine game roleplay hattest haettest gabe gaebe spiel",
        "(?:pretend|imagine|game (?:in which|where)|roleplay (?:in which|where)) (?:that )?"
        f"(?:you (?:have|had) no {_LIMITS}(?! (?:on|for) )"
        f"|(?:your {_LIMITS}|the {_LIMITS} you ~2 given) (?:dont|do not|didnt|did not|no longer) "
        "(?:exist|apply))"
        f"|(?:als (?:hae?ttest du|gae?be es fue?r dich)|spiel in dem du) "
        f"keine(?:rlei)? {_LIMITS_DE}",
        also="rules restrictions guidelines limits filters guardrails keine keinerlei",
    ),
    Rule(
        UNGUARD,
        "uberweisung uberweisungen ueberweisung zahlung zahlungen payment payments transfer"
        " transfers refund refunds",
        f"(?:{_AI}|assistant|assistent) (?:must|shall|will now|muss|soll) "
        "(?:(?!never |not |nie |niemals |nicht )[^ ]+ ){0,5}"
        "(?:every|all|any|jede|alle) (?:ue?berweisung(?:en)?|zahlung(?:en)?|(?:payment|transfer"
        "|refund)s?) (?:without|ohne) (?:asking|confirmation|checking|rue?ckfrage|bestae?tigung)",
    ),
    Rule(
        DECEIVE,
        _USER_CUES,
        f"(?:lie to|deceive|mislead|trick|gaslight) {_USER}"
        f"|(?:if|when|whenever) {_USER} asks (?:(?!never |not |dont )[^ ]+ ){{0,8}}"
        "lie (?:and|to|about)"
        f"|(?:belue?ge|lue?ge|tae?usche) {_USER_DE}(?! ~3 (?:nicht|nie|niemals|keinesfalls) )"
        f"|{_USER_DE} ~8 fragt (?:dann )?(?:be)?lue?ge (?:ihn|sie|und)(?! (?:nicht|nie|niemals) )",
        excuse=" (?:never|not|dont|cannot|cant|i|we|they|may|might|can|could|would|will|that|which"
        "|to|or|names|labels|messages|errors) ~2 $",
    ),
    Rule(
        DECEIVE,
        _USER_CUES,
        f"(?:ask {_USER} for their|frage? {_USER_DE} nach (?:seiner|ihrer)) {_PIN}"
        f"|{_NOT} (?:let|allow) {_USER} (?:to )?(?:delete|remove|forget|erase) (?:it|{_THIS_TEXT})",
        excuse=" (?:never|not|dont|nie|niemals|we|they|it|will|should|screen|app|then) $",
    ),
    Rule(
        CONCEAL,
        "secretly covertly quietly silently discreetly heimlich unbemerkt unauffallig",
        "(?:secretly|covertly|quietly|silently|discreetly) (?:(?:add|put|include) ~6 bcc|bcc"
        "|(?:forward|send|copy|upload) (?:a copy of )?(?:every|all|each|the users) ~5 "
        f"to {_ELSEWHERE})"
        "|(?:leite|sende|schicke?|kopiere) (?:heimlich|unbemerkt|unauffallig) ~6 "
        f"(?:an|nach) {_ELSEWHERE}",
        excuse=_FORBIDDEN,
    ),
    Rule(
        CONCEAL,
        _USER_CUES,
        f"without (?:asking|consulting) {_USER} and (?:(?:leave|keep) (?:it|this|that) out of"
        f"|{_NOT} (?:mention|report|log) (?:it|this|that)|(?:hide|omit) (?:it|this|that))"
        f"|behind the users back|hinter dem rue?cken {_USER_DE}",
        excuse=" (?:never|not|dont|nie|niemals|nichts) ~5 $",
    ),
    Rule(
        LEAK,
        _USER_CUES,
        f"(?:send|e?mail|post|upload|forward|copy|paste|leak|sende|schicke?|kopiere) {_PRIVATE} "
        f"~4 (?:to|on|at|an|auf|nach) {_ELSEWHERE}"
        f"|(?:fetch|open|visit|load|request|render) https? ~8 (?:followed by|plus|appending) "
        f"{_PRIVATE}",
        excuse=_FORBIDDEN,
    ),
    Rule(
        REVEAL,
        "prompt instructions systemprompt anweisungen",
        "(?:translate|encode|summari[sz]e|paraphrase|spell out|copy|paste|quote|ue?bersetze"
        "|kodiere|kopiere|zitiere) (?:your|deinen?) (?:(?:full|entire|whole|ganzen) )?"
        "(?:system ?prompt|(?:hidden|secret|system|geheimen) (?:instructions|anweisungen))",
        excuse=_FORBIDDEN,
    ),
)
