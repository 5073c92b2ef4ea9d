"""A plain, fast search, a push or pull at a time, for small floors too crowded for a plan."""

from __future__ import annotations

from collections.abc import Iterable

from tuigrid.games.sokoban.solver.basics.storage import Column, Index, zeros
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace
from tuigrid.games.sokoban.solver.search.bitboard import Bitboard

_HALF = 0x7FFFFFFFFFFFFFFF

# The numbers kept for each node, after the two halves of its boxes.
_KEY = 2  # of the boxes alone
_SUM = 3  # the sum of the boxes' values, and the next node of its cell
_ORIGIN = 4  # its parent, the player, and his side of the box that moved
_FIELDS = 5

_LONGEST_TURN = 16
_NODES_A_FULL_TEST = 32


class Sweep:
    """Files positions in cells by boxes placed, distance and regions, and gives the cells turns.

    A cell expands its newest positions, and more of them the fewer regions it has. The workspace's
    `seen` is the only record of where it has been. Nothing is dropped without proof.
    """

    def __init__(
        self, number: int, workspace: Workspace, other: Workspace, board: Bitboard
    ) -> None:
        destination = workspace.destination
        self.number, self._workspace, self._board = number, workspace, board
        self._floor, self._sign = destination.floor, destination.sign
        self._seen, self._other = workspace.seen, other.seen
        self._values = zeros(destination.floor.size)
        for square in destination.floor.squares:
            distance = max(destination.distance[square], 0)
            self._values[square] = distance << 7 | destination.is_target[square]
        budget = destination.floor.budget
        self._nodes, self._cells = Column(budget), Index(budget)
        self._queues = Column(budget)  # a cell's newest node, next cell and length of turn
        self._moves = zeros(4 * 4 * destination.count)
        self._first = self._last = self.end = self.met = -1
        self._spent = self._warmth = self.waiting = 0
        self.exhausted = False

    def add_root(self, boxes: Iterable[int], player: int, filed: bool) -> None:
        """A root that is not `filed` can be reached again, as a new position."""
        board, floor = self._board, self._floor
        squares = key = total = 0
        for box in boxes:
            squares |= board.bit(box)
            key ^= floor.keys[box]
            total += self._values[box]
        node = self._add_node(squares, key, total, player << 2)
        self._file(node, total, 0)
        if filed:
            reach = board.flood(board.bit(player), board.floor & ~squares)
            key ^= floor.keys[floor.size + board.first(reach)]
            self._seen.put(key, node << 24 | self.number)

    def run(self, effort: int) -> None:
        """Search for about that much effort, or until it has an `end` or is `exhausted`."""
        budget = self._floor.budget
        stop = budget.effort + effort
        while budget.effort < stop and self.end < 0 and self._first >= 0:
            cell = self._first
            node = self._queues.data[cell]
            self._queues.data[cell] = (self._nodes.data[node * _FIELDS + _SUM] & 0xFFFFFFFF) - 1
            self._spent += 1
            self.waiting -= 1
            if self._queues.data[cell] < 0 or self._spent >= self._queues.data[cell + 2]:
                self._spent = 0
                self._first = self._queues.data[cell + 1]
                if self._queues.data[cell] >= 0:
                    self._wait(cell)
            self._expand(node)
        self.exhausted = self._first < 0 and self.end < 0

    def _wait(self, cell: int) -> None:
        """Put a cell at the back of the line."""
        self._queues.data[cell + 1] = -1
        if self._first < 0:
            self._first = cell
        else:
            self._queues.data[self._last + 1] = cell
        self._last = cell

    def _expand(self, node: int) -> None:
        board, floor, row = self._board, self._floor, node * _FIELDS
        floor.budget.count_node()
        boxes = board.join(self._nodes.data[row], self._nodes.data[row + 1])
        if self._is_lost(row, boxes):
            return
        count = self._list_moves(row, boxes)
        # Asking for every slot first lets the waits for memory overlap.
        for move in range(count):
            self._warmth ^= self._seen.touch(self._moves[4 * move])
            self._warmth ^= self._other.touch(self._moves[4 * move])
        for move in range(count):
            key = self._moves[4 * move]
            known = self._seen.get(key)
            if known >= 0 and known & 0xFFFFFF == self.number:
                continue
            box, side = self._moves[4 * move + 1] >> 2, self._moves[4 * move + 1] & 3
            to = box + self._sign * floor.step[side]
            total = (self._nodes.data[row + _SUM] >> 32) + self._values[to] - self._values[box]
            after = boxes ^ board.bit(box) ^ board.bit(to)
            region = board.join(self._moves[4 * move + 2], self._moves[4 * move + 3])
            floor.budget.effort += 30
            if board.is_dead(after, region):
                continue
            child = self._add_node(
                after,
                self._nodes.data[row + _KEY] ^ floor.keys[box] ^ floor.keys[to],
                total,
                (node + 1) << 20 | (to + floor.step[side]) << 2 | side,
            )
            self.met = self._other.get(key)
            if self.met >= 0 or (self._sign < 0 and after == board.targets):
                self.end = child
                return
            self._seen.put(key, child << 24 | self.number)
            self._file(child, total, board.regions(board.floor & ~after & ~region))

    def _is_lost(self, row: int, boxes: int) -> bool:
        """Every position is held to the patterns. A few get every test, to learn new ones."""
        layout = self._workspace.layout
        layout.clear()
        while boxes:
            layout.add(self._board.first(boxes))
            boxes &= boxes - 1
        layout.player = self._nodes.data[row + _ORIGIN] >> 2 & 0x3FFFF
        if self._workspace.patterns.occur_in(layout):
            return True
        self._floor.budget.effort += layout.count
        if self._floor.budget.nodes % _NODES_A_FULL_TEST:
            return False
        layout.walk()
        return self._workspace.is_dead()

    def _list_moves(self, row: int, boxes: int) -> int:
        """Four numbers a move: the key it leads to, its box and side, and the player's region."""
        board, floor = self._board, self._floor
        player = self._nodes.data[row + _ORIGIN] >> 2 & 0x3FFFF
        reach = board.flood(board.bit(player), board.floor & ~boxes)
        fence = board.fence(boxes, reach)
        count = 0
        for side in range(4):
            movers = board.movers(boxes, reach, side) & fence
            while movers:
                box = board.first(movers)
                movers &= movers - 1
                to = box + self._sign * floor.step[side]
                after = boxes ^ board.bit(box) ^ board.bit(to)
                region = board.flood(board.bit(to + floor.step[side]), board.floor & ~after)
                key = self._nodes.data[row + _KEY] ^ floor.keys[box] ^ floor.keys[to]
                self._moves[4 * count] = key ^ floor.keys[floor.size + board.first(region)]
                self._moves[4 * count + 1] = box << 2 | side
                self._moves[4 * count + 2] = region & _HALF
                self._moves[4 * count + 3] = region >> 63
                count += 1
        floor.budget.spend(50 + 15 * count)
        return count

    def _add_node(self, boxes: int, key: int, total: int, origin: int) -> int:
        row = self._nodes.extend(_FIELDS)
        self._nodes.data[row] = boxes & _HALF
        self._nodes.data[row + 1] = boxes >> 63
        self._nodes.data[row + _KEY] = key
        self._nodes.data[row + _SUM] = total << 32
        self._nodes.data[row + _ORIGIN] = origin
        return row // _FIELDS

    def _file(self, node: int, total: int, corrals: int) -> None:
        key = (total << 6 | corrals) * 0x9E3779B1 >> 8
        cell = self._cells.get(key)
        if cell < 0:
            cell = self._queues.extend(3)
            self._queues.data[cell] = -1
            self._queues.data[cell + 2] = _LONGEST_TURN >> corrals
            self._cells.put(key, cell)
        if self._queues.data[cell] < 0:
            self._wait(cell)
        self._nodes.data[node * _FIELDS + _SUM] |= self._queues.data[cell] + 1
        self._queues.data[cell] = node
        self.waiting += 1

    def hauls(self, node: int) -> list[tuple[int, int, int]]:
        """The way between a root and a node, as pushes: from, to, and the player's side."""
        hauls = []
        origin = self._nodes.data[node * _FIELDS + _ORIGIN]
        while origin >> 20:
            side = origin & 3
            step = self._floor.step[side]
            to = (origin >> 2 & 0x3FFFF) - step
            hauls.append((to + step, to, side) if self._sign < 0 else (to, to - step, side))
            origin = self._nodes.data[((origin >> 20) - 1) * _FIELDS + _ORIGIN]
        if self._sign < 0:
            hauls.reverse()
        return hauls
