"""Solving a level: the limits, the choice of search, and the check of its answer."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.rules import Board, Position
from tuigrid.games.sokoban.solver.layout import Floor
from tuigrid.games.sokoban.solver.portfolio import Portfolio
from tuigrid.games.sokoban.solver.route import Route
from tuigrid.games.sokoban.solver.storage import Budget, GaveUp

_UNLIMITED = 1 << 62
_TIDYING_EFFORT = 1_000_000
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(frozen=True)
class Result:
    """`solution` is plain LURD, and `moves` and `pushes` count it. It is empty unless solved."""

    status: Literal["solved", "unsolvable", "gave-up"]
    solution: str = ""
    moves: int = 0
    pushes: int = 0
    seconds: float = 0.0
    nodes: int = 0


class _Clock:
    """What the kernels call now and then: it reports progress, and stops them when time is up."""

    def __init__(self, limit: float | None, progress: Callable[[int], object] | None) -> None:
        self._started = monotonic()
        self._limit = math.inf if limit is None else limit
        self._progress = progress
        self._next_report = _SECONDS_BETWEEN_REPORTS

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    def __call__(self, nodes: int) -> None:
        seconds = self.seconds
        if seconds >= self._limit:
            raise GaveUp
        if self._progress and seconds >= self._next_report:
            self._next_report = seconds + _SECONDS_BETWEEN_REPORTS
            self._progress(nodes)


def solve(
    board: Board,
    after: str = "",
    *,
    time_limit: float | None = 10.0,
    memory_limit: int = 1 << 30,
    optimal: bool = False,
    node_limit: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Solve a level from where the plain LURD of `after` leaves it.

    `optimal` asks for the fewest pushes. The limits are in seconds, bytes and positions expanded;
    only the first depends on the machine. `progress` gets the nodes so far a few times a second,
    and may raise to stop the search. Raises InputError if `after` cannot be played.
    """
    clock = _Clock(time_limit, progress)
    position = position_after(board, after)
    if position.won:
        return Result("solved", seconds=clock.seconds)
    node_limit = _UNLIMITED if node_limit is None else min(node_limit, _UNLIMITED)
    budget = Budget(min(memory_limit, _UNLIMITED), node_limit, clock)
    try:
        solution = _search(position, budget, optimal)
    except (GaveUp, MemoryError):
        return Result("gave-up", seconds=clock.seconds, nodes=budget.nodes)
    if solution is None:
        return Result("unsolvable", seconds=clock.seconds, nodes=budget.nodes)
    if position.play(solution) != solution or not position.won:
        raise RuntimeError("the solver's solution does not win the level")
    pushes = sum(map(solution.count, "LURD"))
    return Result("solved", solution, len(solution), pushes, clock.seconds, budget.nodes)


def position_after(board: Board, after: str) -> Position:
    position = Position(board)
    for number, letter in enumerate(after, 1):
        if letter not in board.offsets or position.move(letter) is None:
            raise InputError(f"move {number}, {letter!r}, cannot be made")
    return position


def _search(position: Position, budget: Budget, optimal: bool) -> str | None:
    board = position.board
    floor = Floor(board.width, board.height, board.floor, budget)
    boxes = sorted(position.boxes)
    portfolio = Portfolio(floor, boxes, position.player, sorted(board.goals))
    hauls = portfolio.fewest_pushes() if optimal else portfolio.any_solution()
    if hauls is None:
        return None
    route = Route(floor, boxes, position.player)
    if not optimal:
        hauls = route.without_detours(hauls, _TIDYING_EFFORT + budget.effort // 16)
    return route.letters(hauls)
