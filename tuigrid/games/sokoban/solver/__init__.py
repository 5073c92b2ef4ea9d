"""The Sokoban solver. docs/solver.md says how it works."""

from tuigrid.games.sokoban.solver.solving import Result, solve

__all__ = ["Result", "solve"]
