"""What searches have learnt about a level, as plain data that can pass between processes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tuigrid.games.sokoban.rules import Board, Position

Haul = tuple[int, int, int]
"""A box's square, where it goes, and a side of it that the player can then reach."""
WON = 0
"""In place of a start, it marks a line that won the level."""


class Note(NamedTuple):
    """A line of `hauls` from a position, or with no hauls, a deadlock pattern.

    A `backward` note is about pulls. `start` is the key of the position that was being solved.
    """

    start: int
    backward: bool
    boxes: list[int]
    player: int
    hauls: list[Haul]

    def last_boxes(self) -> set[int]:
        boxes = set(self.boxes)
        for source, to, _ in self.hauls:
            boxes = boxes - {source} | {to}
        return boxes

    def holds_from(self, start: int) -> bool:
        """A line pulled from the goals, and a pattern that pushes cannot mend, hold from any."""
        return self.start == start or self.backward == bool(self.hauls)


class Notebook:
    """Each search of one level that is given this reads it, and adds to it."""

    def __init__(self, rows: Iterable[Sequence[Any]] = ()) -> None:
        self.notes = [Note(*row) for row in rows]
        self._passed_on = len(self.notes)

    def news(self) -> list[Note]:
        """The notes added since this was last called."""
        news, self._passed_on = self.notes[self._passed_on :], len(self.notes)
        return news

    def add_win(self, board: Board, moves: str) -> None:
        """Note some moves that win the level, so that a search need only rejoin them."""
        position, pulls = Position(board), []
        for letter in moves:
            if (position.move(letter) or "").isupper():
                box = position.player + board.offsets[letter]
                pulls.append((box, position.player, "rdlu".index(letter.lower())))
        self.notes.append(Note(WON, True, sorted(board.goals), position.player, pulls[::-1]))
