"""Bytes become the text that was meant, or an error."""

import pytest

from zenbrain_core import InvalidInputError
from zenbrain_core.exchange.importing.decoding import text_of
from zenbrain_core.exchange.importing.sources import in_memory

RUSSIAN = "Мы живём в Москве, и это хорошо"


def decoded(data, encoding=None):
    return text_of(in_memory("a.txt", data, encoding))


@pytest.mark.parametrize("text", ["Café", "„groß“ und süß – 5 €", "Größe"])
def test_windows_1252_is_read_and_mentioned(text):
    found = decoded(text.encode("cp1252"))
    assert (found.read(), "Windows-1252" in found.notes[0].text) == (text, True)


@pytest.mark.parametrize("text", ["Zoë", RUSSIAN, "我喜欢混合检索", "🎉"])
def test_utf8_with_a_stray_byte_is_not_taken_for_another_encoding(text):
    with pytest.raises(InvalidInputError, match="line 2 is not utf-8"):
        decoded(text.encode() + b"\nab\xffc")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(RUSSIAN, "cp1251"), ("私は東京に住んでいます", "shift_jis"), ("我喜欢混合检索和喝茶", "gbk")],
)
def test_another_alphabet_needs_its_encoding_named(text, encoding):
    with pytest.raises(InvalidInputError, match="--encoding"):
        text_of(in_memory("a.txt", text.encode(encoding)), by_record=True)
    assert decoded(text.encode(encoding), encoding).read() == text


def test_a_byte_order_mark_outranks_the_named_encoding():
    assert decoded("Zoë\r\n".encode("utf-16"), "utf-16-le").read() == "Zoë\n"


@pytest.mark.parametrize("data", [bytes(range(128)) * 4, "Cut off".encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InvalidInputError, match=r"not .*text"):
        decoded(data)
