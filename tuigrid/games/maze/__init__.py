"""Mazes: generate, read, solve and write them. docs/maze.md describes these names."""

from typing import TYPE_CHECKING

from tuigrid.core.lazy import lazy_names

if TYPE_CHECKING:
    from tuigrid.games.maze.files.reading import read_maze
    from tuigrid.games.maze.files.writing import write_maze
    from tuigrid.games.maze.grid import Maze
    from tuigrid.games.maze.recipe import generate
    from tuigrid.games.maze.solvers import Solution, solve

__all__ = ["Maze", "Solution", "generate", "read_maze", "solve", "write_maze"]

__getattr__ = lazy_names(
    __name__,
    {
        "grid": "Maze",
        "recipe": "generate",
        "solvers": "Solution solve",
        "files.reading": "read_maze",
        "files.writing": "write_maze",
    },
)
