"""Sokoban in real pixels, from art/sokoban.svg."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from PIL.Image import Image

from tuigrid.core.geometry import Direction
from tuigrid.games.sokoban.ui.scene import BoardScene, Floor, Mark
from tuigrid.games.sokoban.ui.skins import Wall
from tuigrid.ui.board.pixels.art import Art, Sprite
from tuigrid.ui.board.pixels.sheet import Sheet, line, outline, use, wash, within
from tuigrid.ui.board.tiles import Scale
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import darker, lighter

SHEET = Sheet("sokoban")
_BOXES, _KEEPER = 2, 3  # layers


class _Floor(NamedTuple):
    floor: Floor
    beside_wall: bool
    mark: Mark


class _Box(NamedTuple):
    placed: bool
    mark: Mark


class _Keeper(NamedTuple):
    facing: str
    pose: str
    other_foot: bool = False


class BoardArt(Art[BoardScene]):
    _pieces: list[Sprite]

    def rows(self, xs: range, ys: range) -> Iterable[Sequence[Hashable]]:
        self._pieces = []
        for y in ys:
            row: list[Hashable] = []
            beside_wall = False
            for x in xs:
                look = self.scene.look(x, y)
                if isinstance(look, Wall):
                    row.append(look)
                    beside_wall = True
                    continue
                floor, piece, mark = look
                if piece == "$":
                    self._pieces.append(Sprite(_Box(floor.goal, mark), x, y, _BOXES, "box"))
                elif piece:
                    self._pieces.append(self._keeper(x, y, piece))
                # A plain tuple, since this is made for every square in every frame.
                shown = floor.inside or floor.goal
                row.append((floor, beside_wall, "" if piece == "$" else mark) if shown else None)
                beside_wall = False
            yield row

    def sprites(self) -> Iterable[Sprite]:
        return self._pieces

    def _keeper(self, x: int, y: int, facing: str) -> Sprite:
        way, scene = next(way for way in Direction if way.letter == facing), self.scene
        if (y + way.dy) * scene.width + x + way.dx in scene.boxes:
            return Sprite(_Keeper(facing, "push", (x + y) % 2 == 1), x, y, _KEEPER, "keeper")
        step = _Keeper(facing, "step", (x + y) % 2 == 1)
        return Sprite(_Keeper(facing, "stand"), x, y, _KEEPER, "keeper", step)

    def draw(self, look: Wall | _Floor | _Box | _Keeper, scale: Scale) -> Image:
        if isinstance(look, Wall):
            return SHEET.draw(scale, *self._wall(look))
        if isinstance(look, _Box):
            return SHEET.draw(scale, *self._box(look), span=1.2)
        if isinstance(look, _Keeper):
            level = look.facing in "lr"
            name = f"keeper-{'r' if level else look.facing}-{look.pose}"
            figure = use(name, flip=look.facing == "l" if level else look.other_foot)
            return SHEET.draw(scale, use("foot-shadow"), figure, span=1.5)
        return SHEET.draw(scale, *self._floor(_Floor(*look)))

    def _part(self, part: str) -> str:
        return f"{self.scene.skin.name.lower()}-{part}"

    def _wall(self, wall: Wall) -> Iterable[str]:
        colour = lighter(self.scene.skin.wall, 0.1 if self.appearance.dark else 0.2)
        body = use(self._part("top"), colour, flip=wall.variant % 2 == 1)
        body += use(self._part("face"), colour) if wall.bottom else ""
        shape = outline(wall.top, wall.right, wall.bottom, wall.left, radius=13)
        lit = f'<g transform="translate(2 2)">{line(shape, 0xFFFFFF, 6, 0.3)}</g>'
        yield within(shape, body, lit, line(shape, 0x080A14, 5, 0.7))

    def _floor(self, look: _Floor) -> Iterable[str]:
        (floor, beside_wall, mark), skin, appearance = look, self.scene.skin, self.appearance
        if floor.inside:
            colour = lighter(skin.floors[0], 0.05) if appearance.dark else skin.floors[1]
            colour = lighter(colour, 0.025 if appearance.dark else 0.16) if floor.odd else colour
            yield use(self._part("floor"), colour, flip=floor.odd and skin.name == "Garden")
            depth = 1 if appearance.dark else 0.5
            yield use("shadow-above", opacity=depth) if floor.shadow else ""
            yield use("shadow-left", opacity=depth) if beside_wall else ""
        if floor.goal:
            yield use("goal", skin.goal if appearance.dark else darker(skin.goal, 0.12))
        if mark in ("target", "path"):
            yield wash(appearance.info, 0.16) + use("bead", appearance.info, size=0.2)
        elif mark in ("aimed", "hint", "chosen"):
            yield use("destination", appearance.info)
        elif mark:
            yield wash(p.RED, 0.1) + use("dead", p.RED)

    def _box(self, look: _Box) -> Iterable[str]:
        skin, (placed, mark) = self.scene.skin, look
        colour = skin.placed if placed else skin.box
        marked = {"fault": p.RED, "hint": p.SKY, "chosen": lighter(colour, 0.3)}.get(mark)
        if placed or marked:
            yield use("box-glow", marked or colour, opacity=0.75)
        else:
            yield use("box-shadow")
        yield use(self._part("box"), marked or colour)
        if placed or mark == "fault":
            yield use("fault" if mark == "fault" else "placed")
        if mark in ("chosen", "aimed", "hint"):
            yield use("cursor", p.SNOW, size=1.06)


class CardArt(BoardArt):
    def scale(self, room: Scale) -> Scale:
        return self.covering(room)
