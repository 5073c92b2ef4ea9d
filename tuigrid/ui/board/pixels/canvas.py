"""One moment of a board in pixels: where it differs from another, and any part of it drawn."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

from PIL import Image, ImageChops

from tuigrid.ui.board.tiles import Scale
from tuigrid.ui.graphics.pictures import Picture

_RUN = 64  # squares compared at once


class Box(NamedTuple):
    """A rectangle whose `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def within(self, other: Box) -> Box | None:
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left < right and top < bottom else None

    def joined(self, other: Box) -> Box:
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def times(self, unit: Scale) -> Box:
        width, height = unit
        return Box(self.left * width, self.top * height, self.right * width, self.bottom * height)

    def over(self, unit: Scale) -> Box:
        """The cells or squares of that size that it touches."""
        width, height = unit
        right, bottom = -(-self.right // width), -(-self.bottom // height)
        return Box(self.left // width, self.top // height, right, bottom)

    def moved(self, x: int, y: int) -> Box:
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)


class Stamp(NamedTuple):
    """A sprite at its pixels."""

    layer: int
    box: Box
    picture: Picture


class Canvas(NamedTuple):
    """`rows` and `shade` cover `squares`. Everything else is in pixels of the board."""

    scale: Scale
    squares: Box
    rows: Sequence[Sequence[Hashable]]
    shade: Image.Image | None = None
    stamps: frozenset[Stamp] = frozenset()

    def changes(self, old: Canvas) -> Iterator[Box]:
        """Compare with another canvas, which must cover the same squares."""
        for stamp in self.stamps ^ old.stamps:
            yield stamp.box
        if self.rows is not old.rows and self.rows != old.rows:
            for y, (before, after) in enumerate(zip(old.rows, self.rows, strict=True)):
                for start, stop in _differences(before, after):
                    yield self._pixels(Box(start, y, stop, y + 1))
        if self.shade and old.shade:
            changed = ImageChops.difference(self.shade, old.shade).getbbox(alpha_only=False)
            if changed:  # a square's shade reaches to the middle of the next
                left, top, right, bottom = changed
                yield self._pixels(Box(left - 1, top - 1, right + 1, bottom + 1))
        elif self.shade or old.shade:
            yield self.squares.times(self.scale)

    def contents(self, box: Box) -> Hashable:
        """A value that settles how a part is drawn."""
        (left, top, right, bottom), rows = self._under(box)
        shade = self.shade and self.shade.crop((left - 1, top - 1, right + 1, bottom + 1)).tobytes()
        looks = tuple(row if isinstance(row, bytes) else tuple(row) for row in rows)
        return box, looks, shade, frozenset(self._stamps_on(box))

    def draw(
        self, box: Box, backdrop: int, ground: Callable[[Hashable], Image.Image], palette: bytes
    ) -> Image.Image:
        image = Image.new("RGB", box.size, f"#{backdrop:06x}")
        (width, height), (under, rows) = self.scale, self._under(box)
        place = self._pixels(under).moved(-box.left, -box.top)
        if rows and isinstance(rows[0], bytes):
            dots = Image.frombytes("P", under.size, b"".join(map(bytes, rows)))  # type: ignore[arg-type]
            dots.putpalette(palette)
            image.paste(dots.convert("RGB").resize(place.size, Image.Resampling.NEAREST), place)
        else:
            for y, row in enumerate(rows):
                for x, look in enumerate(row):
                    if look is not None:
                        image.paste(ground(look), (place.left + x * width, place.top + y * height))
        if shaded := self.shade and box.within(self.squares.times(self.scale)):
            shade = self.spread_shade(shaded, shaded.size)
            image.paste(shade, shaded.moved(-box.left, -box.top), shade)
        for stamp in sorted(
            self._stamps_on(box), key=lambda stamp: (stamp[:2], stamp.picture.serial)
        ):
            sprite = stamp.picture.image
            image.paste(sprite, stamp.box.moved(-box.left, -box.top), sprite)
        return image

    def spread_shade(self, box: Box, size: tuple[int, int]) -> Image.Image:
        """The shade over some pixels, as a picture of any size."""
        assert self.shade
        (width, height), whole = self.scale, self.squares.times(self.scale)
        left, top, right, bottom = (box.within(whole) or whole).moved(-whole.left, -whole.top)
        part = left / width, top / height, right / width, bottom / height
        return self.shade.resize(size, Image.Resampling.BILINEAR, part)

    def _pixels(self, squares: Box) -> Box:
        return squares.moved(*self.squares[:2]).times(self.scale)

    def _under(self, box: Box) -> tuple[Box, list[Sequence[Hashable]]]:
        """The squares under some pixels, counted from the first of `rows`, and their looks."""
        if not (squares := box.over(self.scale).within(self.squares)):
            return Box(0, 0, 0, 0), []
        under = squares.moved(-self.squares.left, -self.squares.top)
        return under, [row[under.left : under.right] for row in self.rows[under.top : under.bottom]]

    def _stamps_on(self, box: Box) -> Iterator[Stamp]:
        left, top, right, bottom = box
        for stamp in self.stamps:
            at = stamp.box
            if at[0] < right and at[2] > left and at[1] < bottom and at[3] > top:
                yield stamp


def _differences(
    before: Sequence[Hashable], after: Sequence[Hashable]
) -> Iterator[tuple[int, int]]:
    if before != after:
        for start in range(0, len(after), _RUN):
            old, new = before[start : start + _RUN], after[start : start + _RUN]
            if old != new:
                changed = [*compress(range(start, start + _RUN), map(ne, old, new))]
                if isinstance(new, bytes):
                    yield changed[0], changed[-1] + 1
                else:
                    yield from ((x, x + 1) for x in changed)
