"""A scene seen through a window of cells: scale, centring, the camera, and what has changed."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tuigrid.core.geometry import Point
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.terminal.palette import Appearance, mix

Cell = tuple[str, int, int]  # character, ink, paper
_CACHE_LIMIT = 300_000  # pixels of tiles kept; animation can make looks without end


class _Cursor(NamedTuple):
    under: Hashable
    marker: str = "cursor"  # so that it equals no game's own one-item tuple


class Viewport:
    """Call `update` whenever the scene may have changed, then `cells` for what it reports."""

    def __init__(self, scene: Scene, width: int, height: int, appearance: Appearance) -> None:
        self.scene, self.width, self.height, self.appearance = scene, width, height, appearance
        self.scale = Scale(0, 0)
        self.signed = True  # whether arrows at the edges show that there is more
        self._size = (0, 0)
        self._left = self._top = 0  # the pixel of the board at the window's top left
        self._followed: tuple[Point, int] | None = None
        self._drawn_at: tuple[object, ...] = ()
        self._xs = self._ys = range(0)
        self._rows: list[Sequence[Hashable]] = []
        self._overlay: dict[int, dict[int, Cell]] = {}
        self._tiles: dict[Hashable, Tile] = {}
        self._lines: dict[tuple[Hashable, int, Hashable, int], list[Cell]] = {}
        self._blank: Cell = (" ", appearance.backdrop, appearance.backdrop)

    def square_at(self, x: int, y: int) -> Point:
        """The square under a cell. It may be off the board."""
        return Point((x + self._left) // self.scale.width, (2 * y + self._top) // self.scale.height)

    def cell_of(self, square: Point) -> Point:
        """The cell in the middle of a square. It may be outside the window."""
        width, height = self.scale
        return Point(
            square.x * width + width // 2 - self._left,
            (square.y * height + height // 2 - self._top) // 2,
        )

    def sign_at(self, x: int, y: int) -> tuple[int, int] | None:
        """Which way the sign of more board under a cell points, if there is one."""
        return next(
            ((dx, dy) for at, _, dx, dy in self._signs() if at.distance(Point(x, y)) < 2), None
        )

    def pan(self, columns: int, rows: int) -> None:
        """Look elsewhere, until the focus next moves."""
        self._left += columns
        self._top += 2 * rows

    def update(self) -> list[tuple[int, int, int]] | None:
        """The runs of cells `(row, from, to)` that now look different; None for all of them."""
        scene = self.scene
        scale = scene.scale(Scale(self.width, 2 * self.height), self.appearance)
        if scale != self.scale or (scene.width, scene.height) != self._size:
            self.scale, self._size, self._followed = scale, (scene.width, scene.height), None
            self._forget_tiles()
        self._aim()
        xs = _visible(self._left, self.width, scale.width, scene.width)
        ys = _visible(self._top, 2 * self.height, scale.height, scene.height)
        rows = [scene.row(y, xs) for y in ys]
        if (cursor := scene.cursor) is not None and cursor.x in xs and cursor.y in ys:
            marked = rows[cursor.y - ys.start] = list(rows[cursor.y - ys.start])
            marked[cursor.x - xs.start] = _Cursor(marked[cursor.x - xs.start])
        old_rows, old_overlay, old_place = self._rows, self._overlay, self._drawn_at
        self._rows, self._xs, self._ys = rows, xs, ys
        self._overlay = self._make_overlay()
        self._drawn_at = (scale, self._size, self._left, self._top)
        if self._drawn_at != old_place:
            return None
        runs = []
        for y, old, new in zip(ys, old_rows, rows, strict=True):
            if old != new:
                top = y * scale.height - self._top
                lines = range(max(top // 2, 0), min((top + scale.height + 1) // 2, self.height))
                for x, before, after in zip(xs, old, new, strict=True):
                    if before != after:
                        left = x * scale.width - self._left
                        runs += [(line, left, left + scale.width) for line in lines]
        for line in old_overlay.keys() | self._overlay.keys():
            changed = old_overlay.get(line, {}).items() ^ self._overlay.get(line, {}).items()
            runs += [(line, x, x + 1) for x, _ in changed]
        return runs

    def cells(self, line: int, start: int, stop: int) -> list[Cell]:
        width, height = self.scale
        upper, upper_row = divmod(2 * line + self._top, height)
        lower, lower_row = divmod(2 * line + self._top + 1, height)
        xs = _visible(start + self._left, stop - start, width, self.scene.width)
        if not xs or (upper not in self._ys and lower not in self._ys):
            cells = [self._blank] * (stop - start)
        else:
            if len(self._tiles) * width * height > _CACHE_LIMIT or len(self._lines) > 40_000:
                self._forget_tiles()
            begin = xs.start * width - self._left - start
            cells = [self._blank] * begin
            known = self._lines
            for above, below in zip(self._along(upper, xs), self._along(lower, xs), strict=True):
                key = (above, upper_row, below, lower_row)
                cells += known.get(key) or known.setdefault(key, self._tile_line(*key))
            cells = cells[max(-begin, 0) :][: stop - start]
            cells += [self._blank] * (stop - start - len(cells))
        for x, cell in self._overlay.get(line, {}).items():
            if start <= x < stop:
                cells[x - start] = cell
        return cells

    def _along(self, y: int, xs: range) -> Sequence[Hashable]:
        if y not in self._ys:
            return [self] * len(xs)  # the viewport itself stands for "off the board"
        return self._rows[y - self._ys.start][xs.start - self._xs.start : xs.stop - self._xs.start]

    def _forget_tiles(self) -> None:
        self._tiles.clear()
        self._lines.clear()

    def _tile(self, look: Hashable) -> Tile:
        if (tile := self._tiles.get(look)) is None:
            if look is self:
                tile = Tile(self.scale)
            elif isinstance(look, _Cursor):
                tile = _with_cursor(
                    self.scene.tile(look.under, self.scale, self.appearance), self.appearance
                )
            else:
                tile = self.scene.tile(look, self.scale, self.appearance)
            self._tiles[look] = tile
        return tile

    def _tile_line(self, above: Hashable, upper: int, below: Hashable, lower: int) -> list[Cell]:
        backdrop, tile = self.appearance.backdrop, self._tile(above)
        cells: list[Cell] = []
        for top, bottom in zip(tile.pixels[upper], self._tile(below).pixels[lower], strict=True):
            ink, paper = (backdrop if pixel is None else pixel for pixel in (top, bottom))
            cells.append((" " if ink == paper else "▀", ink, paper))
        for label in tile.labels:
            if label.row == upper // 2:
                for x, character in enumerate(label.text, label.x):
                    if 0 <= x < len(cells):
                        under = mix(*cells[x][1:], 0.5) if label.paper is None else label.paper
                        cells[x] = (character, label.ink, under)
        return cells

    def _aim(self) -> None:
        (width, height), focus = self.scale, self.scene.focus()
        across, down = self.scene.width * width, self.scene.height * height
        if focus is not None and (focus, self.scene.reach) != self._followed:
            reach = self.scene.reach if self._followed else self.width + self.height
            self._left = _follow(self._left, self.width, focus.x * width, width, reach)
            self._top = _follow(self._top, 2 * self.height, focus.y * height, height, reach)
            self._followed = focus, self.scene.reach
        self._left = _within(self._left, self.width, across)
        # Whole rows keep characters, and squares of even height, from straddling two cells.
        self._top = 2 * _within(self._top // 2, self.height, (down + 1) // 2)

    def _signs(self) -> list[tuple[Point, str, int, int]]:
        right, bottom = self.width - 1, self.height - 1
        more_right = self._left + self.width < self.scene.width * self.scale.width
        more_below = self._top + 2 * self.height < self.scene.height * self.scale.height
        signs = [
            (self._left > 0, Point(0, bottom // 2), "◀", -1, 0),
            (more_right, Point(right, bottom // 2), "▶", 1, 0),
            (self._top > 0, Point(right // 2, 0), "▲", 0, -1),
            (more_below, Point(right // 2, bottom), "▼", 0, 1),
        ]
        return [sign[1:] for sign in signs if sign[0] and self.signed]

    def _make_overlay(self) -> dict[int, dict[int, Cell]]:
        overlay: dict[int, dict[int, Cell]] = {}

        def write(x: int, y: int, text: str, ink: int, paper: int) -> None:
            if 0 <= y < self.height:
                cells = overlay.setdefault(y, {})
                cells.update({at: (letter, ink, paper) for at, letter in enumerate(text, x)})

        appearance = self.appearance
        for (x, y), arrow, _, dy in self._signs():
            write(
                x - abs(dy), y, f" {arrow} " if dy else arrow, appearance.accent, appearance.raised
            )
        for square, colour in self.scene.beacons():
            x, y = self.cell_of(square)
            edge = min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)
            if edge != (x, y):
                arrow = "▲" if y < 0 else "▼" if y > edge[1] else "◀" if x < 0 else "▶"
                write(*edge, arrow, appearance.backdrop, colour)
        if banner := self.scene.banner:
            text = f"   {banner}   "
            x, y = (self.width - len(text)) // 2, (self.height - 1) // 2
            for row, words in enumerate((" " * len(text), text, " " * len(text)), y - 1):
                write(x, row, words, appearance.backdrop, appearance.accent)
        return overlay


def _visible(start: int, length: int, side: int, squares: int) -> range:
    return range(max(start // side, 0), min(-(-(start + length) // side), squares))


def _follow(start: int, length: int, at: int, side: int, reach: int) -> int:
    """A scroll repaints everything, so the camera waits until the edge is near and then jumps."""
    margin = min(max(length // 5, reach * side), (length - side) // 2)
    if at < start + margin or at + side > start + length - margin:
        return at + side // 2 - length // 2
    return start


def _within(start: int, length: int, board: int) -> int:
    return -((length - board) // 2) if board <= length else min(max(start, 0), board - length)


def _with_cursor(tile: Tile, appearance: Appearance) -> Tile:
    if not appearance.plain and not tile.labels and tile.scale.width > 2:
        return tile.corners(appearance.text)
    marked = Tile(tile.scale, appearance.accent)
    marked.labels = [label._replace(ink=appearance.backdrop, paper=None) for label in tile.labels]
    if appearance.plain and not any(label.text.strip() for label in tile.labels):
        marked.label(0, 0, "[]", appearance.backdrop)
    return marked
