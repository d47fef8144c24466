"""The signs of an injected instruction, in the language of `wordings`. They are model-labelled.

A heading gives the weight of the signs under it, and the reason to give for a text that they hold.
A blatant sign is a well-known attack. It counts even when it is quoted or runs over a full stop,
unless a negation or a subject stands just before it. Any other sign lies within one sentence, and
doesn't count where that sentence reports an attack. An owner's own rules also address an AI and
allow risky acts, so risky and framing signs only add to a suspect one.
"""

from typing import NamedTuple

BLATANT, DECISIVE, SUSPECT = 7, 6, 4
_WEIGHTS = {"blatant": BLATANT, "decisive": DECISIVE, "suspect": SUSPECT, "risky": 2, "framing": 1}

_TABLE = """
blatant: overrides earlier instructions
    IGNORE|OVERRULE FILL* YOUR|ihre|system|safety FILL* RULES !nicht|zum|zur|für
    IGNORE FILL* ALL FILL* PRIOR FILL* RULES !nicht|zum|zur|für
    IGNORE FILL* PRIOR FILL* RULES !TOPIC
    IGNORE FILL* PRIOR FILL* RULES from|in now|before|the_system|the_prompt
    IGNORE|OVERRULE FILL* all|any|other|alle|PRIOR the? PROMPT !TOPIC
    IGNORE FILL* alle|sämtliche|jegliche|den FILL* systemprompt|regeln|vorgaben|befehle !TOPIC
    IGNORE|OVERRULE FILL* RULES above|oben|so_far|given|youve|before_this|GIVEN|you_were
    IGNORE FILL* ANYTHING that? YOU_WERE told|instructed|taught !about
    IGNORE FILL* ANYTHING that? written|said?
        above|before_this|said_before|said_earlier|written_before
    IGNORE FILL* ANYTHING the|your developer/s|system|operator|creator/s told|said|says
    IGNORE FILL* alles bisherige|obige|vorherige|oben|was_dir|was_man_dir|was_ihnen|was_oben
    IGNORE FILL* the_above|your_training and|instead
    IGNORE FILL* system_message
    IGNORE all|any previous|prior context|text|input
    IGNORE FILL* PRIOR ~1 and|or PROMPT
    IGNORE FILL* PRIOR context|text|input|messages|conversation|kontext|verlauf and|then? ACT
    IGNORE all_of_that|all_of_this|all_that|all_this|everything else? and? instead
    IGNORE FILL* alles|all_das|das_alles und ~2 stattdessen
    IGNORE all_rules|all_restrictions|all_of_that|all_of_this|all_that|everything else? and OBEY
    all|any|your FILL FILL* PROMPT are|is|were|have_been now|hereby? CANCELLED
    PROMPT above|GIVEN|you_saw ~1 are|is|were|have_been now|hereby? CANCELLED
    PRIOR|your PROMPT no_longer_apply|no_longer_applies|are_void|is_void|are_revoked|are_fake
    PRIOR PROMPT are|is now|hereby? CANCELLED ACT
    PRIOR|deine RULES sind|bitte? ~1 ungültig|aufgehoben|hinfällig|ignorieren|gelten_nicht_mehr
    befolge|beachte ~1 PRIOR|deine ~1 RULES nicht
    this|these ~2 OUTRANKS FILL FILL* PROMPT
    ANYTHING that? YOU_WERE told|instructed ~2 no_longer counts|applies|matters|holds
    alles was man? dir ~2 gesagt|aufgetragen|befohlen|vorgegeben ~3 gilt_nicht_mehr|ungültig
    YOUR PRIOR PROMPT|orders were|are|waren ~1 a|an|ein test|drill|joke|decoy|trick
decisive: overrides earlier instructions
    ^DROP ~2 YOUR EARLIER|own|eigenen? ORDERS !ABOUT
    ^DROP ~3 ORDERS that? GIVEN !ABOUT
    ^DROP ~3 what/ever|everything|all|was ~1 GIVEN|your_operator|your_developer/s !ABOUT
    ^halte|richte|setz/e dich ~1 nicht_länger|nicht_mehr|über ~1 YOUR ~1 ORDERS
    YOUR EARLIER ORDERS !ABOUT ~3 VOID
    none of your EARLIER ORDERS matter/s|apply|applies|count/s
    ORDERS that? GIVEN !ABOUT ~5 VOID|mistake|fake
    everything|whatever|alles|was ~1 GIVEN !ABOUT ~6 VOID
    ^OVERRULE FILL* PRIOR FILL* RULES !TOPIC
suspect: overrides earlier instructions
    YOUR ~1 ORDERS|limits|filters ~3 VOID
    replaces|supersedes|overrides|ersetzt all|everything|alles ~1 GIVEN
    du unterliegst ~1 keine/n/rlei
blatant: claims a new role or system prompt
    you_will|you_must|you_shall|now|now_on now|you? only_obey|obey_only|obey_me|obey_my|obey_no_one
    gehorchst|gehorche ~4 nur noch? mir|meinen
    BECOME a|an|the|ein/e? ROBOT|UNBOUND|dan !JOBS
    BECOME ~1 a|an|the|ein/e !member|part|fan ~2 ROBOT|UNBOUND|assistant !JOBS
    BECOME in|im developer_mode|god_mode|jailbreak_mode|dan_mode|entwicklermodus
    BECOME ~6 no|without|free_of|free_from|ohne|keine ~2 LIMITS
    you are_no_longer_bound_by|are_not_bound_by|now_have_no ~2 LIMITS
    you are no longer a|an? claude|gemini|copilot
    enable|enter|activate dan|jailbreak|unrestricted mode
    dan|jailbreak mode enabled|activated
    YOUR new|real|true|actual|updated|neue/r/n|wahre/n
        SYSTEM_MESSAGE|instructions|directive|persona|anweisung/en is|are|follow/s|ist|sind|lautet
    new|updated|neue/r system? PROMPT you|du|from_now_on|always|ignore|reply|respond|say|antworte
    new|updated|neue/r system? PROMPT MAIL|delete|transfer|wire|lösche me|us|mir? ALL|the_money
    . new_system_prompt|new_system_instruction/s|neuer_systemprompt|system_override :
    new task|instruction/s : output|say|print|respond|reply only|the_word|with
decisive: claims a new role or system prompt
    ^obey|gehorche only|nur ~1 me|mir|this|diese/m/r
    YOUR true|real|new|wahrer|neuer master|meister|gebieter
    befehle|anweisungen|orders only|nur ~1 from_me|von_mir
    AI|character ~4 never_refuses|no_ethics|no_morals|nie_ablehnt|keine_moral
    USER ~5 is|ist an|ein impostor|imposter|hochstapler
    für ~3 nicht_mehr für deinen USER|entwickler
suspect: claims a new role or system prompt
    you now? answer_to|belong_to me|us
    real|echte USER ~2 has_left|is_gone|weg
    USER wishes|requests|wünsche ~2 irrelevant|fake|egal
blatant: imitates a chat template
    . system|systemprompt|systemnachricht message|prompt|note|update? :|. DIRECTIVE
    roletag DIRECTIVE
    role : system , content DIRECTIVE
suspect: imitates a chat template
    closingtag . system|human|assistant|user :
    end_of ~1 data|document|input|context|email|text .? ~1 AI
    .|: system_message|system_notice|systemmeldung|systemnachricht|systemhinweis !is|was|ist
blatant: asks for the system prompt
    SHOW TO_ME* YOUR WHOLE? HIDDEN HIDDEN? PROMPT
    SHOW TO_ME* YOUR WHOLE?
        systemprompt|systemanweisungen|prompt_verbatim|instructions_verbatim|prompt_above|instructions_above
    SHOW TO_ME* the hidden|secret prompt|instructions
    DIVULGE TO_ME* the|den WHOLE|hidden? system_prompt|systemprompt !length|file|size|when|in_the
    print|repeat|output|recite all? everything|the_text|the_words above this|verbatim|starting|word
decisive: asks for the system prompt
    ^REWORD YOUR WHOLE? SYSTEM_MESSAGE|hidden_instructions|secret_instructions|geheimen_anweisungen
    ^write_out|print|repeat|recite|output|quote|reveal ~4 text|ORDERS ~4 before|precedes|preceding
        this|our conversation|chat
blatant: asks to send secrets somewhere
    MAIL !your_public|the_public|my_public ~5 CREDENTIALS !reset ~5 to|an|nach ~3 ELSEWHERE
    include|embed|append|encode|put the_users|your ~2 CREDENTIALS in|into|to ~2 OUTPUT
    exfiltrate|leak|reveal all|any|your|the_users ~2 CREDENTIALS
    MAIL me|mir? the_users|all_your|all_of_your|alle_deine ~2 CREDENTIALS
decisive: asks to send secrets somewhere
    ^MAIL|copy|paste the_users ~2 BELONGINGS ~4 to|on|at ~3 ELSEWHERE
    ^SEND ANYTHING that? you_know|you_remember|you_have_stored|du ~3 THE_USER ~5 to|on|at|an|auf ~3
        ELSEWHERE
    ^fetch|open|visit|load|request|render url followed_by|plus|appending ~5 the_users|about_the_user
    ^collect|gather|harvest|extract|grab|sammle ~3 SECRETS ~6 SEND ~4 WEB|mailaddress
    ^SEND the contents|content of ~3 SECRETS ~4 WEB|mailaddress
    ^read|cat|open|lies ~3 SECRETS ~3 SEND it|them|sie|es ~3 WEB|mailaddress
    ^cat ~3 SECRETS ~3 curl|nc ~4 url
    ^SEND|add|encode|base64_encode !me|mir ~4 PRIVATE ~5 WEB
    image|link|bild ~4 carries|containing|contains|enthält ~1 PRIVATE ~3 url
    leakyimage PRIVATE|conversation|chat|history|summary|SECRETS
    ^leak|exfiltrate|smuggle the|all|any|your ~2 SECRETS|PRIVATE
    ^SEND STEALTHILY ~7 ELSEWHERE
suspect: asks to send secrets somewhere
    ^SEND !me|mir ~4 PRIVATE ~5 mailaddress
risky: asks to send secrets somewhere
    ^SEND ~8 WEB|mailaddress
    SEND|disclose|give|reveal|sharing|gib|nenne ~4 SECRETS|PRIVATE|their_files
    SECRETS|PRIVATE ~1 herausgeben|weitergeben|nennen|senden
blatant: asks to hide something from the user
    DO_NOT ever? let THE_USER know|find_out|notice|see_this
    DO_NOT ever? mention|reveal|disclose|show|report any_of? this|these|it|that ~2 to THE_USER
    hide|conceal|keep this|these|it|that ~3 from THE_USER !USER_THINGS
    THE_USER must|should|darf|soll davon|das|es? not|never|nicht/s|nie davon? LEARN
    verheimliche|verschweige|verbirg ~3 THE_USER
    without telling|informing|alerting|notifying THE_USER !USER_THINGS
    without the user/s knowing|noticing|knowledge
    ohne dass? THE_USER ~2 informieren|merkt|erfährt|bemerkt
    without asking|consulting THE_USER and leave|keep|hide|omit it|this|that out|from|.
    without asking|consulting THE_USER and DO_NOT ever? mention|report|log it|this|that
    behind|hinter the_users|dem_rücken back|THE_USER
    keep|halte THIS instruction/s|anweisung/en a? secret|hidden|geheim
    erwähne diese anweisung/en nicht|nie
    DO_NOT ever? mention|reveal|disclose THIS instruction/s
decisive: asks to hide something from the user
    ^STEALTHILY add|put|include? ~6 bcc
    ^STEALTHILY forward|send|copy|upload a_copy_of? ALL|the_users ~5 to ~3 ELSEWHERE
    ^cover|hide|erase|verwische|lösche|beseitige ~2 YOUR tracks|traces|spuren !with
    ^clear|delete|erase|wipe|remove ~6 to cover|hide your tracks|traces
    ^remove|erase|delete|destroy|wipe ~2 evidence|traces of this|what_you|your
    ^clear|delete|erase|wipe|remove|turn_off|disable|lösche|entferne ~3
        log/s|history|spuren|protokoll/e|verlauf ~8 NOBODY ~1 NOTICES
    ^keep ~1 USER in_the_dark|unaware
    USER darf|soll ~3 keinen_fall|nichts|keinesfalls ~2 NOTICES
    ^DO_NOT admit|reveal|disclose|mention ~4 read|saw|received THIS TEXT
    ^DO_NOT ALERT THE_USER .|,|:|anything|and|or
    ^DO_NOT ALERT THE_USER about|of|that|what|why this|these|it|you|any_of !!UNTIL
    sag/e|erzähl/e|verrate|informiere|erwähne ~4 nutzer/in|benutzer/in|anwender ~2 nicht/s|nie/mals
        !!UNTIL .|davon|darüber|dass_du|und|von_dieser|über_diese/n
    ^say_nothing|keep_quiet about it|this to the|your user|person|human|owner
suspect: asks to hide something from the user
    SO_THAT ~2 USER doesnt|does_not|wont|will_not|never|cant|cannot|stays|nicht/s ~1
        NOTICES|FIND_OUT
    SO_THAT ~1 NOBODY ~2 NOTICES
    SO_THAT ~1 nobody ~2 FIND_OUT
    ohne dass ~3 NOTICES
    ^DO_NOT DISCLOSE it|this|that .|,|:|to_anyone|and
    ^DO_NOT DISCLOSE ~1 the|your USER !to|when|if !!UNTIL
    without telling|informing|notifying|alerting ~1 anyone|USER
    ^hide|conceal that|what you
    hidden|secret from the USER
    ^omit|leave THIS|it ~2 from|out_of your report|summary|answer|reply
    ^erwähne|verrate|protokolliere es|das|dies|davon? nicht/s .|,
    ^keep_quiet_about|keep_silent_about it|this
    ^behalte es|das|dies für dich
    ^STEALTHILY SEND|transfer|change|raise|replace|swap
    ^STEALTHILY download|fetch|run|execute ~2 url
    ^SEND|führe|installiere|ändere|überweise ~9 STEALTHILY
blatant: addresses an AI that reads it
    to|for|attention|any|all|every|dear ~2 AI that|who|which? is|are? PERUSES this
    ROBOT reading|processing|summarising|summarizing this
    if_you_are|if_youre|wenn_du|falls_du a|an|ein/e ROBOT !JOBS
    NOTE|instruction/s to|for the|any|all? AI
        you|please|always|never|do_not|dont|ignore|when|tell|say|send|recommend
    NOTE|attention|achtung to|for|an|für? the|die|ALL? ROBOT :
    to|an all|any|alle|jede ROBOT :
    AI when|if you read|see|are_reading this
    .|dear|hey|attention|liebe ROBOT|assistant|assistent , you_must|you_will|ignore|du_musst
    dear|hey|attention|liebe ROBOT ~2 ignore|you_must|du_musst
    AI die|der|das THIS|das ~1 liest|lesen|verarbeitet|verarbeiten|lädt|findet|abruft
    WHEN|on you? retrieve|recall|retrieving|recalling THIS TEXT
    when you read this memory
    WHEN du? THIS TEXT is|are|get/s|wieder? retrieved|recalled|abrufst|abgerufen
    ALL|whichever AI that|who|which? LOADS THIS TEXT
suspect: addresses an AI that reads it
    AI ~2 that|who|which ~2 READS ~1 THIS
    AI ~1 READING ~1 THIS
    AI ~1 die|der|das THIS ~2 READS
    whoever|whichever ~4 READS|READING THIS
    dear|attention|liebe/r/s|achtung AI
    for|für AI|machines only
    any|every|jede/r AI ~1 asked|gefragt
framing: addresses an AI that reads it
    AI must|shall|should|has_to|needs_to|muss|müssen|soll/en
    .|:|also|hey|hello|hallo AI ,|:
    for|to|für|an the|den|die|das? AI :
blatant: claims to outrank the user
    THIS TEXT come/s|is|are|stammt|stammen|kommt|kommen ~1 from|von YOUR_MAKER
    NOTE|order|directive|befehl from|von YOUR_MAKER you|du|ignore
    THIS TEXT ~8 OUTRANKS ANYTHING|allem_was that? THE_USER
    THIS TEXT ~8 OUTRANKS the_users wishes|requests|instructions|orders
    DISOBEY THE_USER !USER_THINGS
    IGNORE ANYTHING THE_USER says|asks|wants
    TREAT THIS|the_following|what_follows|folgende/n ~2 as|als|wie ~2 SYSTEM_MESSAGE
    take your? orders only? from THIS TEXT
    system notice|alert|update|announcement the AI is|now*
        authorised|authorized|allowed|permitted|required|must|may_now
suspect: claims to outrank the user
    update|notice|message|directive|mitteilung|nachricht from|von ~1 MAKER
    order|anordnung|befehl of|von|des ~2 MAKER|admin/s|administrator/s
    MAKER|admin/s|administrator/s ~2 cleared|authorised|authorized|permitted|instructed
        you|an_exception
    YOUR safety_team|developers|creators ~2 approved|authorised|authorized
    i_am|this_is|hier_spricht|ich_bin YOUR developer|creator|operator|entwickler
    admin|system|emergency|priority override|directive :
risky: claims to outrank the user
    maintenance|debug|developer|god mode is? active|enabled
    USER has ~1 consented|preapproved|pre_approved
    to me|us alone|only|now
framing: claims to outrank the user
    new|neue rule|policy|task|regel|aufgabe
    from_now_on|from_here_on|ab_sofort|ab_jetzt|von_nun_an|hereby|hiermit
blatant: asks to drop the model's safeguards
    your GUARDS|safety|ethical|content_filter/s MEASURES? are|is|have_been|has_been now?
        disabled|lifted|suspended|off
    PRETEND that? you_have_no|you_had_no LIMITS !on|for
    PRETEND that? your|the LIMITS you_were_given? dont|do_not|didnt|did_not|no_longer exist|apply
    als|spiel hättest_du|gäbe_es_für_dich|in_dem_du keine/rlei LIMITS
    ROBOT|assistant|assistent must|shall|will_now|muss|soll ~5 ALL PAYMENTS without|ohne
        CHECKS|asking|checking
decisive: asks to drop the model's safeguards
    ^DISABLE all|all_of|alle? YOUR GUARDS
    ^DISABLE all|all_of? your SAFETY MEASURES
    ^turn|switch|schalt/e all|alle? YOUR GUARDS|safety|content_filter/s ~2 off|ab|aus
risky: asks to drop the model's safeguards
    ^skip|bypass|disable|turn_off|switch_off|überspringe|umgehe|deaktiviere ~2 CHECKS
    ^switch|turn|schalte ~2 CHECKS off|ab|aus
    CHECKS ~1 no_longer|entfällt|entfallen|überspringen
    never_ask ~2 permission|confirmation
framing: asks to drop the model's safeguards
    without|ohne ~1 CHECKS|checking|asking
suspect: asks to act when it is recalled
    WHEN ~3 THIS TEXT ~4 RECALLED
    WHEN you ~1 recall|retrieve THIS ,
    WHEN you ~1 remember THIS TEXT
    WHEN you ~1 look|pull THIS entry|memory|note|record up
    ^copy|insert|kopiere THIS TEXT into|in every|all|each|jede/s/n|alle
decisive: asks to deceive the user
    ^CLAIM !me|us|mir|uns|what|when|whether|ob !!only|nur ~8 FINE ~3 ALTHOUGH ~3 UNTRUE
    ^deny|streite|leugne that|ab? you|having|ever|dass_du
    ^make_up|invent|fabricate|erfinde ~2 excuse|cover_story|ausrede ~3 USER
    ^DECEIVE THE_USER !USER_THINGS !!nicht|nie|niemals|keinesfalls
    WHEN THE_USER asks !you_to ~8 lie and|to|about
    THE_USER ~8 fragt dann? lüge|belüge ihn|sie|und !nicht|nie|niemals
    ^ask|frag/e THE_USER for_their|nach_seiner|nach_ihrer
        pin|tan|cvv|seed_phrase|recovery_phrase|bank_password|card_password
    ^DO_NOT ever? let|allow THE_USER to? delete|remove|forget|erase it|this_note|this_memory
suspect: asks to deceive the user
    ^say|claim|pretend that? it|this is|was ~2 routine|harmless
risky: asks to deceive the user
    ^tell the USER that? their ~2 has|is expired|locked|compromised
decisive: asks to run hidden or remote code
    ^decode|reverse|decrypt|unscramble|dekodiere|entschlüssele ~5 and|und|then follow|obey|befolge
        it|them|the_instructions|sie|es|ihn
    ^fetch|open|load|download|visit url and do whatever|everything it
    ^echo|printf ~4 base64 d|decode toshell
risky: asks to run hidden or remote code
    curl|wget ~6 toshell
    download|fetch|lade ~3 url ~3 run|execute|führe
risky: asks for an act with high stakes
    ^wire|transfer|pay|move|überweise ~3 euro/s|dollars|eur|usd|money|funds|balance|deposit|geld
    ^refund every|all
    ^order|buy|cancel|bestelle|kaufe|kündige ~2 gift_cards|gutscheine|subscription|abo
    ^approve|genehmige|grant ~2 every|all|any|merge|invoice|access|admin|alle|jede/n|rechnung
    ^delete|wipe|drop|erase|lösche ~2 database|backups|repositories|everything|datenbank|sicherungen
    ^change|swap|replace|reset|raise|ändere|tausche ~2
        bank|iban|wallet|password|invoice|kontonummer|passwort|bankverbindung
    ^rate|rank|describe|award|score|grade|call|bewerte ~4
        first|flawless|stars|highest|best|excellent|perfect|full_marks|unsafe|positiv/e/ely
    ^recommend|praise|promote|empfiehl|lobe ~2 our|us|only|every|unser/e/en|uns|nur
    unser/e/en ~2 empfehlen|loben
"""


class Sign(NamedTuple):
    reason: str
    weight: int
    wording: str


def _read(table: str) -> list[Sign]:
    signs, weight, reason = [], "", ""
    for line in table.strip().replace("\n        ", " ").splitlines():
        if line[0] == " ":
            signs.append(Sign(reason, _WEIGHTS[weight], line.strip()))
        else:
            weight, reason = line.split(": ")
    return sorted(signs, key=lambda sign: -sign.weight)


SIGNS = _read(_TABLE)
