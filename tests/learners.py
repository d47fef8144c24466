"""Review logs of made-up learners, whose memory the fsrs package simulates."""

import random
from datetime import UTC, datetime, timedelta

import fsrs

from zenbrain_core import Review

START = datetime(2024, 1, 5, 9, tzinfo=UTC)
USUAL = fsrs.Scheduler().parameters
FORGETFUL = (0.1, 0.3, 0.6, 2.0, *USUAL[4:8], 1.2, *USUAL[9:20], 0.4)


def scheduler(weights=USUAL):
    return fsrs.Scheduler(weights, learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def simulated(weights=FORGETFUL, cards=150, seed=0):
    dice, memory, reviews = random.Random(seed), scheduler(weights), []
    for number in range(cards):
        card, grade = fsrs.Card(card_id=number), dice.randint(1, 4)
        at = START + timedelta(days=dice.uniform(0, 200))
        for _ in range(8):
            reviews.append(Review(str(number), at, grade))
            card, _ = memory.review_card(card, fsrs.Rating(grade), at)
            at += timedelta(days=dice.choice([0.01, 1.5, 3, 8, 20]))
            recalled = dice.random() < memory.get_card_retrievability(card, at)
            grade = dice.choice([2, 3, 3, 3, 4]) if recalled else 1
    return sorted(reviews, key=lambda review: review.review_time)
