"""A few steps each, for a view that has little to show yet."""

from collections.abc import Callable

from zenbrain_playground.world import Simulation


def _layers(world: Simulation) -> None:
    world.do("focus", "Find out why the nightly build is slow")
    world.do("add_turn", "User", "The nightly build took an hour again")
    world.do("store", "To release: run the tests, tag the commit, then publish", "procedure")
    world.do("store", "Answer briefly, and in English", "core")
    world.do("share", world.do("store", "Builds run on Debian", "fact").id, "shared")


def _graph(world: Simulation) -> None:
    claim = world.do("store", "The cache in Redis makes checkout faster", "fact")
    proof = world.do("store", "Checkout took half as long once Redis was on", "episode")
    world.do("store", "Orders from checkout are kept in PostgreSQL", "fact")
    world.do("link", proof.id, claim.id, "supports")
    world.do("recall", "checkout")


def _conflict(world: Simulation) -> None:
    world.do("store", "The rate limit is 100", "fact")
    world.do("store", "The rate limit is 500 for paid users", "fact")


SAMPLES: dict[str, Callable[[Simulation], None]] = {
    "layers": _layers,
    "graph": _graph,
    "conflict": _conflict,
}
