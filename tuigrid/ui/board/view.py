"""The board view that draws every game, and turns the mouse into squares."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tuigrid.core.geometry import Point, stroke
from tuigrid.ui.board.painter import Viewport
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.sidebar.lines import cell_runs
from tuigrid.ui.sidebar.panel import Surface, style
from tuigrid.ui.terminal.palette import Appearance


class Pointer(NamedTuple):
    """The mouse at a square. A drag reports every square it crosses, however fast it goes.

    `square` is None when a hover or a release is off the board.
    """

    kind: Literal["press", "drag", "release", "hover"]
    square: Point | None
    right: bool = False


class _Pane(Surface):
    def __init__(self, view: BoardView) -> None:
        super().__init__()
        self.view = view
        self.start = 0

    def resized(self, size: Size) -> None:
        self.view.fit()

    def strip(self, y: int, width: int) -> Strip:
        cells = self.view.viewport.cells(y, self.start, self.start + width)
        return Strip([Segment(text, style(a, b)) for text, a, b in cell_runs(cells)], width)


class BoardView(Widget):
    ALLOW_SELECT = False

    def __init__(
        self,
        scene: Scene,
        appearance: Appearance,
        on_pointer: Callable[[Pointer], None] | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.viewport = Viewport(scene, 1, 1, appearance)
        self.viewport.update()
        self._on_pointer = on_pointer
        self._panes = [_Pane(self) for _ in range(scene.panes)]
        self._held: Point | None = None  # where a drag has got to
        self._right = False
        self._hovered: Point | None = None

    def compose(self) -> ComposeResult:
        yield from self._panes

    def fit(self) -> None:
        """Follow the layout."""
        old, region = self.viewport, self.region
        if (old.width, old.height) != region.size:
            self.viewport = Viewport(old.scene, region.width, region.height, old.appearance)
            self.viewport.update()
            for pane in self._panes:
                pane.start = pane.region.x - region.x
                pane._strips.clear()

    def show(self, scene: Scene, appearance: Appearance) -> None:
        """Repaint what has changed. A different scene object or theme repaints everything."""
        view = self.viewport
        if scene is not view.scene or appearance != view.appearance:
            view = self.viewport = Viewport(scene, view.width, view.height, appearance)
        runs = view.update()
        for pane in self._panes:
            if runs is None:
                pane.repaint()
                continue
            start, width = pane.start, pane.outer_size.width
            ends: dict[int, int] = {}
            for y, left, right in runs:
                if right > start and left < start + width:
                    ends[y] = max(ends.get(y, 0), right - start)
            pane.repaint([Region(0, y, min(end, width), 1) for y, end in ends.items()])

    def _cell(self, event: events.MouseEvent) -> tuple[int, int]:
        return event.screen_x - self.region.x, event.screen_y - self.region.y

    def _on_board(self, square: Point) -> Point | None:
        scene = self.viewport.scene
        return square if 0 <= square.x < scene.width and 0 <= square.y < scene.height else None

    def _report(self, pointer: Pointer) -> None:
        if self._on_pointer and self.screen.is_active:
            self._on_pointer(pointer)

    def _pan(self, columns: int, rows: int) -> None:
        self.viewport.pan(columns, rows)
        self.show(self.viewport.scene, self.viewport.appearance)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        view, cell = self.viewport, self._cell(event)
        if way := view.sign_at(*cell):
            self._pan(way[0] * (view.width // 2), way[1] * (view.height // 2))
        elif event.button in (1, 3):
            self.capture_mouse()
            self._held, self._right = view.square_at(*cell), event.button == 3
            if self._on_board(self._held):
                self._report(Pointer("press", self._held, self._right))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        square = self.viewport.square_at(*self._cell(event))
        if self._held is not None:
            self._drag_to(square)
        elif (over := self._on_board(square)) != self._hovered:
            self._hovered = over
            self._report(Pointer("hover", over))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        if self._held is not None:
            square = self.viewport.square_at(*self._cell(event))
            self._drag_to(square)
            self._held = None
            self._report(Pointer("release", self._on_board(square), self._right))

    def on_mouse_release(self) -> None:
        if self.app.mouse_captured is not self and not self.screen.is_active:
            self._held = None  # a dialog opened mid-drag, and will get the button's release

    def on_leave(self) -> None:
        if self._hovered is not None and self.app.mouse_over not in self._panes:
            self._hovered = None
            self._report(Pointer("hover", None))

    def _drag_to(self, square: Point) -> None:
        assert self._held is not None
        crossed, self._held = stroke(self._held, square)[1:], square
        for point in filter(self._on_board, crossed):
            self._report(Pointer("drag", point, self._right))

    def _wheel(self, event: events.MouseEvent, way: int, sideways: bool) -> None:
        event.stop()
        self._pan(*((8 * way, 0) if sideways else (0, 4 * way)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1, event.shift or event.ctrl)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1, event.shift or event.ctrl)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, -1, True)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 1, True)
