"""Turning the arrows and the mouse into the tiles that they slide."""

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.puzzle.preferences import Preferences
from tuigrid.games.puzzle.rules import Board
from tuigrid.ui.board.view import Pointer


class Controls:
    """Turns input into tiles to slide.

    Hovering slides tiles only once the mouse has taken hold of the gap, by reaching it or by a
    click. So a mouse on its way across the board neither moves a tile nor starts the clock.
    """

    def __init__(self, preferences: Preferences) -> None:
        self._switches = preferences.switches
        self._hovered: Point | None = None
        self.holding = False

    @property
    def waiting(self) -> bool:
        return self._switches["hover"] and not self.holding

    def lit(self, board: Board) -> list[int]:
        """Return the tiles that a click would slide."""
        return board.run(self._hovered) if self._hovered else []

    def arrow(self, board: Board, direction: Direction) -> list[int]:
        self._hovered = None
        tile = board.mover(direction.opposite if self._switches["inverted"] else direction)
        return [tile] if tile else []

    def mouse(self, board: Board, pointer: Pointer) -> list[int]:
        kind, square, right = pointer
        self._hovered = square if kind == "hover" else None
        if square is None or right or kind == "release":
            return []
        grasped = self.holding or kind == "press" or square == board.find(0)
        self.holding = self._switches["hover"] and grasped
        return board.run(square) if kind == "press" or self.holding else []
