"""The work on a large maze that runs in a child process."""

from tuigrid.core.progress import Report
from tuigrid.games.maze.flood import ExitDistances
from tuigrid.games.maze.notation import decode, encode
from tuigrid.games.maze.recipe import Recipe

QUICK = 25_000  # blocks that can be carved or measured between two frames
_CARVING_SHARE = 0.85  # of a job's time; measuring the distances takes the rest


def is_quick(recipe: Recipe) -> bool:
    return (2 * recipe.across + 1) * (2 * recipe.down + 1) <= QUICK and max(recipe[:2]) < 200


def carve(report: Report, recipe: Recipe) -> tuple[str, ExitDistances]:
    maze = recipe.make(lambda share: report(_CARVING_SHARE * share))
    return encode(maze), ExitDistances.of(maze)


def measure(report: Report, code: str) -> ExitDistances:
    return ExitDistances.of(decode(code))
