"""Last-step changes to what is drawn, which reach Textual's own widgets too."""

import re
import unicodedata
from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_SYMBOLS = re.compile(r"[\u2190-\u2bff·×…\U0001f300-\U0001faff]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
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
            s if s.text.isascii() else Segment(_SYMBOLS.sub(_ascii, s.text), s.style)
            for s in segments
        ]


class NoControls(LineFilter):
    """File names reach the picker and pastes reach inputs as they are, escape codes and all."""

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
    return style + Style(color=RichColor.from_ansi(ink), bgcolor=RichColor.from_ansi(paper))


class SixteenColours(LineFilter):
    """By hue. The nearest colour by distance makes most of the palette grey, or invisible."""

    dark = True

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(s.text, _sixteen(s.style or Style(), self.dark)) for s in segments]
