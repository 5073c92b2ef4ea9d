# cython: auto_pickle=False
"""A good solution for any size, by beam search: each move keeps only the most promising boards.

A board's score is the sum of its tiles' costs, plus a charge for each pair that is in its own row
or column but in the wrong order. Boards are packed eight cells to a word, in two banks that take
turns as the present and the next.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tuigrid.core.dice import Dice
from tuigrid.games.puzzle.rules import Board, neighbours


class Beam:
    """`costs[tile * cells + cell]` must be 0 at the tile's home, and above 0 elsewhere."""

    def __init__(self, board: Board, breadth: int, costs: Sequence[int], clash: int) -> None:
        width, cells = board.width, len(board.tiles)
        self._breadth, self._cells, self._words = breadth, cells, (cells + 7) // 8
        self._width, self._clash, self._costs = width, clash, array("i", costs)
        beside = [-1] * (5 * cells)
        for cell, others in enumerate(neighbours(width, board.height)):
            beside[5 * cell : 5 * cell + len(others)] = others
        self._beside = array("i", beside)
        self._columns = array("i", [cell % width for cell in range(cells)])
        self._rows = array("i", [cell // width for cell in range(cells)])
        random = Dice("beam").random
        self._codes = array("q", [int(random() * 2.0**53) for _ in range(cells * cells)])
        self._seen = array("q", [0]) * (1 << min((512 * breadth).bit_length(), 20))
        self._boards = array("q", [0]) * (2 * breadth * self._words)
        self._keys = array("q", [0]) * (2 * breadth)
        self._states = array("i", [0]) * (4 * breadth)  # the gap and the score
        self._offers = array("i", [0]) * (12 * breadth)  # the parent, the gap and the score
        self._offer_keys = array("q", [0]) * (4 * breadth)
        self._tally = array("i", [0]) * 256
        self._trails: list[array[int]] = []  # for each depth and state, its parent and its move
        self._count, self._side = 1, 0
        self.depth = self.best_depth = self._best_at = self._best = 0
        self._plant(board.tiles)

    def _plant(self, tiles: tuple[int, ...]) -> int:
        """Make the first state. A pair is counted once, as the later of its tiles is laid."""
        for cell in range(self._cells):
            tile = tiles[cell]
            if tile:
                self._boards[cell >> 3] |= tile << 8 * (cell & 7)
                pairs = self._clashes(0, tile, cell, True) + self._clashes(0, tile, cell, False)
                self._best += self._costs[tile * self._cells + cell] + pairs * self._clash
                self._keys[0] ^= self._codes[tile * self._cells + cell]
        self._states[0], self._states[1] = tiles.index(0), self._best
        return 0

    def moves(self) -> list[int]:
        """The way to the best board so far."""
        moves, state = [], self._best_at
        for trail in reversed(self._trails[: self.best_depth]):
            moves.append(trail[state] & 127)
            state = trail[state] >> 7
        return moves[::-1]

    def advance(self) -> bool:
        """Go one move deeper. False at the goal, or with nowhere new to go."""
        if self._best == 0 or self._count == 0:
            return False
        least = self._offer()
        self._trails.append(array("i", [0]) * min(self._offered, self._breadth))
        self.depth += 1
        self._count = 0
        if self._offered == 0:
            return False
        self._trail = self._trails[self.depth - 1]
        # Counting the scores finds the worst that still gets in, with no sort.
        for rank in range(256):
            self._tally[rank] = 0
        for offer in range(self._offered):
            self._tally[min(self._offers[3 * offer + 2] - least, 255)] += 1
        cut, room = 0, self._breadth
        while cut < 255 and self._tally[cut] < room:
            room -= self._tally[cut]
            cut += 1
        self._side = self._breadth - self._side
        for offer in range(self._offered):
            rank = min(self._offers[3 * offer + 2] - least, 255)
            if rank < cut or (rank == cut and room > 0):
                room -= rank == cut
                self._keep(offer)
        return True

    def _offer(self) -> int:
        """List every move to a board not yet seen. Returns the least score."""
        self._offered, least = 0, 1 << 30
        for state in range(self._side, self._side + self._count):
            gap = self._states[2 * state]
            slot = 5 * gap
            while self._beside[slot] >= 0:
                cell = self._beside[slot]
                slot += 1
                tile = self._tile(state, cell)
                key = self._keys[state] ^ self._codes[tile * self._cells + cell]
                key ^= self._codes[tile * self._cells + gap]
                if self._seen[key & len(self._seen) - 1] == key:
                    continue
                self._seen[key & len(self._seen) - 1] = key
                in_row = self._rows[cell] != self._rows[gap]
                score = self._clashes(state, tile, gap, in_row)
                score = (score - self._clashes(state, tile, cell, in_row)) * self._clash
                score += self._states[2 * state + 1] + self._costs[tile * self._cells + gap]
                score -= self._costs[tile * self._cells + cell]
                least = min(least, score)
                self._offers[3 * self._offered] = state
                self._offers[3 * self._offered + 1] = cell
                self._offers[3 * self._offered + 2] = score
                self._offer_keys[self._offered] = key
                self._offered += 1
        return least

    def _clashes(self, state: int, tile: int, at: int, in_row: bool) -> int:
        """How many tiles of its row, or its column, a tile would be out of order with at a cell."""
        home, total = tile - 1, 0
        if in_row and self._rows[home] == self._rows[at]:
            first = at - self._columns[at]
            for cell in range(first, first + self._width):
                other = self._tile(state, cell) - 1
                if first <= other < first + self._width:
                    total += (other - home) * (cell - at) < 0
        elif not in_row and self._columns[home] == self._columns[at]:
            cell = self._columns[at]
            while cell < self._cells:
                other = self._tile(state, cell) - 1
                if other >= 0 and self._columns[other] == self._columns[at]:
                    total += (other - home) * (cell - at) < 0
                cell += self._width
        return total

    def _tile(self, state: int, cell: int) -> int:
        return self._boards[state * self._words + (cell >> 3)] >> 8 * (cell & 7) & 127

    def _keep(self, offer: int) -> int:
        parent, cell = self._offers[3 * offer], self._offers[3 * offer + 1]
        gap, state = self._states[2 * parent], self._side + self._count
        tile = self._tile(parent, cell)
        for word in range(self._words):
            self._boards[state * self._words + word] = self._boards[parent * self._words + word]
        self._boards[state * self._words + (cell >> 3)] ^= tile << 8 * (cell & 7)
        self._boards[state * self._words + (gap >> 3)] ^= tile << 8 * (gap & 7)
        self._keys[state] = self._offer_keys[offer]
        self._states[2 * state], self._states[2 * state + 1] = cell, self._offers[3 * offer + 2]
        self._trail[self._count] = parent - (self._breadth - self._side) << 7 | tile
        if self._states[2 * state + 1] < self._best:
            self._best = self._states[2 * state + 1]
            self.best_depth, self._best_at = self.depth, self._count
        self._count += 1
        return 0
