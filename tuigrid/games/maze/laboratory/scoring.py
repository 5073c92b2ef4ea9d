"""Scoring routes: one that the user has found, and those of all the solvers."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tuigrid.core import progress
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.core.text import narrow
from tuigrid.games.maze.flood import least_cost
from tuigrid.games.maze.grid import LETTERS, Maze
from tuigrid.games.maze.solvers import SOLVERS, Method, solve

_WORDS = {"up": "u", "down": "d", "left": "l", "right": "r"}
_WORDS |= {"north": "u", "south": "d", "west": "l", "east": "r"}
_COMPASS = str.maketrans("nswe", "udlr")
_SEPARATORS = re.compile(r"""[\s,;'"\[\]()>-]+""")


class Verdict(NamedTuple):
    """`steps` and `cost` count only the legal moves. `error` says where the route went wrong."""

    status: Literal["solved", "unfinished", "illegal"]
    steps: int
    cost: int
    shortest: bool = False
    cheapest: bool = False
    error: Message | None = None


def read_moves(text: str) -> str:
    """Read moves such as `RRD`, `E E S` or `['East', 'East', 'South']` as the letters `lurd`."""
    words = re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], narrow(text).lower())
    moves = _SEPARATORS.sub("", words)
    if set(moves) <= set("nswe"):
        return moves.translate(_COMPASS)
    if unknown := re.search(f"[^{LETTERS}]", moves):
        cause = Message(
            "move {number} is {letter!r}, not one of l, u, r and d",
            number=unknown.end(),
            letter=unknown[0],
        )
        raise InputError(cause)
    return moves


def verify(maze: Maze, moves: str) -> Verdict:
    """A route is solved if it ends on an exit. It may cross one on the way."""
    route, steps = [maze.origin], dict(zip(LETTERS, maze.steps, strict=True))
    for letter in read_moves(moves):
        if not maze.blocks[there := route[-1] + steps[letter]]:
            number, place = len(route), maze.name(route[-1])
            if maze.holds(maze.point(there)):
                error = Message(
                    "move {number}, {letter}, goes from {place} into a wall",
                    number=number,
                    letter=letter,
                    place=place,
                )
            else:
                error = Message(
                    "move {number}, {letter}, goes from {place} off the grid",
                    number=number,
                    letter=letter,
                    place=place,
                )
            return Verdict("illegal", len(route) - 1, maze.cost_of(route), error=error)
        route.append(there)
    taken, cost = len(route) - 1, maze.cost_of(route)
    if route[-1] not in maze.goals:
        error = Message("it ends at {place}", place=maze.name(route[-1]))
        return Verdict("unfinished", taken, cost, error=error)
    cheapest = cost == least_cost(maze, maze.origin)
    return Verdict("solved", taken, cost, taken == len(solve(maze).path), cheapest)


class Score(NamedTuple):
    """One solver's figures. `steps` and `cost` are None unless it found a route.

    `frontier` is the most squares that it held waiting at once.
    """

    method: Method
    status: str
    steps: int | None
    cost: int | None
    visited: int
    frontier: int


def compare(maze: Maze, settings: Method) -> Iterator[Score]:
    """Run every solver. A* and greedy take their heuristic and weight from `settings`."""
    for index, name in enumerate(SOLVERS):
        method = settings._replace(solver=name)
        with progress.part(index / len(SOLVERS), (index + 1) / len(SOLVERS)):
            progress.report(0)
            search = method.finish(maze, progress.report)
        steps, cost = (len(search.route) - 1, search.cost) if search.route else (None, None)
        yield Score(method, search.status, steps, cost, search.visited, search.largest_frontier)
