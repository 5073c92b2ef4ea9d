"""Squares as numbers, and sets of them as the bits of one integer.

A step of a flood fill is then a few shifts, however many squares it spreads to. The floor's border
is always rock, so a shift never carries an open square round to another row.
"""

from collections.abc import Iterable, Iterator

from tuigrid.core.geometry import Point

WIDTH, HEIGHT = 80, 45
STEPS = {"u": -WIDTH, "d": WIDTH, "l": -1, "r": 1}
LETTERS = {step: letter for letter, step in STEPS.items()}
INSIDE = sum((1 << WIDTH - 2) - 1 << y * WIDTH + 1 for y in range(1, HEIGHT - 1))
"""This is the set of all squares but the border."""


def square_at(x: int, y: int) -> int:
    return y * WIDTH + x


def point(square: int) -> Point:
    return Point(square % WIDTH, square // WIDTH)


def apart(first: int, second: int) -> int:
    """Count the four-way steps between two squares, as if nothing were in the way."""
    return abs(first % WIDTH - second % WIDTH) + abs(first // WIDTH - second // WIDTH)


def set_of(squares: Iterable[int]) -> int:
    bits = 0
    for square in squares:
        bits |= 1 << square
    return bits


def members(bits: int) -> Iterator[int]:
    while bits:
        square = bits.bit_length() - 1
        yield square
        bits ^= 1 << square


def block(x: int, y: int, width: int, height: int) -> int:
    return sum((1 << width) - 1 << square_at(x, row) for row in range(y, y + height))


def beside(bits: int) -> int:
    """Return the squares that share a side with any of these."""
    return bits << 1 | bits >> 1 | bits << WIDTH | bits >> WIDTH


def around(bits: int) -> int:
    """Return these squares and all that touch them, corners included."""
    bits |= bits << 1 | bits >> 1
    return bits | bits << WIDTH | bits >> WIDTH


def rings(start: int, goals: int, passable: int) -> list[int]:
    """Return the sets of squares 0, 1, 2... steps away, up to the first set that has a goal."""
    found = [ring := 1 << start]
    left = (passable | goals) & ~ring
    while not ring & goals and (ring := beside(ring) & left):
        left ^= ring
        found.append(ring)
    return found


def path(start: int, goals: int, passable: int) -> list[int] | None:
    """Return the squares to step on to reach the nearest goal, keeping near the straight line."""
    found = rings(start, goals, passable)
    if not (reached := found.pop() & goals):
        return None
    squares = [here := reached.bit_length() - 1]
    for ring in reversed(found):
        across = abs(here % WIDTH - start % WIDTH) > abs(here // WIDTH - start // WIDTH)
        for step in (1, -1, WIDTH, -WIDTH) if across else (WIDTH, -WIDTH, 1, -1):
            if ring >> here + step & 1:
                squares.append(here := here + step)
                break
    return squares[-2::-1]


def flood(squares: int, passable: int, steps: int = WIDTH * HEIGHT) -> int:
    """Return these squares, and all the passable ones within so many steps of them."""
    for _ in range(steps):
        if not (more := beside(squares) & passable & ~squares):
            break
        squares |= more
    return squares


def towards(start: int, end: int) -> int:
    """Return the step from `start` towards `end` if they share a row or a column, and else 0."""
    if start // WIDTH == end // WIDTH:
        return (end > start) - (end < start)
    return 0 if (end - start) % WIDTH else WIDTH if end > start else -WIDTH


def ray(start: int, step: int, length: int, passable: int) -> list[int]:
    """Return the squares in a straight line from `start`, until one is not passable."""
    squares: list[int] = []
    while len(squares) < length and passable >> (start := start + step) & 1:
        squares.append(start)
    return squares
