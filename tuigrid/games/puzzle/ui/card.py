"""The art on the home screen's card. It reads raw pixels, since Pillow is slow to import."""

from tuigrid.core import paths
from tuigrid.ui.board.scene import ArtClass, Scene
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.terminal.palette import PINK, Appearance

_ACROSS, _DOWN = 50, 30  # the size of card.rgb
_TILES = ((1, 2, 3, 0), (5, 6, 7, 4))


class CardScene(Scene):
    width, height = 4, 2

    def __init__(self) -> None:
        self._pixels = (paths.LEVELS / "puzzle" / "card.rgb").read_bytes()

    def art(self) -> ArtClass:
        from tuigrid.games.puzzle.ui.art import CardArt

        return CardArt

    def look(self, x: int, y: int) -> int:
        return _TILES[y][x]

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        if appearance.plain:
            return Scale(5, 2 + 2 * (room.height >= 8))
        return Scale(max(room.width // self.width, 2), max(room.height // self.height, 2))

    def tile(self, look: int, scale: Scale, appearance: Appearance) -> Tile:
        tile, (width, height) = Tile(scale), scale
        if appearance.plain:
            return tile.label(0, 0, f"[{look:2}]" if look else "", appearance.legible(PINK))
        step = min(_ACROSS / (self.width * width), _DOWN / (self.height * height))
        row, column = divmod(look - 1, self.width)
        left = (_ACROSS - self.width * width * step) / 2 + (column * width + 0.5) * step
        top = (_DOWN - self.height * height * step) / 2 + (row * height + 0.5) * step
        for y in range(height - 1 if look else 0):
            first = int(top + y * step) * _ACROSS
            starts = [3 * (first + int(left + x * step)) for x in range(width - 1)]
            tile.pixels[y][:-1] = [int.from_bytes(self._pixels[at : at + 3]) for at in starts]
        return tile
