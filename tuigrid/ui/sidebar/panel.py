"""Widgets that draw finished lines, and repaint only the rows that differ."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from rich.cells import cell_len
from rich.color import Color
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import BLACK
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from tuigrid.ui.sidebar.lines import Line, Span, fit
from tuigrid.ui.sidebar.parts import SCROLL, Part, Scrolling, arrange
from tuigrid.ui.terminal.palette import Appearance, Shade, mix

if TYPE_CHECKING:
    from tuigrid.ui.screens.page import ActionScreen


@lru_cache(maxsize=8192)
def _colour(rgb: int) -> Color:
    return Color.from_triplet(ColorTriplet(rgb >> 16, rgb >> 8 & 255, rgb & 255))


@lru_cache(maxsize=16384)
def style(ink: int, paper: int, bold: bool = False) -> Style:
    return Style(color=_colour(ink), bgcolor=_colour(paper), bold=bold or None)


class Surface(Widget):
    """Its rows come from `strip`, and are kept until `repaint` names them.

    It has no border or padding, so it skips Textual's styles cache, the costliest step of a frame.
    """

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: dict[int, Strip] = {}
        self._drawn_size = Size(0, 0)

    @property
    def host(self) -> ActionScreen:
        return cast("ActionScreen", self.screen)

    def strip(self, y: int, width: int) -> Strip:
        raise NotImplementedError

    def resized(self, size: Size) -> None:
        """Called before the first row is drawn at a new size."""

    def repaint(self, regions: Sequence[Region] | None = None) -> None:
        if regions is None:
            self._strips.clear()
            self.refresh()
        elif regions:
            for region in regions:
                self._strips.pop(region.y, None)
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.outer_size
        if size != self._drawn_size:
            self._drawn_size = size
            self._strips.clear()
            self.resized(size)
        strips = []
        for y in crop.line_range:
            if (strip := self._strips.get(y)) is None:
                strip = self.strip(y, size.width)
                for line_filter in self.host.shell.surface_filters:
                    strip = strip.apply_filter(line_filter, BLACK)
                self._strips[y] = strip
            strips.append(strip if crop.width == size.width else strip.crop(crop.x, crop.right))
        return strips


class Panel(Surface):
    """Shows `parts`, and turns clicks on them into the screen's actions."""

    parts: reactive[Sequence[Part]] = reactive((), repaint=False, always_update=True, init=False)

    def __init__(
        self, id: str | None = None, paper: Shade = "panel", margin: tuple[int, int] = (0, 1)
    ) -> None:
        """`margin` is in rows and columns."""
        super().__init__(id)
        self.paper, self.inset = paper, margin
        self._lines: list[Line] = []
        self._looks: Appearance | None = None
        self._back = 0
        self._hover: tuple[str, object] | None = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        appearance, room = self.host.appearance, max(width - 2 * self.inset[1], 1)
        return 2 * self.inset[0] + sum(
            getattr(part, "total", part.least)
            if isinstance(part, Scrolling)
            else len(part.lines(room, appearance))
            for part in self.parts
        )

    def rewind(self) -> None:
        """Forget where the wheel has scrolled to."""
        self._back = 0

    def watch_parts(self) -> None:
        old, old_looks = self._lines, self._looks
        self.resized(self._drawn_size)
        if self._looks != old_looks or len(old) != len(self._lines):
            self.repaint()
        else:
            self._repaint_rows([y for y, line in enumerate(self._lines) if line != old[y]])

    def resized(self, size: Size) -> None:
        if size.width:
            rows, columns = self.inset
            self._looks = self.host.appearance
            width, height = max(size.width - 2 * columns, 1), max(size.height - 2 * rows, 1)
            lines, self._back = arrange(self.parts, width, height, self._back, self._looks)
            self._lines = ([()] * rows + lines + [()] * size.height)[: size.height]

    def strip(self, y: int, width: int) -> Strip:
        appearance, margin = self.host.appearance, Span(" " * self.inset[1])
        line = self._lines[y] if y < len(self._lines) else ()
        segments: list[Segment] = []
        for span in fit((margin, *fit(line, width - 2 * self.inset[1])), width):
            ink = appearance.rgb(span.ink)
            paper = appearance.rgb(self.paper if span.paper is None else span.paper)
            if span.action and span[4:] == self._hover and "▀" not in span.text:
                paper = mix(paper, appearance.text, 0.14) if span.ink != span.paper else paper
            shown = style(ink, paper, span.bold)
            if segments and segments[-1].style is shown:
                segments[-1] = Segment(segments[-1].text + span.text, shown)
            elif span.text:
                segments.append(Segment(span.text, shown))
        return Strip(segments, width)

    def _repaint_rows(self, rows: Sequence[int]) -> None:
        self.repaint([Region(0, y, self._drawn_size.width, 1) for y in rows])

    def _target(self, event: events.MouseEvent) -> tuple[str, object] | None:
        x = event.x - self.inset[1]
        if x >= 0 and 0 <= event.y < len(self._lines):
            for span in self._lines[event.y]:
                x -= cell_len(span.text)
                if x < 0:
                    return (span.action, span.argument) if span.action else None
        return None

    def _set_hover(self, target: tuple[str, object] | None) -> None:
        if target != self._hover:
            lit, self._hover = (target, self._hover), target
            rows = enumerate(self._lines)
            self._repaint_rows([y for y, line in rows if any(span[4:] in lit for span in line)])

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self._target(event)
        if event.button == 1 and target and target[0] == SCROLL:
            self._scroll_back(target[1])
        self._set_hover(target)

    def on_leave(self) -> None:
        self._set_hover(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        if event.button == 1 and (target := self._target(event)) and self.host.is_active:
            action, argument = target
            if action == SCROLL:
                self._scroll_back(argument)
            else:
                self.host.perform(action, *(() if argument is None else (argument,)))

    def _scroll_back(self, rows: object) -> None:
        self._back = cast("int", rows)
        self.watch_parts()

    def _wheel(self, event: events.MouseEvent, rows: int) -> None:
        event.stop()
        event.prevent_default()
        self._scroll_back(self._back + rows)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, 2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, -2)
