"""The work on a large maze that runs in a child process, and reading its answers."""

import base64
import zlib
from collections.abc import Callable
from typing import Any

from tuigrid.games.maze.code import decode, encode
from tuigrid.games.maze.flood import Bearings
from tuigrid.games.maze.grid import Maze
from tuigrid.games.maze.recipe import Recipe

CARVE, MEASURE = f"{__name__}:carve", f"{__name__}:measure"
QUICK = 25_000  # blocks that can be carved or measured between two frames


def carve(report: Callable[[float], None], recipe: list[Any]) -> dict[str, Any]:
    maze = Recipe.checked(*recipe).make(lambda share: report(0.85 * share))
    return {"maze": encode(maze), **_packed(maze)}


def measure(report: Callable[[float], None], code: str) -> dict[str, Any]:
    return _packed(decode(code))


def _packed(maze: Maze) -> dict[str, Any]:
    rings, shortest = Bearings.of(maze)
    return {"rings": base64.b64encode(zlib.compress(rings, 1)).decode(), "shortest": shortest}


def bearings_in(answer: dict[str, Any]) -> Bearings:
    return Bearings(zlib.decompress(base64.b64decode(answer["rings"])), answer["shortest"])
