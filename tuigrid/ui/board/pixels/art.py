"""What a game draws in real pixels: ground by the square, shade over it, and sprites on top."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PIL.Image import Image

from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Scale
from tuigrid.ui.terminal.palette import Appearance

S = TypeVar("S", bound=Scene)


class Sprite(NamedTuple):
    """A picture with its middle at `x` and `y`, where 0, 0 is the middle of the first square.

    One with a `mover` slides there from the nearest place that a sprite with the same mover has
    just left. Meanwhile it has the look `sliding`, if that is given.
    """

    look: Hashable
    x: float
    y: float
    layer: int = 1
    mover: Hashable = None
    sliding: Hashable = None


class Art(ABC, Generic[S]):
    """A scene in real pixels. Pictures are kept by their looks until the scale changes."""

    slide = 0.07
    """The seconds that a sprite takes to slide."""
    live = False
    """Whether it is played in real time, so that half blocks beat pictures that arrive late."""
    largest = 5.0
    """The largest square, in rows of text."""

    def __init__(self, scene: S, appearance: Appearance, cell: Scale) -> None:
        self.scene, self.appearance, self.cell = scene, appearance, cell

    def scale(self, room: Scale) -> Scale:
        """A square is at least a row high, so that the mouse can reach each one."""
        side = max(self.fitting(room), self.cell.height)
        return Scale(side, side)

    def fitting(self, room: Scale) -> int:
        """The side of a square at which the whole board is in view, with a margin if it can be."""
        scene, row = self.scene, self.cell.height
        most = min(room.width // scene.width, room.height // scene.height)
        if most > 2 * row:
            most = min((room.width - row) // scene.width, (room.height - row) // scene.height)
        return min(most, round(self.largest * self.cell.height))

    def covering(self, room: Scale) -> Scale:
        """The scale at which the board fills the view, as on a card."""
        side = max(-(-room.width // self.scene.width), -(-room.height // self.scene.height))
        return Scale(side, side)

    @abstractmethod
    def rows(self, xs: range, ys: range) -> Iterable[Sequence[Hashable]]:
        """The looks of the ground in view, where None is the backdrop. A frame begins with this.

        Squares of a few pixels can be `bytes` instead, each the number of a colour in `palette`.
        """

    @abstractmethod
    def draw(self, look: Any, scale: Scale) -> Image:
        """An RGBA picture: of just that size for ground, and of any size for a sprite."""

    def sprites(self) -> Iterable[Sprite]:
        return ()

    def shade(self, xs: range, ys: range) -> Image | None:
        """An RGBA pixel for each of these squares, to be spread smoothly over the ground."""
        return None

    def palette(self) -> Sequence[int]:
        return ()
