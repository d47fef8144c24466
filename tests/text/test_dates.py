from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.text.dates import DateMention, _scanner, find_dates
from zenbrain_core.text.dates._vocabulary import may_hold_a_date, vocabulary

TODAY = date(2024, 3, 13)  # a Wednesday in a leap year

# Each row is: text, with the phrase in brackets if it is not all of it | first [last] [hours].
WITH_YEAR = """
2023-05-07 | 2023-05-07
at [2023-05-07T10:30:00Z]. | 2023-05-07
2023/05/07 | 2023-05-07
7 May 2023 | 2023-05-07
It was [on May 7th, 2023]. | 2023-05-07
7 May, 2023 | 2023-05-07
7-May-2023 | 2023-05-07
the 7th of May 2023 | 2023-05-07
the twenty-first of May, 2023 | 2023-05-21
Sept. 7, 2023 | 2023-09-07
Sunday, 7 May 2023 | 2023-05-07
4 July 1776 | 1776-07-04
7. Mai 2023 | 2023-05-07
am Sonntag, den 7. Mai 2023 | 2023-05-07
am ersten Maerz 2023 | 2023-03-01
[07.05.2023]. | 2023-05-07
am 07.05.23 | 2023-05-07
25/12/2023 | 2023-12-25
12/25/2023 | 2023-12-25
5/5/2023 | 2023-05-05
29 February 2020 | 2020-02-29
on the evening of 7 May 2023 | 2023-05-07 17-24
May 2023 | 2023-05-01 2023-05-31
in may, 2023 | 2023-05-01 2023-05-31
in June and July 2022 | 2022-06-01 2022-07-31
November to February 2022 | 2021-11-01 2022-02-28
from May to July 2022 | 2022-05-01 2022-07-31
between June and July 2022 | 2022-06-01 2022-07-31
von Mai bis Juli 2022 | 2022-05-01 2022-07-31
Dec '99 | 1999-12-01 1999-12-31
im MÄRZ 2023 | 2023-03-01 2023-03-31
[In 2022] things changed | 2022-01-01 2022-12-31
im Jahr 2022 | 2022-01-01 2022-12-31
summer 2023 | 2023-06-01 2023-08-31
in the fall of 2022 | 2022-09-01 2022-11-30
im Winter 2023/24 | 2023-12-01 2024-02-29
Q3 2023 | 2023-07-01 2023-09-30
the first quarter of 2023 | 2023-01-01 2023-03-31
im 2. Quartal 2023 | 2023-04-01 2023-06-30
early 2023 | 2023-01-01 2023-04-30
mid-May 2023 | 2023-05-11 2023-05-20
at the end of February 2023 | 2023-02-21 2023-02-28
Anfang Mai 2023 | 2023-05-01 2023-05-10
late summer 2023 | 2023-08-01 2023-08-31
the second half of 2023 | 2023-07-01 2023-12-31
first week of August 2023 | 2023-08-01 2023-08-07
in the second week of August 2023 | 2023-08-08 2023-08-14
in the last week of August 2023 | 2023-08-25 2023-08-31
the first weekend of August 2023 | 2023-08-05 2023-08-06
the last Friday in May 2023 | 2023-05-26
the week of 10 May 2023 | 2023-05-08 2023-05-14
the week before 7 May 2023 | 2023-04-30 2023-05-06
the week after 7 May 2023 | 2023-05-08 2023-05-14
the weekend before 7 May 2023 | 2023-04-29 2023-04-30
the weekend after 7 May 2023 | 2023-05-13 2023-05-14
on the Friday before 7 May 2023 | 2023-05-05
the Sunday after 7 May 2023 | 2023-05-14
two days before 7 May 2023 | 2023-05-05
am Freitag vor dem 7. Mai 2023 | 2023-05-05
between 7 May and 9 June 2023 | 2023-05-07 2023-06-09
between 7 and 9 May 2023 | 2023-05-07 2023-05-09
from November to February 2023 | 2022-11-01 2023-02-28
from November 2022 to February | 2022-11-01 2023-02-28
zwischen 2019 und 2021 | 2019-01-01 2021-12-31
from 2019-2021 | 2019-01-01 2021-12-31
May 7-9, 2023 | 2023-05-07 2023-05-09
7 May – 9 June 2023 | 2023-05-07 2023-06-09
vom 7. bis 9. Mai 2023 | 2023-05-07 2023-05-09
vom 7. Mai bis zum 9. Juni 2023 | 2023-05-07 2023-06-09
since 2019 | 2019-01-01 2024-03-13
seit dem 7. Mai 2023 | 2023-05-07 2024-03-13
before May 2023 | min 2023-04-30
after 7 May 2023 | 2023-05-08 max
until 2025 | min 2025-12-31
ab Mai 2025 | 2025-05-01 max
İİİ 🎉 „[7. Mai 2023]“ | 2023-05-07
"""
WITHOUT_YEAR = """
in June | 2023-06-01 2023-06-30
in March | 2024-03-01 2024-03-31
[in may] we moved | 2023-05-01 2023-05-31
[In May] I moved | 2023-05-01 2023-05-31
[In May] 7 people came | 2023-05-01 2023-05-31
on 7 May | 2023-05-07
on 13 March | 2024-03-13
on 14 March | 2023-03-14
the 7th of May | 2023-05-07
[May 7], 1500 people came | 2023-05-07
am 7.5. | 2023-05-07
in winter | 2023-12-01 2024-02-29
im Sommer | 2023-06-01 2023-08-31
in Q4 | 2023-10-01 2023-12-31
in late June | 2023-06-21 2023-06-30
since June | 2023-06-01 2024-03-13
from February to April | 2024-02-01 2024-04-30
We will move [in June] | 2024-06-01 2024-06-30
[In June], we’ll move | 2024-06-01 2024-06-30
I'm going to Rome [on 7 May] | 2024-05-07
I won't be there [on 29 February] | 2028-02-29
[Am 7. Mai] werde ich umziehen | 2024-05-07
Will you come [in June]? | 2024-06-01 2024-06-30
I'm away [until June] | min 2024-06-30
I lived there [until June] | min 2023-06-30
I was going to move [in June] | 2023-06-01 2023-06-30
I visited Will [in June] | 2023-06-01 2023-06-30
We start [in June] | 2023-06-01 2023-06-30
Closed due to rain [on 7 May] | 2023-05-07
We won [in June] | 2023-06-01 2023-06-30
We finished the plan [in June] | 2023-06-01 2023-06-30
We moved [in June], and we will stay | 2023-06-01 2023-06-30
"""
RELATIVE = """
today | 2024-03-13
in [yesterday]'s call | 2024-03-12
tomorrow | 2024-03-14
the day before yesterday | 2024-03-11
day after tomorrow | 2024-03-15
vorgestern | 2024-03-11
übermorgen | 2024-03-15
Ich komme [morgen] | 2024-03-14
[Morgen] komme ich | 2024-03-14
morgen früh | 2024-03-14 5-12
heute Morgen | 2024-03-13 5-12
gestern Abend | 2024-03-12 17-24
[Heute Nacht] habe ich schlecht geschlafen | 2024-03-12 18-30
yesterday morning | 2024-03-12 5-12
yesterday in the afternoon | 2024-03-12 12-18
this evening | 2024-03-13 17-24
tonight | 2024-03-13 18-30
last night | 2024-03-12 18-30
last Friday | 2024-03-08
last Wednesday | 2024-03-06
last Fri | 2024-03-08
[last Tues]. | 2024-03-12
last Sat | 2024-03-09
this past Monday | 2024-03-11
this Monday | 2024-03-11
this Friday | 2024-03-15
I will go [this Monday] | 2024-03-18
I went [this Friday] | 2024-03-08
next Wednesday | 2024-03-20
on Friday | 2024-03-08
on Wednesday | 2024-03-13
I will call [on Friday] | 2024-03-15
The meeting is [on Friday] | 2024-03-15
Er ist [am Freitag] gekommen | 2024-03-08
Send it [by Friday] | 2024-03-15
Friday night | 2024-03-08 18-30
am Montagabend | 2024-03-11 17-24
letzten Freitag | 2024-03-08
on Tuesday last week | 2024-03-05
nächste Woche Freitag | 2024-03-22
from Monday to Friday | 2024-03-11 2024-03-15
last week | 2024-03-04 2024-03-10
I saw her [last week] | 2024-03-04 2024-03-10
It's [next Friday] | 2024-03-15
over the last weekend | 2024-03-09 2024-03-10
this week | 2024-03-11 2024-03-17
naechste Woche | 2024-03-18 2024-03-24
in der nächsten Woche | 2024-03-18 2024-03-24
the week before last | 2024-02-26 2024-03-03
vorletzte Woche | 2024-02-26 2024-03-03
last weekend | 2024-03-09 2024-03-10
this weekend | 2024-03-16 2024-03-17
over the weekend | 2024-03-09 2024-03-10
last month | 2024-02-01 2024-02-29
on the 3rd of last month | 2024-02-03
last quarter | 2023-10-01 2023-12-31
im letzten Jahr | 2023-01-01 2023-12-31
next year | 2025-01-01 2025-12-31
last summer | 2023-06-01 2023-08-31
last spring | 2023-03-01 2023-05-31
this summer | 2024-06-01 2024-08-31
this winter | 2023-12-01 2024-02-29
next spring | 2025-03-01 2025-05-31
last March | 2023-03-01 2023-03-31
in May last year | 2023-05-01 2023-05-31
letztes Jahr im Mai | 2023-05-01 2023-05-31
early last month | 2024-02-01 2024-02-10
the end of the month | 2024-03-21 2024-03-31
in the last week | 2024-03-06 2024-03-13
over the past month | 2024-02-13 2024-03-13
the past year | 2023-03-13 2024-03-13
past 3 days | 2024-03-10 2024-03-13
in the last couple of days | 2024-03-10 2024-03-13
in den letzten zwei Wochen | 2024-02-28 2024-03-13
in den letzten Tagen | 2024-03-08 2024-03-13
seit drei Tagen | 2024-03-10 2024-03-13
in the next 10 days | 2024-03-13 2024-03-23
3 days ago | 2024-03-10
twenty-one days ago | 2024-02-21
two weeks ago | 2024-02-25 2024-03-02
two or three days ago | 2024-03-10 2024-03-11
a month ago | 2024-01-29 2024-02-28
a few months ago | 2023-09-28 2024-01-28
a couple of years ago | 2021-01-01 2022-12-31
two weekends ago | 2024-03-02 2024-03-03
half a year ago | 2023-06-15 2023-12-12
vor 0,5 Jahren | 2023-06-15 2023-12-12
vor drei Tagen | 2024-03-10
vor ein paar Tagen | 2024-03-08 2024-03-11
in two weeks | 2024-03-24 2024-03-30
in einundzwanzig Tagen | 2024-04-03
3 days from now | 2024-03-16
since last week | 2024-03-04 2024-03-13
before yesterday | min 2024-03-11
"""
VAGUE = """
the other day | 2024-02-28 2024-03-13
I [recently] moved | 2024-02-28 2024-03-13
neulich | 2024-02-28 2024-03-13
vor Kurzem | 2024-02-28 2024-03-13
in letzter Zeit | 2024-02-28 2024-03-13
"""
NO_DATE = """
Staging runs PostgreSQL 16
This may fail
Users who opt in may leave
Python 3 may break it
Go to room 7. May I come?
April said hello
a letter from June
after April left
in April's car
port 2022
2000 users
in 2000 cases
after 2000 retries
in 2048 bytes
between 1900 and 2000 users
version 3.11.17 or 2024.1.3 on 10.0.0.1
since 3.11.17
after 2024.1.3
05/07/2023
31 February
on 31 February 2023
February 30, 2023
29 February 2023
32 May 2023
2023-13-01
31.04.2023
the fifth Friday of February 2023
9999 years ago
2,500 days ago
Guten Morgen
guten morgen zusammen
Morgen!
Der Morgen war kalt
im Fall eines Fehlers
in the fall of Rome
in Spring Boot
when we last sat down
every Friday night
on Fridays
Black Friday
my last year at school
the last week of term
the last day
the next day
at the end of the day
We built it in two weeks
for the first time in 3 years
least recently used
I am 7.5.
<date> <month> <year> <dot> on <date>
in ² days, ٣ days ago
"""


def cases(table, **flags):
    for row in table.strip().splitlines():
        marked, expected = row.split(" | ")
        days = expected.split()
        hours = tuple(map(int, days.pop().split("-"))) if days[-1].count("-") == 1 else None
        days = [getattr(date, d) if d.isalpha() else date.fromisoformat(d) for d in days]
        text = marked.replace("[", "").replace("]", "")
        start, end = (marked.index("["), marked.index("]") - 1) if "[" in marked else (0, len(text))
        mention = DateMention(days[0], days[-1], start, end, hours=hours, **flags)
        yield pytest.param(text, mention, id=text)


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        *cases(WITH_YEAR),
        *cases(WITHOUT_YEAR, has_year=False),
        *cases(RELATIVE, relative=True),
        *cases(VAGUE, relative=True, vague=True),
    ],
)
def test_reads(text, mention):
    assert find_dates(text, TODAY) == [mention]


@pytest.mark.parametrize("text", ["", *NO_DATE.strip().splitlines()])
def test_finds_nothing(text):
    assert find_dates(text, TODAY) == []


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("Yesterday I booked for 7 May 2024, not next week.", "Yesterday|7 May 2024|next week"),
        ("moved from 9 May 2023 to 7 May 2023", "9 May 2023|7 May 2023"),
        ("moved from 9 May to 7 May", "9 May|7 May"),
        ("not 31 February but 1 March", "1 March"),
        ("on 7 May\n2023", "on 7 May\n2023"),
        ("on 7 May\n\n2023", "on 7 May"),
    ],
)
def test_phrases_come_in_order(text, phrases):
    assert [text[m.start : m.end] for m in find_dates(text, TODAY)] == phrases.split("|")


@pytest.mark.parametrize(
    ("text", "today", "first", "last"),
    [
        ("last weekend", "2024-03-17", "2024-03-09", "2024-03-10"),
        ("last week", "2024-01-01", "2023-12-25", "2023-12-31"),
        ("last month", "2024-01-31", "2023-12-01", "2023-12-31"),
        ("in the past month", "2023-03-31", "2023-02-28", "2023-03-31"),
        ("this winter", "2024-01-15", "2023-12-01", "2024-02-29"),
        ("this winter", "2024-10-15", "2024-12-01", "2025-02-28"),
        ("last winter", "2024-01-15", "2022-12-01", "2023-02-28"),
        ("on 29 February", "1903-06-01", "1896-02-29", "1896-02-29"),
        ("7 May 2023", "0001-01-01", "2023-05-07", "2023-05-07"),
        ("this year", "9999-12-31", "9999-01-01", "9999-12-31"),
    ],
)
def test_calendar_edges(text, today, first, last):
    [mention] = find_dates(text, date.fromisoformat(today))
    assert (str(mention.first), str(mention.last)) == (first, last)


@pytest.mark.parametrize(
    ("today", "text"),
    [
        (date.min, "yesterday, last week, in June, recently, 3 days ago"),
        (date.max, "tomorrow, next year, next Friday, after today"),
    ],
)
def test_nothing_lies_beyond_the_calendar(today, text):
    assert find_dates(text, today) == []


@pytest.mark.parametrize(
    ("text", "today"), [(None, TODAY), ("today", "2024"), ("today", datetime.now(UTC))]
)
def test_wrong_types_are_refused(text, today):
    with pytest.raises(InvalidInputError, match="must be a"):
        find_dates(text, today)


@pytest.mark.parametrize("unit", ["since ", "between May and ", "Friday ", "May - ", "1", "1."])
def test_long_repeats_do_not_exhaust_the_stack(unit):
    text = unit * 2000 + " ; yesterday"
    assert find_dates(text, TODAY)[-1].first == date(2024, 3, 12)


@given(st.dates(date(1000, 1, 1), date(2199, 12, 31)), st.dates())
def test_a_written_date_is_read_back(day, today):
    for layout in ("%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d.%m.%Y"):
        [mention] = find_dates(f"It was {day:{layout}}.", today)
        assert mention.first == mention.last == day


@given(st.dates(date(1900, 1, 1), date(2200, 1, 1)), st.integers(1, 7))
def test_last_weekday_is_within_the_past_seven_days(today, back):
    day = today - timedelta(days=back)
    assert find_dates(f"last {day:%A}", today)[0].first == day


ROWS = (WITH_YEAR + WITHOUT_YEAR + RELATIVE + VAGUE).replace("[", "").replace("]", "").splitlines()
PHRASES = sorted({row.split(" | ")[0] for row in ROWS})
PIECES = st.one_of(
    st.sampled_from(PHRASES),
    st.sampled_from(sorted({word for phrase in PHRASES for word in phrase.split()})),
    st.sampled_from(sorted(vocabulary())),
    st.text("0123456789./-,'", max_size=10),
    st.text(max_size=4),
)


@settings(max_examples=500, deadline=None)
@given(st.lists(PIECES, max_size=8).map(" ".join), st.sampled_from([TODAY, date.min, date.max]))
def test_mentions_are_well_formed(text, today):
    mentions = find_dates(text, today)
    for mention in mentions:
        assert mention.first <= mention.last
        assert 0 <= mention.start < mention.end <= len(text)
        assert mention.has_year or not mention.relative
    assert all(a.end <= b.start for a, b in pairwise(mentions))
    assert may_hold_a_date(text) or not list(_scanner.scan(text, today))
