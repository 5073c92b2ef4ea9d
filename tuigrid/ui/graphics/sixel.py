"""Sixel: pictures drawn at the cursor, which any text written there then erases."""

import re
from collections.abc import Hashable, Iterator, Sequence

from PIL import Image
from rich.cells import cell_len

from tuigrid.ui.graphics.bands import Bands
from tuigrid.ui.graphics.pictures import PICTURE_CELLS, Graphics, Placement, Stretch, stretches

_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_CELLS_AND_TEXT = re.compile(f"({PICTURE_CELLS.pattern})")
_LONGEST_SIDE = 960  # xterm cuts a picture off at 1,000 pixels
_SAMPLE = 96  # the side of the copy that a large picture's colours are chosen from
_BUSY = 3  # with more pictures than this in a frame, speed counts for more than fine colour
_KEPT = 4_000_000  # characters of pictures that are encoded already
_Run = tuple[int, int, str]  # a row, a column, and the characters of the cells from there


class Sixel(Graphics):
    """Follows what each cell shows, and sends only the parts of pictures that are not on show."""

    NAME = "sixel"

    def __init__(self, cell: tuple[int, int], colours: int, rows: int) -> None:
        super().__init__(cell)
        self._colours, self._rows = colours, rows
        self._shown: dict[int, dict[int, int]] = {}
        self._encoded: dict[Hashable, str] = {}
        self._kept = 0

    def translate(self, frame: str, placements: Sequence[Placement]) -> str:
        head, *moves = _MOVE.split(frame)
        codes: list[str] = [head]
        due: list[_Run] = []
        for row, column, text in zip(moves[::3], moves[1::3], moves[2::3], strict=True):
            codes += f"\x1b[{row};{column}H", self._row(int(row) - 1, int(column) - 1, text, due)
        if due:
            rectangles = self._rectangles(due)
            busy = len(rectangles) > _BUSY
            codes += "\x1b7", *(self._draw(each, busy) for each in rectangles), "\x1b8"
        return "".join(codes)

    def erase(self) -> str:
        self._shown.clear()
        return "\x1b[2J"

    def _row(self, y: int, x: int, text: str, due: list[_Run]) -> str:
        shown = self._shown.setdefault(y, {})
        parts = _CELLS_AND_TEXT.split(text)
        if len(parts) == 1 and (not shown or x > max(shown)):
            return text
        for index, part in enumerate(parts):
            if index % 2 == 0:
                width = cell_len(_CODES.sub("", part).rstrip("\n"))
                for covered in range(x, x + width):
                    shown.pop(covered, None)
            elif y >= self._rows - 1:  # a picture on the last row would scroll the screen
                parts[index] = " " * (width := len(part))
            else:
                width, contents = len(part), dict(enumerate(_contents(part), x))
                was_text = not contents.keys() <= shown.keys()
                fresh = [at - x for at, cell in contents.items() if shown.get(at) != cell]
                shown.update(contents)
                # Blanking a picture that is only being changed would make it flicker.
                parts[index] = " " * width if was_text else f"\x1b[{width}C"
                spans = [(0, width)] if was_text else _spans(fresh)
                due += [(y, x + start, part[start:stop]) for start, stop in spans]
            x += width
        return "".join(parts)

    def _rectangles(self, due: list[_Run]) -> list[list[_Run]]:
        """Runs that lie one under another are sent as one picture."""
        columns, rows = (max(_LONGEST_SIDE // side, 1) for side in self.cell)
        found: list[list[_Run]] = []
        growing: dict[tuple[int, int, int], list[_Run]] = {}
        for y, left, cells in due:
            for start in range(0, len(cells), columns):
                x, part = left + start, cells[start : start + columns]
                rectangle = growing.pop((y, x, len(part)), None)
                if rectangle is None or len(rectangle) == rows:
                    found.append(rectangle := [])
                rectangle.append((y, x, part))
                growing[y + 1, x, len(part)] = rectangle
        return found

    def _draw(self, rectangle: list[_Run], busy: bool) -> str:
        y, x, _ = rectangle[0]
        key = tuple(
            tuple(map(self._shown[row].get, range(x, x + len(cells))))
            for row, _, cells in rectangle
        )
        if (codes := self._encoded.get(key)) is None:
            if self._kept > _KEPT:
                self._encoded, self._kept = {}, 0
            image = self._assemble([[*stretches(cells)] for _, _, cells in rectangle])
            codes = self._encoded[key] = encode(image, self._colours, quickly=busy)
            self._kept += len(codes)
        return f"\x1b[{y + 1};{x + 1}H{codes}"

    def _assemble(self, rows: list[list[Stretch]]) -> Image.Image:
        width, height = self.cell
        image = Image.new("RGB", (width * sum(each.length for each in rows[0]), height * len(rows)))
        for y, row in enumerate(rows):
            x = 0
            for picture, down, across, length in row:
                if picture and picture.columns:
                    whole = picture.columns * width, picture.rows * height
                    source = picture.image  # it is of another size just after a change of font
                    source = source if source.size == whole else source.resize(whole)
                    box = across * width, down * height
                    part = source.crop((*box, box[0] + length * width, box[1] + height))
                    image.paste(part, (x * width, y * height))
                x += length
        return image


def _contents(cells: str) -> Iterator[int]:
    """A number for each cell that, unlike its character, never stands for anything else."""
    for picture, row, column, length in stretches(cells):
        first = (picture.serial if picture else -1) << 16 | row << 8 | column
        yield from range(first, first + length)


def _spans(numbers: list[int]) -> list[tuple[int, int]]:
    """`1 2 3 7` gives `(1, 4)` and `(7, 8)`."""
    present = set(numbers)
    starts = [number for number in numbers if number - 1 not in present]
    stops = [number + 1 for number in numbers if number + 1 not in present]
    return list(zip(starts, stops, strict=True))


def encode(image: Image.Image, most_colours: int, *, quickly: bool = False) -> str:
    """A small picture gets few colours, since each of them is spelled out."""
    width, height = image.size
    colours = min(max(width * height // 128, 40), most_colours)
    # Median cut keeps faint patterns, which the octree loses. It is slow, hence the sample.
    if width * height > 2 * _SAMPLE**2:
        palette = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST).quantize(colours)
        indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
    elif quickly:
        indexed = image.quantize(min(2 * colours, most_colours), Image.Quantize.FASTOCTREE)
    else:
        indexed = image.quantize(colours)
    levels = [(100 * level + 127) // 255 for level in indexed.getpalette() or ()]
    used = sorted(number for _, number in indexed.getcolors() or () if isinstance(number, int))
    inks = "".join("#{};2;{};{};{}".format(n, *levels[3 * n : 3 * n + 3]) for n in used)
    bands = Bands(bytearray(indexed.tobytes()), width)
    body = b"".join(bands.band(top, min(top + 6, height)) for top in range(0, height, 6))
    return f'\x1bP0;1q"1;1;{width};{height}{inks}{body[:-1].decode()}\x1b\\'
