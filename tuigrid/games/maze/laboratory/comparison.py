"""Every solver on one maze, in figures."""

from collections.abc import Iterator
from typing import NamedTuple

from tuigrid.core import progress
from tuigrid.games.maze.grid import Maze
from tuigrid.games.maze.solvers import SOLVERS, Method


class Score(NamedTuple):
    """`steps` and `cost` are None unless it found a route. `frontier` is the largest it held."""

    method: Method
    status: str
    steps: int | None
    cost: int | None
    visited: int
    frontier: int


def compare(maze: Maze, settings: Method) -> Iterator[Score]:
    """A* and greedy take their heuristic and weight from `settings`."""
    for index, name in enumerate(SOLVERS):
        method = settings._replace(solver=name)
        with progress.part(index / len(SOLVERS), (index + 1) / len(SOLVERS)):
            progress.report(0)
            search = method.finish(maze, progress.report)
        steps, cost = (len(search.route) - 1, search.cost) if search.route else (None, None)
        yield Score(method, search.status, steps, cost, search.visited, search.widest)
