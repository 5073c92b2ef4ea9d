"""Several searches taking turns, forwards and backwards, until one wins or two meet."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from tuigrid.games.sokoban.solver import runners
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import MemoryFull
from tuigrid.games.sokoban.solver.route import Haul
from tuigrid.games.sokoban.solver.runners import Runner
from tuigrid.games.sokoban.solver.searches import Searches
from tuigrid.games.sokoban.solver.strategies.kinds import kind_of
from tuigrid.games.sokoban.solver.strategies.repertoire import DASH, PROVER
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy
from tuigrid.games.sokoban.solver.strategies.variations import strategies_for

_ROUNDS_BETWEEN_STARTS = 6
# So many run at once. Each needs long on a huge level, where a few finished beat many begun.
_RUNNERS, _RUNNERS_ON_A_HUGE_LEVEL = 7, 3
_HUGE = 8000  # boxes times squares
_LARGEST_FLOOR_FOR_OPTIMAL = 120
_FEWEST_BOXES_FOR_DASH = 60
_SWEEPS_SHARE_WITH_HELP = 5
_FEWEST_NODES_TO_GO_ON = 100


class Seat(NamedTuple):
    """One of the processes on a level. The first runs the searches that never give way."""

    number: int = 0
    among: int = 1


class Portfolio:
    """Both ways to solve return the hauls of a solution, or None when there is proof of none."""

    def __init__(self, floor: Floor, boxes: list[int], player: int, goals: list[int]) -> None:
        self._budget = floor.budget
        self._fresh = partial(Searches, floor, boxes, player, goals)

    def fewest_pushes(self) -> list[Haul] | None:
        searches = self._fresh()
        return _take_turns(searches, [runners.optimal(searches, endless=True)], iter(()))

    def any_solution(self, seat: Seat, outlast_memory: bool) -> list[Haul] | None:
        """With `outlast_memory`, a full memory is emptied, and the next strategies go on."""
        searches, dice = self._fresh(), Random(seat.number)
        kind = kind_of(searches.boxes, searches.destination(False))
        strategies = strategies_for(kind, dice, seat.number == 0, searches.size)
        dashes = seat.number == 0 and len(searches.boxes) >= _FEWEST_BOXES_FOR_DASH
        if dashes and (settled := runners.to_the_end(runners.dash(searches, DASH))):
            return searches.solution(*settled)
        running = [] if seat.number else _provers(searches, dice, has_help=seat.among > 1)
        while True:
            before = self._budget.nodes
            try:
                return _take_turns(searches, running, _following(searches, strategies, dice))
            except MemoryFull:
                if not outlast_memory or self._budget.nodes < before + _FEWEST_NODES_TO_GO_ON:
                    raise
            running.clear()
            del searches
            gc.collect()
            searches = self._fresh()


def _provers(searches: Searches, dice: Random, has_help: bool) -> list[Runner]:
    running = [runners.sweeps(searches, _SWEEPS_SHARE_WITH_HELP if has_help else 1)]
    if searches.floor.area <= _LARGEST_FLOOR_FOR_OPTIMAL:
        running.append(runners.optimal(searches))
    return [*running, runners.tiring(runners.following(searches, PROVER, dice))]


def _following(
    searches: Searches, strategies: Iterator[Strategy], dice: Random
) -> Iterator[Runner]:
    return (runners.following(searches, strategy, dice) for strategy in strategies)


def _take_turns(
    searches: Searches, running: list[Runner], waiting: Iterator[Runner]
) -> list[Haul] | None:
    most = _RUNNERS_ON_A_HUGE_LEVEL if searches.size >= _HUGE else _RUNNERS
    for round_ in count(1):
        has_room = round_ % _ROUNDS_BETWEEN_STARTS == 0 and len(running) < most
        if has_room and (runner := next(waiting, None)):
            running.append(runner)
        for runner in list(running):
            try:
                next(runner)
            except StopIteration as stop:
                if stop.value:
                    return searches.solution(*stop.value)
                running.remove(runner)
    raise AssertionError
