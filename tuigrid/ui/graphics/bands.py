"""The body of a sixel picture: bands of six rows, each written a colour at a time."""

from __future__ import annotations

from array import array

_BLANK, _HASH, _REPEAT, _RETURN, _NEWLINE, _ZERO = b"?#!$-0"


class Bands:
    """`pixels` has a colour's number for each pixel, in reading order."""

    def __init__(self, pixels: bytearray, width: int) -> None:
        self._pixels, self._width = pixels, width
        self._sixes = bytearray(256 * width)
        self._first = array("i", [width]) * 256
        self._last = array("i", [-1]) * 256
        # A column has six colours at most, and each may follow a gap.
        self._text, self._length = bytearray(48 * width + 2048), 0

    def band(self, top: int, bottom: int) -> bytes:
        """The rows from `top` up to `bottom`, and the move to the next band."""
        width, self._length = self._width, 0
        for y in range(top, bottom):
            for x in range(width):
                colour = self._pixels[y * width + x]
                self._sixes[colour * width + x] |= 1 << y - top
                self._first[colour] = min(self._first[colour], x)
                self._last[colour] = max(self._last[colour], x)
        at = 0
        for colour in range(256):
            if self._last[colour] >= 0:
                at = self._colour(colour, at)
        self._put(_NEWLINE)
        return bytes(self._text[: self._length])

    def _colour(self, colour: int, at: int) -> int:
        """Write one colour with the pen `at` a column, and return where that leaves the pen."""
        x, end, row = self._first[colour], self._last[colour] + 1, colour * self._width
        if x < at:
            self._put(_RETURN)
            at = 0
        self._put(_HASH)
        self._number(colour)
        self._run(0, x - at)
        while x < end:
            start, six = x, self._sixes[row + x]
            while x < end and self._sixes[row + x] == six:
                self._sixes[row + x] = 0
                x += 1
            self._run(six, x - start)
        self._first[colour], self._last[colour] = self._width, -1
        return end

    def _run(self, six: int, length: int) -> None:
        if length > 3:
            self._put(_REPEAT)
            self._number(length)
            length = 1
        for _ in range(length):
            self._put(_BLANK + six)

    def _number(self, number: int) -> None:
        if number > 9:
            self._number(number // 10)
        self._put(_ZERO + number % 10)

    def _put(self, code: int) -> None:
        self._text[self._length] = code
        self._length += 1
