"""The gallery's small mazes that each make one point, with the solver that makes it."""

from pathlib import Path
from typing import NamedTuple

from tuigrid.core import paths
from tuigrid.games.maze.grid import GAME
from tuigrid.games.maze.solvers import Method


class Lesson(NamedTuple):
    title: str
    method: Method
    point: str

    @property
    def path(self) -> Path:
        return paths.LEVELS / GAME / "lessons" / f"{self.title.lower().replace(' ', '-')}.txt"


LESSONS = (
    Lesson(
        "Greedy goes wrong",
        Method("greedy"),
        "Greedy takes the way that looks nearer, and never counts its steps.",
    ),
    Lesson(
        "Depth-first wanders",
        Method("dfs"),
        "Depth-first keeps the first route that it finds, however long.",
    ),
    Lesson(
        "Short is not cheap",
        Method("bfs"),
        "Breadth-first counts steps, so it wades. Dijkstra takes the bridge.",
    ),
    Lesson(
        "A guess saves work",
        Method("astar"),
        "A* heads for the fish. Dijkstra would search the whole lawn.",
    ),
    Lesson(
        "Too much weight",
        Method("astar", weight=5),
        "At weight 5, A* hurries through the mud. At weight 1 it goes round.",
    ),
)
