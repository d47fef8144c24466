"""Which facts replace each other. Each line is "old | new"; the pairs are model-labelled."""

import pytest

from zenbrain_core.text.claims import Relation, compare, topic

REPLACES = """
I live in Berlin | I moved to Lisbon
I live in Berlin. | I've just moved to Lisbon!
i live in berlin | i live in lisbon now
I moved to Lisbon | I moved to Porto
I'm based in Berlin | I relocated to Madrid last month
I live in Berlin with my wife | I moved to Lisbon
We live in Hamburg | We moved to Bremen
The user lives in Oslo | The user moved to Bergen
Dana lives in Rome | Dana has moved from Rome to Milan
Dana works at Acme | Dana now works for Initech
Dana works at Acme | Dana left Acme
Dana works at Acme | Dana no longer works at Acme
I work at Google | I'm working at Stripe now
I work as a nurse | I work as a teacher
My name is Ann | My name is Anna
My name is Ann | I am called Joanna
I am 30 years old | I am 31 years old
Dana is 41 | Dana turned 42
Dana is married to Tom | Dana is married to Luis
Dana reports to Bob | Dana reports to Carol
Dana's manager is Bob | Dana reports to Carol
My manager is Bob | My manager is Priya
The office is located in Munich | The office moved to Hamburg
The office is in Munich | The office is in Hamburg
The report is due on Friday | The report is due on Monday
The report is due on 3 May | The report was postponed to 10 May
The Pro plan costs $20 | The Pro plan costs $25
The certificate expires on 2026-03-01 | The certificate expires on 2027-03-01
The dev server runs on port 3000 | The dev server runs on port 8080
The API rate limit is 100 per minute | The API rate limit is 500 per minute
The API rate limit is 100 requests per minute | The rate limit is now 500 per minute
The API rate limit is 100 per minute | The API rate limit was raised to 500 per minute
Staging runs PostgreSQL 15 | Staging runs PostgreSQL 16
Staging runs PostgreSQL 15 | Staging was upgraded to PostgreSQL 16
We use Python 3.11 | We use Python 3.12
timeout = 30s | timeout = 60s
MAX_RETRIES=3 | MAX_RETRIES=5
log_level = debug | log_level = info
Deadline: 3 May | Deadline: 10 May
The timeout is 30 seconds | The timeout is 2 minutes
The standup is at 9:30 | The standup is at 10:00
The cluster has 3 nodes | The cluster has 5 nodes
I have two kids | I have three kids
Server 17 has 32 GB of memory | Server 17 has 64 GB of memory
My drink of choice is coffee | My drink of choice is tea
My favourite colour is blue | My favorite color is green
The capital of Freedonia is Alba | The capital of Freedonia is Brava
Our CEO is Ann Lee | Our CEO is Bob Stone
My email is ann@old.org | My email is ann@new.org
My phone number is 555-1234 | My phone number is 555-9876
The default branch is master | The default branch is main
I prefer tabs over spaces | I prefer spaces over tabs
I prefer dark mode | I prefer light mode
Dana is allergic to nuts | Dana is not allergic to nuts
Dana isn't allergic to nuts | Dana is allergic to nuts
I eat meat | I don't eat meat anymore
I smoke | I stopped smoking
I drink coffee | I quit drinking coffee
I like jazz | I no longer like jazz
I love cilantro | I hate cilantro
I have a dog | I don't have a dog anymore
I am a vegetarian | I'm no longer vegetarian
Billing uses Redis | Billing doesn't use Redis
Billing uses Redis | Billing switched from Redis to Kafka
Billing uses Redis | Billing uses Kafka instead of Redis
Billing uses Redis | Billing uses Kafka, not Redis
We use Jenkins | We migrated from Jenkins to Buildkite
We use Jenkins | We replaced Jenkins with Buildkite
The feature flag is enabled | The feature flag is disabled
Order 1001 is pending | Order 1001 is shipped
Ticket ABC-12 is assigned to Ann | Ticket ABC-12 is assigned to Bob
The API is written in Go | The API is written in Rust
The site is hosted on Heroku | The site is hosted on Fly
The meeting is in room 4 | The meeting is in room 7
The weekly team meeting is held on Tuesday at 10am in the large room on the third floor \
| The team meeting is on Thursday
The weekly team meeting is held on Tuesday at 10am in the large room \
| Correction: the team meeting is on Thursday
The launch is scheduled for 3 March in the main hall | Actually, the launch is on 9 March
The budget is 5,000 euros | Update: the budget is 7,500 euros
Dana is a teacher | Dana is now a lawyer
Ich wohne in Berlin | Ich bin nach Lissabon gezogen
Ich wohne in Berlin | Jetzt wohne ich in Köln
Ich lebe in Wien | Ich wohne jetzt in Graz
Dana arbeitet bei Acme | Dana arbeitet jetzt bei Initech
Dana arbeitet bei Acme | Dana hat bei Initech angefangen
Dana arbeitet bei Acme | Dana arbeitet nicht mehr bei Acme
Mein Lieblingsessen ist Pizza | Mein Lieblingsessen ist Sushi
Ich heiße Anna | Mein Name ist Johanna
Ich bin 30 Jahre alt | Ich bin 31 Jahre alt
Das Limit beträgt 100 pro Minute | Das Limit beträgt 500 pro Minute
Die Miete beträgt 900 Euro | Die Miete wurde auf 950 Euro erhöht
Das Meeting ist am Dienstag | Das Meeting wurde auf Donnerstag verschoben
Das Treffen findet am Dienstag um 10 Uhr im großen Raum statt | Das Treffen ist am Freitag
Die Frist ist der 3. Mai | Die Frist ist der 10. Mai
Der Server läuft auf Port 80 | Der Server läuft auf Port 8080
Ich habe einen Hund | Ich habe keinen Hund mehr
Ich trinke Kaffee | Ich trinke keinen Kaffee mehr
Dana ist allergisch gegen Nüsse | Dana ist nicht allergisch gegen Nüsse
Wir nutzen Redis | Wir nutzen Kafka statt Redis
Wir nutzen Redis | Wir sind von Redis auf Kafka umgestiegen
Unser Chef ist Peter | Unser Chef ist Jonas
Das Abo kostet 10 Euro | Korrektur: Das Abo kostet 12 Euro
Der Cache ist aktiviert | Der Cache ist deaktiviert
Ich rauche | Ich habe aufgehört zu rauchen
My dentist appointment is on Monday at 3pm | My dentist appointment is on Wednesday at 11am
The wifi password is hunter2 | The wifi password is correcthorse
My address is 12 Oak Street | My address is 48 Elm Road
Tom is single | Tom is married
Priya leads the platform team | Priya no longer leads the platform team
The user's favourite editor is Vim | The user's favourite editor is Helix
User prefers Python over Java | User prefers Java over Python
The session token expires after 24 hours | The session token expires after 1 hour
I weigh 80 kg | I weigh 76 kg
My salary is 60k | My salary is now 72k
The project uses React 17 | The project now uses React 18
Max connections is 50 | Max connections is set to 200
The release is planned for June | The release is planned for August
Sam lives in Austin, Texas | Sam lives in Denver, Colorado
My sister lives in Leeds | My sister moved to York
I'm a student at MIT | I'm no longer a student
The database is MySQL | The database is now PostgreSQL
We deploy on Fridays | We no longer deploy on Fridays
The on-call engineer is Mia | The on-call engineer is Raj
Coverage is 71% | Coverage is 84%
My daughter is 6 years old | My daughter just turned 7
The conference takes place in Vienna | The conference takes place in Prague
I work for Siemens | I started working at Bosch
I work at Siemens | I got a new job at Bosch
CI takes 12 minutes | CI takes 4 minutes
The job retries 3 times | The job retries 5 times
Maria can drive | Maria can't drive
I use Vim | I switched from Vim to Emacs
My dog's name is Rex | My dog's name is Bruno
Lunch is at noon | Lunch is at 1pm
The service is owned by the payments team | The service is owned by the platform team
The project deadline is March 15, as agreed with the client at the kickoff \
| The deadline is now April 2
Python version: 3.10 | Python version: 3.12
Meine Telefonnummer ist 0171 123456 | Meine Telefonnummer ist 0160 987654
Lena ist mit Paul verheiratet | Lena ist mit Timo verheiratet
Ich esse Fleisch | Ich esse kein Fleisch mehr
Das Büro ist in Köln | Das Büro ist jetzt in Bonn
Der Vertrag läuft am 31.12.2026 ab | Der Vertrag läuft am 30.06.2027 ab
Wir verwenden Python 3.10 | Wir verwenden jetzt Python 3.12
Tim wohnt in Ulm | Tim ist letzte Woche nach Kiel umgezogen
Die Hauptstadt von Utopia ist Alba | Die Hauptstadt von Utopia ist Brava
Ich habe zwei Katzen | Ich habe drei Katzen
Ich arbeite bei Bosch | Seit Januar arbeite ich bei SAP
I currently live in San Francisco | I recently moved to New York City
My home is in Leeds | My home is in Bath
The rate limit is 100 per minute | We raised the rate limit to 500 per minute
My email is a@x.org | I changed my email to b@y.org
The retro is on Friday | We moved the retro to Monday
The retro is on Friday at 3pm | The retro has been rescheduled to Monday
Alice is the team lead | Alice is no longer the team lead
Alice is the CTO of Acme | Bob is the CTO of Acme
Our primary region is eu-west-1 | Our primary region is us-east-2
The cache TTL is 5 minutes | The cache TTL is 1 hour
I wake up at 6 | I wake up at 7
Kim's favourite band is Queen | Kim's favourite band is Muse
My shoe size is 42 | My shoe size is 43
The app requires Node 18 | The app requires Node 20
The invoice total is $1,200 | The invoice total is $1,450
I'm vegan | I'm not vegan anymore
Jo has a car | Jo has no car
Jo drinks alcohol | Jo never drinks alcohol
The wedding is in June 2026 | The wedding is in September 2026
Password rotation: every 90 days | Password rotation: every 30 days
The latest release is v2.3.1 | The latest release is v2.4.0
My gym is FitX | My gym is now McFit
The customer's preferred contact method is email | The customer's preferred contact method is phone
Tests run with pytest | Tests no longer run with pytest
The production database is hosted on AWS in the Frankfurt region with daily backups \
| The production database is hosted on GCP
The spare key is under the mat | The spare key is in the garage now
Mark is 1.80 m tall | Mark is 1.82 m tall
I take 20 mg of atorvastatin | I take 40 mg of atorvastatin
The user is based in Toronto | The user lives in Vancouver
Search uses Solr | Search now uses Elasticsearch rather than Solr
Bob works in the sales team | Bob no longer works in the sales team
My timezone is CET | Actually my timezone is PST
The CEO of Initech is Bill | Initech's CEO is Joanna
Das Passwort lautet apfel123 | Das Passwort lautet birne456
Meine Lieblingsfarbe ist blau | Meine Lieblingsfarbe ist jetzt grün
Der Termin ist um 14 Uhr | Der Termin ist um 16 Uhr
Ich bin Vegetarier | Ich bin kein Vegetarier mehr
Billing nutzt Redis | Billing nutzt nicht mehr Redis, sondern Kafka
Staging läuft mit PostgreSQL 15 | Staging läuft mit PostgreSQL 16
Ich trinke lieber Tee als Kaffee | Ich trinke lieber Kaffee als Tee
Meine Schwester wohnt in Bonn | Meine Schwester ist nach Mainz gezogen
Die Abgabe ist am 3. Mai fällig | Die Abgabe ist am 17. Mai fällig
Ich mag Koriander | Ich mag Koriander nicht mehr
Mein Auto ist rot | Mein Auto ist blau
Der Laden öffnet um 9 Uhr | Der Laden öffnet um 10 Uhr
Bob is my manager | My manager is Priya
The priority is low | The priority is critical
Plan A costs 10 euros | Plan A costs 12 euros
Peter ist unser Chef | Unser Chef ist Jonas
I live in Berlin | I live in Lisbon. It's lovely.
Dana is allergic to nuts. | Dana is no longer allergic to nuts.
My name's Ann | My name's Joanna
The meeting's on Tuesday | The meeting's on Friday
The team meeting is on Tuesday | Sorry, the team meeting is on Thursday
The team meeting is on Tuesday | No, the team meeting is on Thursday
The team meeting is on Tuesday | The team meeting is on Thursday, not Tuesday
Dana lives in Berlin | Dana doesn't live in Berlin any more
Dana lives in Berlin | Now Dana lives in Lisbon
Ich wohne in Berlin | Ich wohne seit März in Lissabon
Das API-Limit liegt bei 100 pro Minute | Das API-Limit liegt bei 500 pro Minute
Mein Getränk der Wahl ist Kaffee | Mein Getränk der Wahl ist Tee
Das wöchentliche Teammeeting findet am Dienstag um 10 Uhr im großen Raum statt \
| Das Teammeeting ist am Donnerstag
The staging database runs PostgreSQL 15 on a dedicated host in Frankfurt \
| The staging database runs PostgreSQL 16
I've been living in Berlin for 5 years | I moved to Lisbon
Dana works at Acme as an engineer | Dana works at Initech as a manager
"""

CONFLICTS = """
Dana works at Acme | Dana joined Initech
The backup runs at 2am | The backup runs at 3am
Our flight leaves at 6:45 | Our flight leaves at 8:10
Der Zug fährt um 8 Uhr | Der Zug fährt um 9 Uhr
Deploys happen on Tuesdays | Deploys happen on Thursdays
I live in Berlin and work at Acme | I moved to Lisbon
I live in Berlin. My sister lives next door. | I moved to Lisbon
I live in Berlin | I live in Germany
I live in Berlin | I moved to Paris in 2010
I live in Berlin | I used to live in Berlin
Dana is allergic to nuts and shellfish | Dana is not allergic to nuts
Dana is a doctor | Dana is a lawyer
Billing uses Redis | Billing now uses Kafka
I prefer tea | I prefer coffee
I prefer flats in the suburbs | I now prefer flats in the centre
The meeting is on Tuesday | The meeting is on 3 May
The staging port is 8080 | The port is 9090
The limit is 100 | The limit is 500 for paid users
I don't eat meat | I eat meat on Sundays
I drive a Golf | I drive a Tesla
Ich wohne in Berlin und arbeite bei Acme | Ich bin nach Lissabon gezogen
Dana ist Ärztin | Dana ist Anwältin
The tests run on Linux | The tests run on Windows
"""

UNRELATED = """
My favourite player is Marta | My brother's favourite player is Kerr
My favourite player is Marta | My favourite team is Arsenal
Ann's birthday is 3 May | Bob's birthday is 9 June
The staging port is 8080 | The production port is 443
The limit for free users is 100 | The limit for paid users is 500
The limit is 100 for free users | The limit is 500 for paid users
The limit is 100 per minute | The limit is 5000 per day
The timeout is 30s in staging | The timeout is 60s in production
Revenue in 2023 was 5 million | Revenue in 2024 was 6 million
Revenue was 5 million in 2023 | Revenue was 6 million in 2024
Order 1001 is shipped | Order 1002 is shipped
Order 1001 is shipped | Order 1002 is not shipped
Fact number 5 is 25 | Fact number 6 is 36
Server 17 runs Debian 11 | Server 18 runs Debian 12
note 1 | note 2
This is note 1 | This is note 2
Rack 1 slot 2 is empty | Rack 2 slot 1 is full
db1 is down | db2 is up
Andreas lives in Berlin | Andrea lives in Paris
Dana Smith lives in Rome | John Smith lives in Oslo
The capital of France is Paris | The capital of Spain is Madrid
Billing uses Redis | Billing uses Kafka
Billing uses Redis 6 | Billing uses Kafka 3
Billing uses Redis | Billing does not use Kafka
Billing uses Postgres | Billing switched from Redis to Kafka
We use Python 3.11 | We also use Python 3.12
I like tea | I like coffee
I like tea | I don't like coffee
Dana knows Bob | Dana knows Carol
I have a dog | I have a cat
I have 2 dogs | I have 3 cats
Dana speaks French | Dana speaks Spanish
The library supports Python 3.11 | The library supports Python 3.12
Dana owns ticket 12 | Dana owns ticket 13
Dana is allergic to nuts | Dana is allergic to shellfish
Dana is a doctor | Dana is tall
Dana is 30 | Dana is 170 cm tall
Dana is interested in Rust | Dana is interested in Go
Dana lives in Berlin | Dana is in Paris
Dana lives in Berlin | Dana works in Potsdam
Dana works at Acme | Dana works as a designer
Dana works at Acme | Dana joined a gym
Dana works on Billing | Dana works on Search
Dana uses Vim | Dana moved to Lisbon
The API is fast | The API is written in Go
The meeting is on Tuesday | The meeting is in room 4
The meeting is on Tuesday | The meeting is at 10am
The shop opens at 9 on Monday | The shop opens at 11 on Sunday
My manager is Bob | My manager is kind
My favourite food is sushi | My favourite food is expensive
My friend is Ann | My friend is Bob
I live in Berlin | I live in Berlin
I live in Berlin | I moved to Berlin
I live in Berlin | I live in a small flat
I live in Berlin | I don't live in Paris
I live in Berlin | I am from Hamburg
I have 3 kids | I have three kids
The budget is 5,000 euros | The budget is €5000
The standup is at 3pm | The standup is at 15:00
The deadline is 3 May | The deadline is May 3rd
I live in Berlin | I might move to Lisbon
I live in Berlin | I want to move to Lisbon
I live in Berlin | I'm moving to Lisbon next year
I live in Berlin | I will move to Lisbon
I live in Berlin | If I moved to Lisbon, I'd surf
I live in Berlin | I visited Lisbon
I live in Berlin | I lived in Paris as a child
I live in Berlin | I used to live in Paris
I live in Berlin | I moved to Paris as a child
I live in Berlin | Do I live in Lisbon?
Dana lives in Berlin | Bob says Dana lives in Lisbon
Dana lives in Berlin | Dana said she moved to Lisbon
The limit is 100 | The limit should be 500
I ran 5 km | I ran 10 km
I drink coffee | I don't drink coffee after dinner
I prefer tabs over spaces | I prefer tea over coffee
TODO: buy 2 apples | TODO: buy 3 apples
Ann: I live in Berlin | Ann: I like tea
Ich wohne in Berlin | Ich habe als Kind in Paris gewohnt
Ich wohne in Berlin | Ich ziehe vielleicht nach Lissabon
Ich wohne in Berlin | Ich habe Lissabon besucht
Ich wohne in Berlin | Ich wohne in einer kleinen Wohnung
Ich wohne in Berlin | Meine Schwester wohnt in Köln
Ich mag Tee | Ich mag Kaffee
Wir nutzen Redis | Wir nutzen Kafka
Mein Lieblingsspieler ist Marta | Der Lieblingsspieler meines Bruders ist Kerr
Bestellung 1001 ist versandt | Bestellung 1002 ist storniert
Dana spricht Deutsch | Dana spricht Spanisch
Das Limit beträgt 100 pro Minute | Das Limit beträgt 5000 pro Tag
Das Meeting ist am Dienstag | Das Meeting ist in Raum 4
Dana ist Ärztin | Dana ist groß
My dentist appointment is on Monday | My doctor appointment is on Tuesday
Alice's phone number is 123 | Bob's phone number is 456
I play tennis on Mondays | I play chess on Fridays
I swim on Mondays | I swim on Fridays
The frontend uses React 18 | The frontend uses TypeScript 5
Python 3.11 is supported | Python 3.8 is not supported
My son is 5 | My daughter is 8
The build is slow | The build is green
Sam has a meeting on Monday | Sam has a meeting on Friday
Sam has 2 tickets for the opera | Sam has 4 tickets for the match
Step 1 is to install | Step 2 is to configure
The API returns 404 for missing users | The API returns 500 for timeouts
I need 2 eggs | I need 3 onions
The database is PostgreSQL | The database is encrypted
My car is red | My car is electric
I work at Acme | I joined the meeting
I work at Acme | I work at night
I live in Berlin | I moved the sofa to the kitchen
I live in Berlin | I'm thinking about moving to Lisbon
The price is 10 euros for students | The price is 15 euros for adults
The temperature in Oslo is 5 degrees | The temperature in Rome is 20 degrees
The server runs on Linux | The server runs on port 80
Our goal is to grow | Our goal is ambitious
Ich spiele Tennis | Ich spiele Schach
Mein Sohn ist 5 | Meine Tochter ist 8
Ich wohne in Berlin | Ich würde gern in Rom wohnen
Anna hat einen Hund | Anna hat eine Katze
Der Preis für Studenten ist 10 Euro | Der Preis für Erwachsene ist 15 Euro
I spent 20 euros | I spent 35 euros
Dana updated the docs | Dana updated the README
Ich habe 3 Bücher gelesen | Ich habe 5 Filme gesehen
Ich bin 5 km gelaufen | Ich bin 10 km gelaufen
Alice is a member of the board | Bob is a member of the board
The meeting with Ann is on Monday | The meeting with Bob is on Tuesday
I have a meeting at 3pm with Ann | I have a meeting at 5pm with Bob
My flight to Rome is on Monday | My flight from Rome is on Friday
The first train is at 6am | The last train is at 11pm
The old server is in Paris | The new server is in Dublin
The minimum is 3 | The maximum is 9
Memory 12 is about cats | Memory 13 is about dogs
The sky is blue | The sky is clear
Project Apollo is due in May | Project Gemini is due in June
The password is hunter2 | The password is stored in the vault
The database is PostgreSQL | The database is backed up nightly
The deadline is Friday | The deadline is tight
My name is Ann | My name is hard to spell
Dana is 30 | Dana is 2 hours late
Dana is in a meeting | Dana is in Paris
Billing runs on Kubernetes | Billing runs on Tuesdays
I live in Berlin | My parents live in Bonn
I live in Berlin | I dream of living in Lisbon
The service listens on port 80 for HTTP | The service listens on port 443 for HTTPS
Plan A costs 10 euros | Plan B costs 20 euros
Die Besprechung mit Anna ist am Montag | Die Besprechung mit Ben ist am Freitag
Ich bin müde | Ich bin Lehrer
Ich arbeite bei Bosch | Ich arbeite am Projekt Apollo
Williams lives in Rome | William lives in Oslo
The database is PostgreSQL | The database is down
Dana updated 3 files | Dana updated 5 files
I have walked 5 km | I have walked 10 km
Note 1 about the deployment | Note 2 about the deployment
fact 1 | fact 2
This is fact number 5 | This is fact number 6
Item 3: the server is slow | Item 4: the server is fast
Memory number 1 about topic 3 | Memory number 2 about topic 3
Writer 1 wrote note 5 | Writer 1 wrote note 6
Process A writes item 5 | Process A writes item 6
worker 1 note 5 | worker 1 note 6
The report mentions 3 risks | The report mentions 5 customers
The team uses tool 5 | The team uses tool 6
The user likes topic 5 | The user likes topic 6
Billing uses queue 1 | Billing uses queue 2
Dana lives in Berlin | Dana lives for music
Dana lives in Berlin | Dana lives on the third floor
Dana works at Acme | Dana joined Ann for lunch
Dana works at Acme | Dana left the party
Dana calls Bob | Dana calls Carol
I called Bob | I called Carol
My name is Ann | I called Bob
I live in Berlin | I pushed to main
I pushed to main | I pushed to staging
I live in Berlin | I moved on Monday
The app stores sessions in Redis | The app stores files in S3
The car is in the garage | The car is in good condition
I was tired | I was sick
The weather was hot | The weather was cold
Sam was in Paris | Sam was in Rome
The meeting is with Ann | The meeting is on Tuesday
Ann's role is admin | Bob's role is viewer
The plan is to refactor billing | The plan is to hire
Error: timeout after 30s | Error: timeout after 60s
Ann: hello there | Ann: good morning
Ann: 5 | Bob: 6
Caroline: Thanks | Caroline: Sure
Ich rufe Anna an | Ich rufe Ben an
Dana reports bugs | Dana reports crashes
The service is called by Billing | The service is called by Search
"""


def pairs(table: str) -> list[list[str]]:
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("old", "new"), pairs(REPLACES))
def test_a_changed_fact_replaces_the_old_one(old, new):
    assert compare(old, new).relation is Relation.REPLACES
    assert topic(old) == topic(new) is not None


@pytest.mark.parametrize(("old", "new"), pairs(CONFLICTS))
def test_doubt_opens_a_conflict(old, new):
    assert compare(old, new).relation is Relation.CONFLICTS
    assert topic(old) == topic(new) is not None


@pytest.mark.parametrize(("old", "new"), pairs(UNRELATED))
def test_compatible_facts_both_stay(old, new):
    assert compare(old, new).relation is Relation.UNRELATED


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok",
        "note 1",
        "Where do I live?",
        "Dana lives in Berlin?",
        "It is on Tuesday",
        "That costs 5 euros",
        "You live in Berlin",
        "Wo wohnt Dana?",
        "Wow, that's great! I went hiking last week. What about you?",
        "I went to the lake with my kids and we had a lovely time there.",
        "Painting is such a good way to relax after a long week at work! Do you have a hobby too?",
        "我喜欢混合检索",
    ],
)
def test_talk_has_no_topic(text):
    assert topic(text) is None


def test_unrelated_facts_do_not_crowd_one_topic():
    texts = [f"Server {number} runs Debian" for number in range(50)]
    texts += ["I live in Rome", "I eat fish", "I like tea", "I like jazz"]
    texts += ["I have a dog", "I am 30"]
    topics = {topic(text) for text in texts}
    assert None not in topics
    assert len(topics) == len(texts)


def test_the_reason_names_the_kind_of_change():
    assert compare("The port is 80", "The port is 81").reason == "the number changed"
