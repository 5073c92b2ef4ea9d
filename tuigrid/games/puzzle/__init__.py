"""The sliding picture puzzle. docs/puzzle.md describes the names in `__all__`."""

from typing import TYPE_CHECKING

from tuigrid.core.lazy import lazy_names

if TYPE_CHECKING:
    from tuigrid.games.puzzle.rules import Board, parse_board, scramble
    from tuigrid.games.puzzle.solver.solving import Solution, solve

__all__ = ["Board", "Solution", "parse_board", "scramble", "solve"]
__getattr__ = lazy_names(
    __name__, {"rules": "Board parse_board scramble", "solver.solving": "Solution solve"}
)

GAME = "puzzle"
