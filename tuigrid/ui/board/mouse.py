"""The mouse on a board, as presses, drags, releases and hovers over its squares."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tuigrid.core.geometry import Point, stroke


class Pointer(NamedTuple):
    """The mouse at a square. A drag reports every square it crosses, however fast it goes.

    `square` is None when a hover or a release is off the board.
    """

    kind: Literal["press", "drag", "release", "hover"]
    square: Point | None
    right: bool = False


class Mouse:
    """Turns presses and moves into Pointers. `holds` says which squares are on the board."""

    def __init__(self, holds: Callable[[Point], bool], report: Callable[[Pointer], None]) -> None:
        self._holds, self._report = holds, report
        self.held: Point | None = None
        """Where a drag has got to."""
        self._right = False
        self._hovered: Point | None = None

    def press(self, square: Point, right: bool) -> None:
        self.held, self._right = square, right
        if self._holds(square):
            self._report(Pointer("press", square, right))

    def move(self, square: Point | None) -> None:
        if self.held is not None and square is not None:
            crossed, self.held = stroke(self.held, square)[1:], square
            for point in filter(self._holds, crossed):
                self._report(Pointer("drag", point, self._right))
        elif (over := self._on_board(square)) != self._hovered:
            self._hovered = over
            self._report(Pointer("hover", over))

    def release(self, square: Point | None) -> None:
        if self.held is not None:
            self.held = None
            self._report(Pointer("release", self._on_board(square), self._right))

    def _on_board(self, square: Point | None) -> Point | None:
        return square if square is not None and self._holds(square) else None
