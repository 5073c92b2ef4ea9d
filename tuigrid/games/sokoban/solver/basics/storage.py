"""The limits of a search, and the containers that grow within them."""

from __future__ import annotations

from array import array
from collections.abc import Callable

_EFFORT_BETWEEN_CHECKS = 20_000
_ZERO = array("q", [0])


class GaveUp(Exception):
    """A limit was reached."""


class MemoryFull(GaveUp):
    """The memory limit was reached. A search may go on once it has freed some."""


def zeros(length: int) -> array[int]:
    return _ZERO * length


class Budget:
    """Counts effort, nodes and memory.

    A unit of effort is about one square looked at. Searches share their time by effort and never
    by the clock, so that every machine and build gives the same answer.
    """

    def __init__(self, memory: int, node_limit: int, check: Callable[[int], None]) -> None:
        self.effort = self.nodes = 0
        self.memory = memory
        self._node_limit = node_limit
        self._next_check = _EFFORT_BETWEEN_CHECKS
        self._check = check

    def spend(self, effort: int) -> None:
        self.effort += effort
        if self.effort >= self._next_check:
            self._next_check = self.effort + _EFFORT_BETWEEN_CHECKS
            self._check(self.nodes)

    def count_node(self) -> None:
        if self.nodes >= self._node_limit:
            raise GaveUp
        self.nodes += 1

    def claim(self, numbers: int) -> None:
        """Account for more 64-bit numbers, or for fewer."""
        if 8 * numbers > max(self.memory, 0):
            raise MemoryFull
        self.memory -= 8 * numbers


class Column:
    """A list of 64-bit numbers, which start as zero."""

    def __init__(self, budget: Budget, length: int = 0) -> None:
        self.length = self._room = 0
        self._budget = budget
        self._store = zeros(0)
        self.data = self._store
        self.extend(length)

    def __del__(self) -> None:
        if self._budget is not None:
            self._budget.claim(-self._room)

    def extend(self, count: int) -> int:
        """Add room for `count` numbers. Returns the place of the first."""
        if self.length + count > self._room:
            more = count + min(self._room, (self._room >> 3) + 8192) + 64
            self._budget.claim(more)
            self._room += more
            # An array cannot grow while compiled code has a view of it.
            self.data = None  # type: ignore[assignment]
            self._store.frombytes(bytes(8 * more))
            self.data = self._store
        self.length += count
        return self.length - count

    def append(self, value: int) -> int:
        place = self.extend(1)
        self.data[place] = value
        return place


class Index:
    """A hash table from random keys to numbers that are not negative."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._count, self._mask = 0, 127
        self._slots = Column(budget, 2 * 128)

    def _place(self, key: int) -> int:
        slot = key & self._mask
        while self._slots.data[2 * slot + 1] and self._slots.data[2 * slot] != key:
            slot = (slot + 1) & self._mask
        return 2 * slot

    def get(self, key: int) -> int:
        """-1 if the key is missing."""
        return self._slots.data[self._place(key) + 1] - 1

    def touch(self, key: int) -> int:
        """Read a key's slot, to have it in the processor's cache."""
        return self._slots.data[2 * (key & self._mask)]

    def put(self, key: int, value: int) -> None:
        place = self._place(key)
        if not self._slots.data[place + 1]:
            self._count += 1
        self._slots.data[place] = key
        self._slots.data[place + 1] = value + 1
        if 3 * self._count > 2 * self._mask:
            self._double()

    def _double(self) -> None:
        old = self._slots
        self._slots = Column(self._budget, 2 * old.length)
        self._mask = old.length - 1
        for slot in range(old.length >> 1):
            if not slot & 0xFFF:
                self._budget.spend(slot and 0x1000)
            if old.data[2 * slot + 1]:
                place = self._place(old.data[2 * slot])
                self._slots.data[place] = old.data[2 * slot]
                self._slots.data[place + 1] = old.data[2 * slot + 1]


class Heaps:
    """Any number of pairing heaps of nodes. A heap is named by its least node, or is -1."""

    def __init__(self, budget: Budget) -> None:
        self._links = Column(budget)  # for each node: its key, first child and next sibling

    def key(self, node: int) -> int:
        return self._links.data[3 * node]

    def push(self, heap: int, node: int, key: int) -> int:
        """Returns the heap's new name."""
        if 3 * node >= self._links.length:
            self._links.extend(3 * node + 3 - self._links.length)
        self._links.data[3 * node] = key
        self._links.data[3 * node + 1] = -1
        return self._meld(heap, node)

    def pop(self, heap: int) -> int:
        """Returns the heap that is left without its least node."""
        pairs = -1
        first = self._links.data[3 * heap + 1]
        while first >= 0:
            second = self._links.data[3 * first + 2]
            following = self._links.data[3 * second + 2] if second >= 0 else -1
            pair = self._meld(second, first)
            self._links.data[3 * pair + 2] = pairs
            pairs = pair
            first = following
        rest = -1
        while pairs >= 0:
            following = self._links.data[3 * pairs + 2]
            rest = self._meld(rest, pairs)
            pairs = following
        return rest

    def _meld(self, heap: int, other: int) -> int:
        if heap < 0:
            return other
        if self._links.data[3 * other] <= self._links.data[3 * heap]:
            heap, other = other, heap
        self._links.data[3 * other + 2] = self._links.data[3 * heap + 1]
        self._links.data[3 * heap + 1] = other
        return heap
