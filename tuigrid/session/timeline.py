"""The moves made so far and those that can be redone."""

from collections.abc import Iterable
from typing import Generic, TypeVar

Move = TypeVar("Move")


class Timeline(Generic[Move]):
    """`moves[:cursor]` have been played; the rest are redo.

    The timeline never touches a board: the Session takes moves back or plays them as it moves the
    cursor. A move whose index is in `joined` is one undo step with the move before it.
    """

    def __init__(
        self, moves: Iterable[Move] = (), joined: Iterable[int] = (), cursor: int = 0
    ) -> None:
        self.moves = list(moves)
        self.joined = set(joined)
        self.cursor = cursor

    @property
    def played(self) -> list[Move]:
        return self.moves[: self.cursor]

    @property
    def last(self) -> Move:
        return self.moves[self.cursor - 1]

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    def add(self, move: Move, *, joined: bool = False) -> None:
        """Record a move. Redo survives if this is the move that it would have made."""
        if self.moves[self.cursor : self.cursor + 1] != [move]:
            self.joined.difference_update(range(self.cursor, len(self.moves)))
            self.moves[self.cursor :] = [move]
        if joined:
            self.joined.add(self.cursor)
        else:
            self.joined.discard(self.cursor)
        self.cursor += 1

    def undo_target(self) -> int:
        """Where the cursor stands one undo step back."""
        target = max(self.cursor - 1, 0)
        while target > 0 and target in self.joined:
            target -= 1
        return target

    def redo_target(self) -> int:
        """Where the cursor stands one undo step on."""
        target = min(self.cursor + 1, len(self.moves))
        while target < len(self.moves) and target in self.joined:
            target += 1
        return target
