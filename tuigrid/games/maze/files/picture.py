"""Mazes as pictures: dark walls and light passages."""

import io
import math
import struct
import warnings
from itertools import accumulate, groupby

from PIL import Image, ImageChops, ImageOps

from tuigrid.core import progress
from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.geometry import Point
from tuigrid.core.message import Message
from tuigrid.games.maze.files.fitting import fit_grid, rows_of, sampled, transposed
from tuigrid.games.maze.files.plan import Plan, ReadOptions, border
from tuigrid.games.maze.files.writing import COST_COLOURS, END_COLOURS, START_PIXEL
from tuigrid.games.maze.grid import MAX_EXITS, Grid, check_size

MAX_PIXELS = 25_000_000
_FORMATS = ["PNG", "JPEG", "GIF", "BMP"]
_BLUR = 24  # levels by which resizing or compression may have changed a colour


def parse_picture(data: bytes, options: ReadOptions) -> Plan:
    image, notes = _open(data), []
    progress.report(0.3)
    grey = image.convert("L")
    used = [level for level, pixels in enumerate(grey.histogram()) if pixels]
    middle = (used[0] + used[-1]) / 2 if used[-1] - used[0] > 130 else 128
    light = grey.point(lambda level: (level >= middle) != options.invert)
    marked = _marked(light, image, 0)
    if box := _inside_margin(marked):
        image, light, marked = image.crop(box), light.crop(box), marked.crop(box)
        notes.append(Message("its margin was left out"))
    progress.report(0.5)
    crisp = not any(abs(level - middle) < (used[-1] - used[0]) / 8 for level in used)
    fine = crisp and any(line in light.tobytes() for line in (b"\0\1\0", b"\1\0\1"))
    blocks = marked if options.format == "blocks" else _reduced(image, light, marked, crisp, fine)
    check_size(*blocks.size)
    progress.report(0.9)
    starts, exits = (_points_with(blocks.tobytes(), value, blocks.width) for value in END_COLOURS)
    rows = [row.translate(bytes(range(START_PIXEL)).ljust(256, b"\1")) for row in rows_of(blocks)]
    plan = Plan(Grid.of(rows), starts[0] if len(starts) == 1 else None, exits).with_notes(*notes)
    if not (starts or box or options.invert) and _is_light_all_round(plan.grid):
        label, hint = Message("Light is wall"), Message("--invert swaps them")
        plan = plan.with_notes(Message("dark was taken as wall, though its border is light"))
        plan = plan.with_alternative(label, hint, options._replace(invert=True))
    if blocks.size != image.size:
        pixels, size = (f"{each.width}x{each.height}" for each in (image, blocks))
        note = Message("its {pixels} pixels are {blocks} blocks", pixels=pixels, blocks=size)
        label, hint = Message("Each pixel is a block"), Message("--format blocks keeps every pixel")
        return plan.with_notes(note).with_alternative(
            label, hint, options._replace(format="blocks")
        )
    if not options.format and not fine:
        return plan.with_notes(
            Message("no grid of larger blocks fits it, so each pixel is a block")
        )
    return plan


def _marked(light: Image.Image, image: Image.Image, blur: int) -> Image.Image:
    """Return `light` with the ends and costs added, where the picture has tuigrid's colours."""
    colours = END_COLOURS | COST_COLOURS if "costs" in image.info and not blur else END_COLOURS
    marked = light.copy()
    for value, colour in colours.items() if image.mode == "RGB" else ():
        marked.paste(value, mask=_colour_mask(image, colour, blur))
    return marked


def _reduced(
    image: Image.Image, light: Image.Image, marked: Image.Image, crisp: bool, fine: bool
) -> Image.Image:
    """Reduce a picture to a pixel a block, by its exact repeats or by the grid that fits it.

    A `crisp` picture has no middle greys. A `fine` one also has something one pixel across.
    """
    xs, ys = _samples(marked)
    exact = (len(xs), len(ys)) != marked.size
    if exact and "jfif" not in image.info:  # a JPEG's colours are never exact
        return sampled(marked, xs, ys)
    if not fine and (kept := fit_grid(image.convert("L"), light, crisp)):
        return _marked(sampled(light, *kept), sampled(image, *kept), _BLUR)
    return sampled(marked, xs, ys) if exact else marked


def _is_light_all_round(grid: Grid) -> bool:
    return 10 * sum(map(grid.is_open, ring := border(grid))) > 8 * len(ring)


def _open(data: bytes) -> Image.Image:
    """Decode a picture, on white if it is transparent. Its size is checked before unpacking."""
    try:
        if data[12:16] == b"IHDR":
            _check_pixels(*struct.unpack(">II", data[16:24]))
        with warnings.catch_warnings(action="ignore"):  # of sizes that are refused next
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            _check_pixels(*image.size)
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):
            image = image.point(lambda level: level / 256).convert("L")
        if image.has_transparency_data:
            white = Image.new("RGBA", image.size, "white")
            image = Image.alpha_composite(white, image.convert("RGBA"))
        return image.convert("L" if image.mode in ("1", "L") else "RGB")
    except LimitError:
        raise
    except Image.DecompressionBombError:
        cause = Message("it is larger than the limit of {most:,} pixels", most=MAX_PIXELS)
        raise LimitError(cause) from None
    except (OSError, ValueError, SyntaxError, struct.error):
        raise InputError(Message("the picture is damaged or cut short")) from None


def _check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        cause = Message(
            "{width}x{height} pixels is larger than the limit of {most:,} pixels",
            width=width,
            height=height,
            most=MAX_PIXELS,
        )
        raise LimitError(cause)


def _inside_margin(light: Image.Image) -> tuple[int, int, int, int] | None:
    """Return the box within the picture's blank margin, if it has one round an outer wall."""
    box = light.point(lambda value: value != 1).getbbox()
    if not (box and box[0] and box[1] and box[2] < light.width and box[3] < light.height):
        return None
    inside = light.crop(box)
    right, bottom = inside.size
    edges = ((0, 0, right, 1), (0, 0, 1, bottom), (0, bottom - 1, right, bottom))
    walled = all(2 * edge.histogram()[0] >= max(*edge.size, 4) for edge in map(inside.crop, edges))
    return box if walled and min(inside.size) > 2 else None


def _colour_mask(image: Image.Image, colour: int, blur: int) -> Image.Image:
    red, green, blue = (
        band.point([255 * (abs(level - wanted) <= blur) for level in range(256)])
        for band, wanted in zip(image.split(), colour.to_bytes(3), strict=True)
    )
    return ImageChops.darker(ImageChops.darker(red, green), blue)


def _points_with(blocks: bytes, value: int, width: int) -> tuple[Point, ...]:
    if blocks.count(value) > MAX_EXITS:
        return ()
    found, at = [], -1
    while (at := blocks.find(value, at + 1)) >= 0:
        found.append(Point(at % width, at // width))
    return tuple(found)


def _samples(image: Image.Image) -> tuple[list[int], list[int]]:
    """Return a column and a row of pixels for each block, however large the blocks are."""
    if max(image.size) > MAX_PIXELS // 1000:
        check_size(*image.size)
    across, down = (
        [len(list(same)) for _, same in groupby(rows_of(view))]
        for view in (transposed(image), image)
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
