"""The fewest pushes, by A* with the matching bound."""

from __future__ import annotations

from collections.abc import Iterable

from tuigrid.games.sokoban.solver.basics.destination import Matching
from tuigrid.games.sokoban.solver.basics.storage import Heaps, zeros
from tuigrid.games.sokoban.solver.basics.tree import Tree
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace


class OptimalSearch:
    """A node's note is its pushes. The bound is not consistent, so a shorter way reopens a node."""

    def __init__(self, workspace: Workspace, boxes: Iterable[int], player: int) -> None:
        self._workspace = workspace
        self._destination = destination = self._workspace.destination
        self._layout = self._workspace.layout
        self.tree = Tree(self._layout, destination.count)
        self._matching = Matching(destination)
        self._heaps = Heaps(destination.floor.budget)
        self._pushes = zeros(4 * destination.count + 1)
        self.end, self.exhausted = -1, False
        self._layout.arrange(boxes, player)
        # The root is not filed under its key: a level that starts solved has to come back to it.
        self._open = self._heaps.push(-1, self.tree.add(-1, 0), 0)

    def run(self, effort: int) -> None:
        """Search for about that much effort, or until it has an `end` or is `exhausted`."""
        layout, tree, budget = self._layout, self.tree, self._destination.floor.budget
        stop = budget.effort + effort
        while self._open >= 0 and budget.effort < stop:
            node = self._open
            self._open = self._heaps.pop(node)
            tree.load(node)
            if node and layout.key == self._destination.key:
                self.end = node
                return
            if tree.nodes.get(layout.walk()) > node:
                continue
            budget.count_node()
            if not self._workspace.is_dead():
                self._expand(node)
        self.exhausted = self._open < 0

    def _expand(self, node: int) -> None:
        layout, tree, floor = self._layout, self.tree, self._destination.floor
        count = 0
        for i in range(layout.count):
            sides = self._workspace.movable_sides(layout.boxes[i])
            for side in range(4):
                self._pushes[count] = 4 * i + side
                count += sides >> side & 1
        pushes = tree.note(node) + 1
        for push in range(count):
            i = self._pushes[push] >> 2
            box = layout.boxes[i]
            layout.move(i, box - floor.step[self._pushes[push] & 3])
            layout.player = box
            key = layout.walk()
            known = tree.nodes.get(key)
            if known < 0 or tree.note(known) > pushes:
                bound = self._matching.cost(layout)
                if bound < self._matching.hopeless:
                    child = tree.add(node, pushes)
                    tree.nodes.put(key, child)
                    order = (pushes + bound) << 30 | bound
                    self._open = self._heaps.push(self._open, child, order)
            layout.move(i, box)
