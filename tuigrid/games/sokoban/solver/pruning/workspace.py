"""What all the searches in one direction share."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.hauls import Hauls
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Index
from tuigrid.games.sokoban.solver.pruning.deadlocks import Deadlocks
from tuigrid.games.sokoban.solver.pruning.fence import Fence
from tuigrid.games.sokoban.solver.pruning.suspects import Suspects


class Workspace:
    """A layout to work on, every deadlock test, and the positions `seen`."""

    def __init__(self, destination: Destination) -> None:
        self.destination = destination
        self.layout = Layout(destination.floor, destination.count)
        self.deadlocks = Deadlocks(destination)
        self.fence = Fence(destination, self.deadlocks)
        self.hauls = Hauls(self.layout, self.deadlocks.live_array)
        self.plain_hauls = Hauls(self.layout, None, None, self.hauls.groups)
        self.seen = Index(destination.floor.budget)
        self._suspects = Suspects(destination)
        self.patterns = self._suspects.trial.patterns

    def is_dead(self) -> bool:
        """Test the layout, after its `walk`. Leaves the regions, live squares and fence ready."""
        layout = self.layout
        layout.find_regions()
        if self.deadlocks.is_dead(layout) or self._suspects.is_dead(layout):
            return True
        self.fence.choose(layout)
        return False

    def movable_sides(self, box: int) -> int:
        """After `is_dead`: the sides from which the box on a square is worth moving."""
        layout, sign = self.layout, self.destination.sign
        sides = 0
        for side in range(4 if self.fence.allows(box) else 0):
            step = layout.floor.step[side]
            if layout.mark[box + step] == layout.home:
                to = box + sign * step
                if self.deadlocks.live[to] and not layout.solid[to if sign < 0 else to + step]:
                    sides |= 1 << side
        return sides
