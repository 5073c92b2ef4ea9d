"""A solution kept as pushes, so that it still applies however the player walks between them."""

from collections.abc import Iterable
from functools import reduce
from operator import xor
from typing import NamedTuple

from tuigrid.games.sokoban.rules import Board, Position
from tuigrid.games.sokoban.steering import Push, moves_for_pushes, pushes_in, walk


class Hint(NamedTuple):
    """One box to move, the squares that it passes over, and the moves that do it."""

    box: int
    path: tuple[int, ...]
    moves: str


def _signature(boxes: Iterable[int]) -> int:
    return reduce(xor, (hash((box, 0)) for box in boxes), 0)


class Plan:
    def __init__(self, board: Board, after: str, solution: str) -> None:
        start = Position(board)
        start.play(after)
        self._pushes = pushes_in(board, start.player, solution)
        self._moments: dict[int, list[int]] = {}
        signature = _signature(start.boxes)
        for index, (box, letter) in enumerate(self._pushes):
            self._moments.setdefault(signature, []).append(index)
            signature ^= _signature((box, box + board.offsets[letter]))

    def _pushes_left(self, position: Position) -> list[Push]:
        """Return the rest of the plan, or nothing if the position is not on it.

        Where the plan passes a position twice, the later match is taken, so that hints cannot loop.
        """
        board = position.board
        for index in reversed(self._moments.get(_signature(position.boxes), ())):
            box, letter = self._pushes[index]
            behind = box - board.offsets[letter]
            if walk(board, position.boxes, position.player, behind) is not None:
                return self._pushes[index:]
        return []

    def covers(self, position: Position) -> bool:
        return bool(self._pushes_left(position))

    def solution(self, position: Position) -> str:
        return moves_for_pushes(
            position.board, position.boxes, position.player, self._pushes_left(position)
        )

    def hint(self, position: Position) -> Hint:
        """The next box's journey, up to where it would cross its own path."""
        board, ahead = position.board, self._pushes_left(position)
        path = [ahead[0].box]
        for box, letter in ahead:
            if box != path[-1] or box + board.offsets[letter] in path:
                break
            path.append(box + board.offsets[letter])
        moves = moves_for_pushes(board, position.boxes, position.player, ahead[: len(path) - 1])
        return Hint(path[0], tuple(path[1:]), moves)
