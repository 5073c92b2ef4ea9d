"""A maze as a grid of blocks, each a wall or a passage, with a start and its exits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.geometry import Point
from tuigrid.core.message import Message

GAME = "maze"
MAX_CELLS = 2000
MAX_SIDE = 2 * MAX_CELLS + 1
MAX_EXITS = 64
WALL, OPEN = 0, 1
LETTERS = "udlr"
MUD, WATER = 3, 9  # the costs that the two brushes paint; a file may hold any from 1 to 9

_TO_TEXT = b"# 23456789".ljust(256)
_TO_COSTS = bytes(max(_TO_TEXT.find(code), 0) or code != ord("#") for code in range(256))


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        cause = Message(
            "{width}x{height} blocks is larger than the limit of {most}x{most}",
            width=width,
            height=height,
            most=MAX_SIDE,
        )
        raise LimitError(cause)
    if min(width, height) < 1:
        raise InputError(Message("the maze is empty"))


class Grid:
    """A byte a block, inside a frame of wall, so that no step needs a bounds check.

    A *square* is an index into `blocks`, and `steps` moves one up, down, left or right. `costs`
    is like `blocks`, with the cost of entering each passage, or None if they all cost 1.
    """

    def __init__(
        self, width: int, height: int, blocks: bytes | bytearray, costs: bytes | None = None
    ) -> None:
        self.width, self.height, self.blocks, self.costs = width, height, blocks, costs
        self.stride = width + 2
        self.steps = (-self.stride, self.stride, -1, 1)

    @staticmethod
    def of(rows: Sequence[bytes]) -> Grid:
        """Make a grid from rows of equal length, in which a byte is WALL or a passage's cost."""
        width = len(rows[0]) if rows else 0
        check_size(width, len(rows))
        frame = bytes(width + 3)
        costs = frame + b"\0\0".join(rows) + frame
        blocks = costs.translate(b"\0".ljust(256, b"\1"))
        return Grid(width, len(rows), blocks, None if costs == blocks else costs)

    @staticmethod
    def drawn(rows: Sequence[str]) -> Grid:
        """Make a grid from text: `#` is a wall, a digit a cost, and all else a plain passage."""
        width = max(map(len, rows), default=0)
        check_size(width, len(rows))
        lines = (row.ljust(width).encode("ascii", "replace") for row in rows)
        return Grid.of([line.translate(_TO_COSTS) for line in lines])

    def square(self, point: tuple[int, int]) -> int:
        return (point[1] + 1) * self.stride + point[0] + 1

    def point(self, square: int) -> Point:
        y, x = divmod(square, self.stride)
        return Point(x - 1, y - 1)

    def name(self, square: int) -> str:
        """Write a square as `x,y`."""
        return "{},{}".format(*self.point(square))

    def holds(self, point: tuple[int, int]) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def is_open(self, point: tuple[int, int]) -> bool:
        return self.holds(point) and self.blocks[self.square(point)] != WALL

    def check_start(self, start: Point) -> None:
        x, y = start
        if not self.holds(start):
            cause = Message(
                "the start {x},{y} is off the grid, which is 0,0 to {right},{bottom}",
                x=x,
                y=y,
                right=self.width - 1,
                bottom=self.height - 1,
            )
            raise InputError(cause)
        if not self.is_open(start):
            raise InputError(Message("the start {x},{y} is in a wall", x=x, y=y))

    def check_exits(self, exits: Sequence[Point]) -> None:
        if not 1 <= len(exits) <= MAX_EXITS:
            cause = Message(
                "a maze needs from 1 to {most} exits, not {number}",
                most=MAX_EXITS,
                number=len(exits),
            )
            raise InputError(cause)
        for x, y in exits:
            if not self.holds((x, y)):
                cause = Message(
                    "the exit {x},{y} is off the grid, which is 0,0 to {right},{bottom}",
                    x=x,
                    y=y,
                    right=self.width - 1,
                    bottom=self.height - 1,
                )
                raise InputError(cause)
            if not self.is_open((x, y)):
                raise InputError(Message("the exit {x},{y} is in a wall", x=x, y=y))

    def line(self, y: int) -> bytes:
        first = self.square((0, y))
        return bytes(self.blocks[first : first + self.width])

    def cost_line(self, y: int) -> bytes:
        first = self.square((0, y))
        return bytes((self.costs or self.blocks)[first : first + self.width])

    def text(self, y: int) -> str:
        return self.cost_line(y).translate(_TO_TEXT).decode()

    def cost_of(self, route: Sequence[int]) -> int:
        """Return the cost of a route. Its first square is free, since it is not entered."""
        return sum(map((self.costs or self.blocks).__getitem__, route[1:]))

    def layer(self, squares: Iterable[int]) -> bytearray:
        """Return an array indexed like `blocks`, with 1 at these squares."""
        layer = bytearray(len(self.blocks))
        for square in squares:
            layer[square] = 1
        return layer

    def ways(self, square: int) -> list[int]:
        """Return the passages next to a square."""
        return [square + step for step in self.steps if self.blocks[square + step]]

    def passages(self) -> int:
        return len(self.blocks) - self.blocks.count(WALL)

    def is_lattice(self) -> bool:
        """Return whether the grid is made of cells, with thin walls and a post at each corner."""
        return self.width % 2 == self.height % 2 == 1 < min(self.width, self.height) and not any(
            (WALL in self.line(y)[1::2]) if y % 2 else (OPEN in self.line(y)[::2])
            for y in range(self.height)
        )

    def letters(self, squares: Sequence[int]) -> str:
        """Write a chain of neighbouring squares as moves."""
        letter = dict(zip(self.steps, LETTERS, strict=True))
        return "".join([letter[squares[n] - squares[n - 1]] for n in range(1, len(squares))])


class Maze(Grid):
    """Walls, a start and one or more exits. Points are `(x, y)` blocks from 0 at the top left."""

    def __init__(
        self, grid: Grid, start: tuple[int, int], exits: Iterable[tuple[int, int]]
    ) -> None:
        super().__init__(grid.width, grid.height, bytes(grid.blocks), grid.costs)
        self.start, self.exits = Point(*start), tuple(sorted({Point(*end) for end in exits}))
        self.check_start(self.start)
        self.check_exits(self.exits)
        self.origin = self.square(self.start)
        self.goals = frozenset(map(self.square, self.exits))

    @classmethod
    def from_rows(cls, rows: Sequence[str], *, costs: bool = True) -> Maze:
        """Make a maze from rows of `#`, space and costs, with one `S` and at least one `E`.

        Without `costs`, a digit is a plain passage.
        """
        if not costs:
            rows = [row.translate(dict.fromkeys(b"0123456789", " ")) for row in rows]
        starts, exits = points_marked(rows, "S"), points_marked(rows, "E")
        if len(starts) != 1:
            raise InputError(Message("a maze needs one start, S, not {number}", number=len(starts)))
        return cls(Grid.drawn(rows), starts[0], exits)

    def rows(self) -> list[str]:
        """Write the rows as `#`, space, `S` and `E`, with a digit for each cost above 1."""
        rows = list(map(self.text, range(self.height)))
        for letter, (x, y) in (*(("E", end) for end in self.exits), ("S", self.start)):
            rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]
        return rows


def centre(grid: Grid) -> tuple[Point, ...]:
    """Return the one, two or four cells in the middle of a maze of cells."""
    xs, ys = ({side // 2 | 1, (side // 2 - 1) | 1} for side in (grid.width, grid.height))
    return tuple(sorted(Point(x, y) for x in xs for y in ys))


def points_marked(rows: Sequence[str], letter: str) -> list[Point]:
    """Return the points that hold a letter, stopping once there are too many to be exits."""
    found: list[Point] = []
    for y, row in enumerate(rows):
        x = -1
        while len(found) <= MAX_EXITS and (x := row.find(letter, x + 1)) >= 0:
            found.append(Point(x, y))
    return found
