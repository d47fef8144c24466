"""The stop words of other languages match nothing, and take no English or German word along."""

import pytest

TEXTS = [
    "La llave del coche está en la cocina",
    "Le chat dort dans la chambre",
    "Il treno per Roma parte dalla stazione",
    "A reunião com os clientes foi em Braga",
    "De fiets van mijn zus staat in het schuurtje",
]


@pytest.mark.parametrize(
    "query",
    [
        "la",
        "het",
        "de la",
        "¿Dónde está la farmacia?",
        "Où est le médecin ?",
        "Quando apre il museo?",
        "Qual foi o preço com os impostos?",
        "Waar is het paspoort van mijn oom?",
    ],
)
def test_they_match_nothing(brain, query):
    brain.store_many(TEXTS)
    assert brain.recall(query) == []


def test_the_other_words_still_match(brain):
    brain.store_many(TEXTS)
    assert [hit.memory.text for hit in brain.recall("¿Dónde está la llave?")] == TEXTS[:1]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("My son plays chess", "son"),
        ("Batteries die quickly", "when do they die?"),
        ("Guests come on Friday", "come"),
        ("The studio is in LA", "LA"),
        ("The studio is in LA", "anything in la"),
        ("Ida is an SE", "SE"),
        ("Ida works for the UN", "UN"),
        ("Al fixes bikes", "Al"),
        ("Ben fixes bikes", "Ben de Vries"),
        ("Der Ton ist leise", "Wie ist der Ton?"),
    ],
)
def test_words_that_only_look_like_them_are_found(brain, text, query):
    brain.store(text)
    assert [hit.memory.text for hit in brain.recall(query)] == [text]
