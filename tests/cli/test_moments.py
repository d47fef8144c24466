import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core import InvalidInputError
from zenbrain_core.workspace import moments

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 3, 11, 0, 30, tzinfo=BERLIN)  # a Wednesday, and still Tuesday in UTC
WORDS = ["in", "3", "0", "9999", "2024-02", "days", "year", "ago", "last", "12:00", "May", "vor"]


@pytest.fixture
def system_in_berlin():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Europe/Berlin")
        time.tzset()
        yield moments.zone()
    time.tzset()


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2024", "2024-01-01 00:00", "2024-12-31 23:59"),
        ("2024-02", "2024-02-01 00:00", "2024-02-29 23:59"),
        ("2025-03-30", "2025-03-30 00:00", "2025-03-30 23:59"),
        ("2025-07-01T14:30", "2025-07-01 14:30", "2025-07-01 14:30"),
        ("2025-07-01 14:30Z", "2025-07-01 16:30", "2025-07-01 16:30"),
        ("yesterday", "2026-03-10 00:00", "2026-03-10 23:59"),
        ("Yesterday at 9:15", "2026-03-10 09:15", "2026-03-10 09:15"),
        ("last night", "2026-03-10 18:00", "2026-03-11 05:59"),
        ("3 days ago", "2026-03-08 00:00", "2026-03-08 23:59"),
        ("vor drei Tagen", "2026-03-08 00:00", "2026-03-08 23:59"),
        ("two weeks ago", "2026-02-25 00:00", "2026-02-25 23:59"),
        ("in 2 weeks", "2026-03-25 00:00", "2026-03-25 23:59"),
        ("2 months ago", "2026-01-11 00:00", "2026-01-11 23:59"),
        ("1 year ago", "2025-03-11 00:00", "2025-03-11 23:59"),
        ("2 hours ago", "2026-03-10 22:30", "2026-03-10 22:30"),
        ("last week", "2026-03-02 00:00", "2026-03-08 23:59"),
        ("7 May 2023", "2023-05-07 00:00", "2023-05-07 23:59"),
    ],
)
def test_a_time_is_read_in_the_local_zone(text, first, last, system_in_berlin):
    for zone in (BERLIN, system_in_berlin):
        found = moments.period(text, zone, now=NOW)
        assert [f"{one.astimezone(BERLIN):%Y-%m-%d %H:%M}" for one in found] == [first, last]


@pytest.mark.parametrize(
    "text",
    [
        *("", "soonish", "03/04/2024", "Friday", "7 May", "recently", "a few days ago"),
        *("2024-02-30", "2024-13", "0000", "9999", "2024-01-01T25:00", "before 2024", "2 hours"),
        *("not yesterday", "yesterday or today", "last week 14:00", "99999999999 hours ago"),
        *("2025-10-26T02:30", "2025-03-30T02:30"),
    ],
)
def test_an_unclear_time_is_refused(text, system_in_berlin):
    for zone in (BERLIN, system_in_berlin):
        with pytest.raises(InvalidInputError, match="--until"):
            moments.period(text, zone, "--until", NOW)


def test_the_system_zone_agrees_with_zoneinfo_as_the_clocks_change(system_in_berlin):
    for change in (datetime(2025, 3, 30, tzinfo=UTC), datetime(2025, 10, 26, tzinfo=UTC)):
        for moment in (change + timedelta(minutes=20 * step) for step in range(12)):
            local = moment.astimezone(system_in_berlin)
            assert local.isoformat() == moment.astimezone(BERLIN).isoformat()


@given(st.lists(st.sampled_from(WORDS)))
def test_any_words_give_a_period_or_a_refusal(words):
    try:
        first, last = moments.period(" ".join(words), BERLIN, now=NOW)
    except InvalidInputError:
        return
    assert first <= last


def test_the_commands_use_the_zone(ask, system_in_berlin):
    summer = ask("remember", "We met", "--at", "2025-07-01T00:30")
    assert summer["created_at"] == "2025-06-30T22:30:00+00:00"
    assert ask("list", "--until", "2025-06-30") == []
    assert len(ask("list", "--until", "2025-06-30", "--timezone", "UTC")) == 1
