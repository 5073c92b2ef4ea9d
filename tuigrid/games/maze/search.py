"""A search in progress: what a solver has seen, for drawing, and what it has found."""

from typing import Literal

from tuigrid.games.maze.grid import Maze

Status = Literal["searching", "solved", "no-route", "gave-up"]

# The marks on squares. 1 is unused and 2 is also BUSY, so that a quarry's blocks are marks too.
FRONTIER, ON_PATH, GIVEN_UP = 2, 3, 4
SHADES = 24
NEAR, FAR = 8, 8 + SHADES  # seen from the start or from the exit, plus a shade for the distance
FADED = 64  # added to any mark once the search is over


class Search:
    """`stack` is the path of a solver that walks; `route` is its answer, as squares."""

    def __init__(self, maze: Maze, start: int | None = None) -> None:
        self.maze = maze
        self.start = self.head = maze.origin if start is None else start
        self.marks = bytearray(len(maze.blocks))
        self.visited = 0
        self.stack: list[int] = []
        self.route: list[int] = []
        self.status: Status = "searching"
        self._band = max((maze.width + maze.height) // SHADES, 1)

    def visit(self, square: int, distance: int, side: int = NEAR) -> None:
        self.head = square
        self.visited += 1
        self.marks[square] = side + distance // self._band % SHADES

    def push(self, square: int) -> None:
        self.head = square
        self.visited += not self.marks[square]
        self.marks[square] = ON_PATH
        self.stack.append(square)

    def pop(self) -> None:
        self.marks[self.stack.pop()] = GIVEN_UP
        self.head = self.stack[-1] if self.stack else self.start

    def end(self, route: list[int], failure: Status = "no-route") -> None:
        self.route, self.status = route, "solved" if route else failure
