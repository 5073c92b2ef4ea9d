"""The three kinds of search, and what the feature-space search measures."""

from tuigrid.core.kernels import use_all_or_none

use_all_or_none(__path__)
