"""Shapes, gradients and a canvas for puzzle_pictures.py. Coordinates run from 0 to 100."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from tuigrid.core.dice import Dice

UNIT = 24
SIZE = (100 * UNIT, 100 * UNIT)

Shape = Image.Image  # a mask
Paint = str | Image.Image
Points = Sequence[tuple[float, float]]


def points(text: str) -> Points:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def polygon(corners: str | Points) -> Shape:
    shape = Image.new("L", SIZE)
    corners = points(corners) if isinstance(corners, str) else corners
    ImageDraw.Draw(shape).polygon([(x * UNIT, y * UNIT) for x, y in corners], 255)
    return shape


def blob(text: str) -> Shape:
    """A polygon with its corners rounded off. A repeated point stays sharp."""
    corners = list(points(text))
    for _ in range(5):
        corners = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
            for share in (0.25, 0.75)
        ]
    return polygon(corners)


def oval(x: float, y: float, across: float, down: float = 0, tilt: float = 0) -> Shape:
    cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    turns = (step * math.tau / 240 for step in range(240))
    rim = ((across * math.cos(turn), (down or across) * math.sin(turn)) for turn in turns)
    return polygon([(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in rim])


def box(left: float, top: float, right: float, bottom: float) -> Shape:
    return polygon([(left, top), (right, top), (right, bottom), (left, bottom)])


def ridge(level: float, swell: float, length: float, phase: float) -> Shape:
    """Everything below a rolling line."""
    turns = ((x, x / length + phase) for x in range(101))
    line = [(x, level + swell * (math.sin(t) + math.sin(2.3 * t + 1) / 3)) for x, t in turns]
    return polygon([*line, (100, 100), (0, 100)])


def leaf(
    x: float, y: float, length: float, width: float, angle: float, half: bool = False
) -> Shape:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    edge = [(length * n / 20, width * math.sin(math.pi * (n / 20) ** 0.8)) for n in range(21)]
    outline = edge if half else edge + [(a, -b) for a, b in reversed(edge)]
    return polygon([(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in outline])


def within(shape: Shape, other: Shape) -> Shape:
    return ImageChops.multiply(shape, other)


def without(shape: Shape, other: Shape) -> Shape:
    return ImageChops.subtract(shape, other)


def fade(line: str, colours: str) -> Image.Image:
    """Evenly spaced colours along a line."""
    (x0, y0), (x1, y1) = points(line)
    stops = [ImageColor.getrgb(colour) for colour in colours.split()]
    dx, dy, pixels = x1 - x0, y1 - y0, bytearray()
    for y in range(100):
        for x in range(100):
            share = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)
            stop, rest = divmod(min(max(share, 0), 0.9999) * (len(stops) - 1), 1)
            pairs = zip(stops[int(stop)], stops[int(stop) + 1], strict=True)
            pixels += bytes(round(a + (b - a) * rest) for a, b in pairs)
    return Image.frombytes("RGB", (100, 100), pixels).resize(SIZE, Image.Resampling.BILINEAR)


def _weakened(shape: Shape, strength: float) -> Shape:
    return shape.point(lambda value: round(value * strength))


def _nudged(shape: Shape) -> Shape:
    """Down and to the right, away from the light."""
    moved = shape.copy()
    moved.paste(shape, (UNIT // 4, UNIT // 3))
    return moved


@cache
def brushwork() -> Image.Image:
    """Short strokes, lighter and darker than the middle grey."""
    dice, image = Dice("brushwork"), Image.new("L", SIZE, 128)
    pen = ImageDraw.Draw(image)
    for _ in range(30_000):
        x, y, length = (dice.random() * most * UNIT for most in (100, 100, 3))
        turn = 0.5 * math.sin(x / UNIT / 9) + 0.4 * math.cos(y / UNIT / 7) + dice.random() / 3
        end = x + length * math.cos(turn), y + length * math.sin(turn)
        pen.line((x, y, *end), dice.between(110, 146), dice.between(2, UNIT // 3))
    return image.filter(ImageFilter.GaussianBlur(UNIT / 16)).convert("RGB")


class Canvas:
    def __init__(self, left: str, right: str, depth: float = 100) -> None:
        """The background: colours down each side, as far as `depth`."""
        line = f"0,0 0,{depth}"
        across = fade("0,0 100,0", "#000 #fff").convert("L")
        self.image = Image.composite(fade(line, right), fade(line, left), across)
        self.image = Image.blend(self.image, ImageChops.soft_light(self.image, brushwork()), 0.5)
        self.dice = Dice(left)

    def fill(self, shape: Shape, paint: Paint, strength: float = 1, blur: float = 0) -> None:
        """A solid shape of some size also gets a shadow, brush marks and a lit edge."""
        left, top, right, bottom = shape.getbbox() or (0, 0, 1, 1)
        margin = round((3 * blur + 2) * UNIT)
        area = max(left - margin, 0), max(top - margin, 0)
        area += min(right + margin, SIZE[0]), min(bottom + margin, SIZE[1])
        shape = shape.crop(area)
        layer = Image.new("RGB", shape.size, paint) if isinstance(paint, str) else paint.crop(area)
        if blur:
            shape = shape.filter(ImageFilter.GaussianBlur(blur * UNIT))
        elif strength == 1 and min(right - left, bottom - top) > 5.5 * UNIT:
            soft = shape.filter(ImageFilter.GaussianBlur(UNIT / 2))
            self.image.paste("#140a30", area, _weakened(_nudged(soft), 0.3))
            layer = ImageChops.soft_light(layer, brushwork().crop(area))
            layer.paste("#fffaf0", None, _weakened(without(shape, _nudged(soft)), 0.3))
        self.image.paste(layer, area, _weakened(shape, strength))

    def scatter(self, number: int, top: float, bottom: float) -> list[tuple[float, float, float]]:
        """Places spread across the picture, each with a size from 0 to 1."""
        chance = self.dice.random
        return [
            ((n + chance()) * 100 / number, top + (bottom - top) * chance(), chance())
            for n in range(number)
        ]

    def stars(self, number: int, bottom: float) -> None:
        for x, y, size in self.scatter(number, 0, bottom):
            self.fill(oval(x, y, 0.4 + 0.55 * size**2), "#fff8e8", 0.55 + 0.45 * size)
        faint, pen = Dice("faint stars"), ImageDraw.Draw(self.image, "RGBA")
        for _ in range(12 * number):
            at = faint.random() * SIZE[0], faint.random() * bottom * UNIT
            pen.circle(
                at, UNIT * (0.06 + faint.random() / 9), (255, 248, 232, faint.between(60, 220))
            )

    def cloud(self, x: float, y: float, size: float, paint: Paint) -> None:
        for dx, dy, radius in ((-1.1, 0, 0.55), (-0.3, -0.35, 0.8), (0.6, -0.1, 0.62)):
            puff = oval(x + dx * size, y + dy * size, radius * size)
            self.fill(within(puff, box(0, 0, 100, y + 0.4 * size)), paint)
        self.fill(oval(x, y + 0.2 * size, 2 * size, 0.28 * size), paint)

    def pine(self, x: float, foot: float, height: float, colour: str, lit: str) -> None:
        for tier in range(4):
            low, half = foot - height * tier * 0.2, height * (0.27 - 0.052 * tier)
            top = low - height * 0.4
            self.fill(polygon([(x - half, low), (x, top), (x + half, low)]), colour)
            self.fill(polygon([(x - half, low), (x, top), (x - half / 4, low)]), lit)

    def frond(self, x: float, y: float, length: float, angle: float, dark: str, lit: str) -> None:
        self.fill(leaf(x, y, length, length * 0.23, angle), dark)
        self.fill(leaf(x, y, length, length * 0.23, angle, half=True), lit)

    def flower(self, x: float, y: float, size: float, petal: str, heart: str) -> None:
        for turn in (math.tau * n / 5 + x for n in range(5)):
            self.fill(
                oval(x + size * math.cos(turn), y + size * math.sin(turn), size * 0.75), petal
            )
        self.fill(oval(x, y, size * 0.55), heart)
