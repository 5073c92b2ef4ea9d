"""The solvers that keep a queue: breadth-first from one end or both, and dead-end filling."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from tuigrid.core.message import Message
from tuigrid.games.maze.grid import OPEN, WALL, Maze
from tuigrid.games.maze.search import (
    FAR,
    FRONTIER,
    GIVEN_UP,
    IT_IS_THE_EXIT,
    NEAR,
    ROOT,
    Numbers,
    Search,
)


class BreadthFirst(Search):
    """Breadth-first search. Its g counts steps, and it ignores costs."""

    frontier: deque[int]

    def __init__(self, maze: Maze, start: int | None = None) -> None:
        super().__init__(maze, start)
        self.frontier, self.largest_frontier = deque([self.start]), 1
        self._blocks, self._added = maze.blocks, 0

    def _step(self) -> None:
        self.visit(here := self.frontier.popleft())
        if here in self.maze.goals:
            return self.end([*self.lineage(here)][::-1])
        self._spread(here)
        if not self.frontier:
            self.end([])

    def _spread(self, here: int) -> None:
        blocks, parents, self._added = self._blocks, self.parents, 0
        for way, step in enumerate(self.maze.steps, 1):
            if blocks[there := here + step] and not parents[there]:
                parents[there], self.marks[there] = way, FRONTIER
                self.spent[there] = self.spent[here] + 1
                self.frontier.append(there)
                self._added += 1

    def _explain_step(self) -> Iterator[Message]:
        yield Message("Took {place}, which has waited longest.", place=self.maze.name(self.head))
        if self.route:
            yield IT_IS_THE_EXIT
        elif self._added:
            yield Message("Added {added} at the back.", added=self._added)
        else:
            yield Message("Added none at the back.")

    def waiting(self, most: int) -> Iterable[int]:
        return islice(self.frontier, most)


class TwoWay(BreadthFirst):
    """The sides share a queue, so they take turns by whole rings, and meet on a shortest route."""

    def __init__(self, maze: Maze, start: int | None = None) -> None:
        super().__init__(maze, start)
        self._sides = bytearray(len(self.marks))
        self._sides[self.start] = NEAR
        self._waiting = {NEAR: 1, FAR: len(maze.goals)}
        for goal in sorted(maze.goals - {self.start}):
            self._sides[goal], self.parents[goal] = FAR, ROOT
            self.frontier.append(goal)
        self.largest_frontier = len(self.frontier)

    def _step(self) -> None:
        sides, here = self._sides, self.frontier.popleft()
        self.visit(here, side := sides[here])
        if self.start in self.maze.goals:
            return self.end([here])
        for step in self.maze.steps:
            if sides[there := here + step] not in (0, side):
                route = [*[*self.lineage(here)][::-1], *self.lineage(there)]
                return self.end(route if side == NEAR else route[::-1])
        self._spread(here)
        for there in islice(reversed(self.frontier), self._added):
            sides[there] = side
        self._waiting[side] += self._added - 1
        if not self._waiting[side]:
            self.end([])

    def _explain_step(self) -> Iterator[Message]:
        place = self.maze.name(self.head)
        if self._sides[self.head] == NEAR:
            yield Message("Took {place}, next on the start's side.", place=place)
        else:
            yield Message("Took {place}, next on the exit's side.", place=place)
        if self.route:
            yield Message("The two sides meet.")
        else:
            yield Message("Added {added}.", added=self._added)


class DeadEndFilling(BreadthFirst):
    """Fills in every dead end. Loops survive that, so a breadth-first pass then finds the route."""

    _blocks: bytearray

    def __init__(self, maze: Maze, start: int | None = None) -> None:
        super().__init__(maze, start)
        self._blocks, self._filling = bytearray(maze.blocks), True
        self.frontier.clear()
        self.effort = 1 + maze.width // 4

    def _is_dead_end(self, at: int) -> bool:
        blocks, stride = self._blocks, self.maze.stride
        ways = blocks[at - stride] + blocks[at + stride] + blocks[at - 1] + blocks[at + 1]
        return ways < 2 and blocks[at] == OPEN and at != self.start and at not in self.maze.goals

    def _queue_dead_ends(self, squares: Iterable[int]) -> None:
        self._added = 0
        for square in squares:
            if self._blocks[square] and not self.marks[square] and self._is_dead_end(square):
                self.marks[square] = FRONTIER
                self.frontier.append(square)
                self._added += 1

    def _step(self) -> None:
        maze = self.maze
        if self.moment < maze.height:
            first = maze.square((0, self.moment))
            self._queue_dead_ends(range(first, first + maze.width))
            self.head = self.frontier[-1] if self.frontier else self.start
        elif self._filling and self.frontier:
            self.head = here = self.frontier.popleft()
            self._blocks[here], self.marks[here], self.effort = WALL, GIVEN_UP, 1
            self.visited += 1
            self._queue_dead_ends(maze.ways(here))
        else:
            if self._filling:
                self._filling, self.effort = False, 1
                self.frontier.append(self.start)
            super()._step()

    def _explain_step(self) -> Iterator[Message]:
        if self.moment <= self.maze.height:
            yield Message(
                "Scanned row {row} for dead ends, and queued {added}.",
                row=self.moment - 1,
                added=self._added,
            )
        elif self._filling:
            yield Message(
                "Filled {place}, since it leads nowhere.", place=self.maze.name(self.head)
            )
            if self._added:
                yield Message("That makes another.")
        else:
            yield from super()._explain_step()

    def numbers(self, square: int) -> Numbers:
        return super().numbers(square) if self.parents[square] else Numbers()
