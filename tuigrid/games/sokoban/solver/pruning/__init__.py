"""Positions that are lost, and hauls that need not be tried."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)
