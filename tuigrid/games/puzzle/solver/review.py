"""Measuring each move of a solve against the optimum."""

import time
from collections.abc import Sequence

from tuigrid.games.puzzle.rules import Board
from tuigrid.games.puzzle.solver.solving import Progress, Solver

_SECONDS_A_BOARD, _SECONDS_IN_ALL = 2.0, 20.0


def better_lines(
    goal: Board, moves: Sequence[int], progress: Progress
) -> tuple[int, dict[int, tuple[int, ...]]]:
    """The index of the first move that was judged, and a shortest line in place of each slip.

    Every move goes one nearer to the goal or one further, so a slip costs just two moves. It works
    back from the goal, and stops where it can no longer prove a line the shortest.
    """
    solver, board, lines = Solver(), goal, dict[int, tuple[int, ...]]()
    solver.prepare(goal.width, goal.height, progress)
    shortest: dict[Board, tuple[int, ...]] = {goal: ()}
    deadline = time.monotonic() + _SECONDS_IN_ALL
    for index in reversed(range(len(moves))):
        left, board = len(shortest[board]), board.after([moves[index]])
        if board not in shortest:
            solution = solver.solve(board, True, _SECONDS_A_BOARD)
            if not solution.optimal or time.monotonic() > deadline:
                return index + 1, lines
            shortest[board] = solution.tiles
        if len(shortest[board]) < left:
            lines[index] = shortest[board]
        progress(1 - index / len(moves))
    return 0, lines
