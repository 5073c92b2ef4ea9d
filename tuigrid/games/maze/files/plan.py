"""What a file says: its walls, and its start and exits if it shows them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from tuigrid.core.errors import InputError
from tuigrid.core.geometry import Point
from tuigrid.games.maze.grid import Grid, Maze


class Reading(NamedTuple):
    """What the user has said about how to read a file. The ends replace its own."""

    start: tuple[int, int] | None = None
    end: tuple[int, int] | None = None
    invert: bool = False
    wall: str | None = None
    format: str | None = None


USUAL = Reading()


class Other(NamedTuple):
    """Another way to read a file: its `label` in the app, and a `hint` for the command line."""

    label: str
    hint: str
    reading: Reading


class Plan(NamedTuple):
    """`note` tells the user of any guess that was made in reading it.

    `reread` reads the same content again, as in one of the `others`.
    """

    grid: Grid
    start: Point | None = None
    exits: tuple[Point, ...] = ()
    note: str = ""
    others: tuple[Other, ...] = ()
    reread: Callable[[Reading], Plan] | None = None

    def noting(self, *notes: str) -> Plan:
        return self._replace(note="; ".join(filter(None, [self.note, *notes])))

    def offering(self, label: str, hint: str, reading: Reading) -> Plan:
        return self._replace(others=(*self.others, Other(label, hint, reading)))

    @property
    def advice(self) -> str:
        """The note, with the options that give the other readings."""
        return self.noting(*(other.hint for other in self.others)).note

    @property
    def complete(self) -> bool:
        return self.start is not None and bool(self.exits)

    def placed(self, start: tuple[int, int] | None, end: tuple[int, int] | None) -> Plan:
        """With the given ends in place of the file's, and gaps in the border for any missing."""
        first = self.start if start is None else Point(*start)
        exits = self.exits if end is None else (Point(*end),)
        if first is None or not exits:
            known = {first, *exits}
            gaps = [gap[len(gap) // 2] for gap in border_gaps(self.grid) if known.isdisjoint(gap)]
            gaps.sort(key=lambda point: (point.y, point.x))
            if len(gaps) == (first is None) + (not exits):
                first, exits = first or gaps[0], exits or (gaps[-1],)
        plan = self._replace(start=first, exits=exits)
        if ends := [*filter(None, [first]), *exits]:  # one end alone may already be in a wall
            try:
                Maze(self.grid, first or ends[0], exits or ends[:1])
            except InputError as error:
                cause = error.cause if first else error.cause.replace("the start", "the exit")
                raise plan._refusal(cause) from None
        return plan

    def maze(self) -> Maze:
        if self.start is None or not self.exits:
            lacking = [("start", "--from")] * (self.start is None)
            lacking += [("exit", "--to")] * (not self.exits)
            names, options = zip(*lacking, strict=True)
            raise self._refusal(
                f"neither a letter nor the gaps in its border show the {' and '.join(names)}; "
                f"give {' and '.join(option + ' X,Y' for option in options)}"
            )
        return Maze(self.grid, self.start, self.exits)

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{cause} ({self.advice})" if self.note else cause)


def border(grid: Grid) -> list[Point]:
    """The outermost blocks, in order round the edge."""
    right, bottom = grid.width - 1, grid.height - 1
    ring = (
        *(Point(x, 0) for x in range(right + 1)),
        *(Point(right, y) for y in range(bottom + 1)),
        *(Point(x, bottom) for x in range(right, -1, -1)),
        *(Point(0, y) for y in range(bottom, -1, -1)),
    )
    return list(dict.fromkeys(ring))


def border_gaps(grid: Grid) -> list[list[Point]]:
    """Each run of passage along the border."""
    ring = border(grid)
    gaps = [list(run) for is_open, run in groupby(ring, grid.is_open) if is_open]
    if len(gaps) > 1 and gaps[0][0] == ring[0] and gaps[-1][-1] == ring[-1] != ring[0]:
        gaps[0][:0] = gaps.pop() if ring[-1].distance(ring[0]) == 1 else []
    return gaps
