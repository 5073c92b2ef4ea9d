"""A small, whole picture among text."""

from tuigrid.games.puzzle.pictures import Picture
from tuigrid.ui.board.scene import ArtClass, Scene
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.sidebar import parts
from tuigrid.ui.sidebar.lines import Line, Target, on
from tuigrid.ui.terminal.palette import Appearance


class WholePicture(Scene):
    width = height = 1

    def __init__(self, picture: Picture) -> None:
        self.picture = picture

    def art(self) -> ArtClass:
        from tuigrid.games.puzzle.ui.art import WholeArt

        return WholeArt

    def look(self, x: int, y: int) -> None:
        return None

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        image = self.picture.image
        zoom = min(room.width / image.width, room.height / image.height)
        return Scale(max(round(image.width * zoom), 1), max(round(image.height * zoom), 1))

    def tile(self, look: None, scale: Scale, appearance: Appearance) -> Tile:
        tile = Tile((0, 0))
        tile.pixels = [[*row] for row in self.picture.fitted(*scale)]
        return tile


class Thumbnail(parts.Picture):
    """A picture that is at most `rows` high. A click on it performs `action`."""

    def __init__(self, picture: Picture, rows: int, action: Target) -> None:
        super().__init__(WholePicture(picture), rows)
        self.picture, self.rows, self.action = picture, rows, action

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        image = self.picture.image
        self.height = min(self.rows, max(round(width * image.height / image.width / 2), 1))
        return [on(line, "panel", self.action) for line in super().lines(width, appearance)]
