"""The solvers that keep a heap: Dijkstra's, A* and greedy best-first, and their heuristics."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tuigrid.core.message import Message
from tuigrid.games.maze.grid import Maze
from tuigrid.games.maze.search import FRONTIER, IT_IS_THE_EXIT, Numbers, Search, short_number

_Entry = tuple[float, float, int]  # f, h and the square


class Heuristic(NamedTuple):
    """`guess` is given the blocks across and down to the exit."""

    title: Message
    about: Message
    guess: Callable[[int, int], float]


HEURISTICS = {
    "manhattan": Heuristic(
        Message("manhattan"), Message("Across plus down: exact on open ground."), int.__add__
    ),
    "euclidean": Heuristic(
        Message("euclidean"), Message("The straight line: lower, so more is visited."), math.hypot
    ),
    "chebyshev": Heuristic(
        Message("chebyshev"), Message("The longer of across and down: lower still."), max
    ),
    "zero": Heuristic(
        Message("zero"),
        Message("No guess at all, which makes A* Dijkstra's search."),
        lambda x, y: 0,
    ),
    "squared": Heuristic(
        Message("squared"),
        Message("The straight line squared: too high, so A* may miss the cheapest route."),
        lambda x, y: x * x + y * y,
    ),
}


class AStar(Search):
    """Takes the square of lowest f = g + weight * h, and of those the one of lowest h.

    A square that is found again more cheaply leaves a stale entry in the heap, which is skipped.
    One that has been visited is never opened again.
    """

    FRONTIER_NAME = Message("Heap")
    RANK = "f"
    effort = 2
    frontier: dict[int, _Entry]

    def __init__(
        self, maze: Maze, start: int | None = None, heuristic: str = "manhattan", weight: float = 1
    ) -> None:
        super().__init__(maze, start)
        xs, ys = zip(*maze.exits, strict=True)
        self._exit_bounds = min(xs) + 1, max(xs) + 1, min(ys) + 1, max(ys) + 1
        self._guess, self._weight = HEURISTICS[heuristic].guess, weight
        self._costs = maze.costs or maze.blocks
        self._heap = [self._entry(self.start, 0)]
        self.frontier, self.largest_frontier = {self.start: self._heap[0]}, 1
        self._added = self._improved = 0

    def _rank(self, g: int, h: float) -> float:
        return g + self._weight * h

    def _entry(self, square: int, g: int) -> _Entry:
        left, right, top, bottom = self._exit_bounds
        y, x = divmod(square, self.maze.stride)
        across = left - x if x < left else x - right if x > right else 0
        h = self._guess(across, top - y if y < top else y - bottom if y > bottom else 0)
        return self._rank(g, h), h, square

    def _step(self) -> None:
        frontier, marks, spent = self.frontier, self.marks, self.spent
        while not frontier.pop(here := heapq.heappop(self._heap)[2], None):
            pass
        self.visit(here)
        if here in self.maze.goals:
            return self.end([*self.lineage(here)][::-1])
        self._added = self._improved = 0
        for way, step in enumerate(self.maze.steps, 1):
            if (cost := self._costs[there := here + step]) and marks[there] <= FRONTIER:
                g = spent[here] + cost
                if not marks[there]:
                    self._added += 1
                elif (g, way) < (spent[there], self.parents[there]):
                    self._improved += g < spent[there]
                else:
                    continue
                frontier[there] = entry = self._entry(there, g)
                marks[there], spent[there], self.parents[there] = FRONTIER, g, way
                heapq.heappush(self._heap, entry)
        if not frontier:
            self.end([])

    def _explain_step(self) -> Iterator[Message]:
        value = short_number(self._entry(self.head, self.spent[self.head])[0])
        yield Message(
            "Took {place}: its {rank} of {value} is the lowest.",
            place=self.maze.name(self.head),
            rank=self.RANK,
            value=value,
        )
        added, cheaper = self._added, self._improved
        if self.route:
            yield IT_IS_THE_EXIT
        elif added and cheaper:
            yield Message(
                "Added {added}, and made {cheaper} cheaper.", added=added, cheaper=cheaper
            )
        elif cheaper:
            yield Message("Added none, and made {cheaper} cheaper.", cheaper=cheaper)
        else:
            yield Message("Added {added}.", added=added) if added else Message("Added none.")

    def waiting(self, most: int) -> Iterable[int]:
        return (entry[2] for entry in heapq.nsmallest(most, self.frontier.values()))

    def numbers(self, square: int) -> Numbers:
        f, h, _ = self._entry(square, g := self.spent[square])
        return Numbers(g, h, f)


class Dijkstra(AStar):
    RANK = "g"

    def _entry(self, square: int, g: int) -> _Entry:
        return g, 0, square

    def numbers(self, square: int) -> Numbers:
        return Numbers(self.spent[square])


class Greedy(AStar):
    RANK = "h"

    def _rank(self, g: int, h: float) -> float:
        return h

    def numbers(self, square: int) -> Numbers:
        return super().numbers(square)._replace(f=None)
