"""Real pixels: pictures, and the two protocols that send them to a terminal."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)
