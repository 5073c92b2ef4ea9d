"""The mazes that come with the game: the drawn ones, and the lessons."""

from pathlib import Path
from typing import NamedTuple

from tuigrid.core import paths
from tuigrid.core.message import Message
from tuigrid.games.maze.grid import GAME
from tuigrid.games.maze.solvers import Method

_FOLDER = paths.LEVELS / GAME


class DrawnMaze(NamedTuple):
    path: Path
    title: Message


class Lesson(NamedTuple):
    """A small maze that makes one `point` when it is searched by `method`."""

    path: Path
    title: Message
    method: Method
    point: Message


DRAWN_MAZES = (
    DrawnMaze(_FOLDER / "1-first-steps.txt", Message("First steps")),
    DrawnMaze(_FOLDER / "2-red-herrings.txt", Message("Red herrings")),
    DrawnMaze(_FOLDER / "3-the-island.txt", Message("The island")),
    DrawnMaze(_FOLDER / "4-the-trap.txt", Message("The trap")),
    DrawnMaze(_FOLDER / "5-the-big-fish.txt", Message("The big fish")),
)


LESSONS = (
    Lesson(
        _FOLDER / "lessons" / "greedy-goes-wrong.txt",
        Message("Greedy goes wrong"),
        Method("greedy"),
        Message("Greedy takes the way that looks nearer, and never counts its steps."),
    ),
    Lesson(
        _FOLDER / "lessons" / "depth-first-wanders.txt",
        Message("Depth-first wanders"),
        Method("dfs"),
        Message("Depth-first keeps the first route that it finds, however long."),
    ),
    Lesson(
        _FOLDER / "lessons" / "short-is-not-cheap.txt",
        Message("Short is not cheap"),
        Method("bfs"),
        Message("Breadth-first counts steps, so it wades. Dijkstra takes the bridge."),
    ),
    Lesson(
        _FOLDER / "lessons" / "a-guess-saves-work.txt",
        Message("A guess saves work"),
        Method("astar"),
        Message("A* heads for the fish. Dijkstra would search the whole lawn."),
    ),
    Lesson(
        _FOLDER / "lessons" / "too-much-weight.txt",
        Message("Too much weight"),
        Method("astar", weight=5),
        Message("At weight 5, A* hurries through the mud. At weight 1 it goes round."),
    ),
)
