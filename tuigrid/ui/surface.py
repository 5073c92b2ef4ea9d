"""A widget that draws finished lines, and repaints only the rows that differ."""

import contextlib
from collections.abc import Iterable
from functools import lru_cache

from rich.color import Color, ColorType
from rich.color_triplet import ColorTriplet
from rich.style import Style
from textual.color import BLACK
from textual.errors import NoWidget
from textual.geometry import NULL_REGION, Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tuigrid.ui.app import GameApp


@lru_cache(maxsize=8192)
def colour(rgb: int) -> Color:
    return Color(f"#{rgb:06x}", ColorType.TRUECOLOR, None, ColorTriplet(*rgb.to_bytes(3)))


@lru_cache(maxsize=16384)
def style(ink: int, paper: int, bold: bool = False) -> Style:
    if bold:
        return Style(color=colour(ink), bgcolor=colour(paper), bold=True)
    return Style.from_color(colour(ink), colour(paper))  # three times as quick


def filtered(strip: Strip, app: GameApp) -> Strip:
    """Return a strip in the colours and characters that this terminal has."""
    for line_filter in app.display_filters:
        strip = strip.apply_filter(line_filter, BLACK)
    return strip


def covered(crop: Region) -> list[Strip]:
    """The lines of a screen that its widgets hide. Textual asks for them in every frame."""
    return [_blank(crop.width)] * crop.height


@lru_cache(maxsize=8)
def _blank(width: int) -> Strip:
    return Strip.blank(width, Style())


class Surface(Widget):
    """A widget whose rows come from `strip`, and are kept until `repaint` names them.

    It has no border or padding, so it skips Textual's styles cache. While nothing covers it,
    changes go straight to the terminal: for any change Textual draws the whole screen's widgets.
    """

    ALLOW_SELECT = False
    app: GameApp

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.drawn_size = Size(0, 0)
        self.strips: dict[int, Strip] = {}

    def strip(self, y: int, width: int) -> Strip:
        raise NotImplementedError

    def resized(self, size: Size) -> None:
        """Called before the first row is drawn at a new size."""

    def codes(self, y: int, start: int, stop: int) -> tuple[int, str]:
        """What to send for these columns of a row, and the column to send it at."""
        return 0, self._row(y).render(self.app.console)

    def repaint_all(self) -> None:
        self.strips.clear()
        self.refresh()

    def repaint(self, runs: Iterable[tuple[int, int, int]]) -> None:
        """Each run is a row, its first column, and the column after its last."""
        spans: dict[int, tuple[int, int]] = {}
        columns, rows = self.drawn_size
        for y, start, stop in runs:
            if y < rows:
                self.strips.pop(y, None)
                first, last = spans.get(y, (start, stop))
                spans[y] = max(min(first, start), 0), min(max(last, stop), columns)
        if not spans:
            return
        if place := self.place:
            changes = ((y, *self.codes(y, *span)) for y, span in spans.items())
            moves = (f"\x1b[{place.y + y + 1};{place.x + x + 1}H{text}" for y, x, text in changes)
            self.app.send_frame("".join(moves))
        else:
            self.refresh(*(Region(0, y, columns, 1) for y in spans))

    @property
    def place(self) -> Region:
        """The widget's region on the terminal. It is empty unless all of the widget can be seen."""
        screen = self.parent
        if isinstance(screen, Screen) and screen.is_active:
            with contextlib.suppress(NoWidget):
                region = screen.find_widget(self).visible_region
                return region if region.size == self.drawn_size else NULL_REGION
        return NULL_REGION

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.outer_size
        if size != self.drawn_size:
            self.drawn_size = size
            self.strips.clear()
            self.resized(size)
        rows = map(self._row, crop.line_range)
        return [row if crop.width == size.width else row.crop(crop.x, crop.right) for row in rows]

    def _row(self, y: int) -> Strip:
        if (strip := self.strips.get(y)) is None:
            strip = self.strips[y] = filtered(self.strip(y, self.drawn_size.width), self.app)
        return strip
