"""A rectangle of a drawing: selecting, copying and moving it."""

from dataclasses import replace

from tuigrid.core.drawing import Drawing
from tuigrid.core.geometry import Point

Rows = tuple[str, ...]
_NO_PLAYER = str.maketrans("@+", " .")


class Block:
    """The squares from `anchor` to `corner`. Once lifted, a block floats above the drawing."""

    def __init__(self, anchor: Point) -> None:
        self.anchor = self.corner = anchor
        self._under: Drawing | None = None
        self._made: Drawing | None = None

    @property
    def _origin(self) -> Point:
        return Point(*map(min, self.anchor, self.corner))

    @property
    def _end(self) -> Point:
        return Point(*map(max, self.anchor, self.corner))

    @property
    def squares(self) -> list[Point]:
        (left, top), (right, bottom) = self._origin, self._end
        return [Point(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]

    def floats_on(self, drawing: Drawing) -> bool:
        """Whether the block still floats. Any other change, such as an undo, puts it down."""
        return drawing == self._made

    def rows(self, drawing: Drawing) -> Rows:
        (left, top), (right, bottom) = self._origin, self._end
        return tuple(row[left : right + 1] for row in drawing.rows[top : bottom + 1])

    def erased(self, drawing: Drawing) -> Drawing:
        if self._under and self.floats_on(drawing):
            return self._under
        return _stamped(drawing, self._origin, tuple(" " * len(r) for r in self.rows(drawing)))

    def moved(self, drawing: Drawing, across: int, down: int) -> Drawing:
        """Return the drawing with the block moved, but no further than the edge."""
        to = Point(self._origin.x + across, self._origin.y + down)
        return self._float(self.erased(drawing), self.rows(drawing), to)

    def pasted(self, drawing: Drawing, rows: Rows) -> Drawing:
        """Return the drawing with `rows` floating in this block's place.

        It grows if it is too small.
        """
        size = max(drawing.width, len(rows[0])), max(drawing.height, len(rows))
        under = drawing.resized(*size, " ")
        if set("@+") & set("".join(rows)):
            under = replace(under, rows=tuple(row.translate(_NO_PLAYER) for row in under.rows))
        return self._float(under, rows, self._origin)

    def _float(self, under: Drawing, rows: Rows, to: Point) -> Drawing:
        width, height = len(rows[0]), len(rows)
        x, y = min(max(to.x, 0), under.width - width), min(max(to.y, 0), under.height - height)
        self.anchor, self.corner = Point(x, y), Point(x + width - 1, y + height - 1)
        self._under, self._made = under, _stamped(under, self.anchor, rows)
        return self._made


def _stamped(drawing: Drawing, at: Point, rows: Rows) -> Drawing:
    lines = list(drawing.rows)
    for y, row in enumerate(rows, at.y):
        lines[y] = lines[y][: at.x] + row + lines[y][at.x + len(row) :]
    return replace(drawing, rows=tuple(lines))
