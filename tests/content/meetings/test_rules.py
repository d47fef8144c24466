"""Action items, due dates and decisions. Every meeting here is on Wednesday, 12 March 2025."""

from datetime import date

import pytest

from zenbrain_core.meaning import commitments
from zenbrain_core.text.meetings.deadlines import find_deadline

DAY = date(2025, 3, 12)


@pytest.fixture
def meet(brain):
    return lambda text: brain.add_meeting(text.replace(" / ", "\n"), at=DAY).meeting


@pytest.mark.parametrize(
    ("text", "owner", "what", "due"),
    [
        ("Ann: I'll send it by Friday.", "Ann", "Send it by Friday", 14),
        ("Ann: Bob, can you fix the build? / Bob Ray: Sure.", "Bob Ray", "Fix the build", None),
        ("Ann: Can you fix the build, Bob? / Bob: Yes, by Monday.", "Bob", "Fix the build", 17),
        ("Ann: Bob, can you fix CI today? / Bob: Not today. I'll do it Friday.", "Bob", "CI", 14),
        ("Ann: Can someone book a room? / Cy: I'll do it tomorrow.", "Cy", "Book a room", 13),
        ("Bob: Ann will draft the memo by Monday.", "Ann", "Draft the memo", 17),
        ("Bob: Hi. / Action item: Cy to renew the domain by March 20", "Cy", "Renew the", 20),
        ("Bob: Hi. / Action items: / - Bob: renew the domain", "Bob", "Renew the domain", None),
        ("Bob: Action item: update the wiki.", None, "Update the wiki", None),
        ("Ann: The lease is unsigned. / Bob: I'll handle it.", "Bob", "lease", None),
        ("Ann: I'll check if the backup ran.", "Ann", "Check if the backup ran", None),
        (
            "Ann: I'll order laptops. / Bob: To recap, Ann will order laptops today.",
            "Ann",
            "lap",
            12,
        ),
        ("Ann: I'll send the deck by Friday. If it bounces, call me.", "Ann", "deck", 14),
        (
            "Ann: I'll pay the rent by Friday. Actually, I'll pay the rent Monday.",
            "Ann",
            "rent",
            17,
        ),
        ("Ann: The staging server is down, I'll fix it.", "Ann", "staging", None),
        ("Ann: Bob to send the minutes by Friday.", "Bob", "minutes", 14),
        ("Jan: Clara wird das Budget prüfen.", "Clara", "Budget", None),
        ("Ann: I will send the March invoices.", "Ann", "invoices", None),
        ("Jan: Ich kümmere mich bis Montag um die Rechnung.", "Jan", "Rechnung", 17),
        ("Jan: Eva, kannst du morgen den Raum buchen? / Eva: Ja, gerne.", "Eva", "Raum", 13),
    ],
)
def test_an_action_item(meet, text, owner, what, due):
    [task] = meet(text).tasks
    assert (task.owner, task.due_at and task.due_at.day) == (owner, due)
    assert what in task.memory.text


@pytest.mark.parametrize(
    "text",
    [
        "Ann: I'll share my screen. I'll be brief. I'll hand over to Bob.",
        "Ann: If we get the budget, I'll hire a designer. Maybe I'll rewrite it.",
        "Ann: I won't send the report. I will not sign it. I don't think I'll finish the memo.",
        "Ann: I sent the report on Monday. I've already booked the room.",
        "Ann: Bob, can you fix the build? / Bob: No, sorry.",
        "Ann: Bob, can you fix the build? / Bob: Yeah, no, I can't.",
        "Ann: Bob, can you fix the build? / Bob: I already did.",
        "Ann: Bob, can you fix the build? / Cy: Sure, ask him.",
        "Ann: Bob, can you hear me? / Bob: Yes.",
        "Ann: Postgres will handle the load. It will take a week. Prices will rise.",
        "Ann: I'll go through the agenda. I'll let you know. Time to get started.",
        "Jan: Alles wird geprüft. Montag wird es regnen.",
        "Ann: Will Bob send the report?",
        "Ann: I'll order new chairs. / Bob: No need, we have plenty.",
        "Jan: Ich kümmere mich nicht darum. Ich habe die Rechnung schon geschickt.",
        "Jan: Wenn es klappt, schicke ich morgen die Zahlen. Ich werde mich kurz fassen.",
    ],
)
def test_no_action_item(meet, text):
    assert meet(text).tasks == ()


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("by EOD", "03-12"),
        ("by Friday EOD", "03-14"),
        ("by end of week", "03-14"),
        ("Monday", "03-17"),
        ("on Wednesday", "03-19"),
        ("by next Wednesday", "03-19"),
        ("before Friday", "03-13"),
        ("in two weeks", "03-26"),
        ("within 3 days", "03-15"),
        ("by the 5th", "04-05"),
        ("by 3/20", "03-20"),
        ("by April 2", "04-02"),
        ("from Monday's call by tomorrow", "03-13"),
        ("bis Ende des Monats", "03-31"),
        ("bis 20.3.", "03-20"),
        ("übermorgen", "03-14"),
        ("from last week", None),
        ("by 31.2.", None),
    ],
)
def test_a_due_date(words, due):
    found = find_deadline(f"Send the notes {words}", DAY)
    assert (found and str(found)) == (due and f"2025-{due}")


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("Ann: We decided to use Postgres. Decision: no Friday deploys.", ["Postgres", "Friday"]),
        ("Ann: I suggest we drop the beta. / Bob: Agreed.", ["beta"]),
        ("Ann: I suggest we drop the beta. / Bob: No, it's needed.", []),
        ("Ann: We haven't decided on a vendor. Have we decided on a name?", []),
        ("Ann: Let's move on to hiring. / Bob: Okay.", []),
        ("Ann: Bye. / Decisions: / - No more Friday deploys", ["Friday"]),
        ("Ann: We decided not to renew the lease.", ["lease"]),
        ("Ann: Let's go with Redis. / Bob: Actually, let's go with Kafka instead.", ["Kafka"]),
        ("Ann: We agreed to ship Friday. / Bob: QA is out. / Ann: Scratch that.", []),
        ("Ann: We decided to use Redis. / Bob: Hm. / Ann: We decided not to use Redis.", ["not"]),
        (
            "Ann: We decided to launch on Monday. We agreed to hire a tester. / Bob: QA is out. / "
            "Ann: Change of plan: we will launch on Thursday.",
            ["tester", "Thursday"],
        ),
        (
            "Ann: We decided to use Redis for the queue. / Bob: It loses jobs. / "
            "Ann: We decided to use Kafka for the queue.",
            ["Kafka"],
        ),
        (
            "Ann: We decided to use Redis for the cache. / Bob: Fine. / "
            "Ann: We actually decided to hire a tester.",
            ["Redis", "tester"],
        ),
        ("Ann: We decided to use Redis. / Bob: The printer is no longer broken.", ["Redis"]),
        ("Ann: We decided to use Redis. / Bob: Hm. / Ann: We're not using Redis after all.", []),
        ("Jan: Wir nehmen Stripe. / Eva: Doch nicht. Wir nehmen stattdessen Mollie.", ["Mollie"]),
    ],
)
def test_the_decisions_that_stand(meet, text, standing):
    found = [decision.text for decision in meet(text).decisions]
    assert len(found) == len(standing), found
    assert all(word in text for word, text in zip(standing, found, strict=True)), found


@pytest.mark.parametrize(
    "text",
    [
        "Ann: Can you guys see that? / Bob: Yes.",
        "Ann: I'll get in trouble for saying this.",
        "Ann: Should we multiply or divide here? / Bob: Yes.",
        "Ann: Should we use Redis or Kafka? / Bob: Yes.",
    ],
)
def test_passing_talk_leaves_nothing(meet, text):
    meeting = meet(text)
    assert (meeting.tasks, meeting.decisions) == ((), ())


@pytest.mark.parametrize("joint", [", and", "."])
def test_a_promise_and_its_date_are_one_task(meet, joint):
    [task] = meet(f"Ann: I'll take the cleanup{joint} I'll finish it by Tuesday.").tasks
    assert task.memory.text == "Take the cleanup, and finish it by Tuesday"
    assert task.due_at.date() == date(2025, 3, 18)


def test_an_unsure_task_is_offered_and_not_opened(brain, monkeypatch):
    monkeypatch.setattr(commitments, "chance_of_task", lambda text: 0.5)
    report = brain.add_meeting("Ann: I'll mull the plan.\nBob: I'll ring Cy by Friday.", at=DAY)
    assert [task.owner for task in brain.tasks()] == ["Bob"]
    assert report.notes == (
        "line 1: this may be a task for Ann, but none was opened: Mull the plan",
    )
