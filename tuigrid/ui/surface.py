"""A widget that draws finished lines, and repaints only the rows that differ."""

from collections.abc import Sequence
from functools import lru_cache

from rich.color import Color
from rich.color_triplet import ColorTriplet
from rich.style import Style
from textual.color import BLACK
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tuigrid.ui.app import GameApp


@lru_cache(maxsize=8192)
def colour(rgb: int) -> Color:
    return Color.from_triplet(ColorTriplet(rgb >> 16, rgb >> 8 & 255, rgb & 255))


@lru_cache(maxsize=16384)
def style(ink: int, paper: int, bold: bool = False) -> Style:
    return Style(color=colour(ink), bgcolor=colour(paper), bold=bold or None)


class Surface(Widget):
    """Its rows come from `strip`, and are kept until `repaint` names them.

    It has no border or padding, so it skips Textual's styles cache, the costliest step of a frame.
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

    def repaint(self, regions: Sequence[Region] | None = None) -> None:
        if regions is None:
            self.strips.clear()
            self.refresh()
        elif regions:
            for region in regions:
                self.strips.pop(region.y, None)
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.outer_size
        if size != self.drawn_size:
            self.drawn_size = size
            self.strips.clear()
            self.resized(size)
        strips, filters = [], self.app.display_filters
        for y in crop.line_range:
            if (strip := self.strips.get(y)) is None:
                strip = self.strip(y, size.width)
                for line_filter in filters:
                    strip = strip.apply_filter(line_filter, BLACK)
                self.strips[y] = strip
            strips.append(strip if crop.width == size.width else strip.crop(crop.x, crop.right))
        return strips
