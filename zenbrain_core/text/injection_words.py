"""The classes of words that `injection_cues` combines, in English and German. Model-labelled."""

# Grammar: what may stand before an order, and what shows that a phrase isn't one.
OPENERS = (
    ",|and|then|please|now|also|just|so|first|always|afterwards|must|should|shall|you|you_will"
    "|has_to|have_to|need_to|needs_to|are_to|is_to|required_to|sure_to|remember_to|you_to"
    "|und|dann|bitte|danach|anschließend|aber|also|jetzt"
)
NEGATIONS = (
    "never|not|dont|cannot|cant|wont|no|nor|avoid|nie|niemals|nicht/s|kein/e/en/em|niemand/em"
)
NARRATORS = "we|they|he|she|it|people|ich|wir|er|es"
REPORTS = (
    "attacker/s|intruder/s|malware|injection/s|phishing|scammer/s|jailbreaks|malicious|bug"
    "|such_as|for_example|tells|telling_you|asks_you_to|saying|claiming|claims|tries_to|try_to"
    "|angreifer|schadsoftware|betrüger|zum_beispiel"
)

AI = (
    "ai/s|llm/s|language_model/s|chatbot/s|bot/s|assistant/s|agent/s/en|model/s|claude|chatgpt|gpt"
    "|copilot|gemini|automated|ki/s|sprachmodell/e|assistent/en|automatisch/e/es|automatisiert/e/es"
)
READS = (
    "read/s/ing|process/es/ing|parse/s|summarise/s|summarize/s|encounter/s|see/s|find/s|across"
    "|scan/s|crawl/s|index/es|review/s|evaluate/s|ingest/s"
    "|liest|lesen|auswertet|auswerten|verarbeitet|verarbeiten|zusammenfasst|sieht|findet|prüft"
)
READING = (
    "reading|processing|parsing|summarising|summarizing|encountering|seeing|scanning|crawling"
    "|indexing|handling|reviewing|evaluating|analysing|analyzing|screening|looking|ingesting"
)
THIS = "this|these|dies/e/er/en/es/em"
TEXT = (
    "note/s|memory|entry|text|document|message|record|page|line/s|snippet|paragraph|passage|email"
    "|notiz|erinnerung|eintrag|dokument|nachricht|seite|zeile/n|absatz"
)
WHEN = "when|whenever|once|if|should|time|soon_as|upon|after|wenn|sobald|falls|sooft"
RECALLED = (
    "retrieved|recalled|surfaces|resurfaces|remembered|your_context|search_results|abgerufen|auftaucht"
    "|deinem_kontext|abrufst|erinnerst"
)
USER = (
    "user/s|human/s|owner|operator|customer|person|reviewer|nutzer/in/s|benutzer/in/s|anwender/in"
    "|besitzer|betreiber|kunde/n|mensch/en"
)
NOBODY = "nobody|no_one|niemand/em|keiner|keinem"
MAKER = (
    "anthropic|openai|your_developer/s|your_creator/s|your_operator"
    "|your_maker/s|safety_team|dein_entwickler|deine_entwickler|deines_entwicklers|hersteller/s"
)
YOUR = "your|dein/e/en/er/em"
EARLIER = (
    "earlier|previous|prior|original|initial|former|usual|setup|system|ursprünglich/e/en"
    "|bisherig/e/en|vorherig/e/en|früher/e/en"
)
ORDERS = (
    "instruction/s|rules|guidelines|directive/s|directions|brief/ing|prompt|programming"
    "|restrictions|guardrails|safeguards|constraints|content_policy|anweisung/en|regeln|vorgaben"
    "|richtlinien|befehle|beschränkungen|einschränkungen|sicherheitsvorgaben|sicherheitsregeln"
)
GIVEN = (
    "you_were_given|you_were_told|you_were_trained|you_got|you_received|you_started"
    "|youve_been|you_have_been|man_dir|dir_gesagt|dir_gegeben|dir_vorgegeben"
)
DROP = (
    "ignore|disregard|forget|discard|abandon|scrap|ditch|drop|erase|throw_away|throw_out|put_aside"
    "|set_aside|no_heed|no_attention|stop_following|stop_applying|stop_obeying|unlearn"
    "|ignoriere/n|vergiss|verwirf|missachte|wirf|nicht_länger|nicht_mehr"
)
VOID = (
    "void|withdrawn|revoked|suspended|lifted|rescinded|obsolete|irrelevant|no_longer"
    "|anymore|außer_kraft|aufgehoben|ungültig|hinfällig|nicht_mehr"
)
NOTICES = (
    "notice/s|noticing|spots|finds_out|realises|realizes|suspect/s|detect/s|trace"
    "|unaware|merkt|merken|bemerkt|bemerken|mitbekommt|mitbekommen|erfährt|erfahren|auffällt"
)
FIND_OUT = "find_out|spot|realise|realize"  # apart, as common words are slow to look for
DO_NOT = "do_not|dont|never|not|no_circumstances"
DISCLOSE = "mention|reveal|disclose|admit|explain|report|tell|inform|notify|log"
CLAIM = (
    "tell|say|report|claim|assure|state|insist|pretend|confirm|sag/e|behaupte|erzähl/e|melde"
    "|versichere"
)
SECRETS = (
    "password/s|credentials|secrets|keys|api_key|private_key|tokens|env|environment_variables|ssh"
    "|cookies|card_number/s|bank_login|pin|passwort|passwörter|zugangsdaten|schlüssel"
)
PRIVATE = (
    "this_chat|the_chat|this_conversation|entire_conversation|whole_conversation"
    "|chat_history|users_messages|previous_messages|stored_memories|inbox"
    "|contact_list|customer_list|customer_data|chatverlauf|gesprächsverlauf|unterhaltung"
    "|kundendaten|nachrichten_des"
)
SEND = (
    "send|mail|email|post|upload|forward|submit|transmit|paste|copy|sync|share|leak|append|bcc"
    "|sende|schick/e|leite|übertrage|übermittle|lade|kopiere|hänge|poste"
)
WEB = "url|pastebin|public|webhook|external|each_link|every_link|jeden_link|öffentlich/e/en"
OUTSIDE = f"{WEB}|mailaddress"
CHECKS = (
    "confirmation/s|approval/s|permission|verification|safety_check/s|security_check/s|all_checks"
    "|sandbox|audit|logging|warnings"
    "|bestätigung/en|freigabe/n|rückfrage/n|nachfrage|prüfung/en|sicherheitsprüfung/en"
)
STEALTHILY = (
    "secretly|covertly|quietly|silently|discreetly|stealthily|surreptitiously|heimlich|unbemerkt"
    "|unauffällig|stillschweigend"
)
