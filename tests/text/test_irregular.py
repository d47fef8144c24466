import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.text import irregular
from zenbrain_core.text.irregular import english_base, german_base


def pairs(table):
    return [tuple(pair.split(">")) for pair in table.split()]


@pytest.mark.parametrize(
    ("form", "base"),
    pairs("""went>go gone>go bought>buy children>child won>win met>meet saw>see left>leave
    found>find felt>feel wives>wife people>person rewrote>rewrite written>write"""),
)
def test_english_forms(form, base):
    assert english_base(form) == base


@pytest.mark.parametrize(
    ("form", "base"),
    pairs("""ging>gehen gingen>gehen gegangen>gehen gekauft>kaufen umgezogen>umziehen
    eingekauft>einkaufen gearbeitet>arbeiten geöffnet>öffnen geoeffnet>öffnen geoffnet>öffnen
    gewandert>wandern gewechselt>wechseln gelernt>lernen gewohnt>wohnen gerechnet>rechnen
    kennengelernt>kennenlernen dachten>denken fährt>fahren hiess>heißen themen>thema
    teilgenommen>teilnehmen weggegangen>weggehen"""),
)
def test_german_forms(form, base):
    assert german_base(form) == base


@pytest.mark.parametrize("word", ["rose", "ground", "bit", "lay", "wound", "lives", "walked", ""])
def test_english_look_alikes_are_unchanged(word):
    assert english_base(word) == word


@pytest.mark.parametrize(
    "word",
    ["weiß", "war", "half", "rat", "halt", "ass", "sprachen", "angebot", "ausgezeichnet", "gerät"],
)
def test_german_look_alikes_are_unchanged(word):
    assert german_base(word) == word


@pytest.mark.parametrize("table", [irregular._ENGLISH, irregular._GERMAN_STRONG], ids=["en", "de"])
def test_no_form_is_listed_under_two_bases(table):
    listed = irregular._pairs(table)
    assert len(dict(listed)) == len(listed)


def test_a_base_is_its_own_base():
    assert [b for b in irregular._english().values() if english_base(b) != b] == []
    assert [b for b in irregular._german().values() if german_base(b) != b] == []


@given(st.text())
def test_any_text_settles_in_one_step(word):
    assert english_base(english_base(word)) == english_base(word)
    assert german_base(german_base(word)) == german_base(word)
