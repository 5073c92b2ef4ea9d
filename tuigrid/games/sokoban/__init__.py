"""Sokoban: the names that programs may rely on. docs/python.md describes them."""

from typing import TYPE_CHECKING

from tuigrid.core.lazy import lazy_names

if TYPE_CHECKING:
    from tuigrid.games.sokoban.files.reading import parse_collection, read_collection
    from tuigrid.games.sokoban.files.writing import write_collection
    from tuigrid.games.sokoban.generator.making import generate
    from tuigrid.games.sokoban.optimiser import optimise
    from tuigrid.games.sokoban.rules import Board, Position, verify
    from tuigrid.games.sokoban.solver import solve

__all__ = [
    "Board",
    "Position",
    "generate",
    "optimise",
    "parse_collection",
    "read_collection",
    "solve",
    "verify",
    "write_collection",
]
__getattr__ = lazy_names(
    __name__,
    {
        "files.reading": "parse_collection read_collection",
        "files.writing": "write_collection",
        "generator.making": "generate",
        "optimiser": "optimise",
        "rules": "Board Position verify",
        "solver": "solve",
    },
)
