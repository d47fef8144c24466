"""A small store with rows in every table, for the trials of faults to damage."""

import io
import json
import zlib
from datetime import UTC, datetime

from zenbrain_core import MemoryCoordinator, SimulatedClock

CITIES = ["Berlin", "Lisbon", "Oslo", "Vienna", "Porto", "Madrid", "Turin"]


def embedder(texts: list[str]) -> list[list[float]]:
    return [[1.0 + zlib.crc32(f"{n}{text}".encode()) % 9 for n in range(4)] for text in texts]


def notes(count: int, name: str = "note") -> list[str]:
    return [f"The {name} {n} is about parcel {n * 7919} for {CITIES[n % 7]}" for n in range(count)]


def as_file(texts: list[str]) -> io.BytesIO:
    return io.BytesIO("".join(json.dumps({"text": text}) + "\n" for text in texts).encode())


def fill(place: str, count: int = 5, namespace: str = "default") -> None:
    clock = SimulatedClock(datetime(2026, 1, 5, tzinfo=UTC))
    with MemoryCoordinator(
        place, clock=clock, seed=1, namespace=namespace, embedder=embedder
    ) as brain:
        brain.store("Anna lives in Berlin", tags=["people"])
        clock.advance(days=2)
        brain.store("Anna lives in Lisbon")
        rule = brain.store("Deploys need two approvals since 3 March 2025", scope="work")
        brain.link(brain.store("The audit asked for reviews", scope="work").id, rule.id, "supports")
        brain.share(rule.id, to="home")
        brain.add_turn("Ben", "I adopted a cat yesterday", session="chat")
        brain.add_task("Renew the passport")
        brain.set_core("persona", "Answers are brief")
        brain.focus("Planning the move")
        brain.entries("settings").put("theme", {"dark": True}, text="Ben prefers a dark theme")
        brain.import_file(as_file(notes(count)), name="notes.jsonl")
        brain.import_file(io.BytesIO(b"<h1>Guide</h1><p>Water the fern weekly.</p>"), name="a.html")
        brain.record_review(rule.id, "good")
        brain.recall("parcel Berlin")
        brain.outcome("good")
        clock.advance(days=1)
        brain.sleep()
