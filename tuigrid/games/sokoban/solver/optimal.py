# cython: auto_pickle=False
"""The fewest pushes, by A* with the matching bound."""

from __future__ import annotations

from collections.abc import Iterable

from tuigrid.games.sokoban.solver.corrals import Corrals, Fence
from tuigrid.games.sokoban.solver.course import Course, Matching
from tuigrid.games.sokoban.solver.deadlocks import Deadlocks
from tuigrid.games.sokoban.solver.layout import Layout
from tuigrid.games.sokoban.solver.storage import Heaps, zeros
from tuigrid.games.sokoban.solver.tree import Tree


class OptimalSearch:
    """A node's note is its pushes. The bound is not consistent, so a shorter way reopens a node."""

    def __init__(self, course: Course, boxes: Iterable[int], player: int, greed: int = 1) -> None:
        self._course = course
        self._greed = greed
        self._layout = Layout(course.floor, course.count)
        self._tree = Tree(self._layout, course.count)
        self._deadlocks = Deadlocks(course)
        self._corrals = Corrals(course)
        self._fence = Fence(course, self._deadlocks)
        self._matching = Matching(course)
        self._heaps = Heaps(course.floor.budget)
        self._pushes = zeros(4 * course.count)
        self._layout.arrange(boxes, player)
        # The root is not filed under its key: a level that starts solved has to come back to it.
        self._open = self._heaps.push(-1, self._tree.add(-1, 0), 0)

    def run(self) -> list[tuple[int, int, int]] | None:
        """The pushes of a solution, or None if there is none."""
        layout, tree = self._layout, self._tree
        while self._open >= 0:
            node = self._open
            self._open = self._heaps.pop(node)
            tree.load(node)
            if node and layout.key == self._course.key:
                return tree.hauls(node, False)
            if tree.nodes.get(layout.walk()) > node:
                continue
            self._course.floor.budget.count_node()
            if self._deadlocks.is_dead(layout):
                continue
            layout.walk()
            layout.find_regions()
            if not self._corrals.is_dead(layout, -1):
                self._fence.choose(layout)
                self._expand(node)
        return None

    def _expand(self, node: int) -> None:
        layout, tree, floor = self._layout, self._tree, self._course.floor
        count = 0
        for i in range(layout.count):
            box = layout.boxes[i]
            sides = layout.reached_sides(box) if self._fence.allows(box) else 0
            for side in range(4):
                to = box - floor.step[side]
                if sides >> side & 1 and self._deadlocks.live[to] and not layout.solid[to]:
                    self._pushes[count] = 4 * i + side
                    count += 1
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
                if bound >= 0:
                    child = tree.add(node, pushes)
                    tree.nodes.put(key, child)
                    order = (pushes + self._greed * bound) << 28 | bound
                    self._open = self._heaps.push(self._open, child, order)
            layout.move(i, box)
