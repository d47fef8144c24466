"""The memories' ids, and the page of them that is shown."""

from collections.abc import Iterator
from itertools import islice, takewhile

from zenbrain_core import Memory, ZenBrainError
from zenbrain_playground.world import World

PAGE = 8
MOST_FOUND = 200
SHORTEST_ID = 6


class Catalogue:
    """It holds the ids in the order stored, so that drawing a page reads only that page."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.ids: list[str] = []
        self.page = 0
        self.query = self.status = ""
        self._found: list[str] = []
        self.reread()

    def catch_up(self) -> None:
        """Take in what was stored since the last look."""
        newest, known = self._world.brain.memories(newest_first=True), set(self.ids)
        new = takewhile(lambda one: one not in known, (memory.id for memory in newest))
        self._add(list(new)[::-1])

    def reread(self) -> None:
        """Start again after something was destroyed."""
        self.ids = []
        self._add([memory.id for memory in self._world.brain.memories()])

    def _add(self, ids: list[str]) -> None:
        self.ids += ids
        self._world.give_numbers(ids)
        self.search(self.query, self.status)

    def id_of(self, number: str) -> str:
        found = next((one for one in self.ids if str(self._world.number(one)) == number), None)
        if found is None:
            raise ZenBrainError(f"There is no memory no. {number:.20}.")
        return found

    def search(self, query: str, status: str) -> None:
        """Narrow the list. This is not a use, so it strengthens nothing."""
        if query or status:
            found = dict.fromkeys(memory.id for memory in self._matches(query, status))
            self._found = list(found)[:MOST_FOUND]
        self.query, self.status = query, status
        self.turn(0)

    def _matches(self, query: str, status: str) -> Iterator[Memory]:
        """Whatever has the letters, the id or the number. Failing that, what recall finds."""
        world, parts = self._world, query.casefold().split()

        def has_them(memory: Memory) -> bool:
            text = memory.text.casefold()
            is_named = query in (memory.id, str(world.number(memory.id)))
            is_named |= len(query) >= SHORTEST_ID and memory.id.startswith(query)
            return is_named or all(part in text for part in parts)

        memories = world.brain.memories(status=status or None, newest_first=True)
        literal = list(islice(filter(has_them, memories), MOST_FOUND))
        yield from literal
        if query and not literal:
            hits = world.brain.recall(query, limit=PAGE, reinforce=False, scope=world.scopes())
            yield from (hit.memory for hit in hits if status in ("", hit.memory.status))

    @property
    def is_narrowed(self) -> bool:
        return bool(self.query or self.status)

    @property
    def count(self) -> int:
        return len(self._found if self.is_narrowed else self.ids)

    def turn(self, pages: int) -> None:
        self.page = max(0, min(self.page + pages, (self.count - 1) // PAGE))

    def shown(self) -> list[str]:
        """Newest first, but for what recall found."""
        listed = iter(self._found) if self.is_narrowed else reversed(self.ids)
        return list(islice(listed, self.page * PAGE, (self.page + 1) * PAGE))
