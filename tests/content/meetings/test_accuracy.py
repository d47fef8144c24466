"""The rules against the labelled meetings. With -s, it prints the figures."""

from collections import Counter
from datetime import date
from pathlib import Path

MEETINGS = Path(__file__).with_name("labelled.txt").read_text("utf-8").split("===\n")[1:]


def test_the_rules_find_most_items_and_little_else(brain):
    counts = Counter()
    for text in MEETINGS:
        labels = [line for line in text.splitlines() if line[:2] in ("A ", "D ")]
        spoken = "\n".join(line for line in text.splitlines() if line not in labels)
        meeting = brain.add_meeting(spoken, at=date(2025, 3, 12)).meeting
        tasks, decisions = list(meeting.tasks), list(meeting.decisions)
        counts.update({"A found": len(tasks), "D found": len(decisions)})
        for label in labels:
            if label[0] == "A":
                owner, word, due = label[2:].split(" | ")
                pool = tasks
                hits = [one for one in pool if one.owner == owner and word in one.memory.text]
                counts["due right"] += any(str(one.due_at or "-")[:10] == due for one in hits[:1])
            else:
                pool = decisions
                hits = [one for one in pool if label[2:].lower() in one.text.lower()]
            counts.update({f"{label[0]} labelled": 1, f"{label[0]} right": bool(hits)})
            pool.remove(hits[0]) if hits else print("missed", label)
        for wrong in [*(task.memory for task in tasks), *decisions]:
            print("wrong", wrong.text)
    print(sorted(counts.items()))
    for kind in "AD":
        assert counts[f"{kind} right"] >= 0.9 * max(
            counts[f"{kind} found"], counts[f"{kind} labelled"]
        )
    assert counts["due right"] >= 0.9 * counts["A right"]
