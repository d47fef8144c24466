import dataclasses
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.algorithms import emotional
from zenbrain_core.algorithms.emotional import (
    NEUTRAL,
    Emotion,
    EmotionParameters,
    analyse,
    half_life_multiplier,
)
from zenbrain_core.errors import InvalidInputError

LEXICON = Path(emotional.__file__).with_name("emotional_lexicon.tsv").read_text("utf-8")
ROWS = [line.split("\t") for line in LEXICON.splitlines() if not line.startswith("#")]


def lines(block):
    return [line.strip() for line in block.strip().splitlines()]


@pytest.mark.parametrize(
    "text",
    lines("""
    Staging runs PostgreSQL 16
    kill the process
    the parent class
    The API rate limit is 100 per minute
    The worker died and the connection is dead
    Two processes were killed
    Test the happy path first, then run the stress-test!
    The disaster recovery plan covers a kernel panic
    The build was promoted to production
    The tests failed with a fatal error
    A bad request returns 400
    is_happy returns a bool
    The connection pool is exhausted
    No worries, hopefully it arrives at noon
    Die Besprechung war im Büro
    Das Bad ist hell und das Gift steht im Keller
    Ich bin schon da
    Der Prozess ist gestorben
    Liebe Grüße aus Bonn
    The toll is five euros
    The gut has its own bacteria
    我喜欢混合检索
    !!!
    """),
)
def test_neutral_text_is_exactly_neutral(text):
    emotion = analyse(text)
    assert emotion == NEUTRAL
    assert (emotion.intensity, emotion.label, half_life_multiplier(emotion)) == (0, "neutral", 1)


@pytest.mark.parametrize(
    "text",
    lines("""
    I am happy
    She loved it
    We are celebrating
    the happiest day
    They hugged
    not bad
    It did not rain, I am happy
    I did not sleep but I am happy
    I am not only happy but also proud
    I have never been happier
    I couldn’t be more proud
    I can't believe how lucky I am
    I can't wait
    She is cancer-free
    finally pain free
    no way 🎉
    Ich bin glücklich
    ICH BIN GLUECKLICH
    Ich bin glu\u0308cklich
    Wir haben geheiratet
    Ich habe mich gefreut
    Das war ein toller Abend
    Ich freue mich, dass es nicht regnet
    Ich war noch nie so glücklich
    Ich habe keine Schmerzen
    """),
)
def test_pleasant(text):
    assert analyse(text).valence > 0


@pytest.mark.parametrize(
    "text",
    lines("""
    not happy
    I don't really love it
    I'm not very happy
    I don't think I am happy
    I was never happy there
    I can't stop crying
    I didn't sleep and feel terrible
    My dog died
    The server is up, my dog died
    That was a bad day
    She worries
    the saddest thing
    He regretted it
    Her father passed away
    I failed my exam
    Ich bin nicht glücklich
    Ich freue mich überhaupt nicht
    Das gefällt mir nicht
    Das macht keinen Spaß
    Meine Oma ist gestorben
    ein trauriges Ende
    Sie hat geweint
    """),
)
def test_unpleasant(text):
    assert analyse(text).valence < 0


def test_a_line_break_ends_a_negation():
    assert analyse("not today\nhappy").valence > 0


@pytest.mark.parametrize(
    "rising",
    [
        ("a bit sad", "sad", "very sad"),
        ("etwas traurig", "traurig", "sehr traurig"),
        ("Ich freue mich ein bisschen", "Ich freue mich", "Ich freue mich sehr"),
        ("not angry", "angry", "angry!"),
        ("nice", "happy", "happy and proud", "overjoyed at our wedding"),
        ("nice " * 500, "My mother died"),
    ],
    ids=lambda texts: texts[-1],
)
def test_intensity_is_ordered(rising):
    intensities = [analyse(text).intensity for text in rising]
    assert intensities == sorted(set(intensities))


@pytest.mark.parametrize(
    "text",
    ["thrilled, I got the promotion!", "Ich bin überglücklich, wir heiraten!", "My father died"],
)
def test_a_life_event_more_than_doubles_the_half_life(text):
    assert half_life_multiplier(analyse(text)) > 2


def test_mixed_feelings_stay_intense():
    emotion = analyse("I am thrilled and terrified")
    assert abs(emotion.valence) < 0.1
    assert emotion.intensity > 0.5


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("thrilled", "joyful"),
        ("glad", "pleased"),
        ("lonely", "sad"),
        ("bored", "displeased"),
        ("terrified", "distressed"),
        ("surprised", "stirred"),
        ("nice but boring", "mild"),
    ],
)
def test_labels(text, label):
    assert analyse(text).label == label


def test_formulas():
    assert Emotion(0.0, 0.5, 1.0).weight == pytest.approx(0.8)
    assert half_life_multiplier(Emotion(-1.0, 1.0, 1.0)) == 3
    assert half_life_multiplier(Emotion(1.0, 1.0, 1.0), EmotionParameters(max_multiplier=5)) == 5


@pytest.mark.parametrize(
    ("change", "text", "same_as"),
    [
        ({"intensifier": 1}, "very sad", "sad"),
        ({"diminisher": 1}, "slightly sad", "sad"),
        ({"negation": 0}, "not sad", ""),
        ({"reach": 0}, "not sad", "sad"),
        ({"exclamation": 0}, "sad!", "sad"),
        ({"support": 0}, "sad, sad", "sad"),
    ],
)
def test_each_parameter_switches_its_rule_off(change, text, same_as):
    expected = pytest.approx(dataclasses.astuple(analyse(same_as)))
    assert dataclasses.astuple(analyse(text)) != expected
    assert dataclasses.astuple(analyse(text, EmotionParameters(**change))) == expected


@pytest.mark.parametrize(
    ("build", "name", "value"),
    [
        (Emotion, "valence", -1.1),
        (Emotion, "arousal", math.nan),
        (Emotion, "significance", "high"),
        (EmotionParameters, "intensifier", 0.5),
        (EmotionParameters, "negation", 2),
        (EmotionParameters, "reach", 1.5),
        (EmotionParameters, "max_multiplier", math.inf),
        (analyse, "text", None),
    ],
)
def test_bad_values_are_refused_by_name(build, name, value):
    with pytest.raises(InvalidInputError, match=name):
        build(**{name: value})


def test_the_lexicon_is_large_and_has_no_repeats():
    languages = [row[1] for row in ROWS]
    assert languages.count("en") >= 350
    assert languages.count("de") >= 250
    assert len({row[0] for row in ROWS}) == len(ROWS)


def test_every_entry_gives_its_own_values():
    for word, _, _, *values in ROWS:
        assert dataclasses.astuple(analyse(word)) == pytest.approx(tuple(map(float, values))), word


def test_results_do_not_depend_on_the_process():
    text = "So proud and a bit sad, nicht schlecht, but never happier!"
    code = f"from {emotional.__name__} import analyse; print(analyse({text!r}))"
    for seed in ("1", "2"):
        printed = subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=Path(emotional.__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        )
        assert printed.strip() == repr(analyse(text))


WORD = st.sampled_from([row[0] for row in ROWS]) | st.sampled_from(["not", "very", "bit", "!", ","])


@given(st.lists(WORD | st.text(max_size=8)).map(" ".join))
def test_the_multiplier_is_bounded_and_one_only_when_neutral(text):
    emotion = analyse(text)
    assert 1 <= half_life_multiplier(emotion) <= 3
    assert (half_life_multiplier(emotion) == 1) == (emotion == NEUTRAL)
