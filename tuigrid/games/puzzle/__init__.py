"""The sliding picture puzzle. docs/puzzle.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tuigrid.games.puzzle.rules import Board, parse_board, scramble
    from tuigrid.games.puzzle.solver.solving import Solution, solve

__all__ = ["Board", "Solution", "parse_board", "scramble", "solve"]

# Here, so that the home screen need not import the rules.
GAME = "puzzle"
RULES_VERSION = 1


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "solver.solving" if name in ("Solution", "solve") else "rules"
    return getattr(import_module(f"{__name__}.{module}"), name)
