"""The puzzle's work in a child process. Only there are the solver and the decoders imported."""

from collections.abc import Sequence
from typing import NamedTuple

from tuigrid.core.message import Words
from tuigrid.core.progress import Report
from tuigrid.games.puzzle.rules import Board


class Found(NamedTuple):
    """`waiting` means that there are tables for this size still to build."""

    tiles: tuple[int, ...]
    optimal: bool
    waiting: bool


class Review(NamedTuple):
    """Moves from the index `first` on were judged. Each slip has its index and a better line."""

    first: int
    slips: list[tuple[int, tuple[int, ...]]]


def review_solve(report: Report, goal: Board, moves: Sequence[int]) -> Review:
    from tuigrid.games.puzzle.solver.review import better_lines

    first, lines = better_lines(goal, moves, report)
    return Review(first, [*lines.items()])


def find_solution(report: Report, board: Board, seconds: float | None) -> Found:
    from tuigrid.games.puzzle.solver import tables
    from tuigrid.games.puzzle.solver.solving import Solver

    solver, size = Solver(), (board.width, board.height)
    solution = solver.solve(board, False, seconds)
    waiting = tables.has_patterns(*size) and solver.patterns(*size) is None
    return Found(solution.tiles, solution.optimal, waiting)


def build_tables(report: Report, width: int, height: int) -> Words:
    """Returns what went wrong, if anything."""
    from tuigrid.games.puzzle.solver.solving import Solver

    return Solver().prepare(width, height, report)


def open_picture(report: Report, path: str) -> dict[str, str]:
    from tuigrid.games.puzzle.files import read_picture

    return read_picture(path)
