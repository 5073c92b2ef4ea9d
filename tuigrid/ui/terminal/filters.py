"""Last-step changes to what is drawn, which reach Textual's own widgets too."""

import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from itertools import product

from rich.color import Color as RichColor
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual.color import Color, Lab, rgb_to_lab
from textual.filter import LineFilter

_SYMBOLS = r"[\u2190-\u2bff·×…\U0001f300-\U0001faff]"  # slow to compile, and seldom needed
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_SPELLED = dict(zip("◀▶▲▼←→↑↓✓✗★●○·×…━─┃│█", "<>^v<>^v*x*oo-x~=-#|#", strict=True))


def _ascii(found: re.Match[str]) -> str:
    symbol = found[0]
    if symbol in _SPELLED:
        return _SPELLED[symbol]
    if unicodedata.east_asian_width(symbol) == "W":
        return "  "
    return "+" if "\u2500" <= symbol <= "\u257f" else " " if "▀" <= symbol <= "▟" else "*"


class AsciiOnly(LineFilter):
    """Borders, arrows and marks become ASCII. Letters, in any script, are left alone."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            s if s.text.isascii() else Segment(re.sub(_SYMBOLS, _ascii, s.text), s.style)
            for s in segments
        ]


class NoControls(LineFilter):
    """Removes escape codes, which file names bring to the picker and pastes bring to inputs."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            s if s.text.isprintable() else Segment(_CONTROLS.sub("", s.text), s.style)
            for s in segments
        ]


def _brightness(colour: RichColor) -> float:
    red, green, blue = colour.get_truecolor()
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


@lru_cache(maxsize=1024)
def _without_colour(style: Style, dark: bool) -> Style:
    lit = style.bgcolor is not None and abs(_brightness(style.bgcolor) - (not dark)) > 0.45
    return Style(bold=style.bold, underline=style.underline, reverse=lit or style.reverse)


class NoColour(LineFilter):
    """`NO_COLOR`: the terminal's own two colours, reversed where the theme would highlight."""

    dark = True

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(s.text, _without_colour(s.style or Style(), self.dark)) for s in segments]


@lru_cache(maxsize=4096)
def _sixteen(style: Style, dark: bool) -> Style:
    def nearest(colour: RichColor, ink: bool) -> int:
        rgb = colour.get_truecolor()
        top, spread = max(rgb), max(rgb) - min(rgb)
        if spread > 56:
            hue = sum(1 << bit for bit, part in enumerate(rgb) if top - part < spread * 0.45)
            return hue + 8 * (ink and dark and top > 200)
        if ink:
            return 0 if top < (40 if dark else 130) else 8 if top < 150 else 7 if top < 220 else 15
        return 0 if top < 100 else 8 if top < 150 else 15

    paper = nearest(style.bgcolor, False) if style.bgcolor else 0
    ink = nearest(style.color, True) if style.color else 7
    if ink == paper or (paper not in (0, 15) and ink % 8 == paper % 8):
        ink = 8 if paper in (0, 15) else 0
    faint = ink == 8 and paper == 0  # some palettes make "bright black" black
    ink = 7 if faint else ink
    return style + Style(
        color=RichColor.from_ansi(ink), bgcolor=RichColor.from_ansi(paper), dim=faint or None
    )


class SixteenColours(LineFilter):
    """Maps colours by hue, since the nearest of 16 makes most of the palette grey or invisible."""

    dark = True

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(s.text, _sixteen(s.style or Style(), self.dark)) for s in segments]


_CUBE = (0, 95, 135, 175, 215, 255)


@cache
def _lab_of(number: int) -> Lab:
    return rgb_to_lab(Color(*RichColor.from_ansi(number).get_truecolor()))


@lru_cache(maxsize=8192)
def _nearest_of_256(rgb: ColorTriplet) -> RichColor:
    """A corner of the cube, or a grey. Lightness counts most, since it carries the shapes."""
    steps = (min(bisect(_CUBE, part), 5) for part in rgb)
    corners = (16 + 36 * r + 6 * g + b for r, g, b in product(*((s - 1, s) for s in steps)))
    grey = round((0.3 * rgb.red + 0.59 * rgb.green + 0.11 * rgb.blue - 8) / 10)
    wanted = rgb_to_lab(Color(*rgb))

    def error(number: int) -> float:
        lab = _lab_of(number)
        return 10 * (lab.L - wanted.L) ** 2 + (lab.a - wanted.a) ** 2 + (lab.b - wanted.b) ** 2

    greys = (232 + min(max(grey + step, 0), 23) for step in (-1, 0, 1))
    return RichColor.from_ansi(min((*corners, *greys), key=error))


def rounded(rgb: int) -> int:
    """What a terminal of 256 colours shows for a colour."""
    return int.from_bytes(_nearest_of_256(ColorTriplet(*rgb.to_bytes(3))).get_truecolor())


@lru_cache(maxsize=16384)
def _in_256(style: Style) -> Style:
    ink, paper = (c and _nearest_of_256(c.get_truecolor()) for c in (style.color, style.bgcolor))
    return style + Style(color=ink, bgcolor=paper)


class ManyColours(LineFilter):
    """256 colours. Rich rounds each channel, which turns the dark greys of the art to navy."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(s.text, _in_256(s.style or Style())) for s in segments]
