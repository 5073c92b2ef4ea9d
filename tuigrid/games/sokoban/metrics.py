"""The figures by which solutions are compared."""

from typing import NamedTuple

from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.steering import pushes_in


class Metrics(NamedTuple):
    """A box line is a straight run of pushes of one box. The first box counts as a change."""

    moves: int
    pushes: int
    box_lines: int
    box_changes: int


def metrics_of(board: Board, moves: str) -> Metrics:
    """The moves must be in their true case, with a capital for each push."""
    pushes = pushes_in(board, board.player, moves)
    lines = changes = 0
    left_at, way = -1, ""
    for box, letter in pushes:
        changes += box != left_at
        lines += (box, letter) != (left_at, way)
        left_at, way = box + board.offsets[letter], letter
    return Metrics(len(moves), len(pushes), lines, changes)


def moves_and_pushes(moves: str) -> tuple[int, int]:
    """Count moves in their true case. As a sort key, it puts the fewest moves first."""
    return len(moves), sum(map(moves.count, "LURD"))


def pushes_and_moves(moves: str) -> tuple[int, int]:
    """As a sort key, this puts the fewest pushes first."""
    return moves_and_pushes(moves)[::-1]
