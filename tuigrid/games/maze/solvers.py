"""Eight ways through a maze. Each changes a `Search` a step at a time, so it can be watched."""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from tuigrid.core.errors import InputError
from tuigrid.games.maze.flood import descend, flood
from tuigrid.games.maze.grid import OPEN, WALL, Maze
from tuigrid.games.maze.search import FAR, FRONTIER, GIVEN_UP, NEAR, ON_PATH, Search

_SOURCE = 5
_RIGHT_OF, _LEFT_OF, _BACK = (3, 2, 0, 1), (2, 3, 1, 0), (1, 0, 3, 2)  # by index into `steps`


def _trace(maze: Maze, came: bytearray, square: int) -> list[int]:
    """Back to a source. `came` holds one more than the index of the step into each square."""
    squares = [square]
    while came[square] != _SOURCE:
        square -= maze.steps[came[square] - 1]
        squares.append(square)
    return squares


def breadth_first(search: Search, blocks: bytes | bytearray | None = None) -> Iterator[None]:
    maze, marks = search.maze, search.marks
    blocks, came = blocks or maze.blocks, bytearray(len(marks))
    queue, came[search.start] = deque([(search.start, 0)]), _SOURCE
    while queue:
        here, distance = queue.popleft()
        search.visit(here, distance)
        if here in maze.goals:
            return search.end(_trace(maze, came, here)[::-1])
        for way, step in enumerate(maze.steps, 1):
            if blocks[there := here + step] and not came[there]:
                came[there], marks[there] = way, FRONTIER
                queue.append((there, distance + 1))
        yield
    search.end([])


def depth_first(search: Search) -> Iterator[None]:
    maze, marks = search.maze, search.marks
    search.push(search.start)
    while search.stack and search.head not in maze.goals:
        yield
        for there in maze.ways(search.head):
            if not marks[there]:
                search.push(there)
                break
        else:
            search.pop()
    search.end(search.stack)


def best_first(search: Search, weight: int) -> Iterator[None]:
    """A* where the steps taken have `weight` 1, and greedy where they have none."""
    maze, marks, came = search.maze, search.marks, bytearray(len(search.marks))
    xs, ys = zip(*maze.exits, strict=True)
    left, right, top, bottom = min(xs) + 1, max(xs) + 1, min(ys) + 1, max(ys) + 1
    heap = [(0, 0, search.start, 0, _SOURCE)]
    while heap:
        _, _, here, distance, way = heapq.heappop(heap)
        if came[here]:
            continue
        came[here] = way
        search.visit(here, distance)
        if here in maze.goals:
            return search.end(_trace(maze, came, here)[::-1])
        for way, step in enumerate(maze.steps, 1):
            if maze.blocks[there := here + step] and not came[there]:
                y, x = divmod(there, maze.stride)
                guess = max(left - x, x - right, 0) + max(top - y, y - bottom, 0)
                cost = weight * (distance + 1) + guess
                heapq.heappush(heap, (cost, guess, there, distance + 1, way))
                marks[there] = FRONTIER
        yield
    search.end([])


def two_way(search: Search) -> Iterator[None]:
    """The sides take turns a whole ring at a time, so their first meeting is a shortest route."""
    maze, marks = search.maze, search.marks
    if search.start in maze.goals:
        search.visit(search.start, 0)
        return search.end([search.start])
    rings = [[search.start], sorted(maze.goals)]
    cames = [bytearray(len(marks)), bytearray(len(marks))]
    for ring, came in zip(rings, cames, strict=True):
        for square in ring:
            came[square] = _SOURCE
    turn = 0
    while all(rings):
        distance, side = divmod(turn, 2)
        inner, rings[side], own, other = rings[side], [], cames[side], cames[1 - side]
        for here in inner:
            search.visit(here, distance, FAR if side else NEAR)
            for way, step in enumerate(maze.steps, 1):
                if other[there := here + step]:
                    route = _trace(maze, own, here)[::-1] + _trace(maze, other, there)
                    return search.end(route[::-1] if side else route)
                if maze.blocks[there] and not own[there]:
                    own[there], marks[there] = way, FRONTIER
                    rings[side].append(there)
            yield
        turn += 1
    search.end([])


def wall_follower(search: Search) -> Iterator[None]:
    """Its route is its walk with the loops and dead ends rubbed out."""
    maze, marks, steps = search.maze, search.marks, search.maze.steps
    left_by = bytearray(len(marks))  # a bit for each way that it has left a square
    heading, touching = 0, False
    search.push(search.start)
    while (here := search.head) not in maze.goals:
        yield
        if not touching and not maze.blocks[here + steps[heading]]:
            touching, heading = True, _LEFT_OF[heading]  # it walks up until it has a wall
        if touching:
            turns = (_RIGHT_OF[heading], heading, _LEFT_OF[heading], _BACK[heading])
            heading = next((turn for turn in turns if maze.blocks[here + steps[turn]]), -1)
            if heading < 0:
                return search.end([])
            if left_by[here] >> heading & 1:
                return search.end([], "gave-up")
            left_by[here] |= 1 << heading
        if marks[there := here + steps[heading]] != ON_PATH:
            search.push(there)
        while search.head != there:
            search.pop()
    search.end(search.stack)


def tremaux(search: Search) -> Iterator[None]:
    maze, marks, steps = search.maze, search.marks, search.maze.steps
    chalked = bytearray(len(marks))  # a bit for each passage out of a square that has been walked
    heading = 1
    search.push(search.start)
    while search.stack and (here := search.head) not in maze.goals:
        yield
        turns = (heading, _LEFT_OF[heading], _RIGHT_OF[heading], _BACK[heading])
        fresh = (t for t in turns if maze.blocks[here + steps[t]] and not chalked[here] >> t & 1)
        if (turn := next(fresh, None)) is None:
            search.pop()
            heading = steps.index(search.head - here) if search.stack else heading
            continue
        there = here + steps[turn]
        chalked[here] |= 1 << turn
        chalked[there] |= 1 << _BACK[turn]
        if marks[there]:  # a new passage to an old place: turn round at once
            search.head = there
            yield
            search.head, heading = here, _BACK[turn]
        else:
            search.push(there)
            heading = turn
    search.end(search.stack)


def dead_end_filling(search: Search) -> Iterator[None]:
    """What is left is the route, unless there are loops: a breadth-first pass picks it out."""
    maze, left = search.maze, bytearray(search.maze.blocks)
    stride, spared = maze.stride, {search.start, *maze.goals}

    def is_dead_end(at: int) -> bool:
        ways = left[at - stride] + left[at + stride] + left[at - 1] + left[at + 1]
        return ways < 2 and left[at] == OPEN and at not in spared

    ends: deque[int] = deque()
    for y in range(maze.height):
        first = maze.square((0, y))
        for square in range(first, first + maze.width):
            if left[square] and is_dead_end(square):
                search.head, search.marks[square] = square, FRONTIER
                ends.append(square)
        yield
    while ends:
        if left[here := ends.popleft()]:
            left[here], search.marks[here], search.head = WALL, GIVEN_UP, here
            search.visited += 1
            for there in maze.ways(here):
                if is_dead_end(there):
                    search.marks[there] = FRONTIER
                    ends.append(there)
            yield
    yield from breadth_first(search, left)


class Solver(NamedTuple):
    """One that `walks` moves from square to square, as a cat could."""

    title: str
    about: str
    run: Callable[[Search], Iterator[None]]
    walks: bool = False


SOLVERS = {
    "bfs": Solver(
        "Breadth-first",
        "Spreads one step at a time, so the first route found is shortest.",
        breadth_first,
    ),
    "dfs": Solver(
        "Depth-first",
        "Tries up, down, left, right, and backs up at each dead end.",
        depth_first,
        walks=True,
    ),
    "astar": Solver(
        "A*",
        "Ranks squares by steps taken plus distance left: a shortest route.",
        partial(best_first, weight=1),
    ),
    "greedy": Solver(
        "Greedy best-first",
        "Takes whatever looks nearest the exit: quick, not always shortest.",
        partial(best_first, weight=0),
    ),
    "two-way": Solver(
        "Two-way BFS", "Spreads from both ends until they meet: a shortest route.", two_way
    ),
    "wall-follower": Solver(
        "Wall follower",
        "Keeps its right hand on the wall, and gives up if it goes round.",
        wall_follower,
        walks=True,
    ),
    "tremaux": Solver(
        "Tremaux",
        "Chalks each passage it walks, and never walks one a third time.",
        tremaux,
        walks=True,
    ),
    "dead-end": Solver(
        "Dead-end filling",
        "Fills in every dead end, until only the way through is left.",
        dead_end_filling,
    ),
}


@dataclass(frozen=True)
class Solution:
    """`status` is `solved`, `no-route` or `gave-up`. `path` is in the letters `lurd`."""

    status: str
    path: str
    visited: int


def solve(
    maze: Maze, solver: str = "bfs", report: Callable[[float], None] | None = None
) -> Solution:
    """A route from the start to an exit. A long search tells `report` the share it has seen."""
    if solver not in SOLVERS:
        raise InputError(f"there is no solver {solver!r}; choose from {', '.join(SOLVERS)}")
    if solver == "bfs":  # with nobody watching, the same search runs several times faster
        rings, reached, distance, visited = flood(maze, [maze.origin], maze.goals)
        back = "".join(descend(maze, rings, reached, distance))
        path = back[::-1].translate(str.maketrans("udlr", "durl"))
        return Solution("solved" if reached >= 0 else "no-route", path, visited)
    search = Search(maze)
    steps, passages = SOLVERS[solver].run(search), maze.passages()
    while deque(islice(steps, 100_000), 1):
        if report and search.status == "searching":
            report(min(search.visited / passages, 1))
    return Solution(search.status, maze.letters(search.route), search.visited)
