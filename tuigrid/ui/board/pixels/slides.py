"""Sprites on their way from one place to the next. The game has already moved them."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from tuigrid.ui.board.pixels.art import Sprite

_REACH = 1.5  # squares; a longer move is a leap, and is not shown
_Goal = tuple[Hashable, float, float]


class _Slide(NamedTuple):
    x: float
    y: float
    frames_left: int

    def towards(self, x: float, y: float) -> "_Slide":
        left = self.frames_left
        return _Slide(self.x + (x - self.x) / left, self.y + (y - self.y) / left, left - 1)


class Slides:
    """It counts frames, not seconds, so that the same move always gives the same pictures."""

    def __init__(self) -> None:
        self.resting: list[Sprite] = []
        self._moving: list[Sprite] = []
        self._goals: set[_Goal] = set()
        self._slides: dict[_Goal, _Slide] = {}

    def aim(self, sprites: Iterable[Sprite], frames: int) -> None:
        """A sprite that has moved takes the first of its `frames` steps at once."""
        sprites = list(sprites)
        goals = {(each.mover, each.x, each.y) for each in sprites if each.mover is not None}
        vacated = self._goals - goals if frames > 1 else set()
        slides = {goal: slide for goal, slide in self._slides.items() if goal in goals}
        for mover, x, y in goals - self._goals if vacated else ():
            near = (
                (max(abs(x - old[1]), abs(y - old[2])), old) for old in vacated if old[0] == mover
            )
            distance, old = min(near, key=lambda pair: pair[0], default=(0, None))
            if old and distance <= _REACH:
                vacated.remove(old)
                start = self._slides.get(old, old[1:])
                slides[mover, x, y] = _Slide(start[0], start[1], frames).towards(x, y)
        self._goals, self._slides, self.resting, self._moving = goals, slides, [], []
        for each in sprites:
            sliding = slides and (each.mover, each.x, each.y) in slides
            (self._moving if sliding else self.resting).append(each)

    def advance(self) -> list[Sprite]:
        """Take a step. Returns the sprites that have come to rest."""
        stepped = ((goal, slide.towards(*goal[1:])) for goal, slide in self._slides.items())
        self._slides = {goal: slide for goal, slide in stepped if slide.frames_left}
        arrived = [each for each in self._moving if (each.mover, *each[1:3]) not in self._slides]
        self._moving = [each for each in self._moving if each not in arrived]
        self.resting += arrived
        return arrived

    @property
    def under_way(self) -> bool:
        return bool(self._slides)

    def moving(self) -> list[Sprite]:
        """Return each sliding sprite, at the place that it has reached."""
        slides = (self._slides[each.mover, each.x, each.y] for each in self._moving)
        return [
            Sprite(each.sliding or each.look, slide.x, slide.y, each.layer)
            for each, slide in zip(self._moving, slides, strict=True)
        ]
