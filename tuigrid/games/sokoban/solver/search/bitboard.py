"""The rules on a small floor, for all boxes at once: a set of squares is the bits of one number."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import zeros

_HALF = 0x7FFFFFFFFFFFFFFF
_DE_BRUIJN = 0x03F79D71B4CB0A89


def pack(floor: Floor) -> tuple[int, list[int]] | None:
    """The bits from one row to the next, and the bit of each floor square, if the floor fits."""
    width = floor.step[3]
    squares = list(floor.squares)
    # Rows are slid as close as they go with their squares still in order.
    stride = 1
    for i in range(1, floor.area):
        if squares[i] // width > squares[i - 1] // width:
            stride = max(stride, squares[i - 1] % width - squares[i] % width + 1)
    places = [square // width * stride + square % width for square in squares]
    places = [place - places[0] for place in places]
    return (stride, places) if stride < 64 and max(places) < 126 else None


class Bitboard:
    """Bits are in the order of the squares. Sides and `sign` are as in `hauls`."""

    def __init__(self, destination: Destination, stride: int, places: list[int]) -> None:
        floor = destination.floor
        self._sign, self._stride = destination.sign, stride
        self._place, self._square = zeros(floor.size), zeros(128)
        self.floor = self.targets = self._live = self._across = self._down = 0
        self._map(destination, places)
        self._player = self.bit(destination.player) if destination.player else 0
        self._frozen = self._fixed = self._usable = 0

    def _map(self, destination: Destination, places: list[int]) -> None:
        floor = destination.floor
        for i in range(floor.area):
            square = floor.squares[i]
            self._place[square] = places[i]
            bit = self.bit(square)
            self._square[self._hash(bit)] = square
            self.floor |= bit
            self.targets |= bit if destination.is_target[square] else 0
            self._live |= bit if destination.distance[square] >= 0 else 0
            self._across |= 0 if floor.wall[square + 1] else bit
            self._down |= 0 if floor.wall[square + floor.step[3]] else bit

    def bit(self, square: int) -> int:
        one = 1
        return one << self._place[square]

    def first(self, squares: int) -> int:
        """The least square of a set."""
        return self._square[self._hash(squares & ~(squares - 1))]

    def _hash(self, bit: int) -> int:
        """A different number under 128 for each bit, by a de Bruijn sequence."""
        low, high = bit & _HALF, bit >> 63
        return (low | high) * _DE_BRUIJN >> 58 & 63 | (high != 0) << 6

    def count(self, squares: int) -> int:
        count = 0
        while squares:
            squares &= squares - 1
            count += 1
        return count

    def regions(self, squares: int) -> int:
        """How many separate parts a set has."""
        count = 0
        while squares:
            squares ^= self.flood(squares & ~(squares - 1), squares)
            count += 1
        return count

    def join(self, low: int, high: int) -> int:
        """A set from its two halves."""
        return low | high << 63

    def _shift(self, squares: int, side: int) -> int:
        """The floor squares on one side of some squares."""
        if side == 0:
            return squares >> 1 & self._across
        if side == 1:
            return squares >> (self._stride & 63) & self._down
        if side == 2:
            return (squares & self._across) << 1
        return (squares & self._down) << (self._stride & 63)

    def _around(self, squares: int) -> int:
        beside = self._shift(squares, 0) | self._shift(squares, 2)
        return beside | self._shift(squares, 1) | self._shift(squares, 3)

    def flood(self, squares: int, free: int) -> int:
        """The free squares joined to some of them."""
        while True:
            grown = squares | self._around(squares) & free
            squares = grown | self._around(grown) & free
            if squares == grown:
                return squares

    def movers(self, boxes: int, reach: int, side: int) -> int:
        """The boxes that can be moved to a live square by a player on one side of them."""
        if self._sign < 0:
            return boxes & self._shift(reach, side ^ 2) & self._shift(self._live & ~boxes, side)
        return boxes & self._shift(reach & self._live & self._shift(reach, side ^ 2), side ^ 2)

    def is_dead(self, boxes: int, reach: int) -> bool:
        """Whether boxes are frozen off target, or where they keep others from the targets."""
        frozen = boxes
        while True:
            loose = self.movers(frozen, reach, 0) | self.movers(frozen, reach, 1)
            loose |= self.movers(frozen, reach, 2) | self.movers(frozen, reach, 3)
            frozen ^= loose
            if not frozen:
                return False
            if not loose:
                break
            reach = self.flood(reach | loose, self.floor & ~frozen)
        if frozen & ~self.targets or (self.targets | self._player) & ~frozen & ~reach:
            return True
        if frozen != self._frozen:
            self._frozen = frozen
            self._fixed = self._unfillable(frozen)
            self._usable = self._sources(self.floor & ~self._fixed)
        return boxes & ~self._usable != self._fixed

    def _unfillable(self, frozen: int) -> int:
        """The frozen boxes, and the targets that can then be filled in no order."""
        full, before = self.targets, 0
        while full != before:
            before = full
            for side in range(4):
                free = self.floor & ~full
                stands = self._shift(free, side)
                if self._sign < 0:
                    full &= frozen | ~self._shift(stands & free, side)
                else:
                    full &= frozen | ~(stands & self._shift(free, side ^ 2))
        return full

    def _sources(self, free: int) -> int:
        """The squares from which a lone box might get to a target."""
        squares, before = self.targets & free, 0
        while squares != before:
            before = squares
            for side in range(4):
                if self._sign < 0:
                    squares |= self._shift(squares, side) & free & self._shift(free, side ^ 2)
                else:
                    squares |= self._shift(squares & self._shift(free, side), side) & free
        return squares

    def fence(self, boxes: int, reach: int) -> int:
        """The boxes worth moving: those of the least PI-corral, as in `pruning.fence`, or all."""
        free = self.floor & ~boxes
        unseen = free & ~reach if self._sign < 0 else 0
        if not unseen:
            return boxes
        chosen, fewest, near = boxes, 128, self._around(reach)
        while unseen:
            region = self.flood(unseen & ~(unseen - 1), free)
            unseen ^= region
            inside = self._corral(region | self._around(region), boxes, reach)
            if inside & (boxes ^ self.targets):
                count = self.count(inside & near)
                if count < fewest:
                    chosen, fewest = inside & boxes, count
        return chosen

    def _corral(self, inside: int, boxes: int, reach: int) -> int:
        """Grow a corral by whatever hinders its fence. Nothing, if a box can be pushed outside."""
        while True:
            fence = inside & boxes
            hindrance = 0
            for side in range(4):
                pushed = fence & self._shift(self._live & ~fence, side)
                stands = self._shift(pushed, side)
                ends = self._shift(self._shift(stands & reach, side ^ 2), side ^ 2)
                if ends & reach:
                    return 0
                hindrance |= stands & ~reach | ends
            hindrance &= ~inside
            if not hindrance:
                return inside
            regions = self.flood(hindrance & ~boxes, self.floor & ~boxes)
            inside |= hindrance | regions | self._around(regions)
