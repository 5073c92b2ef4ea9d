"""Deadlock patterns, learned during the search."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.layout import Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, zeros

# The numbers kept for each branch of the tree.
_SQUARE = 0
_CHILD = 1
_SIBLING = 2
_REGION = 3  # where the bits of the player's squares are, if a pattern ends here
_FIELDS = 4


class Patterns:
    """A pattern is a few boxes, and a region for the player, that lose whatever else stands round.

    The boxes are kept in a tree by their squares in order, so one look-up tries them all.
    """

    def __init__(self, floor: Floor, most_boxes: int) -> None:
        self._floor = floor
        self._alone = Layout(floor, most_boxes)
        self._roots = zeros(floor.size)
        self._tree = Column(floor.budget, _FIELDS)  # so that 0 can end a list
        self.count = 0
        self.unshared: list[tuple[list[int], int]] = []

    def add(self, pattern: Layout) -> None:
        """Keep a pattern that was just proved, and list its boxes and player in `unshared`."""
        self._keep(pattern)
        self.unshared.append(([pattern.boxes[i] for i in range(pattern.count)], pattern.player))

    def take(self, boxes: list[int], player: int) -> None:
        """Keep a pattern from a note."""
        self._alone.arrange(boxes, player)
        if not self.occur_in(self._alone):
            self._keep(self._alone)

    def _keep(self, pattern: Layout) -> None:
        branch = 0
        for i in range(self._floor.area):
            square = self._floor.squares[i]
            if pattern.solid[square]:
                branch = self._child(branch, square)
        region = self._tree.data[branch + _REGION] or self._tree.extend(self._floor.size // 32 + 1)
        self._tree.data[branch + _REGION] = region
        pattern.walk()
        one = 1
        for i in range(pattern.walked_count):
            self._tree.data[region + (pattern.walked[i] >> 5)] |= one << (pattern.walked[i] & 31)
        self.count += 1

    def _child(self, parent: int, square: int) -> int:
        first = child = self._tree.data[parent + _CHILD] if parent else self._roots[square]
        while child and self._tree.data[child + _SQUARE] != square:
            child = self._tree.data[child + _SIBLING]
        if not child:
            child = self._tree.extend(_FIELDS)
            self._tree.data[child + _SQUARE] = square
            self._tree.data[child + _SIBLING] = first
            if parent:
                self._tree.data[parent + _CHILD] = child
            else:
                self._roots[square] = child
        return child

    def occur_in(self, layout: Layout) -> bool:
        for i in range(layout.count):
            root = self._roots[layout.boxes[i]]
            if root and self._occur_from(layout, root):
                return True
        return False

    def _occur_from(self, layout: Layout, branch: int) -> bool:
        """The branch's own square has a box."""
        region, player = self._tree.data[branch + _REGION], layout.player
        if region and self._tree.data[region + (player >> 5)] >> (player & 31) & 1:
            return True
        child = self._tree.data[branch + _CHILD]
        while child:
            self._floor.budget.effort += 1
            if layout.solid[self._tree.data[child + _SQUARE]] and self._occur_from(layout, child):
                return True
            child = self._tree.data[child + _SIBLING]
        return False
