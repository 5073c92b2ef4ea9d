"""The work on a large maze that runs in a child process."""

from tuigrid.core.progress import Report
from tuigrid.games.maze.code import decode, encode
from tuigrid.games.maze.flood import Bearings
from tuigrid.games.maze.recipe import Recipe

QUICK = 25_000  # blocks that can be carved or measured between two frames


def is_quick(recipe: Recipe) -> bool:
    return (2 * recipe.across + 1) * (2 * recipe.down + 1) <= QUICK and max(recipe[:2]) < 200


def carve(report: Report, recipe: Recipe) -> tuple[str, Bearings]:
    maze = recipe.make(lambda share: report(0.85 * share))
    return encode(maze), Bearings.of(maze)


def measure(report: Report, code: str) -> Bearings:
    return Bearings.of(decode(code))
