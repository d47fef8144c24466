import pytest
from docx.oxml.parser import parse_xml

from tests.content.documents.samples import word
from zenbrain_core.exchange.importing.readers.equations import MATH


def math(name, *children):
    inner = (one if one[0] == "<" else f"<r><t>{one}</t></r>" for one in children)
    return f"<{name}>{''.join(inner)}</{name}>"


HALF = math("f", math("num", "1"), math("den", "2"))


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([HALF], "1/2"),
        (["1", HALF], "1 1/2"),
        ([HALF, "x"], "(1/2)x"),
        ([math("sSup", math("e", "10"), math("sup", "-", "6"))], "10^-6"),
        ([math("f", math("num", "a+b"), math("den", "2c"))], "(a+b)/(2c)"),
        ([math("rad", "<deg/>", math("e", "x+1"))], "√(x+1)"),
        ([math("sSub", math("e", math("d", math("e", "a+b"))), math("sub", "i"))], "(a+b)_i"),
        ([math("nary", math("sub", "0"), math("sup", "1"), math("e", "x"))], "∫_0^1 x"),
    ],
)
def test_an_equation_keeps_its_meaning(brain, write, parts, expected):
    xml = math("oMath", *parts).replace(">", f' xmlns="{MATH[1:-1]}">', 1)
    data = word("It is ", change=lambda one: one.paragraphs[0]._p.append(parse_xml(xml)))
    brain.import_file(write("a.docx", data))
    assert [memory.text for memory in brain.memories()] == [f"It is {expected}"]


def test_raised_digits_are_a_power(brain, write):
    def add(document):
        for at, text in enumerate(["-", "6", " on the 1", "st"]):
            document.paragraphs[0].add_run(text).font.superscript = at != 2

    brain.import_file(write("a.docx", word("Use 10", change=add)))
    brain.import_file(write("a.html", "<p>Try 10<sup>-6</sup> on the 2<sup>nd</sup></p>"))
    texts = [memory.text for memory in brain.memories()]
    assert texts == ["Use 10^-6 on the 1st", "Try 10^-6 on the 2nd"]
