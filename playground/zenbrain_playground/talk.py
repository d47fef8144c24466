"""One message to the agent: what it is handed first, and what the message then leaves behind."""

from zenbrain_core import MemoryCoordinator
from zenbrain_playground.journal import Message, Question

SPEAKER = "user"
BUDGET = 400


def say(brain: MemoryCoordinator, text: str, scope: str) -> Message:
    hits = brain.recall(text, scope=scope, reinforce=False)
    block = brain.context(text, budget=BUDGET, scope=scope).text
    before = [fact.id for fact in brain.profile(scope=scope)]
    receipt = brain.with_receipts.add_turn(SPEAKER, text, scope=scope)
    turn, after = receipt.memory, brain.profile(scope=scope)
    quoted = (fact.id for fact in after if fact.text.casefold() in turn.text.casefold())
    learned = [fact.id for fact in reversed(after) if fact.id not in before]
    own = {turn.id, *learned}
    pairs = ({one.older.id, one.newer.id} for one in brain.conflicts(scope=scope))
    return Message(
        id=turn.id,
        question=Question.of(turn.text, hits, block),
        learned=learned,
        repeated=[id for id in quoted if id in before],
        replaced=[old for id in (turn.id, *learned) for old in brain.inspect(id).supersedes],
        disputed=[other for pair in pairs if pair & own for other in pair - own],
        redacted=receipt.redacted,
    )
