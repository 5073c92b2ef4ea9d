"""Pulling boxes backwards from the goals, breadth first, over every position of a small room.

A set of squares is a bit mask: bit `y * STRIDE + x`, with the last column always wall. Because the
search is breadth first, a position's depth is its optimal pushes. Beside that it keeps the fewest
changes of box, and of box or direction, among all the optimal solutions.
"""

from __future__ import annotations

from array import array

STRIDE = 9
WIDTH, HEIGHT = 8, 7


def shifted(squares: int, way: int) -> int:
    """Ways 0 to 3 are left, right, up and down, so `way ^ 1` is the opposite."""
    if way == 0:
        return squares >> 1
    if way == 1:
        return squares << 1
    return squares >> 9 if way == 2 else squares << 9


def flood(reached: int, free: int) -> int:
    while True:
        wider = (reached | reached << 1 | reached >> 1 | reached << 9 | reached >> 9) & free
        if wider == reached:
            return reached
        reached = wider


def population(squares: int) -> int:
    found = 0
    while squares:
        squares &= squares - 1
        found += 1
    return found


class Puller:
    """Reused from room to room. `work` counts the positions that it has expanded."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.size, self.slots, self.work = capacity, 0, 4 * capacity + 1, 0
        self.boxes = array("Q", [0]) * capacity
        self.reach = array("Q", [0]) * capacity
        self.moved = array("Q", [0]) * capacity  # the box that was pulled to get here
        # Which boxes, and for each way which boxes, can be pulled on without another change.
        self.change_ties = array("Q", [0]) * capacity
        self.line_ties = array("Q", [0]) * (4 * capacity)
        self.table = array("i", [-1]) * self.slots
        self.slot_of = array("i", [0]) * capacity
        self.parent = array("i", [0]) * capacity
        self.way = array("i", [0]) * capacity
        self.pushes = array("i", [0]) * capacity
        self.changes = array("i", [0]) * capacity
        self.lines = array("i", [0]) * capacity

    def _find(self, boxes: int, reach: int) -> int:
        """A position's number. A new one is added, with no depth yet."""
        slot = (boxes % 1000003 * 4099 + reach % 999983 * 31 + boxes % 65521) % self.slots
        while self.table[slot] >= 0:
            state = self.table[slot]
            if self.boxes[state] == boxes and self.reach[state] == reach:
                return state
            slot = (slot + 1) % self.slots
        state = self.size
        self.size += 1
        self.table[slot], self.slot_of[state] = state, slot
        self.boxes[state], self.reach[state], self.pushes[state] = boxes, reach, -1
        self.changes[state] = self.lines[state] = 1 << 20
        return state

    def _arrive(self, origin: int, box: int, pulled: int, way: int, floor: int) -> None:
        boxes = self.boxes[origin] ^ box ^ pulled
        state = self._find(boxes, flood(shifted(pulled, way), floor & ~boxes))
        if self.pushes[state] < 0:
            self.pushes[state] = self.pushes[origin] + 1
        elif self.pushes[state] <= self.pushes[origin]:
            return
        changes = self.changes[origin] + (0 if self.change_ties[origin] & box else 1)
        if changes < self.changes[state]:
            self.changes[state], self.change_ties[state] = changes, 0
            self.parent[state], self.moved[state], self.way[state] = origin, pulled, way
        if changes == self.changes[state]:
            self.change_ties[state] |= pulled
        lines = self.lines[origin] + (0 if self.line_ties[4 * origin + way] & box else 1)
        if lines < self.lines[state]:
            self.lines[state] = lines
            for other in range(4):
                self.line_ties[4 * state + other] = 0
        if lines == self.lines[state]:
            self.line_ties[4 * state + way] |= pulled

    def hardest(self, floor: int, goals: int, most_pushes: int) -> int:
        """The start that takes most effort, among those that there was room to search."""
        for state in range(self.size):
            self.table[self.slot_of[state]] = -1
        self.size = 0
        left = floor & ~goals
        while left:  # the player may finish in any region
            region = flood(left & ~(left - 1), floor & ~goals)
            left &= ~region
            state = self._find(goals, region)
            self.pushes[state] = self.changes[state] = self.lines[state] = 0
            self.change_ties[state] = 0
            for way in range(4):
                self.line_ties[4 * state + way] = 0
        state = best = top = 0
        while state < self.size and self.size + 32 < self.capacity:
            score = self.score(state, goals)
            if score > top:
                best, top = state, score
            free = floor & ~self.boxes[state]
            for way in range(4 if self.pushes[state] < most_pushes else 0):
                stands = (
                    self.reach[state] & shifted(self.boxes[state], way) & shifted(free, way ^ 1)
                )
                while stands:
                    pulled = stands & ~(stands - 1)
                    stands ^= pulled
                    self._arrive(state, shifted(pulled, way ^ 1), pulled, way, floor)
            state += 1
        self.work += state + 20
        return best

    def score(self, state: int, goals: int) -> int:
        """Changes of box and direction count for far more than distance."""
        effort = self.pushes[state] + 2 * self.lines[state] + 4 * self.changes[state]
        return effort - 5 * population(self.boxes[state] & goals)

    def start(self, state: int) -> tuple[int, int, int, int, int]:
        """Its boxes, the player's region, its pushes, and its changes of box and of line."""
        return (
            self.boxes[state],
            self.reach[state],
            self.pushes[state],
            self.changes[state],
            self.lines[state],
        )

    def solution(self, state: int) -> list[tuple[int, int]]:
        """Each push: the box's square, and the way it goes."""
        pushes = []
        while self.pushes[state]:
            pushes.append((int(self.moved[state]).bit_length() - 1, self.way[state] ^ 1))
            state = self.parent[state]
        return pushes
