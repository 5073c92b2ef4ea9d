"""Finding the latest moment of a lost game from which the level can be shown to be winnable."""

from typing import NamedTuple

from tuigrid.core.progress import Report
from tuigrid.games.sokoban.coach.deadlock import DeadlockDetector
from tuigrid.games.sokoban.rules import Board, Position


class Rescue(NamedTuple):
    """`solution` wins after the first `moment` moves; both are None if no such moment was found.

    `proved` means that the next move is shown to lose or, with no moment, that the start is lost.
    """

    moment: int | None
    solution: str | None
    proved: bool


def rescue(
    board: Board,
    moves: str,
    seconds: float,
    report: Report = lambda share: None,
    cores: int = 1,
) -> Rescue:
    """Bisect the pushes, since every position before a winnable one is winnable too."""
    from tuigrid.games.sokoban.solver import solve

    moments = [index for index, letter in enumerate(moves) if letter.isupper()] + [len(moves)]
    lost, proved = _first_deadlock(board, moves), True
    probes = lost.bit_length() or 1
    won, solution, done = -1, None, 0
    while lost - won > 1:
        middle = (won + lost) // 2
        result = solve(board, moves[: moments[middle]], time_limit=seconds / probes, cores=cores)
        if result.status == "solved":
            won, solution = middle, result.solution
        else:
            lost, proved = middle, result.status == "unsolvable"
        done += 1
        report(done / probes)
    return Rescue(moments[won] if won >= 0 else None, solution, proved and lost < len(moments))


def _first_deadlock(board: Board, moves: str) -> int:
    """Return after how many pushes a warning first shows, or one more than all if none does."""
    position, detector = Position(board), DeadlockDetector(board)
    for letter in moves:
        if letter.isupper() and detector.check(position.boxes):
            return position.pushes
        position.move(letter)
    return position.pushes + (detector.check(position.boxes) is None)
