"""The cat's path stack in the sidebar."""

from collections.abc import Sequence

from tuigrid.games.maze.grid import Grid
from tuigrid.ui.sidebar.lines import Line, Span
from tuigrid.ui.sidebar.parts import Scrolling
from tuigrid.ui.terminal.palette import Appearance


class Stack(Scrolling):
    """Squares as `x,y`, oldest first, with the top of the stack lit and kept in view."""

    def __init__(self, grid: Grid, squares: Sequence[int]) -> None:
        self.grid, self.squares = grid, squares

    def window(
        self, width: int, height: int, back: int, appearance: Appearance
    ) -> tuple[list[Line], int]:
        cells = len(f"{self.grid.width - 1},{self.grid.height - 1}")
        across = max((width + 1) // (cells + 1), 1)
        rows = -(-len(self.squares) // across)
        back = min(max(back, 0), max(rows - height, 0))
        lines = []
        for row in range(max(rows - height - back, 0), rows - back):
            spans: list[Span] = []
            for index in range(row * across, min((row + 1) * across, len(self.squares))):
                text = "{},{}".format(*self.grid.point(self.squares[index])).rjust(cells)
                top = index == len(self.squares) - 1
                spans += Span(text, "backdrop", "accent", True) if top else Span(text), Span(" ")
            lines.append(tuple(spans[:-1]))
        return lines or [(Span("Empty", "faint"),)], back
