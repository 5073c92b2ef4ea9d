"""One identity for a level, however it is turned, padded or decorated, and wherever in its
region the player starts."""

import hashlib
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from tuigrid.core.geometry import Point


def _marks(table: dict[str, str]) -> list[int]:
    """Return a table that gives each square's byte its mark, or 0 if a flood fill stops there."""
    return [ord(table.get(chr(byte), "\0")) for byte in range(256)]


# In a form, `o` and `O` are the floor and the goals that the player can walk to without a push.
_WALKED = _marks({" ": "o", ".": "O", "@": "o", "+": "O"})
# These mark the rest of the player's area, which a push must open up first.
_BEYOND = _marks({" ": "-", ".": "g", "$": "b", "*": "B", "\n": "!"})
_EDGE = ord("!")
_UNVISITED_IS_WALL = bytes.maketrans(b" .$*", b"####")


class Turn(NamedTuple):
    """One of the eight ways to lay a board down: swap its axes, and then reverse either."""

    swapped: bool = False
    across: bool = False
    down: bool = False

    def rows(self, rows: Sequence[str]) -> tuple[str, ...]:
        width = max(map(len, rows), default=0)
        lines = [row.ljust(width) for row in rows]
        if self.swapped:
            squares = "".join(lines)
            lines = [squares[x::width] for x in range(width)]
        if self.across:
            lines = [line[::-1] for line in lines]
        return tuple(lines[::-1] if self.down else lines)

    def point(self, point: Point, width: int, height: int) -> Point:
        """Return where the turn takes a square of a board of that size."""
        x, y = point
        if self.swapped:
            x, y, width, height = y, x, height, width
        return Point(width - 1 - x if self.across else x, height - 1 - y if self.down else y)

    def letters(self, moves: str) -> str:
        """Return LURD moves as they would be on the turned board."""
        sideways, upright = "rl" if self.across else "lr", "du" if self.down else "ud"
        turned = upright + sideways if self.swapped else sideways + upright
        return moves.translate(str.maketrans("lrudLRUD", turned + turned.upper()))

    def then(self, other: "Turn") -> "Turn":
        """Return the one turn that does this turn and then the other."""
        both = other.letters(self.letters("lu"))
        return next(turn for turn in TURNS if turn.letters("lu") == both)

    @property
    def inverse(self) -> "Turn":
        return Turn(True, self.down, self.across) if self.swapped else self


TURNS = tuple(Turn(*flags) for flags in product((False, True), repeat=3))
UPRIGHT, MIRRORED = Turn(), Turn(across=True)
CLOCKWISE, HALF_TURN = Turn(swapped=True, across=True), Turn(across=True, down=True)


class Form(NamedTuple):
    """A level's identity, and how one copy of the level lies against the form that all share.

    `turn` takes the copy to the shared form, in which its player stands at `player`.
    """

    identity: str
    turn: Turn
    player: Point


def form_of(rows: Sequence[str]) -> Form | None:
    """Return None if the level cannot be played.

    A library runs this on every level, so keep it quick.
    """
    width = max(map(len, rows), default=0) + 1
    edge = "\n" * width
    drawn = "\n".join([edge[1:], *[row.ljust(width - 1) for row in rows], edge])
    squares = bytearray(drawn, "ascii", "replace")
    if bytes(squares.translate(None, b"#$*. \n")) not in (b"@", b"+"):
        return None
    player = max(drawn.find("@"), drawn.find("+"))
    if not _mark_area(squares, width, player):
        return None
    marked = squares.translate(_UNVISITED_IS_WALL).decode()
    boxes, goals = (sum(map(marked.count, symbols)) for symbols in ("bB", "gOB"))
    if boxes != goals or not boxes:
        return None
    lines, top = _cropped(marked.split("\n"))
    columns, left = _cropped(list(map("".join, zip(*lines, strict=True))))
    lines = [line[left : left + len(columns)] for line in lines]
    texts: list[str] = []
    for laid in (lines, columns):  # in the order of TURNS
        plain, upside_down = "\n".join(laid), "\n".join(laid[::-1])
        texts += plain, upside_down, upside_down[::-1], plain[::-1]
    text, turn = min(zip(texts, TURNS, strict=True))
    start = Point(player % width - left, drawn.count("\n", 0, player) - top)
    identity = hashlib.sha256(text.encode()).hexdigest()[:24]
    return Form(identity, turn, turn.point(start, len(columns), len(lines)))


def _mark_area(squares: bytearray, width: int, player: int) -> bool:
    """Mark the player's area. Return False if it reaches the edge, which is line breaks."""
    squares[player] = _WALKED[squares[player]]
    area = [player]
    for marks in (_WALKED, _BEYOND):
        for square in area:
            for near in (square - 1, square + 1, square - width, square + width):
                if mark := marks[squares[near]]:
                    if mark == _EDGE:
                        return False
                    squares[near] = mark
                    area.append(near)
    return True


def _cropped(lines: list[str]) -> tuple[list[str], int]:
    """Drop the lines of bare wall at both ends. Also return how many went from the start."""
    kept = [index for index, line in enumerate(lines) if line.strip("#")]
    return lines[kept[0] : kept[-1] + 1], kept[0]
