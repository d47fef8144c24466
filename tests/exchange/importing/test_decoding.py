"""Bytes become the text that was meant, or an error."""

import pytest

from zenbrain_core import InvalidInputError
from zenbrain_core.exchange.importing.decoding import text_of
from zenbrain_core.exchange.importing.sources import in_memory

RUSSIAN = "Мы живём в Москве, и это хорошо"


def decoded(data, encoding=None):
    return text_of(in_memory("a.txt", data, encoding))


@pytest.mark.parametrize(
    "text", ["Café", "„groß“ und süß – 5 €", "Größe", "Wait…… „Öl“", "Größe, Tür: ÄÖÜß"]
)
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


def test_utf16_that_is_cut_off_is_refused():
    with pytest.raises(InvalidInputError, match="not utf-16 text"):
        decoded("Cut off".encode("utf-16")[:-1])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_needs_no_byte_order_mark(encoding):
    assert decoded("„Zoë“ sings".encode(encoding)).read() == "„Zoë“ sings"


@pytest.mark.parametrize("name", [None, "text", "markdown", "csv", "document", "meeting"])
def test_control_characters_are_not_imported_as_text(brain, write, name):
    with pytest.raises(InvalidInputError, match="not text"):
        brain.import_file(write("a.txt", bytes(range(128)) * 4), format=name)
