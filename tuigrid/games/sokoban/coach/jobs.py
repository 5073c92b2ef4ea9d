"""What the coach and the editor run in a child process. Only there is the solver imported."""

import time
from typing import NamedTuple

from tuigrid.core.jobs import Report
from tuigrid.games.sokoban.coach.rescue import Rescue, rescue
from tuigrid.games.sokoban.rules import Board

Rows = tuple[str, ...]


class Answer(NamedTuple):
    """`fewest` says that the solution has the fewest pushes."""

    status: str
    solution: str
    fewest: bool = False


class Improvement(NamedTuple):
    """The shortest solutions found, and whether each is proved to be the best."""

    by_moves: str
    by_pushes: str
    moves_proved: bool
    pushes_proved: bool

    def shorter_than(self, mine: str) -> dict[str, str]:
        """Those that are better, under `moves` and `pushes`."""

        def size(moves: str) -> tuple[int, int]:
            return len(moves), sum(map(str.isupper, moves))

        found = {"moves": self.by_moves} if size(self.by_moves) < size(mine) else {}
        return found | (
            {"pushes": self.by_pushes} if size(self.by_pushes)[1] < size(mine)[1] else {}
        )


def think(report: Report, rows: Rows, moves: str, seconds: float) -> Answer:
    from tuigrid.games.sokoban.solver import solve

    started = time.monotonic()
    result = solve(
        Board.from_rows(rows),
        moves,
        time_limit=seconds,
        progress=lambda nodes: report((time.monotonic() - started) / seconds),
    )
    return Answer(result.status, result.solution)


def look_back(report: Report, rows: Rows, moves: str, seconds: float) -> Rescue:
    return rescue(Board.from_rows(rows), moves, seconds, report)


def improve(report: Report, rows: Rows, moves: str, seconds: float) -> Improvement:
    from tuigrid.games.sokoban.coach.shorten import shorten
    from tuigrid.games.sokoban.solver import solve

    board = Board.from_rows(rows)
    report(0.1)
    fewest = solve(board, optimal=True, time_limit=seconds / 2)
    report(0.5)
    found = shorten(board, [moves, *filter(None, [fewest.solution])], seconds / 2)
    return Improvement(*found, found.complete or fewest.status == "solved")


def appraise(report: Report, rows: Rows, seconds: float) -> Answer:
    from tuigrid.games.sokoban.solver import solve

    board = Board.from_rows(rows)
    result = solve(board, time_limit=seconds)
    if result.status == "solved":
        fewest = solve(board, optimal=True, time_limit=seconds / 4)
        if fewest.status == "solved":
            return Answer(fewest.status, fewest.solution, True)
    return Answer(result.status, result.solution)
