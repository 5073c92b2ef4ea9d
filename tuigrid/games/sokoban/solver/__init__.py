"""The Sokoban solver. docs/solver.md says how it works."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)

from tuigrid.games.sokoban.solver.solving import Result, solve  # noqa: E402

__all__ = ["Result", "solve"]
