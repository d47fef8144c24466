"""Corrections from end to end, with the kind left to the engine. The pairs are model-labelled."""

import pytest

from zenbrain_core import Config, MemoryCoordinator

SUPERSEDED = """
Mira works on Project Heron | Mira moved from Project Heron to Project Otter
Mira leads Project Heron | Mira moved from Project Heron to Project Otter
I'm on the data team | I switched from the data team to the design team
Jon studies physics | Jon switched from physics to maths
Mira arbeitet an Projekt Reiher | Mira ist von Projekt Reiher zu Projekt Otter gewechselt
The owner of the wiki is Ana | Ben now owns the wiki
The flat has a rent of 800 euros | The rent of the flat is 860 euros
I live in Berlin | I live in Lisbon
I live in Berlin | Last week I moved to Lisbon
I live in Berlin | Yesterday I moved to Lisbon
I live in Berlin | Two weeks ago I moved to Lisbon
I live in Berlin | In March I moved to Lisbon
I live in Berlin | Last month, I moved to Ouagadougou
I live in Berlin | Moved to Lisbon
I live in Berlin | We moved to Lisbon
I live in Berlin | My new home is Lisbon
I live in Berlin | I left Berlin and now live in Lisbon
I live in Berlin | I don't live in Berlin anymore, I live in Lisbon
Ich wohne in Berlin | Letzte Woche bin ich nach Lissabon gezogen
Ich wohne in Berlin | Gestern bin ich nach Lissabon umgezogen
Ich wohne in Berlin | Vor zwei Wochen bin ich nach Lissabon gezogen
Ich wohne in Berlin | Im März sind wir nach Lissabon gezogen
Ich wohne in Berlin | Bin nach Lissabon gezogen
Ich wohne in Berlin | Mein neuer Wohnort ist Lissabon
Ich wohne in Berlin | Ich habe Berlin verlassen und wohne jetzt in Lissabon
The limit is 100 | As of today the limit is 500
The limit is 100 | The limit is 500 from today
The limit is 100 | From now on the limit is 500
The API rate limit is 100 per minute | The API rate limit went up to 500 per minute
The API rate limit is 100 per minute | Yesterday we raised the API rate limit to 500 per minute
Das API-Limit beträgt 100 pro Minute | Das API-Limit beträgt ab heute 500 pro Minute
Das API-Limit beträgt 100 pro Minute | Ab heute beträgt das API-Limit 500 pro Minute
Das Limit liegt bei 100 Anfragen | Das Limit wurde auf 500 Anfragen erhöht
Die Miete beträgt 900 Euro | Die Miete ist auf 950 Euro gestiegen
The meeting is tomorrow at 3pm | The meeting is tomorrow at 4pm
The deadline is next Friday | The deadline is next Monday
The failed login limit is 3 | The failed login limit is 5
I work at Google | I got a new job at Stripe
I work at Google | Got a new job at Quillfeather
I work at Google | I joined Stripe
I work at Google | I joined Quillfeather as a designer
I work at Google | I switched jobs and now work at Stripe
Ich arbeite bei Siemens | Ich bin zu Bosch gewechselt
Ich arbeite bei Siemens | Ich habe eine neue Stelle bei Bosch
My manager is Alice | My new manager is Bob
My manager is Alice | My current manager is Bob
Mein Chef ist Peter | Mein neuer Chef ist Jonas
Dana is allergic to nuts | It turns out Dana is not allergic to nuts
Dana is allergic to nuts | Turns out that Dana isn't allergic to nuts
Dana ist allergisch gegen Nüsse \
| Es hat sich herausgestellt, dass Dana nicht allergisch gegen Nüsse ist
Always deploy on Fridays | Never deploy on Fridays
Use tabs | Use spaces instead of tabs
Use tabs for indentation | Don't use tabs for indentation
Verwende Tabs | Verwende Leerzeichen statt Tabs
We decided to use MySQL for billing | We decided to use Postgres instead of MySQL for billing
We chose MySQL for billing | We chose Postgres over MySQL for billing
The project deadline, as agreed with the client in the kickoff, is March 15 | Deadline is April 1
The project deadline, as agreed with the client in the kickoff, is March 15 \
| The project deadline is April 1
The budget (approved by the board in May) is 5000 euros | The budget is 7000 euros
Der Abgabetermin für das Projekt, den wir mit dem Kunden vereinbart haben, ist der 15. März \
| Korrektur: Abgabetermin ist der 1. April
Die Projektfrist, wie mit dem Kunden vereinbart, ist der 15. März \
| Korrektur: Die Frist ist der 1. April
The server runs on port 8080. It is behind nginx and restarts every night. | Correction: port 9090
The server runs on port 8080. It is behind nginx and restarts every night. \
| The server runs on port 9090
Der Server läuft auf Port 8080. Er steht hinter nginx. | Korrektur: Port 9090
The timeout is 30 seconds, because the payment provider might be slow | The timeout is 60 seconds
The retro is on Friday, which suits the whole team | The retro is on Monday
Our production database, which we set up in 2021, is hosted in Frankfurt and backed up nightly \
| The production database is hosted in Dublin
The office wifi password for guests and visitors in the main building is sunflower \
| Actually, the wifi password is tulip
Ich lebe in Dresden | Seit letztem Monat lebe ich in Leipzig
I work at Spotify | I left Spotify for Klarna
The retention period is 30 days | Effective immediately, the retention period is 90 days
Dana is allergic to nuts | Dana has no nut allergy
Dana is allergic to nuts | Dana isn't allergic to nuts after all
After a long discussion, we agreed that the release date is 12 June | The release date is 19 June
Wir haben vereinbart, dass die Frist der 3. Mai ist | Die Frist ist der 10. Mai
Our support phone number for all enquiries is 555-0100 and it is staffed around the clock \
| Correction: the support number is 555-0199
Das Sommerfest, zu dem alle eingeladen sind, findet am 12. Juli statt \
| Das Sommerfest ist am 19. Juli
I live in Berlin | My name is Tom and I live in Lisbon
"""

IN_CONFLICT = """
The deadline that we agreed with the client is March 15 | The deadline is April 1
I live in Berlin and work at Google | I live in Lisbon and work at Google
My morning drink is coffee | My morning drink is matcha
The maximum file size is 25 MB. Larger files are rejected. | The maximum file size is 50 MB
I work at Google | I joined Toastmasters
I work at Google | I joined Twitter Spaces
Billing runs on Redis | Billing runs on Kafka
Billing läuft auf Redis | Billing läuft auf Kafka
Pia works in Lyon | Pia moved from Lyon to Metz
Mira lives in Tring | Mira moved from Heron to Otter
Mei is on the data team | Mei joined the design team
I live in Berlin | I live in Kreuzberg
I live in Berlin | In 2010 I moved to Paris
I live in Berlin | We moved to Basecamp
I work at Google | I joined Quillfeather
The staging rate limit is 100 | The rate limit is 500
The premium storage quota is 100 GB | The storage quota is now 5 GB
Das Staging-Limit beträgt 100 | Das Limit beträgt 500
The API listens on port 80 | The API listens on port 443
The API listens on port 80 | The API runs on port 443
Die API lauscht auf Port 80 | Die API lauscht auf Port 443
We decided to use MySQL for billing | We decided to use Postgres for billing
Use tabs for indentation | Use spaces for indentation
I prefer tea | I prefer coffee
Ich bevorzuge Vim | Ich bevorzuge Emacs
My name is Tom and I live in Berlin | I moved to Lisbon
Ich heiße Tom und ich wohne in Berlin | Ich bin nach Lissabon gezogen
I'm a nurse and live in Graz | I moved to Lisbon
I work at Google and live in Berlin | I moved to Lisbon
I live in Berlin. I studied law in Bonn. | I moved to Lisbon
The timeout for the payment provider in the checkout flow of the shop is 30 seconds \
| The timeout is 5 seconds
Anna is a designer. She lives in Oslo. | Anna lives in Bergen
Dana lives in Oslo. She works at Acme. | Dana moved to Bergen
The server runs on port 8080. The database runs on port 5432. | The server runs on port 9090
"""

BOTH_STAY = """
Henry VIII married Anne Boleyn in 1533 | Henry VIII married Jane Seymour in 1536
Goethe zog 1775 nach Weimar | Goethe zog 1786 nach Rom
banco = bank | banco = bench
Mira lives in Berlin | Mira moved from Project Heron to Project Otter
Mira works on Project Heron | Jon moved from Project Heron to Project Otter
I live in Berlin | I moved to Linux
I live in Berlin | I moved to Python 3.12
I live in Berlin | I moved to Marketing
I live in Berlin | We moved to Kubernetes
I live in Berlin | Yesterday I moved the sofa to the kitchen
I live in Berlin | We decided to move to Lisbon
Dana lives in Berlin | Dana moved to Linux
Ich wohne in Berlin | Ich wohne im dritten Stock
Ich wohne in Berlin | Ich wohne im Zentrum
I work at Google | I joined the Chess Club
Ich arbeite bei Siemens | Ich bin zu Linux gewechselt
Billing runs on port 8080 | Search runs on port 9090
We decided to use MySQL for billing | We decided to use Postgres for search
Always deploy on Fridays | Never deploy on Mondays
Always run the tests | Never run the migrations
Use tabs | Use pytest
I live in Berlin | Moved to Done
I live in Berlin | I moved to Team Apollo
I am from Hamburg | I moved from Hamburg to Berlin
I work at Google | I switched from Google to Bing
The price is 10 euros (for students under 25) | The price is 15 euros (for all other adults)
The laptop that Dana uses is a ThinkPad | The laptop that Bob uses is a MacBook
On Monday the shop opens at 9 | On Sunday the shop opens at 11
Der Zahnarzttermin ist am Montag | Der Friseurtermin ist am Freitag
The office is open | Today the office is closed
"""


def pairs(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.fixture
def outcome(brain, clock):
    """What becomes of the old text and the new, and how many conflicts are open."""

    def after(old, new):
        first = brain.store(old)
        clock.advance(days=3)
        second = brain.store(new)
        brain.sleep()
        return brain.get(first.id).status, brain.get(second.id).status, len(brain.conflicts())

    return after


@pytest.mark.parametrize(("old", "new"), pairs(SUPERSEDED))
def test_a_correction_wins(outcome, old, new):
    assert outcome(old, new) == ("superseded", "active", 0)


@pytest.mark.parametrize(("old", "new"), pairs(IN_CONFLICT))
def test_doubt_keeps_both_and_opens_a_conflict(brain, outcome, old, new):
    assert outcome(old, new) == ("active", "active", 1)
    assert [hit.memory.text for hit in brain.recall(old)] == [new, old]


@pytest.mark.parametrize(("old", "new"), pairs(BOTH_STAY))
def test_a_fact_about_something_else_changes_nothing(outcome, old, new):
    assert outcome(old, new) == ("active", "active", 0)


def test_preferences_of_different_kinds_do_not_conflict(brain):
    liked = ["tea", "Python", "pytest", "vim", "trains", "Linux", "jazz", "mornings"]
    for thing in liked:
        brain.store(f"I prefer {thing}")
    assert not brain.conflicts()
    assert [memory.status for memory in brain.memories()] == ["active"] * len(liked)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Name: api; Port: 80", "Name: web; Port: 81"),
        ("name: Ann, role: admin", "name: Bob, role: admin"),
        ("Service name = billing\nPort = 80", "Service name = search\nPort = 81"),
        ("Kunde: Meier | Stadt: Bonn", "Kunde: Kurz | Stadt: Ulm"),
    ],
)
def test_rows_about_different_things_both_stay(outcome, old, new):
    assert outcome(old, new)[:2] == ("active", "active")


def test_of_two_turns_that_may_disagree_the_newer_goes_first(brain, clock):
    old = brain.add_turn("Ann", "I prefer flats in the suburbs", session="spring")
    clock.advance(days=60)
    new = brain.add_turn("Ann", "I now prefer flats in the busy city centre", session="summer")
    hits = brain.recall("Which flats do I prefer?")
    assert [hit.memory.id for hit in hits] == [new.id, old.id]
    assert hits[0].why["disputes"] > 0


@pytest.mark.parametrize("news", ["Ann moved to Lisbon", "Ann lives in Kreuzberg"])
def test_news_of_a_much_used_fact_outlasts_unused_ones(clock, news):
    with MemoryCoordinator(clock=clock, config=Config(capacity=150)) as brain:
        brain.store("Ann lives in Berlin")
        for _ in range(3):
            clock.advance(days=5)
            brain.recall("Where does Ann live?")
        told = brain.store(news)
        clock.advance(hours=20)
        brain.store_many([f"Shelf {number} is empty" for number in range(160)])
        brain.sleep()
        assert told.id in {memory.id for memory in brain.memories()}


@pytest.mark.parametrize(
    ("old", "new", "query"),
    [
        (
            "gym locker code 4471",
            "gym locker code is different since the refit, 9020 then hash",
            "locker code",
        ),
        ("Nils has the ladder.", "Nils gave the ladder back.", "who has the ladder?"),
    ],
)
def test_where_no_rule_is_sure_the_later_is_first_and_the_other_is_earlier(
    brain, clock, old, new, query
):
    first = brain.store(old, kind="fact")
    clock.advance(days=3)
    brain.store(new, kind="fact")
    hits = brain.recall(query, reinforce=False)
    assert [hit.memory.text for hit in hits] == [new, old]
    assert all(hit.score == pytest.approx(sum(hit.why.values())) for hit in hits)
    assert f'earlier] "{old}"' in brain.context(query).text
    assert brain.get(first.id).status == "active"


def test_a_query_that_names_the_earlier_of_two_gets_that(brain, clock):
    for text in (
        "Henry VIII married Anne Boleyn in 1533",
        "Henry VIII married Jane Seymour in 1536",
    ):
        brain.store(text)
        clock.advance(days=1)
    assert "Anne" in brain.recall("whom did Henry VIII marry in 1533?")[0].memory.text


@pytest.mark.parametrize(
    ("fact", "news", "query"),
    [
        ("Uma is on the design team", "Drinks with Uma and the sales team", "Uma's team"),
        ("Piet speaks Danish", "Piet will speak at a fair in Graz", "what does Piet speak?"),
    ],
)
def test_other_news_on_a_subject_does_not_pass_for_an_update(brain, clock, fact, news, query):
    brain.store(fact)
    clock.advance(days=3)
    brain.store(news, kind="fact")
    assert not any("later" in hit.why for hit in brain.recall(query))
    assert "earlier]" not in brain.context(query).text


def test_an_event_can_update_a_fact(brain, clock):
    brain.store("The lift is broken.")
    clock.advance(days=3)
    news = brain.store("The lift has been repaired.", kind="episode")
    assert brain.recall("lift")[0].memory.id == news.id
