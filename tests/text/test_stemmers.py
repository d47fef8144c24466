import itertools
import re
from pydoc_data.topics import topics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

# The classes, not snowballstemmer.stemmer(): that hands over to PyStemmer where it is installed,
# which may follow another release of the rules.
from snowballstemmer.english_stemmer import EnglishStemmer
from snowballstemmer.german_stemmer import GermanStemmer

from zenbrain_core.text import stem_english, stem_german

ENGLISH_ROOTS = """
a ab add agr arsen b bias cann commun cr d dy e earr egg emerg even exc fall gener geol herr hop
hopp inn inter l later luxuri news off organ out past play proc rat relat s say siz sk succ t toy
troubl univers vacc wax y yell you 'twas andes atlas cosmos howe ear gent id on sing ug
""".split()  # noqa: SIM905
ENGLISH_ENDINGS = """
' 's 's' s ss us sses ied ies is ed eed edly eedly ing ingly y ly e l ll at bl iz ational tional
ency ancy ably bly ently izer ization ation ator alism ality ally fulness ously ousness iveness
ivity bility ogy ogist fully lessly alize icate icity ical ful ness ative al ance ence er ic able
ible ant ement ment ent ism ate ity ous ive ize ion sion
""".split()  # noqa: SIM905
GERMAN_ROOTS = """
a ab arbeit baeck bau bay bequem eig erleb feu freund fuß geordn groß haus häus intern kateg lehr
mau muench münch oel plan poet quell samm schön sich syst tick tr treu ueb verständ wand zeit
""".split()  # noqa: SIM905
GERMAN_ENDINGS = """
' 's 'sch e em en er ern es erin erinnen ln lns s st est et nis niss end ung ig ik isch lich heit
keit u y ä ue ae
""".split()  # noqa: SIM905

LANGUAGES = [
    pytest.param(stem_english.stem, EnglishStemmer, ENGLISH_ROOTS, ENGLISH_ENDINGS, id="english"),
    pytest.param(stem_german.stem, GermanStemmer, GERMAN_ROOTS, GERMAN_ENDINGS, id="german"),
]
each_language = pytest.mark.parametrize(("stem", "reference", "roots", "endings"), LANGUAGES)


@each_language
def test_equals_snowball_on_a_wide_word_list(stem, reference, roots, endings):
    words = set(re.findall(r"[a-z']+", " ".join(topics.values()).lower()))
    words.update(map("".join, itertools.product(roots, ["", *endings])))
    words.update(map("".join, itertools.product(roots[::8], endings, endings[::3])))
    assert len(words) > 5000
    expected = reference().stemWord
    assert [word for word in sorted(words) if stem(word) != expected(word)] == []


@each_language
@settings(max_examples=300, deadline=None)
@given(data=st.data())
def test_equals_snowball_on_made_up_words(stem, reference, roots, endings, data):
    piece = st.sampled_from(roots + endings) | st.text("aeiouyäöüßbdglnqstwx'", max_size=4)
    word = "".join(data.draw(st.lists(piece, max_size=5)))
    assert stem(word) == reference().stemWord(word)


@each_language
@settings(deadline=None)
@given(word=st.text())
def test_equals_snowball_on_any_text(stem, reference, roots, endings, word):
    assert stem(word) == reference().stemWord(word)


@pytest.mark.parametrize(
    "spellings",
    ["münchen muenchen munchen", "straße strasse", "größe groesse grosse", "häuser haeuser haus"],
)
def test_german_spellings_share_a_stem(spellings):
    assert len({stem_german.stem(word) for word in spellings.split()}) == 1


@pytest.mark.parametrize("stem", [stem_english.stem, stem_german.stem])
@pytest.mark.parametrize("unit", ["a", "b", "ay", "'", "\ud800"])
def test_a_huge_word_loses_only_its_ending(stem, unit):
    word = unit * 200_000
    assert stem(word).startswith(word[:-10])
