"""How well a graph holds together: the second eigenvalue of its Laplacian (Fiedler, 1973)."""

import math
from collections.abc import Hashable, Iterable, Sequence
from operator import mul
from typing import NamedTuple

from zenbrain_core._support.ranges import within

FRAGMENTED_BELOW = 0.01
_CHECK_EVERY = 25

Edge = tuple[Hashable, Hashable, float]


class Spectrum(NamedTuple):
    components: int
    largest: int  # its number of nodes
    fiedler: float  # of the largest; 0 if that is a single node

    @property
    def is_fragmented(self) -> bool:
        """The whole graph's value is 0 once it has two components."""
        return self.components > 1 or (self.largest > 1 and self.fiedler < FRAGMENTED_BELOW)


def spectrum(nodes: Iterable[Hashable], edges: Iterable[Edge]) -> Spectrum:
    """For an undirected graph. The weights of parallel edges add up."""
    around: dict[Hashable, dict[Hashable, float]] = {node: {} for node in nodes}
    for one, other, weight in edges:
        if within("weight", weight, 0) and one != other:
            for a, b in ((one, other), (other, one)):
                weights = around.setdefault(a, {})
                weights[b] = weights.get(b, 0.0) + weight
    components = _components(around)
    largest = max(components, key=len, default=[])
    if len(largest) < 2:
        return Spectrum(len(components), len(largest), 0.0)
    place = {node: number for number, node in enumerate(largest)}
    numbered = [
        (place[a], place[b], weight)
        for a in largest
        for b, weight in around[a].items()
        if place[a] < place[b]
    ]
    return Spectrum(len(components), len(largest), _fiedler(len(largest), numbered))


def _components(around: dict[Hashable, dict[Hashable, float]]) -> list[list[Hashable]]:
    components, seen = [], set()
    for start in around:
        if start not in seen:
            seen.add(start)
            members = [start]
            for node in members:
                fresh = [other for other in around[node] if other not in seen]
                seen.update(fresh)
                members += fresh
            components.append(members)
    return components


def _fiedler(size: int, edges: Sequence[tuple[int, int, float]]) -> float:
    """Lanczos iteration, kept clear of the constant vector, whose eigenvalue is the 0."""
    # Any irregular start will do, and this one is the same on every run.
    vector = _centred([math.sin(number * number + 1.0) for number in range(size)])
    length, previous, estimate = math.hypot(*vector), [0.0] * size, math.inf
    diagonal: list[float] = []
    beside: list[float] = []
    for step in range(1, 4 * size + 1):
        vector = [value / length for value in vector]
        image = [-length * value for value in previous]
        for a, b, weight in edges:
            flow = weight * (vector[a] - vector[b])
            image[a] += flow
            image[b] -= flow
        alpha = math.fsum(map(mul, image, vector))
        diagonal.append(alpha)
        beside.append(length if step > 1 else 0.0)
        previous, vector = (
            vector,
            _centred([y - alpha * x for y, x in zip(image, vector, strict=True)]),
        )
        length = math.hypot(*vector)
        if length < 1e-9 * diagonal[0]:
            break
        if step % _CHECK_EVERY == 0:
            before, estimate = estimate, _lowest_eigenvalue(diagonal, beside)
            if before - estimate < 1e-10:
                break
    return _lowest_eigenvalue(diagonal, beside)


def _centred(vector: list[float]) -> list[float]:
    mean = math.fsum(vector) / len(vector)
    return [value - mean for value in vector]


def _lowest_eigenvalue(diagonal: Sequence[float], beside: Sequence[float]) -> float:
    """Of a tridiagonal matrix, by bisection: a shift past it makes a pivot negative."""
    low, high = 0.0, min(diagonal)
    for _ in range(48):
        shift, pivot = (low + high) / 2, 1.0
        for alpha, beta in zip(diagonal, beside, strict=True):
            pivot = alpha - shift - beta * beta / pivot
            if pivot <= 0:
                break
        low, high = (low, shift) if pivot <= 0 else (shift, high)
    return high
