"""Drawings from the SVG files in art/. A square is 100 units wide, with 0, 0 in its middle."""

import io
import re
from functools import cached_property, lru_cache
from xml.etree import ElementTree

import resvg_py
from PIL import Image, ImageDraw, ImageFont

from tuigrid.core import paths
from tuigrid.ui.board.tiles import Scale

_SVG = "http://www.w3.org/2000/svg"
_REFERENCE = re.compile(r'(?:href="|url\()#([\w-]+)')


class Sheet:
    """The drawings of one file, with those of art/shared.svg. Each is a child of `defs`."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def drawings(self) -> dict[str, str]:
        found = {}
        for name in ("shared", self._name):
            text = (paths.ART / f"{name}.svg").read_text("utf-8").replace(f' xmlns="{_SVG}"', "")
            for element in ElementTree.fromstring(text).iterfind("defs/*"):
                found[element.attrib["id"]] = ElementTree.tostring(element, "unicode").strip()
        return found

    def draw(self, scale: Scale, *parts: str, span: float = 1) -> Image.Image:
        """SVG elements, from the bottom up, in a picture `span` squares wide. Do not change it."""
        body = "".join(parts)
        needed = [name for name in {*_REFERENCE.findall(body)} if f'id="{name}"' not in body]
        for name in needed:  # reading the whole sheet would take longer than drawing
            needed += {*_REFERENCE.findall(self.drawings[name])}.difference(needed)
        defs = "".join(self.drawings[name] for name in sorted(needed))
        # A sprite grows by the same amount on each side, so that it lines up with its square.
        width, height = (side + 2 * round(side * (span - 1) / 2) for side in scale)
        across, down = 100 * width / scale.width, 100 * height / scale.height
        return _rasterised(
            f'<svg xmlns="{_SVG}" width="{width}" height="{height}" preserveAspectRatio="none" '
            f'viewBox="{-across / 2} {-down / 2} {across} {down}" stroke-linecap="round" '
            f'stroke-linejoin="round"><defs>{defs}</defs>{body}</svg>'
        )


@lru_cache(maxsize=512)
def _rasterised(svg: str) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")


def use(
    name: str,
    colour: int = 0,
    *,
    x: float = 0,
    y: float = 0,
    turn: float = 0,
    size: float = 1,
    flip: bool = False,
    opacity: float = 1,
) -> str:
    """A drawing, with `colour` for its `currentColor`. `turn` is in degrees, clockwise."""
    place = f"translate({x} {y}) rotate({turn}) scale({-size if flip else size} {size})"
    return f'<use href="#{name}" color="#{colour:06x}" transform="{place}" opacity="{opacity}"/>'


def box(x: float, y: float, width: float, height: float, colour: int, opacity: float = 1) -> str:
    size = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<rect {size} fill="#{colour:06x}" fill-opacity="{opacity}"/>'


def wash(colour: int, opacity: float = 1) -> str:
    """The whole square in one colour."""
    return box(-60, -60, 120, 120, colour, opacity)


def line(path: str, colour: int, width: float, opacity: float = 1) -> str:
    pen = f'stroke="#{colour:06x}" stroke-width="{width}" stroke-opacity="{opacity}"'
    return f'<path d="{path}" fill="none" {pen}/>'


def within(path: str, *parts: str) -> str:
    """Only what lies inside the path. Use it once in a picture."""
    clip = f'<clipPath id="within"><path d="{path}"/></clipPath>'
    return f'{clip}<g clip-path="url(#within)">{"".join(parts)}</g>'


def outline(
    top: bool, right: bool, bottom: bool, left: bool, radius: float, inset: float = 0
) -> str:
    """The path round a block that ends on these sides, and runs past its square on the others."""
    near, far = 50 - inset, 90
    n, e, s, w = (near if ends else far for ends in (top, right, bottom, left))
    r = radius
    return (
        f"M{r - w} {-n}H{e - r}q{r} 0 {r} {r}V{s - r}q0 {r} {-r} {r}"
        f"H{r - w}q{-r} 0 {-r} {-r}V{r - n}q0 {-r} {r} {-r}Z"
    )


def lettered(
    image: Image.Image, text: str, colour: int, height: float, at: tuple[float, float] = (0.5, 0.5)
) -> Image.Image:
    """A copy with a few digits or Latin letters on it. The height and place are shares of it."""
    copy, size = image.copy(), max(round(image.height * height), 6)
    middle = at[0] * image.width, at[1] * image.height
    ink, font = f"#{colour:06x}", _font(size)
    ImageDraw.Draw(copy).text(middle, text, ink, font, "mm", stroke_width=size / 40)
    return copy


_font = lru_cache(maxsize=16)(ImageFont.load_default)
