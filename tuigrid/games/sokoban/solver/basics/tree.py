"""The positions that a search has kept, each with the haul that led to it."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, Index


class Tree:
    """A node's first number holds its parent, the box that moved and the player.

    The second is a note of the search's own, and the rest hold three boxes each.
    `nodes` finds a node from the key of its position.
    """

    def __init__(self, layout: Layout, boxes: int) -> None:
        self._layout, self._boxes = layout, boxes
        self._width = 2 + (boxes + 2) // 3
        self._rows = Column(layout.floor.budget)
        self.nodes = Index(layout.floor.budget)
        self.count = 0

    def add(self, parent: int, note: int) -> int:
        """Keep the layout's position."""
        row = self._rows.extend(self._width)
        self._rows.data[row] = (parent + 1) << 32 | self._layout.moved << 16 | self._layout.player
        self._rows.data[row + 1] = note
        for i in range(self._boxes):
            self._rows.data[row + 2 + i // 3] |= self._layout.boxes[i] << 20 * (i % 3)
        self.count += 1
        return self.count - 1

    def load(self, node: int) -> None:
        layout = self._layout
        for i in range(self._boxes):  # a box that stays where it is costs little
            if layout.boxes[i] != self.box(node, i):
                layout.move(i, 0)
        for i in range(self._boxes):
            if not layout.boxes[i]:
                layout.move(i, self.box(node, i))
        layout.player = self._rows.data[node * self._width] & 0xFFFF
        layout.floor.budget.spend(self._boxes)

    def box(self, node: int, i: int) -> int:
        return self._rows.data[node * self._width + 2 + i // 3] >> 20 * (i % 3) & 0xFFFFF

    def parent(self, node: int) -> int:
        return (self._rows.data[node * self._width] >> 32) - 1

    def note(self, node: int) -> int:
        return self._rows.data[node * self._width + 1]

    def boxes(self, node: int) -> list[int]:
        return [self.box(node, i) for i in range(self._boxes)]

    def positions(self, node: int) -> list[list[int]]:
        """The boxes of a node and of each of its ancestors."""
        found = []
        while node >= 0:
            found.append(self.boxes(node))
            node = self.parent(node)
        return found

    def hauls(self, node: int, pulled: bool) -> list[tuple[int, int, int]]:
        """The way between the root and a node, as pushes: from, to, and the player's last side."""
        layout = self._layout
        hauls = []
        while self.parent(node) >= 0:
            parent = self.parent(node)
            early, late = (node, parent) if pulled else (parent, node)
            self.load(late)
            layout.walk()
            moved = self._rows.data[node * self._width] >> 16 & 0xFFFF
            sides = layout.reached_sides(self.box(late, moved))
            side = 0
            while not sides >> side & 1:
                side += 1
            hauls.append((self.box(early, moved), self.box(late, moved), side))
            node = parent
        if not pulled:
            hauls.reverse()
        return hauls

    def line(self, node: int) -> tuple[list[int], int, list[tuple[int, int, int]]]:
        """The boxes and player of a node's root, and the hauls from it as the search made them."""
        root = node
        while self.parent(root) >= 0:
            root = self.parent(root)
        player = self._rows.data[root * self._width] & 0xFFFF
        return self.boxes(root), player, self.hauls(node, False)

    def add_line(self, hauls: list[tuple[int, int, int]], seen: Index, number: int) -> None:
        """Keep the layout's position and those after each haul, and enter these in `seen`."""
        layout = self._layout
        node = self.add(-1, 0)
        for source, to, side in hauls:
            layout.move(layout.index(source), to)
            layout.player = to + layout.floor.step[side]
            node = self.add(node, 0)
            key = layout.walk()
            if seen.get(key) < 0:
                seen.put(key, node << 24 | number)
