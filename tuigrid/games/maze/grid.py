"""A maze as a grid of blocks, each a wall or a passage, with a start and its exits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.geometry import Point

GAME = "maze"
MAX_CELLS = 2000
MAX_SIDE = 2 * MAX_CELLS + 1
MAX_EXITS = 64
WALL, OPEN = 0, 1
LETTERS = "udlr"

_FROM_TEXT = bytes(code != ord("#") for code in range(256))
_TO_TEXT = b"#" + b" " * 255


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise LimitError(
            f"{width}x{height} blocks is larger than the limit of {MAX_SIDE}x{MAX_SIDE}"
        )
    if min(width, height) < 1:
        raise InputError("the maze is empty")


class Grid:
    """A byte a block, inside a frame of wall, so that no step needs a bounds check.

    A *square* is an index into `blocks`, and `steps` moves one up, down, left or right.
    """

    def __init__(self, width: int, height: int, blocks: bytes | bytearray) -> None:
        self.width, self.height, self.blocks = width, height, blocks
        self.stride = width + 2
        self.steps = (-self.stride, self.stride, -1, 1)

    @staticmethod
    def of(rows: Sequence[bytes]) -> Grid:
        """From rows of equal length that hold WALL and OPEN."""
        width = len(rows[0]) if rows else 0
        check_size(width, len(rows))
        frame = bytes(width + 3)
        return Grid(width, len(rows), frame + b"\0\0".join(rows) + frame)

    @staticmethod
    def drawn(rows: Sequence[str]) -> Grid:
        """From text in which `#` is a wall and anything else a passage."""
        width = max(map(len, rows), default=0)
        check_size(width, len(rows))
        lines = (row.ljust(width).encode("ascii", "replace") for row in rows)
        return Grid.of([line.translate(_FROM_TEXT) for line in lines])

    def square(self, point: tuple[int, int]) -> int:
        return (point[1] + 1) * self.stride + point[0] + 1

    def point(self, square: int) -> Point:
        y, x = divmod(square, self.stride)
        return Point(x - 1, y - 1)

    def holds(self, point: tuple[int, int]) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def is_open(self, point: tuple[int, int]) -> bool:
        return self.holds(point) and self.blocks[self.square(point)] != WALL

    def line(self, y: int) -> bytes:
        first = self.square((0, y))
        return bytes(self.blocks[first : first + self.width])

    def text(self, y: int) -> str:
        return self.line(y).translate(_TO_TEXT).decode()

    def ways(self, square: int) -> list[int]:
        """The passages next to a square."""
        return [square + step for step in self.steps if self.blocks[square + step]]

    def passages(self) -> int:
        return len(self.blocks) - self.blocks.count(WALL)

    def is_lattice(self) -> bool:
        """Whether it is made of cells, with thin walls between them and a post at each corner."""
        return self.width % 2 == self.height % 2 == 1 < min(self.width, self.height) and not any(
            (WALL in self.line(y)[1::2]) if y % 2 else (OPEN in self.line(y)[::2])
            for y in range(self.height)
        )

    def letters(self, squares: Sequence[int]) -> str:
        """A chain of neighbouring squares as moves."""
        letter = dict(zip(self.steps, LETTERS, strict=True))
        return "".join([letter[squares[n] - squares[n - 1]] for n in range(1, len(squares))])


class Maze(Grid):
    """Walls, a start and one or more exits. Points are `(x, y)` blocks from 0 at the top left."""

    def __init__(
        self, grid: Grid, start: tuple[int, int], exits: Iterable[tuple[int, int]]
    ) -> None:
        super().__init__(grid.width, grid.height, bytes(grid.blocks))
        self.start, self.exits = Point(*start), tuple(sorted({Point(*end) for end in exits}))
        if not 1 <= len(self.exits) <= MAX_EXITS:
            raise InputError(f"a maze needs from 1 to {MAX_EXITS} exits, not {len(self.exits)}")
        for name, (x, y) in (("start", self.start), *(("exit", end) for end in self.exits)):
            if not self.holds((x, y)):
                last = f"{self.width - 1},{self.height - 1}"
                raise InputError(f"the {name} {x},{y} is off the grid, which is 0,0 to {last}")
            if not self.is_open((x, y)):
                raise InputError(f"the {name} {x},{y} is in a wall")
        self.origin = self.square(self.start)
        self.goals = frozenset(map(self.square, self.exits))

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Maze:
        """From rows of `#` and space, with one `S` and at least one `E`."""
        starts, exits = marked(rows, "S"), marked(rows, "E")
        if len(starts) != 1:
            raise InputError(f"a maze needs one start, S, not {len(starts)}")
        return cls(Grid.drawn(rows), starts[0], exits)

    def rows(self) -> list[str]:
        """As `#`, space, `S` and `E`."""
        rows = list(map(self.text, range(self.height)))
        for letter, (x, y) in (*(("E", end) for end in self.exits), ("S", self.start)):
            rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]
        return rows


def marked(rows: Sequence[str], letter: str) -> list[Point]:
    """Where a letter is. It stops once there are too many to be exits."""
    found: list[Point] = []
    for y, row in enumerate(rows):
        x = -1
        while len(found) <= MAX_EXITS and (x := row.find(letter, x + 1)) >= 0:
            found.append(Point(x, y))
    return found
