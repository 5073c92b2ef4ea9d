"""Finding the blocks in a picture that has been resized, smoothed or compressed.

The edges between blocks are where many rows, or many columns, change between wall and passage.
"""

from array import array
from bisect import bisect
from itertools import pairwise
from math import remainder
from statistics import fmean

from PIL import Image, ImageChops, ImageFilter, ImageOps

from tuigrid.core import progress

_LEAST_BLOCK = 2.3  # pixels; any edges at all would fit a finer grid
_STRONG = 0.15  # of the strongest edge


def _changes(image: Image.Image) -> list[float]:
    """Return the total difference of each column, except the first, from the one before."""
    width, height = image.size
    left, right = image.crop((0, 0, width - 1, height)), image.crop((1, 0, width, height))
    means = ImageChops.difference(left, right).convert("F").reduce((1, height))
    return [mean * height for mean in array("f", means.tobytes())]


def _edges(image: Image.Image, least: float) -> list[float]:
    """Return the middle of each peak of change that reaches the share `least` of the highest."""
    changes, edges = [0, *_changes(image), 0], []
    least *= max(changes)
    for x in range(1, len(changes) - 1):
        if changes[x - 1] < changes[x] >= max(changes[x + 1], least):
            low = high = x
            while changes[low - 1] > changes[x] / 2:
                low -= 1
            while changes[high + 1] > changes[x] / 2:
                high += 1
            if changes[x] == max(peak := changes[low : high + 1]):
                edges.append(fmean(range(low, high + 1), peak))
    return edges


def _cuts(edges: list[float], length: int) -> list[float] | None:
    """Return the bounds of the fewest blocks that fit these edges, or None.

    The blocks are either thin walls between wide cells, or all of one size.
    """
    if len(edges) < 2:
        return None

    def fits(pitch: float, offsets: tuple[float, ...], slack: float) -> bool:
        return all(
            min(abs(remainder(edge - at, pitch)) for at in offsets) <= slack for edge in edges
        )

    wall = (edges[0] + length - edges[-1]) / 2
    for cells in range(2, int((length - wall) / (2.5 * max(wall, 2))) + 1):
        if fits(pitch := (length - wall) / cells, (0, wall), max(wall / 4, 0.9)):
            return [n // 2 * pitch + n % 2 * wall for n in range(2 * cells + 2)]
    for count in range(3, int(length / _LEAST_BLOCK) + 1):
        if fits(unit := length / count, (0,), max(unit / 8, 0.6)):
            return [n * unit for n in range(count + 1)]
    return None


def transposed(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def rows_of(image: Image.Image) -> list[bytes]:
    pixels = image.tobytes()
    size = len(pixels) // image.height
    return [pixels[n : n + size] for n in range(0, len(pixels), size)]


def sampled(image: Image.Image, xs: list[int], ys: list[int]) -> Image.Image:
    """Return an image made of only the columns `xs` and the rows `ys`."""
    for kept in (ys, xs):
        rows = rows_of(image)
        data = b"".join(rows[n] for n in kept)
        image = transposed(Image.frombytes(image.mode, (image.width, len(kept)), data))
    return image


def fit_grid(
    grey: Image.Image, light: Image.Image, crisp: bool
) -> tuple[list[int], list[int]] | None:
    """Return a column and a row of pixels for each block, if a grid fits the picture.

    `light` is `grey` reduced to 0 and 1. A picture redrawn from the blocks may differ from it only
    in slivers. In a `crisp` picture, which has no noise, even the weakest edge must lie on the
    grid.
    """
    if min(grey.size) < 3 * _LEAST_BLOCK:
        return None
    steep = ImageOps.autocontrast(grey).point(lambda level: 2 * level - 128)  # drops faint noise
    least = 0 if crisp else _STRONG
    across, down = (_cuts(_edges(view, least), view.width) for view in (steep, transposed(steep)))
    progress.report(0.6)
    if not (across and down):
        return None
    xs, ys = ([int((low + high) / 2) for low, high in pairwise(cuts)] for cuts in (across, down))
    spread = (
        [middles[bisect(cuts, at + 0.5) - 1] for at in range(round(cuts[-1]))]
        for middles, cuts in ((xs, across), (ys, down))
    )
    redrawn = sampled(light, *spread)
    progress.report(0.7)
    wrong = ImageChops.difference(light, redrawn)
    outline, kept = (sum(_changes(each) + _changes(transposed(each))) for each in (light, redrawn))
    sliver = max(min(across[1], down[1]) // 3, 1)
    blots = wrong.point(lambda value: 255 * value).filter(ImageFilter.BoxBlur(sliver))
    return None if blots.histogram()[255] or abs(outline - kept) > outline / 10 else (xs, ys)
