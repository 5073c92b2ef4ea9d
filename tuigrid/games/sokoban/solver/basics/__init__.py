"""What every search stands on: tables, the floor, hauls, distances and kept positions."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)
