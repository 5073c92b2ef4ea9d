"""Sokoban's picture on the home screen."""

from tuigrid.core.geometry import Point
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.ui.board.scene import ArtClass
from tuigrid.ui.board.tiles import Scale
from tuigrid.ui.terminal.palette import Appearance


class CardScene(BoardScene):
    """A corner of a warehouse, cropped to fill the home screen's card."""

    def __init__(self) -> None:
        super().__init__(("#########", "#  ## . #", "# @ $ .*#", "#$  #   #", "#########"))
        self.facing = "r"

    def art(self) -> ArtClass:
        from tuigrid.games.sokoban.ui.art import CardArt

        return CardArt

    def focus(self) -> Point:
        return Point(4, 2)

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        if appearance.plain:
            return super().scale(room, appearance)
        side = min(max(-(-room.width // self.width), room.height // self.height, 4), 12)
        return Scale(side, side)
