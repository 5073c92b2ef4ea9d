"""Solving a board: the shortest way where that is within reach, and a good way otherwise."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)
