"""A painter's cells as Textual's strips or as escape codes, and whether they go out in time."""

from functools import lru_cache, partial

from rich.console import Console
from rich.segment import Segment

from tuigrid.ui.board.painter import Cell, cell_runs
from tuigrid.ui.surface import style
from tuigrid.ui.terminal.internals import LateStrip

_DECIMAL = [str(number) for number in range(256)]  # a photo has thousands of colours to spell


class CellStrip(LateStrip):
    """A row of the board. It writes its own escape codes, which is quicker than Rich's styles."""

    def __init__(self, cells: list[Cell]) -> None:
        super().__init__(partial(_segments_of, cells), len(cells))
        self._cells = cells

    def render(self, console: Console) -> str:
        return true_colour(self._cells)


def _segments_of(cells: list[Cell]) -> list[Segment]:
    return [Segment(text, style(ink, paper)) for text, ink, paper in cell_runs(cells)]


def true_colour(cells: list[Cell]) -> str:
    """Escape codes that name a colour only where it changes."""
    codes = []
    ink = paper = -1
    for character, next_ink, next_paper in cells:
        if next_paper != paper:
            codes.append(_paper_code(paper := next_paper))
        if next_ink != ink and character != " ":
            codes.append(_ink_code(ink := next_ink))
        codes.append(character)
    return "".join(codes) + "\x1b[0m"


def _colour_code(layer: int, rgb: int) -> str:
    red, green, blue = rgb.to_bytes(3)
    return f"\x1b[{_DECIMAL[layer]};2;{_DECIMAL[red]};{_DECIMAL[green]};{_DECIMAL[blue]}m"


_ink_code = lru_cache(maxsize=16384)(partial(_colour_code, 38))
_paper_code = lru_cache(maxsize=16384)(partial(_colour_code, 48))


_FRAMES, _SLOWEST = 30, 1 / 27  # the median of so many frames, in seconds


class Pace:
    """Times the wait after each frame that redrew something, which a slow terminal lengthens."""

    def __init__(self) -> None:
        self._drew_at: float | None = None
        self._waits: list[float] = []

    def lags(self, now: float, drew: bool) -> bool:
        if self._drew_at is not None:
            self._waits = [*self._waits[1 - _FRAMES :], now - self._drew_at]
        self._drew_at = now if drew else None
        return len(self._waits) == _FRAMES and sorted(self._waits)[_FRAMES // 2] > _SLOWEST
