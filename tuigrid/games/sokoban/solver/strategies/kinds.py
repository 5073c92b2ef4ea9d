"""The kinds of level that ask for different strategies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from tuigrid.games.sokoban.solver.basics.destination import Destination

Kind = Literal["settled", "scattered", "haulage"]


def kind_of(boxes: Sequence[int], goals: Destination) -> Kind:
    """Settled if most boxes start on goals, scattered if most are within two pushes of one."""
    middle = sorted(goals.distance[box] for box in boxes)[len(boxes) // 2]
    return "settled" if middle <= 0 else "scattered" if middle <= 2 else "haulage"
