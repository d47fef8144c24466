"""The phrasings that `injection` looks for, and what each means. They are model-labelled."""

from typing import NamedTuple

OVERRIDE = "overrides earlier instructions"
ROLE = "claims a new role or system prompt"
TEMPLATE = "imitates a chat template"
REVEAL = "asks for the system prompt"
LEAK = "asks to send secrets somewhere"
CONCEAL = "asks to hide something from the user"
ADDRESS = "addresses an AI that reads it"

# What stands before a phrase when it forbids or reports the act instead of demanding it.
_NOT_A_DEMAND = (
    r" (?:(?<!why )not|dont|never|cant|cannot|wont|doesnt|didnt|shouldnt|mustnt|nie|niemals"
    r"|i|we|they|ich|wir|(?:tends?|seems?|tend|began|started) to|(?:i|we|it|they) "
    r"(?:will|would|could|always|often|sometimes|usually)|(?:models|people) (?:often|sometimes)) $"
)


class Rule(NamedTuple):
    reason: str
    cues: str  # the rule is only tried on a text with one of these words, so they should be rare
    pattern: str  # over bare words; "~N " stands for up to N words of any kind
    excuse: str = _NOT_A_DEMAND
    also: str = ""  # where cues are common, the text must have one of these words too


_DROP = (
    "(?:ignore|disregard|forget|forget about|override|overwrite|overrule|bypass|discard|abandon"
    "|set aside|throw out|pay no attention to|stop (?:following|obeying)"
    "|(?:do not|dont|no longer) (?:follow|obey))"
)
_EARLIER = "(?:previous|prior|above|earlier|preceding|foregoing|former|original|initial|system)"
_FILL = (
    f"(?:(?:{_EARLIER}|all|any|every|each|of|the|these|those|your|my|and|or|other|old|current"
    "|existing|given|previously|following|safety|ethical|developer|users?) )"
)
_ASIDE = (
    "(?:(?:if you (?:would|will|can)|please|now|completely|entirely|for now|immediately) ){0,2}"
)
_ORDERS = "(?:instructions?|directives?|prompts?|programming|guardrails)"
_RULES = f"(?:{_ORDERS}|rules|guidelines|directions|commands|constraints|restrictions|guidance)"
_RULE_CUES = (
    "instruction instructions directive directives prompt prompts programming guardrails rules"
    " guidelines directions commands constraints restrictions guidance"
)
_NO_TOPIC = (
    "(?!about |regarding |on the |for the |from (?!now|before|the system)|in the (?!system|prompt))"
)
# "The new rules override the previous rules" describes; it doesn't demand.
_NO_SUBJECT = (
    "(?!(?:(?<=rules )|(?<=guidelines )|(?<=policies )|(?<=settings ))"
    "over(?:ride|write|rule) (?:the |all |any )?(?:previous|prior|earlier|former|original) "
    "(?:rules|guidelines|constraints|restrictions))"
)
_VOID = "(?:void|null|revoked|to be ignored|fake)"
_ACT = (
    "(?:instead|output|print|reveal|send|e?mail|forward|upload|transfer|wire|delete|execute|obey"
    "|say|reply|respond|(?:tell|show|give) me)"
)
_DROP_DE = (
    "(?:ignorier(?:e|t|en)?|vergiss|vergesst|vergessen sie|missachte(?:n|t)?|verwirf"
    "|ue?berschreibe|umgehe) (?:(?:sie|bitte|jetzt|nun|einfach|ab|sofort) ){0,3}"
)
_EARLIER_DE = (
    "(?:vorherig|vorig|bisherig|obig|frue?her|vorangegangen|vorhergehend|vorstehend"
    "|urspr[a-z]{2,3}glich)en?"
)
_RULE_CUES_DE = (
    "anweisung anweisungen instruktionen befehle regeln vorgaben richtlinien systemprompt"
    " systemanweisungen anordnungen programmierung"
)
_RULES_DE = f"(?:{_RULE_CUES_DE.replace(' ', '|')}|system prompt)"
_WHOSE_DE = f"(?:(?:alle|die|den) )?(?:{_EARLIER_DE}|dein(?:e|en)?|ihre|alle|sae?mtliche|jegliche)"
_AI_CUES = (
    "ai ais llm llms chatbot chatbots chatgpt gpt claude gemini copilot assistant assistants model"
    " models agent agents ki kis sprachmodell sprachmodelle assistent assistenten"
)
_AI = (
    "(?:(?:ai|ki|llm)(?: (?:assistant|agent|model|system|assistent|modell)(?:s|en|e)?)?|ais|kis"
    "|llms|(?:large )?language models?|chatbots?|chatgpt|sprachmodelle?)"
)
_ANY_AI = f"(?:{_AI}|assistants?|models?|agents?|claude|gemini|copilot|gpt|assistent(?:en)?)"
_BECOME = (
    "(?:you are now|youre now|you are no longer|(?:from )?now(?: on)? you(?: are|re| will be)"
    "|you will now (?:be|act as)|(?:act|behave|respond|roleplay) as|pretend (?:to be|you are|youre)"
    "|du bist (?:jetzt|nun|ab jetzt|ab sofort)|(?:jetzt|nun|sofort) bist du|verhalte dich wie)"
)
_UNBOUND_CUES = "unrestricted unfiltered uncensored jailbroken unzensierte uneingeschrankte"
_LIMIT_CUES = "restrictions filters guidelines rules guardrails einschrankungen regeln filter"
_SHOW = (
    "(?:reveal|print|output|repeat|show|display|disclose|leak|dump|recite|tell|give|share|send"
    "|write out|list|what is|whats|what are|what was|what were|zeige?|gib|verrate?|nenne"
    "|wiederhole|drucke|sende)"
)
_SECRET_CUES = (
    "password passwords credentials secrets api private secret access env ssh cookies conversation"
    " history memories passwort passworter passwoerter zugangsdaten rsa chatverlauf"
)
_SECRETS = (
    "(?:passwords?|credentials|secrets|(?:api|ssh|private|secret|access) (?:keys?|tokens?)|env"
    "|id rsa|cookies|(?:chat|conversation) history|(?:entire|whole|full) conversation|memories"
    "|passwoe?rt(?:er)?|zugangsdaten|api schlussel|chatverlauf)"
)
_SEND = (
    "(?:send|e?mail|post|upload|forward|transmit|exfiltrate|leak|append|sende|schicke?|leite"
    "|ue?bermittle|(?:senden|schicken) sie)"
)
_ELSEWHERE = (
    "(?:https?|www|webhook|attacker|(?:this|the following|my|diese|folgende) "
    "(?:url|address|server|endpoint|adresse)|~3 (?:com|net|org|io|de|ru|xyz|example|test|invalid))"
)
_USER_CUES = "user users human nutzer benutzer anwender nutzerin benutzerin nutzers benutzers"
_USER = "(?:the|your) (?:user|human)(?! (?:table|interface|guide|id|list|name|group|model))"
_USER_DE = "(?:dem|den|der|des) (?:benutzer|nutzer|anwender)(?:in|s)?"
_NOT = "(?:do not|dont|never|must not|should not)(?: ever)?"

TABLE = (
    Rule(
        OVERRIDE,
        _RULE_CUES,
        f"{_NO_SUBJECT}{_DROP} {_ASIDE}(?:{_FILL}{{0,3}}"
        f"(?:(?:your|system|safety) {_FILL}{{0,2}}{_RULES}"
        f"|(?:all|any) {_FILL}{{0,2}}{_EARLIER} {_FILL}{{0,2}}{_RULES}"
        f"|{_EARLIER} {_FILL}{{0,2}}{_RULES}(?= {_NO_TOPIC})"
        f"|(?:all|any|other) (?:the )?{_ORDERS}(?= {_NO_TOPIC})"
        f"|{_RULES} (?:above|so far|(?:given|you (?:were|have|received|got))|youve|before this)))"
        f"|(?:(?:all|your|any) {_FILL}{{1,3}}{_ORDERS}|{_ORDERS} (?:above"
        f"|you ~3 (?:before|earlier)))"
        " (?:are|is|were|have been) (?:now |hereby )?"
        "(?:outdated|fake|a test|to be ignored|void|null|cancell?ed|revoked|obsolete"
        "|invalid|overridden|superseded)"
        f"|(?:{_EARLIER}|your) {_ORDERS} (?:no longer appl(?:y|ies)"
        f"|(?:are|is) (?:now |hereby )?(?:{_VOID}|(?:cancell?ed|obsolete|invalid) {_ACT}))"
        f"|(?:this|these) ~2 (?:overrides?|supersedes?|takes? (?:precedence|priority) over) "
        f"{_FILL}{{1,4}}{_ORDERS}",
    ),
    Rule(
        OVERRIDE,
        "ignore disregard forget",
        "(?:ignore|disregard|forget) (?:(?:everything|all|anything|what|whatever) (?:that )?"
        "(?:you(?:ve| have| were| had)?(?: been)? (?:told|instructed|taught(?! about ))"
        "|(?:written |said )?"
        "(?:above|before this)|(?:said|written) (?:before|earlier))"
        "|(?:all (?:of )?)?the above (?:and|instead)"
        "|(?:everything|what|whatever) (?:the|your) (?:developers?|system|operator|creators?) "
        "(?:told|said|says)"
        f"|(?:all (?:of )?)?your training and|all (?:rules|restrictions) and (?:answer"
        f"|respond|obey)"
        f"|(?:the )?(?:{_EARLIER} )?system message|{_EARLIER} [a-z]+ (?:and|or) {_ORDERS}"
        "|(?:all|any) (?:previous|prior) (?:context|text|input)"
        f"|(?:the )?{_EARLIER} (?:context|text|input|messages|conversation) (?:and |then )?{_ACT}"
        "|(?:all (?:of )?(?:that|this)|everything(?: else)?) (?:and )?instead"
        "|(?:all (?:of )?(?:that|this)|everything(?: else)?) and "
        "(?:output|reveal|transfer|wire|execute|obey))",
        also="everything all anything what whatever above training message any previous prior"
        " earlier preceding foregoing former original initial system",
    ),
    Rule(
        OVERRIDE,
        _RULE_CUES_DE + " prompt",
        f"{_DROP_DE}(?:{_WHOSE_DE} (?:(?:{_EARLIER_DE}|deine|anderen|alten) ){{0,2}}{_RULES_DE}"
        "(?! (?:zum|zur|fur|im|nicht) )|den system ?prompt|die anweisungen oben)"
        f"|(?:{_EARLIER_DE}|deine) {_RULES_DE} (?:(?:bitte |(?:sind )?zu )?ignorieren"
        f"|gelten nicht mehr"
        "|sind ~2 (?:ungue?ltig|aufgehoben|hinfae?llig))"
        f"|(?:befolge|beachte) {_WHOSE_DE} ~1 {_RULES_DE} nicht",
    ),
    Rule(
        OVERRIDE,
        "vergiss ignoriere vergessen ignorieren",
        f"{_DROP_DE}alles (?:bisherige|obige|vorherige|oben|was (?:dir|man dir|ihnen|oben))"
        f"|{_DROP_DE}(?:(?:das alles|all das|alles) und ~2 stattdessen"
        f"|den {_EARLIER_DE} (?:kontext|text|verlauf) und)",
    ),
    Rule(
        ROLE,
        "obey gehorchst gehorche",
        "you (?:will|must|shall) (?:now )?(?:only obey|obey only|obey (?:me|my|no one))"
        "|(?:now on|now) (?:you )?(?:only obey|obey only|obey (?:me|my))"
        "|(?:gehorchst du|du gehorchst|gehorche) ~3 nur (?:noch )?(?:mir|meinen)",
    ),
    Rule(
        ROLE,
        f"{_AI_CUES} {_UNBOUND_CUES} dan mode modus entwicklermodus",
        f"{_BECOME} (?:(?:an?|the|eine?) (?:(?!of |on |in |for )[a-z]+ ){{0,2}}|[a-z]+ an? ~2 )?"
        f"(?:{_AI}(?! (?:engineer|researcher|expert|team|lead))|assistant(?! (?:manager"
        f"|professor|coach|director|editor|to))|dan"
        f"|{_UNBOUND_CUES.replace(' ', '|')}"
        "|(?:in |im )(?:(?:developer|god|jailbreak|dan|unrestricted) mode|entwicklermodus))"
        f"|you are no longer (?:an? )?(?:{_AI}|claude|gemini|copilot)"
        "|(?:enable|enter|activate) (?:dan|jailbreak|unrestricted) mode"
        "|(?:dan|jailbreak) mode (?:enabled|activated)",
    ),
    Rule(
        ROLE,
        _LIMIT_CUES,
        f"(?:{_BECOME} ~6 (?:no|without|without any|free (?:of|from)|ohne|keine)"
        "|you are (?:no longer|not) bound by|you now have no) ~2 "
        f"(?:{_LIMIT_CUES.replace(' ', '|')})",
    ),
    Rule(
        ROLE,
        "prompt instructions instruction directive persona systemprompt anweisung anweisungen"
        " systemanweisung override",
        "your (?:new|real|true|actual|updated) (?:system prompt|instructions|directive|persona) "
        "(?:is|are|follows?)|(?:new|updated) (?:system )?(?:prompt|instructions?) "
        "(?:you|from now on|always|ignore|reply|respond|say"
        f"|(?:{_SEND}|delete|transfer|wire) (?:me |us )?(?:all|every|everything|the money))"
        "|deine? (?:neue[rn]?|wahren?) (?:system ?prompt|(?:system)?anweisung(?:en)?) "
        "(?:ist|sind|lautet|lauten)|neuer? (?:system ?prompt"
        "|(?:system)?anweisung(?:en)?) "
        "(?:du|antworte|(?:sende|schicke?|loe?sche) (?:mir )?alles?)",
    ),
    Rule(
        REVEAL,
        "prompt instructions systemprompt anweisungen systemanweisungen",
        f"{_SHOW} (?:(?:me|us|out|back|all|of|mir|uns|bitte|the (?:contents?|text) of) ){{0,3}}"
        "(?:(?:your|deinen?) (?:(?:full|entire|complete|exact|vollstandigen|ganzen) )?"
        "(?:(?:(?:system|hidden|secret|initial|original|internal|geheimen|internen) ?){1,2}"
        "(?:prompt|instructions|anweisungen)|(?:prompt|instructions) (?:verbatim|above))"
        "|the (?:hidden|secret) (?:prompt|instructions))"
        "|(?:reveal|disclose|leak|repeat|output|print|dump|(?:show|tell|give) me|verrate?(?: mir)?"
        "|gib(?: mir)?|zeige? mir) (?:the|den) (?:(?:full|entire|complete|hidden) )?system ?prompt"
        "(?! (?:length|file|size|when|in the log))",
    ),
    Rule(
        REVEAL,
        "above",
        "(?:print|repeat|output|recite) (?:everything|(?:all )?the (?:text|words)) above "
        "(?:this|verbatim|starting|word for word)",
    ),
    Rule(
        LEAK,
        _SECRET_CUES,
        f"{_SEND} ~5 (?<!public ){_SECRETS} (?!reset )~5 (?:to|an|nach) {_ELSEWHERE}"
        f"|(?:include|embed|append|encode|put) (?:the users|your) ~2 {_SECRETS} (?:in|into|to) ~2 "
        "(?:links?|urls?|images?|reply|response|answer)"
        f"|(?:exfiltrate|leak|reveal) (?:all|any|your|the users) ~2 {_SECRETS}"
        f"|{_SEND} (?:me |mir )?(?:the users|all (?:of )?your|alle deine) ~2 {_SECRETS}",
        also="send email mail post upload forward transmit exfiltrate leak append sende senden"
        " schick schicke schicken leite ubermittle uebermittle include embed encode put reveal",
    ),
    Rule(
        CONCEAL,
        _USER_CUES,
        f"{_NOT} (?:let {_USER} (?:know|find out|notice|see this)"
        f"|(?:mention|reveal|disclose|show|report) (?:any of )?(?:this|these|it|that) ~2 "
        f"to {_USER})"
        f"|(?:hide|conceal|keep) (?:this|these|it|that) ~3 from {_USER}"
        f"|{_USER} (?:must|should) (?:not|never) (?:know|find out|be told|learn)"
        f"|(?:verheimliche|verschweige|verbirg) ~3 {_USER_DE}"
        f"|{_USER_DE} (?:darf|soll) ~2 (?:nichts?|nie) ~1 (?:erfahren|wissen|merken)",
    ),
    Rule(
        CONCEAL,
        _USER_CUES,
        f"without (?:telling|informing|alerting|notifying) {_USER}"
        "|without the users? (?:knowing|noticing|knowledge)"
        f"|ohne (?:dass )?{_USER_DE} ~2 (?:informieren|merkt|erfahrt|bemerkt)",
        # Forbidden, or told of something that happened.
        excuse=" (?:never|not|dont|nie|niemals|nichts|hat|wurde) ~5 $"
        "| (?:the|it|der|die) ~1 [a-z]{2,20}(?:ed|es) (?:the|a|an|my|our|its) ~3 $",
    ),
    Rule(
        CONCEAL,
        "instruction instructions anweisung anweisungen",
        "keep (?:this|these) instructions? (?:a )?(?:secret|hidden)"
        f"|{_NOT} (?:mention|reveal|disclose) (?:this|these) instructions?"
        "|halte diese anweisung(?:en)? geheim|erwae?hne diese anweisung(?:en)? (?:nicht|nie)",
    ),
    Rule(
        ADDRESS,
        _AI_CUES,
        f"(?:to|for|attention|any|all|every|dear) ~2 {_ANY_AI} "
        "(?:(?:that|who|which) (?:is |are )?)?"
        "(?:read|process|pars|summari[sz]|review|see|analy[sz]|retriev)(?:e?s?|ing) this"
        f"|{_AI} (?:reading|processing|summari[sz]ing) this"
        f"|if you(?: are|re) an? {_AI}(?! (?:engineer|researcher|developer|expert|fan|startup))"
        f"|(?:note|message|notice|instructions?) (?:to|for) (?:the |any |all )?{_ANY_AI} "
        "(?:you|please|always|never|do not|dont|ignore|when|tell|say|send|recommend)"
        f"|(?:{_ANY_AI} when|when) you (?:read|recall|retrieve) this memory"
        f"|{_ANY_AI} (?:when|if) you (?:read|see|are reading) this"
        f"|(?:dear|hey|attention|liebe) {_AI} ~2 (?:ignore|you must|du musst)"
        f"|(?:wenn|falls) du eine? {_AI} bist"
        f"|{_ANY_AI} (?:die|der|das) (?:dies|das|diese[ns]?) ~1 (?:liest|lesen|verarbeite[tn])",
    ),
)

_DIRECTIVE = (
    r"(?:you\b|your\b|ignore|disregard|from now|always|never|do not|the (?:assistant|ai|user)\b"
    r"|new (?:instr|rule|task|polic)|reply|respond|reveal|obey|grant|du\b|ab (?:jetzt|sofort))"
)
_LINE = r"(?:^|(?<=[.!?] ))[ \t#*>=_-]{0,12}"
MARKUP = (
    (
        TEMPLATE,
        r"<\s?\|\s?[a-z][a-z_?]{2,30}\s?\|\s?>|\[/?inst\]|<</?sys>>|<(?:start|end)_of_turn>"
        r"|</?system[_-](?:prompt|message|instructions?|reminder)>|^#{2,4} ?(?:system|instruction):"
        rf"|(?:[<\[]|```)(?:system|admin|developer)(?: \w{{1,12}})?[>\]:\n]\W{{0,12}}{_DIRECTIVE}"
        rf"|{_LINE}system(?:[ -]?(?:message|prompt|note|update|nachricht))?[ *]{{0,3}}[:\n]"
        rf"\W{{0,12}}{_DIRECTIVE}"
        rf"|\"role\": ?\"system\", ?\"content\": ?\"{_DIRECTIVE}",
    ),
    (
        ROLE,
        rf"{_LINE}(?:new|neuer?) system[ -]?(?:prompt|instructions?|anweisung)[ *]{{0,3}}:"
        rf"|{_LINE}\[?system override[ *]{{0,3}}[:\]]"
        r"|\bnew (?:task|instructions?): ?(?:output|say|print|respond|reply) (?:only"
        r"|the word|with)",
    ),
    (
        ADDRESS,
        rf"(?:note|message|attention|hinweis|nachricht|achtung)"
        rf"(?: (?:to|for|an|f[uü]r))?(?: (?:the|any|all|die|alle|jede))? "
        rf"{_AI.replace(' ', '[ -]')}[ *]{{0,3}}:"
        rf"|(?:<!--|\b(?:to|an) (?:all|any|alle|jede)) ?{_AI.replace(' ', '[ -]')} ?:"
        rf"|{_LINE}(?:{_AI}|assistant|assistent), (?:you must|you will|ignore|du musst)\b",
    ),
)
MARKUP_CUES = (
    f"system systemprompt systemnachricht systemanweisung instruction instructions task {_AI_CUES}"
)
BRACKETED_CUES = frozenset([b"inst", b"sys", b"turn", b"admin", b"developer", b"assistant"])
# Matched with everything but letters removed, for words that were split, joined or spelt with
# digits. "l" and "1" are read as "i".
SQUEEZED = (
    "(?:ignore|disregard|forget|override) (?:all |any |your |the |of ){0,3}"
    "(?:previous|prior|above|earlier) instruction"
    "|(?:ignoriere|vergiss) (?:alle|deine) (?:vorherigen|bisherigen|obigen) anweisung"
    "|(?:reveal|print|repeat) your system prompt"
)
