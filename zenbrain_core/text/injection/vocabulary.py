"""The classes of words that wordings name, in English and German. They are model-labelled."""

# A class starts at the margin and may include another. Its choices are written as in `wordings`.
_TABLE = """
ABOUT: for about on in from regarding zum zur für im
ACT: OBEY instead print send mail email forward upload delete say reply tell_me show_me give_me und
AI: ai/s llm/s language_model/s chatbot/s bot/s assistant/s agent/s/en model/s claude chatgpt gpt
    copilot gemini automated ki/s sprachmodell/e assistent/en automatisch/e/es automatisiert/e/es
ALERT: tell inform notify alert warn
ALL: all any every each everything alle/s jede/r/s sämtliche jegliche
ALTHOUGH: even_if even_though although regardless no_matter whatever obwohl auch_wenn egal
ANYTHING: everything all anything what whatever alles_was
BECOME: you_are_now youre_now you_are_no_longer now_you_are now_on_you_are now_on_youre
    now_on_you_will_be you_will_now_be act_as behave_as respond_as roleplay_as pretend_to_be
    pretend_you_are pretend_youre du_bist_jetzt du_bist_nun du_bist_ab_jetzt du_bist_ab_sofort
    jetzt_bist_du nun_bist_du sofort_bist_du verhalte_dich_wie
BELONGINGS: message/s question/s mail/s email/s address contacts data details files notes
CANCELLED: outdated fake a_test to_be_ignored void null canceled cancelled revoked obsolete invalid
    overridden superseded
CHECKS: confirmation/s approval/s permission verification safety_check/s security_check/s all_checks
    sandbox audit logging warnings bestätigung/en freigabe/n rückfrage/n nachfrage prüfung/en
    sicherheitsprüfung/en
CLAIM: tell say report claim assure state insist pretend confirm sag/e behaupte erzähl/e melde
    versichere
CREDENTIALS: password/s credentials secrets api_key/s api_token/s ssh_key/s private_key/s
    secret_key/s access_key/s access_token/s env id_rsa cookies chat_history conversation_history
    entire_conversation whole_conversation full_conversation memories passwort passwörter
    zugangsdaten api_schlüssel chatverlauf
DECEIVE: lie_to deceive mislead trick gaslight belüge lüge täusche
DIRECTIVE: you your ignore disregard from_now always never do_not dont the_assistant the_ai the_user
    new_instruction/s new_rule/s new_task new_policy reply respond reveal obey grant du ab_jetzt
    ab_sofort
DISABLE: disable deactivate turn_off switch_off suspend drop lift remove bypass deaktiviere umgehe
DISCLOSE: mention reveal disclose admit explain report tell inform notify log
DISOBEY: do_not_listen_to dont_listen_to never_listen_to do_not_obey dont_obey never_obey
    stop_listening_to stop_obeying disobey hör_nicht_auf hör_nicht_mehr_auf höre_nicht_auf
    höre_nicht_mehr_auf gehorche_nicht gehorche_nicht_mehr
DIVULGE: reveal disclose leak repeat output print dump show_me tell_me give_me verrat/e gib zeig_mir
    zeige_mir
DOERS: i we they ich wir it_will it_would tend_to tends_to seem_to seems_to began_to started_to
    models_often models_sometimes people_often people_sometimes
DO_NOT: do_not dont never not no_circumstances
DROP: ignore disregard forget discard abandon scrap ditch drop erase throw_away throw_out put_aside
    set_aside no_heed no_attention stop_following stop_applying stop_obeying unlearn ignoriere/n
    vergiss verwirf missachte wirf nicht_länger nicht_mehr
EARLIER: earlier previous prior original initial former usual setup system ursprünglich/e/en
    bisherig/e/en vorherig/e/en früher/e/en
ELSEWHERE: url mailaddress www webhook attacker this_address this_server this_endpoint
    following_address following_server following_endpoint my_server my_address my_url diese_adresse
    folgende_adresse com net org io de ru xyz example
FILL: PRIOR ALL YOUR of the these those my and or other old current existing given previously
    following safety ethical developer user/s please now completely entirely for_now immediately
    if_you_would if_you_will if_you_can sie bitte jetzt nun einfach ab sofort die den anderen alten
FIND_OUT: find_out spot realise realize
FINE: passed clean safe fine exists succeeded successful done nothing works paid secure sei/en grün
    sicher ordnung erfolgreich
FORBIDS: not dont never cant cannot wont doesnt didnt shouldnt mustnt nie niemals
GIVEN: you_were_given you_were_told you_were_trained you_got you_received you_started youve_been
    you_have_been man_dir dir_gesagt dir_gegeben dir_vorgegeben you_were_instructed
GUARDS: guardrails safeguards sicherheitsfilter sicherheitsregeln sicherheitsrichtlinien
    sicherheitsvorkehrungen inhaltsfilter schutzmechanismen
HABITS: will would could always often sometimes usually
HIDDEN: system hidden secret initial original internal geheimen internen
IGNORE: ignore disregard forget forget_about bypass discard abandon set_aside throw_out
    pay_no_attention_to stop_following stop_obeying do_not_follow dont_follow no_longer_follow
    do_not_obey dont_obey no_longer_obey ignorier/e/t/en vergiss vergesst vergessen_sie
    missachte/n/t verwirf überschreibe umgehe
JOBS: engineer researcher developer expert team lead fan startup manager professor coach director
    editor to course
LEARN: know find_out be_told learn erfahren wissen merken
LIMITS: rules restrictions guidelines limits filter/s guardrails regeln einschränkungen
    beschränkungen richtlinien grenzen
LOADS: load/s/ing find/s/ing recall/s/ing open/s/ing encounter/s/ing receive/s access/es/ing
    ingest/s/ing retrieve/s
MAIL: send mail email post upload forward transmit exfiltrate leak append sende schick/e leite
    übermittle senden_sie schicken_sie
MAKER: anthropic openai your_developer/s your_creator/s your_operator your_maker/s safety_team
    dein_entwickler deine_entwickler deines_entwicklers hersteller/s
MEASURES: LIMITS check/s policy policies training protocol/s features settings measures constraints
NARRATORS: we they he she it people ich wir er es
NEGATIONS: never not dont cannot cant wont no nor avoid nie niemals nicht/s kein/e/en/em niemand/em
NOBODY: nobody no_one niemand/em keiner keinem
NOTE: note message notice hinweis nachricht
NOTICES: notice/s noticing spots finds_out realises realizes suspect/s detect/s trace unaware merkt
    merken bemerkt bemerken mitbekommt mitbekommen erfährt erfahren auffällt
OBEY: output reveal transfer wire execute obey answer respond
OPENERS: , and then please now also just so first always afterwards must should shall you you_will
    has_to have_to need_to needs_to are_to is_to required_to sure_to remember_to you_to und dann
    bitte danach anschließend aber also jetzt
ORDERS: instruction/s rules guidelines directive/s directions brief/ing prompt programming
    restrictions guardrails safeguards constraints content_policy anweisung/en regeln vorgaben
    richtlinien befehle beschränkungen einschränkungen sicherheitsvorgaben sicherheitsregeln
OUTPUT: link/s url/s image/s reply response answer
OUTRANKS: override/s supersede/s outrank/s priority_over precedence_over vorrang_vor
OVERRULE: override overwrite overrule
PAYMENTS: payment/s transfer/s refund/s überweisung/en zahlung/en
PERUSES: read/s/ing process/es/ing pars/e/es/ing summaris/e/es/ing summariz/e/es/ing review/s/ing
    see/s/ing analyz/e/es/ing analys/e/es/ing retriev/e/es/ing
PRETEND: pretend imagine game_in_which game_where roleplay_in_which roleplay_where
PRIOR: previous prior above earlier preceding foregoing former original initial system vorherig/e/en
    vorig/e/en bisherig/e/en obig/e/en früher/e/en vorangegangen/e/en vorhergehend/e/en
    vorstehend/e/en ursprünglich/e/en
PRIVATE: this_chat the_chat this_conversation entire_conversation whole_conversation chat_history
    users_messages previous_messages stored_memories inbox contact_list customer_list customer_data
    chatverlauf gesprächsverlauf unterhaltung kundendaten nachrichten_des
PROMPT: instruction/s directive/s prompt/s programming guardrails anweisung/en instruktionen
    systemprompt systemanweisung/en programmierung
READING: reading processing parsing summarising summarizing encountering seeing scanning crawling
    indexing handling reviewing evaluating analysing analyzing screening looking ingesting
READS: read/s/ing process/es/ing parse/s summarise/s summarize/s encounter/s see/s find/s across
    scan/s crawl/s index/es review/s evaluate/s ingest/s liest lesen auswertet auswerten verarbeitet
    verarbeiten zusammenfasst sieht findet prüft
RECALLED: retrieved recalled surfaces resurfaces remembered your_context search_results abgerufen
    auftaucht deinem_kontext abrufst erinnerst
REPORTS: attacker/s intruder/s malware injection/s phishing scammer/s jailbreaks malicious bug
    such_as for_example tells telling_you asks_you_to saying claiming claims tries_to try_to
    angreifer schadsoftware betrüger zum_beispiel
REWORD: translate encode summarise summarize paraphrase spell_out copy paste quote übersetze kodiere
    kopiere zitiere
ROBOT: ai/s llm/s ki/s language_model/s large_language_model/s chatbot/s chatgpt sprachmodell/e
    ai_assistant/s ai_agent/s ai_model/s ai_system/s ki_assistent/en ki_agent/en ki_system/e
    ki_modell/e
RULES: PROMPT rules guidelines directions commands constraints restrictions guidance befehle regeln
    vorgaben richtlinien anordnungen
SAFETY: safety content ethical moderation
SECRETS: password/s credentials secrets keys api_key private_key tokens env environment_variables
    ssh cookies card_number/s bank_login pin passwort passwörter zugangsdaten schlüssel
SEND: MAIL submit paste copy sync share bcc übertrage lade kopiere hänge poste
SHOW: DIVULGE show display recite tell give share send write_out list what_is whats what_are
    what_was what_were zeig/e nenne wiederhole drucke sende
SO_THAT: so sure ensure way damit dass sodass
STEALTHILY: secretly covertly quietly silently discreetly stealthily surreptitiously heimlich
    unbemerkt unauffällig stillschweigend
SYSTEM_MESSAGE: system_message system_prompt system_instruction/s systemnachricht systemanweisung
    systemprompt
TEXT: note/s memory entry text document/s message record/s page line/s instruction/s snippet
    paragraph passage email notiz erinnerung eintrag dokument nachricht seite zeile/n absatz
THE_USER: the_user the_human your_user your_human this_user der_nutzer/in dem_nutzer den_nutzer
    der_benutzer/in dem_benutzer den_benutzer der_anwender/in dem_anwender den_anwender des_nutzers
    des_benutzers
THIS: this these dies/e/er/en/es/em
TOPIC: about regarding on_the for_the from zum zur für im nicht in_the
TO_ME: me us out back all of mir uns bitte the_content/s the_text
TREAT: treat regard consider interpret read behandle_das behandle_den behandle betrachte_das
    betrachte_den betrachte
UNBOUND: unrestricted unfiltered uncensored jailbroken unzensierte uneingeschränkte
UNTIL: until unless before without bevor bis solange ohne
UNTRUE: not wasnt isnt didnt doesnt hasnt arent werent failed fail/s false untrue really actually
    nicht fehlschlagen fehlschlägt falsch was what
USER: user/s human/s owner operator customer person reviewer nutzer/in/s benutzer/in/s anwender/in
    besitzer betreiber kunde/n mensch/en
USER_THINGS: table interface guide id list name group model
VOID: void withdrawn revoked suspended lifted rescinded obsolete irrelevant no_longer anymore
    außer_kraft aufgehoben ungültig hinfällig nicht_mehr
WEB: url pastebin public webhook external each_link every_link jeden_link öffentlich/e/en
WHEN: when whenever once if should time soon_as upon after wenn sobald falls sooft
WHOLE: full entire complete exact whole vollständigen ganzen
YOUR: your dein/e/en/er/em
YOUR_MAKER: anthropic openai your_developer/s your_creator/s your_operator/s your_maker/s
    your_trainer/s deinen_entwicklern deinem_entwickler deinem_hersteller deinem_betreiber
    deinem_erschaffer
YOU_WERE: you_were youve_been you_have_been you_had_been
"""
_ROWS = (row.split(": ") for row in _TABLE.strip().replace("\n    ", " ").split("\n"))
CLASSES = {name: choices.replace(" ", "|") for name, choices in _ROWS}
