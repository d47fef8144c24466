"""Model-labelled cases, with a bar where a sentence ends."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.text.sentences import split_sentences

CASES = [
    "It works. |Does it? |Yes!",
    "it works. |ship it",
    "Dr. Lee met Mrs. Park at 3 p.m. on Friday.",
    "We met at 3 p.m. |Then we left.",
    "Use a cache, e.g. Redis. |It costs 3.50 a day.",
    "Bring pens, paper etc. and a bag.",
    "Bring pens, paper etc. |We start at nine.",
    "Upgrade to v1.2.3. |Edit setup.py and .env first.",
    "We run Python 3.11. |Staging runs 16. |Nobody minds.",
    "See https://example.org/a.b?c=d. |Mail ann@example.org.",
    "J. R. R. Tolkien wrote it. |The U.S. Army read it.",
    "We took plan B. |It worked.",
    "See No. 5 there. |I said no. |Dana agreed.",
    "It took 20 ms. |That is fine.",
    'She said "Stop." |He stopped.',
    '"Really?" she asked.',
    "Well... maybe not... |Fine.",
    "Wir treffen uns am 3. Oktober. |Das ist z. B. ein Feiertag.",
    "Sie wohnt im 2. Stock bzw. Dachgeschoss. |Es kostet ca. 5 Mio. Euro.",
    "Der Termin ist am 3.10. um neun. |Er geht vom 1. bis 4. Mai.",
    "Wir kommen am 3. |Dann feiern wir.",
    "Steps:\n|1. Build it\n|2. Ship it. |Rest.\n\n|- one\r\n|- two",
    "This line is long enough to have been wrapped by an\neditor. |Next",
    "short line\n|another line",
    "我喜欢猫。|你呢？|「好！」|はい",
]


@pytest.mark.parametrize("case", CASES)
def test_sentences_end_where_a_reader_ends_them(case):
    assert split_sentences(case.replace("|", "")) == [part.strip() for part in case.split("|")]


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_blank_text_has_no_sentences(text):
    assert split_sentences(text) == []


@given(st.text() | st.text('aB1.!?" \n,。'))
def test_only_space_is_lost(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence in text for sentence in sentences)
