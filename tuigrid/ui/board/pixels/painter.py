"""The painter for real pixels. It cuts a board into pictures, and redraws the cells that change."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from PIL import Image

from tuigrid.ui.board.camera import Camera
from tuigrid.ui.board.overlay import beacons_of
from tuigrid.ui.board.painter import Cell, Run
from tuigrid.ui.board.pixels.art import Art, Sprite
from tuigrid.ui.board.pixels.canvas import Box, Canvas, Stamp
from tuigrid.ui.board.pixels.sheet import Sheet, use
from tuigrid.ui.board.pixels.slides import Slides
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Scale
from tuigrid.ui.graphics.pictures import MOST_COLUMNS, MOST_ROWS, Picture, Placement, crowded
from tuigrid.ui.terminal.filters import rounded
from tuigrid.ui.terminal.palette import Appearance

_SHARED = Sheet("shared")
_PIECE = Scale(MOST_COLUMNS, MOST_ROWS)
_PIECES_KEPT, _LOOKS_KEPT, _MOST_LOOKS = 200, 400, 1000
# Frames a second: where the terminal moves the sprites, and where each frame is a new picture.
_PLACED_RATE, _REDRAWN_RATE = 60, 24
_TOP = 50  # the layer of the cursor and the arrows
_TURNS = {"▲": 0, "▶": 90, "▼": 180, "◀": 270}


class _Mark(NamedTuple):
    """The look of one of the painter's own sprites."""

    drawing: str
    colour: int
    turn: int = 0
    own: bool = True  # so that it equals no game's look


class PixelPainter:
    """With `placing` set, the sprites and the shade are `placements`, and not in the cells."""

    def __init__(self, scene: Scene, appearance: Appearance, *, arrows: bool = True) -> None:
        art = scene.art()
        assert art and appearance.graphics
        self.cell, self._overlays = Scale(*appearance.graphics.cell), appearance.graphics.overlays
        self._scene, self._appearance, self._arrows = scene, appearance, arrows
        self._backdrop = appearance.backdrop if appearance.exact else rounded(appearance.backdrop)
        as_shown = appearance._replace(backdrop=self._backdrop)
        self.art: Art[Any] = art(scene, as_shown, self.cell)
        self.placing = False
        self._palette = b"".join(colour.to_bytes(3) for colour in self.art.palette())
        self._slides, self._drawn_at = Slides(), tuple[object, ...]()
        self._scale, self._seen = Scale(0, 0), Box(0, 0, 0, 0)
        self._grounds: dict[Hashable, Image.Image] = {}
        self._sprites: dict[Hashable, tuple[Picture, float, float]] = {}
        self._pieces: OrderedDict[Hashable, Picture] = OrderedDict()
        self._characters: list[list[str]] = []
        self._holders: list[list[Picture | None]] = []
        self._resting: list[Stamp] = []
        self._fixed: list[Placement] = []
        self._shade: tuple[Hashable, list[Placement]] = None, []
        self.placements: Sequence[Placement] = ()

    def scale(self, room: Scale) -> Scale:
        return self.art.scale(room)

    def update(self, camera: Camera) -> list[Run] | None:
        art, xs, ys, scale = self.art, camera.across(), camera.down(), camera.scale
        if scale != self._scale:
            self._scale, self._grounds, self._sprites = scale, {}, {}
            self._pieces.clear()
        place = (scale, camera.board, camera.room, camera.left, camera.top)
        moved, self._drawn_at, self._camera = place != self._drawn_at, place, camera
        window = Box(0, 0, *camera.room).moved(camera.left, camera.top)
        self._seen = window.within(Box(0, 0, *camera.board)) or Box(0, 0, 0, 0)
        squares = Box(xs.start, ys.start, xs.stop, ys.stop)
        rows = [*art.rows(xs, ys)]
        self._ground = Canvas(scale, squares, rows, art.shade(xs, ys) if xs and ys else None)
        frames = 1 if moved or self._appearance.still else round(art.slide * self._rate)
        sprites = [*self._in_view(art.sprites(), squares), *self._marks()]
        if len(self._sprites) > _LOOKS_KEPT:
            looks = self._sprites.keys() & {sprite.look for sprite in sprites}
            self._sprites = {look: self._sprites[look] for look in looks}
        self._slides.aim(sprites, frames)
        self._resting, self._fixed = [], self._placed_shade() if self._placing else []
        self._move_sprites(self._slides.resting)
        return self._compose(everything=moved or crowded())

    @property
    def next_frame(self) -> float | None:
        """The seconds until `advance` is due, while something slides."""
        return 1 / self._rate if self._slides.under_way else None

    def advance(self) -> list[Run] | None:
        self._move_sprites(self._slides.advance())
        return [] if self._placing else self._compose(everything=False)

    def cells(self, line: int, start: int, stop: int) -> list[Cell]:
        backdrop = self._appearance.backdrop
        return [(character, backdrop, backdrop) for character in self._characters[line][start:stop]]

    @property
    def _placing(self) -> bool:
        return self.placing and self._overlays

    @property
    def _rate(self) -> int:
        return _PLACED_RATE if self._placing else _REDRAWN_RATE

    def _in_view(self, sprites: Iterable[Sprite], squares: Box) -> list[Sprite]:
        """Return the sprites in view. Slots are limited, so a crowd loses its lowest layer."""
        left, top, right, bottom = squares
        near = [s for s in sprites if left - 3 < s.x < right + 2 and top - 3 < s.y < bottom + 2]
        if len(near) > _MOST_LOOKS and len({sprite.look for sprite in near}) > _MOST_LOOKS:
            return sorted(near, key=lambda sprite: -sprite.layer)[:_MOST_LOOKS]
        return near

    def _marks(self) -> Iterator[Sprite]:
        camera, (width, height) = self._camera, self._scale
        if cursor := self._scene.cursor:
            yield Sprite(_Mark("cursor", self._appearance.text), *cursor, _TOP, "cursor")
        signs = [(sign.cell, sign.arrow, self._appearance.accent) for sign in camera.signs()]
        for (x, y), arrow, colour in (
            (*signs, *beacons_of(self._scene, camera)) if self._arrows else ()
        ):
            # An arrow is a row high, and so wider than its cell.
            half = self.cell.height / 2
            across = min(max((x + 0.5) * self.cell.width, half), camera.room.width - half)
            down = y * self.cell.height + half
            at = (across + camera.left) / width - 0.5, (down + camera.top) / height - 0.5
            yield Sprite(_Mark("arrow", colour, _TURNS[arrow]), *at, _TOP)

    def _move_sprites(self, arrived: Iterable[Sprite]) -> None:
        resting, self._moving = self._stamps(arrived), self._stamps(self._slides.moving())
        self._resting += resting
        self.placements = ()
        if self._placing:
            self._fixed = [*self._fixed, *map(self._placement, resting)]
            self.placements = [*self._fixed, *map(self._placement, self._moving)]

    def _compose(self, *, everything: bool) -> list[Run] | None:
        if self._placing:
            canvas = self._ground._replace(shade=None)
        else:
            canvas = self._ground._replace(stamps=frozenset((*self._resting, *self._moving)))
        if everything:
            columns, rows = self._camera.columns, self._camera.rows
            self._characters = [[" "] * columns for _ in range(rows)]
            self._holders = [[None] * columns for _ in range(rows)]
        changes = [self._seen] if everything else [*canvas.changes(self._canvas)]
        self._canvas: Canvas = canvas
        runs = [run for cells in self._cut(changes) for run in self._redraw(cells)]
        return None if everything else runs

    def _cut(self, changes: Iterable[Box]) -> Iterable[Box]:
        """Boxes of cells, each within one piece of a grid that is fixed to the board."""
        pieces: dict[tuple[int, int], Box] = {}
        for cells in {seen.over(self.cell) for box in changes if (seen := box.within(self._seen))}:
            left, top, right, bottom = cells.over(_PIECE)
            for y in range(top, bottom):
                for x in range(left, right):
                    part = cells.within(Box(x, y, x + 1, y + 1).times(_PIECE)) or cells
                    pieces[x, y] = part.joined(pieces.get((x, y), part))
        return pieces.values()

    def _redraw(self, cells: Box) -> Iterator[Run]:
        box, camera = cells.times(self.cell), self._camera
        contents = self._canvas.contents(box)
        if (picture := self._pieces.pop(contents, None)) is None:
            image = self._canvas.draw(box, self._backdrop, self._tile, self._palette)
            picture = Picture(image, *cells.size)
        self._pieces[contents] = picture
        if len(self._pieces) > _PIECES_KEPT:
            self._pieces.popitem(last=False)
        columns, rows = camera.left // self.cell.width, camera.top // self.cell.height
        left, top, right, bottom = cells.moved(-columns, -rows)
        for row, y in enumerate(range(top, bottom)):
            self._characters[y][left:right] = picture.characters(row)
            self._holders[y][left:right] = [picture] * (right - left)
            yield y, left, right

    def _tile(self, look: Hashable) -> Image.Image:
        if (tile := self._grounds.get(look)) is None:
            if len(self._grounds) > 4 * _LOOKS_KEPT:
                self._grounds.clear()
            drawn = self.art.draw(look, self._scale)
            tile = self._grounds[look] = Image.new("RGB", self._scale, f"#{self._backdrop:06x}")
            tile.paste(drawn, None, drawn)
        return tile

    def _stamps(self, sprites: Iterable[Sprite]) -> list[Stamp]:
        (width, height), seen, stamps = self._scale, self._seen, []
        for look, x, y, layer, *_ in sprites:
            picture, dx, dy = self._sprites.get(look) or self._sprite(look)
            left, top = round((x + 0.5) * width + dx), round((y + 0.5) * height + dy)
            right, bottom = left + picture.image.width, top + picture.image.height
            if left < seen.right and right > seen.left and top < seen.bottom and bottom > seen.top:
                stamps.append(Stamp(layer, Box(left, top, right, bottom), picture))
        return stamps

    def _sprite(self, look: Hashable) -> tuple[Picture, float, float]:
        """Return a sprite without its clear margin, and its top left's offset from its middle."""
        if not isinstance(look, _Mark):
            image = self.art.draw(look, self._scale)
        else:
            size = Scale(*[self.cell.height] * 2) if look.drawing == "arrow" else self._scale
            image = _SHARED.draw(size, use(look.drawing, look.colour, turn=look.turn))
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        picture = Picture(image.crop((left, top, right, bottom)))
        self._sprites[look] = picture, left - image.width / 2, top - image.height / 2
        return self._sprites[look]

    def _placement(self, stamp: Stamp) -> Placement:
        layer, box, picture = stamp
        seen = box.within(self._seen) or box
        crop = None if seen == box else (seen.left - box.left, seen.top - box.top, *seen.size)
        camera = self._camera
        return Placement(picture, seen.left - camera.left, seen.top - camera.top, layer, crop)

    def _placed_shade(self) -> list[Placement]:
        """A few pixels a cell are enough, since the terminal stretches them smoothly."""
        canvas, camera = self._ground, self._camera
        key = canvas.shade and (canvas.shade.tobytes(), self._drawn_at)
        if key != self._shade[0]:
            self._shade = key, []
            if key:
                cells = self._seen.over(self.cell)
                box, (columns, rows) = cells.times(self.cell), cells.size
                picture = Picture(canvas.spread_shade(box, (columns, 2 * rows)))
                at = box.left - camera.left, box.top - camera.top
                self._shade[1].append(Placement(picture, *at, 0, None, cells.size))
        return self._shade[1]
