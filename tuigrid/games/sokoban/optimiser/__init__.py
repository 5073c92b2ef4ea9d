"""The Sokoban optimiser. docs/optimiser.md says how it works."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)

from tuigrid.games.sokoban.optimiser.optimising import Optimised, optimise  # noqa: E402

__all__ = ["Optimised", "optimise"]
