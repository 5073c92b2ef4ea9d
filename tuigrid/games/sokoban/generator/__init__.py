"""Making new levels. docs/sokoban.md says how."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)
