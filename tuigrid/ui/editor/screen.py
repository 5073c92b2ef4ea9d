"""The map editor that mazes, Sokoban and tanks share: painting, reshaping and checking."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from tuigrid.core.drawing import Drawing
from tuigrid.core.geometry import Direction, Point
from tuigrid.core.sizes import Sizes
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Prompt
from tuigrid.ui.editor.brushes import Brush, Palette
from tuigrid.ui.editor.draft import DraftingScreen
from tuigrid.ui.input.actions import MOVES, OPEN, REDO, UNDO, Action, directions
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Part, Row, Text
from tuigrid.ui.terminal.palette import Colour

EDITING = (
    *MOVES,
    *directions(
        "draw",
        "Paint moving",
        "shift+up W K",
        "shift+down S J",
        "shift+left A H",
        "shift+right D L",
    ),
    Action("paint", "space enter", "Paint", "Paint the square under the cursor", footer=2),
    Action("erase", "backspace delete", "Erase", "Erase the square (or use the right button)"),
    Action("fill", "f", "Fill", "Switch between painting squares and filling areas"),
    Action("next_brush", "tab", "Brush", "The next brush; digits choose one", 4, True),
    UNDO,
    REDO._replace(footer=5),
    Action("mirror", "m", "Flip", "Flip left for right"),
    Action("rotate", "ctrl+r", "Turn", "Turn a quarter clockwise"),
    Action("resize", "z", "Size", "Change the size"),
    Action("new", "n", "New", "Start a new drawing; this one is kept"),
    OPEN,
    Action("drafts", "b", "Drawings", "Your earlier drawings", footer=3),
    Action("save", "ctrl+s", "Save", footer=2),
    Action("save_as", "ctrl+e", "Save as", "Save to another file"),
)


class _Stroke(NamedTuple):
    """A drag, with the map as it was before, and where its piece, if it has one, was lifted."""

    symbol: str
    version: int
    under: Drawing
    lifted: Point | None


class EditorScreen(DraftingScreen):
    """A game's table is `EDITING` plus its own actions, among them one to try the map."""

    BRUSHES: ClassVar[Sequence[Brush]] = ()
    ERASED: ClassVar[str]
    """The symbol that the eraser paints."""
    SIZES: ClassVar[Sizes | None] = None
    """None for a map of fixed size."""

    def __init__(self, drawing: Drawing | None = None, path: Path | None = None) -> None:
        super().__init__(drawing, path)
        self.brush, self.filling = 0, False
        self.cursor: Point | None = None
        self._stroke: _Stroke | None = None

    # What a game provides

    def scene_of(self, drawing: Drawing) -> Scene:
        """Return the current scene, updated, where you can: a new one repaints everything."""
        raise NotImplementedError

    def painted(self, drawing: Drawing, point: Point, symbol: str) -> Drawing:
        """Override it to keep pieces unique, or to layer them."""
        return drawing.put(point, symbol)

    def piece_at(self, point: Point) -> str | None:
        """The brush symbol of a piece that pressing here picks up."""
        symbol = self.drawing[point]
        return symbol if any(b.piece and b.symbol == symbol for b in self.BRUSHES) else None

    def reshaped(self, drawing: Drawing) -> Drawing:
        """Repair a drawing that has been resized, mirrored or rotated."""
        return drawing

    def trial(self) -> Iterable[Part]:
        """The buttons that try the map. They stand above the palette."""
        return ()

    @property
    def trying(self) -> bool:
        """Whether the map is being tried on this screen: `details` then has the tools' room."""
        return False

    def details(self) -> Iterable[Part]:
        """The game's own part of the sidebar, at the bottom. It may scroll."""
        return ()

    def first_cursor(self) -> Point:
        """Where the keyboard's cursor first appears."""
        return Point(self.drawing.width // 2, self.drawing.height // 2)

    @property
    def stride(self) -> int:
        """How many squares the keyboard's cursor moves at a time."""
        return 1

    def edited(self) -> None:
        """Called whenever `drawing` has become another."""

    # The editor

    def begin(self, drawing: Drawing, path: Path | None) -> None:
        self._stroke = None
        super().begin(drawing, path)

    def _wind(self, steps: int) -> None:
        self._stroke = None
        super()._wind(steps)

    def sidebar(self) -> Iterable[Part]:
        yield Heading(self.NAME, "accent")
        yield Row(
            Span(self._caption(self.drawing, self.path), "muted"),
            right=(Span("▼", "accent", action="drafts"),),
        ).optional(2)
        yield Gap()
        if trial := tuple(self.trial()):
            yield from (*trial, Gap())
        if not self.trying:
            yield from self._tools()
        yield from self.details()

    def _tools(self) -> Iterable[Part]:
        yield Palette(self.BRUSHES, self.brush)
        yield Gap()
        yield Buttons(
            Button("Undo", "undo", enabled=self._at > 0),
            Button("Redo", "redo", enabled=self._at < len(self._versions) - 1),
            Button("Fill", "fill", lit=self.filling),
        )
        yield Gap().optional(6)
        shapes = (("Flip", "mirror"), ("Turn", "rotate"), ("Size", "resize"))
        yield Buttons(*(Button(*shape) for shape in shapes if self.available(shape[1]))).optional()
        yield Gap().optional(6)
        yield Buttons(
            Button("New", "new"), Button("Open", "open"), Button("Save", "save")
        ).optional()
        yield Gap()
        for problem in self._problems[:3]:
            yield Text(f"✗ {problem}", "bad", most=3).optional()

    def status(self) -> tuple[str, Colour]:
        if self._problems:
            return self._problems[0], "bad"
        return "Click or drag to paint; the right button erases. Drawings are kept.", "muted"

    @classmethod
    def table(cls) -> Sequence[Action]:
        brushes = (
            Action(f"brush_{n}", str(n), f"Brush: {brush.label}", method="brush", argument=n - 1)
            for n, brush in enumerate(cls.BRUSHES, 1)
        )
        return (*super().table(), *brushes)

    def available(self, name: str) -> bool:
        return self.SIZES is not None if name == "resize" else super().available(name)

    def draw(self) -> None:
        self.scene.cursor = self.cursor
        super().draw()

    def pointer(self, pointer: Pointer) -> None:
        kind, square, right = pointer
        if kind == "release":
            self._stroke = None
        elif square is None or square not in self.drawing:
            return
        elif kind == "press" or (kind == "drag" and not self._stroke):  # or begun off the map
            self.cursor = self.cursor and square
            piece = self.piece_at(square) if kind == "press" and not right else None
            brush = self.BRUSHES[self.brush]
            symbol = piece or (self.ERASED if right else brush.symbol)
            carried = bool(piece or (brush.piece and not right))
            self._stroke = _Stroke(symbol, self._at, self.drawing, square if carried else None)
            if not piece:
                self._paint(square, symbol)
        elif kind == "drag" and self._stroke:
            self._drag(self._stroke, square)

    def _drag(self, stroke: _Stroke, square: Point) -> None:
        """A whole stroke is one undo step. A piece leaves no trail: it is put down afresh."""
        carried, begun = stroke.lifted is not None, self._at > stroke.version
        drawing = self.painted(stroke.under if carried else self.drawing, square, stroke.symbol)
        if drawing != stroke.under:
            self.apply(drawing, amend=begun)
        elif begun and square == stroke.lifted:  # back where it was; elsewhere, it was refused
            del self._versions[self._at :]
            self._at -= 1
            self._show()
            self.changed()

    def _paint(self, point: Point, symbol: str, *, amend: bool = False) -> bool:
        drawing = self.drawing
        is_piece = any(brush.piece and brush.symbol == symbol for brush in self.BRUSHES)
        for square in drawing.region(point) if self.filling and not is_piece else [point]:
            drawing = self.painted(drawing, square, symbol)
        return self.apply(drawing, amend=amend)

    def _show(self) -> None:
        drawing = self.drawing
        if self.cursor is not None:
            self.cursor = Point(
                min(self.cursor.x, drawing.width - 1), min(self.cursor.y, drawing.height - 1)
            )
        self.scene, self._problems = self.scene_of(drawing), self.problems(drawing)
        self.edited()

    def _here(self) -> Point:
        """The keyboard's cursor appears when the keyboard is first used."""
        self.cursor = self.cursor or self.first_cursor()
        return self.cursor

    def action_move(self, direction: Direction) -> None:
        if (there := self._here().step(direction, self.stride)) in self.drawing:
            self.cursor = there

    def action_draw(self, direction: Direction) -> None:
        symbol = self.BRUSHES[self.brush].symbol
        begun = self._paint(self._here(), symbol)
        self.action_move(direction)
        self._paint(self._here(), symbol, amend=begun)

    def action_paint(self) -> None:
        self._paint(self._here(), self.BRUSHES[self.brush].symbol)

    def action_erase(self) -> None:
        self._paint(self._here(), self.ERASED)

    def action_fill(self) -> None:
        self.filling = not self.filling

    def action_brush(self, index: int) -> None:
        self.brush = index

    def action_next_brush(self) -> None:
        self.brush = (self.brush + 1) % len(self.BRUSHES)

    def action_mirror(self) -> None:
        self.apply(self.reshaped(self.drawing.mirrored()))

    def action_rotate(self) -> None:
        self.apply(self.reshaped(self.drawing.rotated()))

    def action_resize(self) -> None:
        def resize(size: tuple[int, int]) -> None:
            self.apply(self.reshaped(self.drawing.resized(*size, self.ERASED)))

        if sizes := self.SIZES:
            about = f"Columns x rows, each from {sizes.least} to {sizes.most}."
            now = f"{self.drawing.width}x{self.drawing.height}"
            self.app.push_screen(Prompt("Resize", about, resize, sizes.parse, now))
