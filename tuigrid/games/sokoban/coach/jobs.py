"""What the coach and the editor run in the background. `core.jobs` calls these."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.solver import solve

Report = Callable[[float], None]


def think(report: Report, rows: list[str], moves: str, seconds: float) -> tuple[str, str]:
    """The solver's status and solution."""
    started = time.monotonic()
    result = solve(
        Board.from_rows(rows),
        moves,
        time_limit=seconds,
        progress=lambda nodes: report((time.monotonic() - started) / seconds),
    )
    return result.status, result.solution


def look_back(report: Report, rows: list[str], moves: str, seconds: float) -> Any:
    from tuigrid.games.sokoban.coach.rescue import rescue

    return rescue(Board.from_rows(rows), moves, seconds, report)


def improve(report: Report, rows: list[str], moves: str, seconds: float) -> Any:
    """The shortest by moves and by pushes, and whether each is proved to be the best."""
    from tuigrid.games.sokoban.coach.shorten import shorten

    board = Board.from_rows(rows)
    report(0.1)
    fewest = solve(board, optimal=True, time_limit=seconds / 2)
    report(0.5)
    found = shorten(board, [moves, *filter(None, [fewest.solution])], seconds / 2)
    return *found, found.complete or fewest.status == "solved"


def appraise(report: Report, rows: list[str], seconds: float) -> tuple[str, str, bool]:
    """The status, a solution, and whether it has the fewest pushes."""
    board = Board.from_rows(rows)
    result = solve(board, time_limit=seconds)
    if result.status == "solved":
        fewest = solve(board, optimal=True, time_limit=seconds / 4)
        if fewest.status == "solved":
            return fewest.status, fewest.solution, True
    return result.status, result.solution, False
