"""Mazes: generate, read, solve and write them. docs/maze.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tuigrid.games.maze.files.reading import read_maze
    from tuigrid.games.maze.files.writing import write_maze
    from tuigrid.games.maze.grid import Maze
    from tuigrid.games.maze.recipe import generate
    from tuigrid.games.maze.solvers import Solution, solve

__all__ = ["Maze", "Solution", "generate", "read_maze", "solve", "write_maze"]

_HOMES = {
    "Maze": "grid",
    "Solution": "solvers",
    "generate": "recipe",
    "read_maze": "files.reading",
    "solve": "solvers",
    "write_maze": "files.writing",
}


def __getattr__(name: str) -> Any:
    """The home screen imports this package, and needs none of them."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
