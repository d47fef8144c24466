"""Mechanisms that change what a search finds."""

from datetime import timedelta
from statistics import fmean

from benchmarks.mechanisms.lab import Experiment, Lab

CASES = 20
TASKS = ("debugging", "planning", "writing", "reviewing")
PARAPHRASES = {  # model-written
    "Which pet?": "Our spaniel turned three",
    "Any allergies?": "Peanuts bring me out in a rash",
    "What instrument?": "Violin lessons are on Mondays",
    "Which vehicle?": "The truck needs new tyres",
    "Holiday plans?": "Flights to Crete are booked",
    "Preferred beverage?": "Green tea, never coffee",
    "Any siblings?": "My brother moved to Chile",
    "Which sport?": "Tennis twice a week",
}


def supported_claims(lab: Lab, planted: bool) -> float:
    right = []
    for topic in lab.words(CASES):
        true, false = (f"{topic} outage: suspect {cause}" for cause in lab.words(2))
        ids = {text: lab.store_apart(text).id for text in lab.shuffled(true, false)}
        evidence = lab.store_apart(f"Log excerpt {lab.word()}")
        if planted:
            lab.brain.link(evidence.id, ids[true], "supports")
        right.append(lab.found(f"{topic} outage") == [true])
    return fmean(right)


def notes_by_task(lab: Lab, planted: bool) -> float:
    right = []
    for topic in lab.words(CASES):
        task, other = lab.chance.sample(TASKS, 2)
        wanted, rival = (f"{topic} note {word}" for word in lab.words(2))
        for text in lab.shuffled(wanted, rival):
            lab.store_apart(text, task=other if planted and text == rival else task)
        right.append(lab.found(topic, task=task) == [wanted])
    return fmean(right)


def fragments(lab: Lab, planted: bool) -> float:
    vocabulary = lab.words(80)
    turns = [lab.chance.sample(vocabulary, 7) for _ in range(30)]
    said = [lab.brain.add_turn("user", " ".join(words)) for words in turns]
    right = []
    for turn, words in zip(said, turns, strict=True):
        cue = [word[:5] for word in lab.chance.sample(words, 3)] if planted else words[2:5]
        found = lab.brain.complete(" ".join(cue))
        right.append(found is not None and found.id == turn.id)
    return fmean(right)


def _hops(lab: Lab, question: str, *, two: bool) -> float:
    cases = []
    for _ in range(CASES):
        person, firm, town = (word.title() for word in lab.words(3))
        texts = f"{person} works at {firm}", f"{firm} has its seat in {town}"
        lab.brain.store_many(texts)
        cases.append((question.format(person), texts[two]))
    return fmean(answer in lab.found(query, 5) for query, answer in cases)


def two_hops(lab: Lab, planted: bool) -> float:
    question = "In which city is the employer of {}?" if planted else "Where does {} work?"
    return _hops(lab, question, two=planted)


def terse_queries(lab: Lab, planted: bool) -> float:
    return _hops(lab, "{} employer city", two=not planted)


def typos(lab: Lab, planted: bool) -> float:
    names = [lab.word(5) for _ in range(CASES)]
    lab.brain.store_many(f"We deploy with {name}" for name in names)
    right = []
    for name in names:
        slips = lab.chance.sample(range(len(name)), 2 * planted)
        query = "".join("e" if at in slips else letter for at, letter in enumerate(name))
        right.append(lab.found(query) == [f"We deploy with {name}"])
    return fmean(right)


def paraphrases(lab: Lab, planted: bool) -> float:
    lab.brain.store_many(lab.shuffled(*PARAPHRASES.values()))
    return fmean(
        lab.found(question if planted else answer) == [answer]
        for question, answer in PARAPHRASES.items()
    )


def dated_questions(lab: Lab, planted: bool) -> float:
    cases = []
    for ago, dish in enumerate(lab.words(CASES), start=2):
        at = lab.clock.now() - timedelta(days=ago)
        text = lab.brain.store(f"We ordered {dish} for lunch", at=at).text
        when = lab.chance.choice([f"{ago} days ago", f"on {at.date()}"])
        cases.append((f"What did we order for lunch {when}?" if planted else f"{dish} lunch", text))
    return fmean(lab.found(query) == [text] for query, text in cases)


def _tried_advice(lab: Lab, planted: bool, wording: str, kind: str) -> float:
    right = []
    for topic in lab.words(CASES):
        better, worse = (wording.format(topic, word) for word in lab.words(2))
        for text in lab.shuffled(better, worse):
            memory = lab.store_apart(text, kind=kind)
            for _ in range(5 * planted):
                worked = lab.chance.random() < (0.8 if text == better else 0.3)
                lab.brain.outcome("good" if worked else "bad", ids=memory.id)
        right.append(lab.found(topic) == [better])
    return fmean(right)


def tried_tips(lab: Lab, planted: bool) -> float:
    return _tried_advice(lab, planted, "{} tip: try {}", "fact")


def tried_procedures(lab: Lab, planted: bool) -> float:
    return _tried_advice(lab, planted, "To repair {}, run {}", "procedure")


TOP = "top hit right"
EXPERIMENTS = (
    Experiment("bayesian", TOP, supported_claims, "one of two claims has evidence", "neither has"),
    Experiment("context", TOP, notes_by_task, "two notes from different tasks", "from one task"),
    Experiment("hopfield", "turn completed", fragments, "clipped words, any order", "exact quote"),
    Experiment("pagerank", "answer in top 5", two_hops, "two hops away", "one hop"),
    Experiment(
        "dopamine_routing",
        "answer in top 5",
        terse_queries,
        "keywords, one hop (should hold)",
        "keywords, two hops (the price)",
    ),
    Experiment("builtin_meaning", TOP, paraphrases, "asked in other words", "in the same words"),
    Experiment("similarity", TOP, typos, "two wrong letters", "spelled right"),
    Experiment("temporal_routes", TOP, dated_questions, "asked by date", "asked by name"),
    Experiment("surprise", TOP, tried_tips, "tips that work 80% and 30% of the time", "untried"),
    Experiment(
        "outcomes", TOP, tried_procedures, "procedures that work 80% and 30% of the time", "untried"
    ),
)
