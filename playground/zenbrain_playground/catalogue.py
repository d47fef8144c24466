"""The memories' numbers, and the page of them that is shown."""

from itertools import islice, takewhile

from zenbrain_core import ZenBrainError
from zenbrain_playground.world import World

PAGE = 8
MOST_FOUND = 200


class Catalogue:
    """It holds the ids in the order stored, so that drawing a page reads only that page."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.ids: list[str] = []
        self.numbers: dict[str, int] = {}
        self.page = 0
        self.query = self.status = ""
        self._found: list[str] = []
        self.reread()

    def catch_up(self) -> None:
        """Number what was stored since the last look."""
        newest = (memory.id for memory in self._world.brain.memories(newest_first=True))
        self._add(list(takewhile(lambda one: one not in self.numbers, newest))[::-1])

    def reread(self) -> None:
        """Start again after something was destroyed. The rest keep their numbers."""
        self.ids = []
        self._add([memory.id for memory in self._world.brain.memories()])

    def _add(self, ids: list[str]) -> None:
        self.ids += ids
        for memory_id in ids:
            self.number(memory_id)
        self.search(self.query, self.status)

    def number(self, memory_id: str) -> int:
        """The short name by which the chart, the table and the reports point at a memory."""
        return self.numbers.setdefault(memory_id, len(self.numbers) + 1)

    def id_of(self, number: str) -> str:
        found = next((one for one, known in self.numbers.items() if str(known) == number), None)
        if found is None:
            raise ZenBrainError(f"There is no memory no. {number:.20}.")
        return found

    def search(self, query: str, status: str) -> None:
        """Narrow the list. This is not a use, so it strengthens nothing."""
        brain = self._world.brain
        if query:
            scopes = self._world.scopes()
            hits = brain.recall(query, limit=MOST_FOUND, reinforce=False, scope=scopes)
            self._found = [hit.memory.id for hit in hits if status in ("", hit.memory.status)]
        elif status:
            memories = brain.memories(status=status, newest_first=True)
            self._found = [memory.id for memory in islice(memories, MOST_FOUND)]
        self.query, self.status = query, status
        self.turn(0)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.query or self.status)

    @property
    def count(self) -> int:
        return len(self._found if self.is_narrowed else self.ids)

    def turn(self, pages: int) -> None:
        self.page = max(0, min(self.page + pages, (self.count - 1) // PAGE))

    def shown(self) -> list[str]:
        """Newest first, or best match first."""
        listed = iter(self._found) if self.is_narrowed else reversed(self.ids)
        return list(islice(listed, self.page * PAGE, (self.page + 1) * PAGE))
