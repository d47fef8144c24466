"""A year of what an assistant is told and asked, from a seed. It knows no memory system."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks import year_wordings as wordings
from benchmarks.year_wordings import Topic

NOISE_A_DAY = 8
QUESTIONS_A_DAY = 5
REPEATS_A_YEAR = 0.4
# Of changes, the share told as a plain statement of the new value.
PLAIN_CHANGES = 0.35
# Of facts, the share learnt in the first month. The rest arrive all year.
EARLY_FACTS = 0.5
GROUPS = CHANGED, UNCHANGED, MANY_VALUED = "changed", "unchanged", "many-valued"


class Question(NamedTuple):
    text: str
    group: str
    right: frozenset[str]
    outdated: frozenset[str]

    def is_answered_by(self, text: str) -> bool:
        """A summary that quotes a right statement counts, unless it quotes an outdated one too."""
        return text in self.right or (_quotes(text, self.right) and not self.is_misled_by(text))

    def is_misled_by(self, text: str) -> bool:
        return text not in self.right and _quotes(text, self.outdated)


Day = list[str | Question]


def _quotes(text: str, statements: frozenset[str]) -> bool:
    # The space keeps "is 100" from matching "is 1000".
    padded = text.replace(".", " ").replace(";", " ").replace("\n", " ") + " "
    return any(statement + " " in padded for statement in statements)


@dataclass
class _Fact:
    topic: Topic
    subject: str
    first_day: int
    popularity: float
    values: list[str] = field(default_factory=list)
    told: dict[str, set[str]] = field(default_factory=dict)

    def news(self, day: int, chance: random.Random) -> str | None:
        """What is said of it today, if anything."""
        topic = self.topic
        if day < self.first_day:
            return None
        if not self.values:
            self.values.append(chance.choice(topic.values))
            return self._tell(chance.choice(topic.statements))
        if chance.random() < topic.changes_a_year / 365:
            taken = self.values if topic.many_valued else self.values[-1:]
            if free := [value for value in topic.values if value not in taken]:
                self.values.append(chance.choice(free))
                is_plain = chance.random() < PLAIN_CHANGES
                return self._tell(chance.choice(topic.statements if is_plain else topic.changes))
        if chance.random() < REPEATS_A_YEAR / 365:
            return self._tell(chance.choice(topic.statements))
        return None

    def question(self, chance: random.Random) -> Question:
        template = chance.choice(self.topic.questions)
        if self.topic.many_valued:
            asked = [chance.choice(self.values)] if "{v}" in template else self.values
            group, outdated = MANY_VALUED, []
        else:
            asked = self.values[-1:]
            group = CHANGED if len(self.values) > 1 else UNCHANGED
            outdated = [value for value in self.values if value not in asked]
        return Question(
            template.format(s=self.subject, v=asked[0]),
            group,
            frozenset(text for value in asked for text in self.told[value]),
            frozenset(text for value in outdated for text in self.told[value]),
        )

    def _tell(self, template: str) -> str:
        value, old = self.values[-1], self.values[-2:][0]
        text = template.format(s=self.subject, v=value, o=old)
        self.told.setdefault(value, set()).add(text)
        return text


def _noise(chance: random.Random) -> str:
    person, other = chance.sample(wordings.PEOPLE, 2)
    return chance.choice(wordings.NOISE).format(
        person=person,
        other=other,
        project=chance.choice(wordings.PROJECTS),
        service=chance.choice(wordings.SERVICES),
        city=chance.choice(wordings.CITIES),
        team=chance.choice(wordings.TEAMS),
        tool=chance.choice(wordings.TOOLS),
        language=chance.choice(wordings.LANGUAGES),
        number=chance.randrange(100, 5000),
    )


def _facts(chance: random.Random) -> Iterator[_Fact]:
    pairs = [(topic, subject) for topic in wordings.TOPICS for subject in topic.subjects]
    chance.shuffle(pairs)
    for rank, (topic, subject) in enumerate(pairs):
        first_day = chance.randrange(30 if chance.random() < EARLY_FACTS else 365)
        # Zipf's law, with a flattened head so that no one fact decides a seed's score.
        yield _Fact(topic, subject, first_day, popularity=1 / (rank + 10))


def make(seed: int, days: int = 365) -> list[Day]:
    """Each day's texts to store and questions to answer, in order."""
    chance = random.Random(seed)
    facts, year = list(_facts(chance)), []
    for number in range(days):
        day: Day = [text for fact in facts if (text := fact.news(number, chance))]
        day += [_noise(chance) for _ in range(NOISE_A_DAY)]
        chance.shuffle(day)
        if known := [fact for fact in facts if fact.values]:
            asked = chance.choices(known, [fact.popularity for fact in known], k=QUESTIONS_A_DAY)
            day += [fact.question(chance) for fact in asked]
        year.append(day)
    return year


def stored(year: list[Day]) -> int:
    return sum(isinstance(event, str) for day in year for event in day)
