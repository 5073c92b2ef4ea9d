"""Mazes as PNG pictures: dark walls and light passages."""

import io
import math
import struct
from itertools import accumulate, groupby

from PIL import Image, ImageChops, PngImagePlugin

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.geometry import Point
from tuigrid.games.maze.files.colours import COST_COLOURS, EXIT_COLOUR, START_COLOUR
from tuigrid.games.maze.files.plan import Plan
from tuigrid.games.maze.grid import MAX_EXITS, Grid, Maze, check_size

MAX_PIXELS = 25_000_000
_START, _EXIT = 10, 11  # as pixels, after the wall and the nine costs
_ENDS = {_START: START_COLOUR, _EXIT: EXIT_COLOUR}
_TARGET_SIDE = 1000


def png(maze: Maze) -> bytes:
    blocks = b"".join(map(maze.cost_line, range(maze.height)))
    image = Image.frombytes("P", (maze.width, maze.height), blocks)
    image.putpalette(
        b"".join(c.to_bytes(3) for c in (0, 0xFFFFFF, *(COST_COLOURS | _ENDS).values()))
    )
    for point in maze.exits:
        image.putpixel(point, _EXIT)
    image.putpixel(maze.start, _START)
    side = min(max(_TARGET_SIDE // max(image.size), 1), 16)
    image = image.resize((side * maze.width, side * maze.height), Image.Resampling.NEAREST)
    notes = PngImagePlugin.PngInfo()
    if maze.costs:
        notes.add_text("costs", "colours")
    image.save(data := io.BytesIO(), "PNG", pnginfo=notes)
    return data.getvalue()


def parse_png(data: bytes, invert: bool = False) -> Plan:
    image = _open(data)
    grey = image.convert("L")
    used = [level for level, pixels in enumerate(grey.histogram()) if pixels]
    middle = (used[0] + used[-1]) / 2 if used[-1] - used[0] > 130 else 128
    light = grey.point(lambda level: (level >= middle) != invert)
    notes = []
    for value, colour in (_ENDS | COST_COLOURS if "costs" in image.info else _ENDS).items():
        if mask := _where(image, colour):
            light.paste(value, mask=mask)
    if walled := _inside_margin(light):
        light = walled
        notes.append("its margin was left out")
    xs, ys = _samples(light)
    check_size(len(xs), len(ys))
    if (len(xs), len(ys)) != light.size:
        notes.append(f"its {light.width}x{light.height} pixels are {len(xs)}x{len(ys)} blocks")
        light = _keep_rows(_flipped(_keep_rows(_flipped(light), xs)), ys)
    blocks = light.tobytes()
    starts, exits = (_find(blocks, value, light.width) for value in _ENDS)
    rows = [row.translate(bytes(range(_START)).ljust(256, b"\1")) for row in _rows(light)]
    return Plan(Grid.of(rows), starts[0] if len(starts) == 1 else None, exits, "; ".join(notes))


def _open(data: bytes) -> Image.Image:
    """On white, if it is transparent. The size is checked before anything is unpacked."""
    if data[12:16] == b"IHDR" and len(data) >= 24:
        width, height = struct.unpack(">II", data[16:24])
        if width * height > MAX_PIXELS:
            raise LimitError(
                f"{width}x{height} pixels is larger than the limit of {MAX_PIXELS:,} pixels"
            )
    else:
        raise InputError("the picture is damaged: it has no header")
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.mode.startswith("I"):
            image = image.point(lambda level: level / 256).convert("L")
        if image.has_transparency_data:
            white = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(white, image.convert("RGBA"))
        return image.convert("L" if image.mode in ("1", "L") else "RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError("the picture is damaged or cut short") from None


def _inside_margin(light: Image.Image) -> Image.Image | None:
    """The picture without its blank margin, if it has one round an outer wall."""
    box = light.point(lambda value: value != 1).getbbox()
    if not (box and box[0] and box[1] and box[2] < light.width and box[3] < light.height):
        return None
    inside = light.crop(box)
    right, bottom = inside.size
    edges = ((0, 0, right, 1), (0, 0, 1, bottom), (0, bottom - 1, right, bottom))
    walled = all(2 * edge.histogram()[0] >= max(*edge.size, 4) for edge in map(inside.crop, edges))
    return inside if walled and min(inside.size) > 2 else None


def _where(image: Image.Image, colour: int) -> Image.Image | None:
    if image.mode != "RGB":
        return None
    red, green, blue = (
        band.point([255 * (level == wanted) for level in range(256)])
        for band, wanted in zip(image.split(), colour.to_bytes(3), strict=True)
    )
    return ImageChops.darker(ImageChops.darker(red, green), blue)


def _find(blocks: bytes, value: int, width: int) -> tuple[Point, ...]:
    if blocks.count(value) > MAX_EXITS:
        return ()
    found, at = [], -1
    while (at := blocks.find(value, at + 1)) >= 0:
        found.append(Point(at % width, at // width))
    return tuple(found)


def _flipped(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def _rows(image: Image.Image) -> list[bytes]:
    pixels, width = image.tobytes(), image.width
    return [pixels[n : n + width] for n in range(0, len(pixels), width)]


def _keep_rows(image: Image.Image, kept: list[int]) -> Image.Image:
    rows = _rows(image)
    return Image.frombytes("L", (image.width, len(kept)), b"".join(rows[y] for y in kept))


def _samples(image: Image.Image) -> tuple[list[int], list[int]]:
    """A column and a row of pixels for each block, however large the blocks are drawn."""
    if max(image.size) > MAX_PIXELS // 1000:
        check_size(*image.size)
    across, down = (
        [len(list(same)) for _, same in groupby(_rows(view))] for view in (_flipped(image), image)
    )
    wall = across[0]  # thin walls: every edge is where a wall or a cell of one size would end
    for pitch in sorted({wall + run for run in across + down if run > max(wall, 2)})[:3]:
        if all(side % pitch == wall and side > 2 * pitch for side in image.size) and all(
            edge % pitch in (0, wall) for runs in (across, down) for edge in accumulate(runs)
        ):
            xs, ys = (
                sorted([*range(0, side, pitch), *range(wall, side, pitch)]) for side in image.size
            )
            return xs, ys
    side = math.gcd(*across, *down) if len(across) + len(down) > 2 else 1
    return list(range(0, image.width, side)), list(range(0, image.height, side))
