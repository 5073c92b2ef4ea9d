"""Optimising a solution: the check of what comes in, the limits, and the check of the answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message, plural
from tuigrid.games.sokoban.optimiser.anchors import Heights
from tuigrid.games.sokoban.optimiser.passes import Passes, Pushes
from tuigrid.games.sokoban.optimiser.settings import FEWEST_MOVES, FEWEST_PUSHES, Aim, Schedule
from tuigrid.games.sokoban.optimiser.walks import Walks
from tuigrid.games.sokoban.rules import Board, Position
from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import Budget, GaveUp
from tuigrid.games.sokoban.solver.limits import Stopwatch, budget_for
from tuigrid.games.sokoban.steering import pushes_in

Measure = Literal["moves", "pushes"]
_AIMS = {"moves": FEWEST_MOVES, "pushes": FEWEST_PUSHES}
_MOST_JOINED = 8
SCHEDULE = Schedule()


@dataclass(frozen=True)
class Optimised:
    """`optimal` means that no solution is better by the first measure, or then by the second."""

    solution: str
    moves: int
    pushes: int
    optimal: bool = False


def optimise(
    board: Board,
    solutions: str | Iterable[str],
    *,
    fewest: Measure = "moves",
    time_limit: float | None = 10.0,
    memory_limit: int = 1 << 30,
    node_limit: int | None = None,
    progress: Callable[[Optimised], object] | None = None,
) -> Optimised:
    """Shorten a solution in plain LURD, or join several and shorten that.

    The limits are as for `solve`. `progress` gets the best so far a few times a second, and may
    raise to stop the search. Raises InputError, naming the move, if a solution does not win.
    """
    clock = Stopwatch(time_limit, progress and (lambda nodes: progress(best.found)))
    known = ranked(board, [solutions] if isinstance(solutions, str) else solutions, fewest)
    aim = _AIMS[fewest]
    best: _Best = _Best(board, aim, known[0])
    try:
        walks = _walks(board, budget_for(memory_limit, node_limit, clock))
        heights = Heights(Destination(walks.floor, -1, board.goals), sorted(board.boxes))
        first, *others = (_pushes(board, each.solution) for each in known[:_MOST_JOINED])
        Passes(walks, heights, aim, SCHEDULE, best.offer).run(first, others)
    except (GaveUp, MemoryError):
        return best.found
    return replace(best.found, optimal=True)


def ranked(board: Board, solutions: Iterable[str], fewest: Measure) -> list[Optimised]:
    """Each once, the best first."""
    if fewest not in _AIMS:
        raise InputError(
            Message("the fewest can be moves or pushes, not {given!r}", given=str(fewest))
        )
    if not (known := dict.fromkeys(winning(board, each) for each in solutions)):
        raise InputError(Message("there is no solution to optimise"))
    return sorted(known, key=lambda each: _AIMS[fewest].cost(each.moves, each.pushes))


def winning(board: Board, letters: str) -> Optimised:
    """A solution in its true case, as far as the move that wins."""
    position, made = Position(board), []
    for number, letter in enumerate(letters, 1):
        if letter not in board.offsets or (move := position.move(letter)) is None:
            cause = Message(
                "move {number}, {letter!r}, cannot be made", number=number, letter=letter
            )
            raise InputError(cause)
        made.append(move)
        if move.isupper() and position.won:
            return Optimised("".join(made), position.moves, position.pushes)
    if left := len(board.goals) - position.placed:
        cause = plural(
            "the moves do not win: they end after move {last} with {count} goal without a box",
            "the moves do not win: they end after move {last} with {count:,} goals without a box",
            left,
            last=len(made),
        )
    else:
        cause = Message(
            "the moves do not win: they end after move {last} with no box pushed", last=len(made)
        )
    raise InputError(cause)


class _Best:
    """It has a floor of its own, so that it can spell a solution after the time is up."""

    def __init__(self, board: Board, aim: Aim, found: Optimised) -> None:
        self._board, self._aim, self.found = board, aim, found
        self._walks = _walks(board, budget_for())

    def offer(self, pushes: Pushes) -> None:
        cost = self._aim.cost(self._walks.moves_of(pushes), len(pushes))
        if cost < self._aim.cost(self.found.moves, self.found.pushes):
            try:
                self.found = winning(self._board, self._walks.letters(pushes))
            except InputError as error:
                raise RuntimeError(f"the optimiser's solution is wrong: {error}") from None


def _walks(board: Board, budget: Budget) -> Walks:
    floor = Floor(board.width, board.height, board.floor, budget)
    return Walks(floor, sorted(board.boxes), board.player)


def _pushes(board: Board, moves: str) -> Pushes:
    return [box << 2 | "LURD".index(way) for box, way in pushes_in(board, board.player, moves)]
