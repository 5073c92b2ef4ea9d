"""Runners: searches that yield after each turn, so that several can share a core."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from random import Random

from tuigrid.games.sokoban.solver.attempts import Attempts
from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.search.fess import FeatureSearch
from tuigrid.games.sokoban.solver.search.plan import Plan
from tuigrid.games.sokoban.solver.search.planning import plan_from
from tuigrid.games.sokoban.solver.searches import Search, Searches
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy
from tuigrid.games.sokoban.solver.strategies.variations import chaser

# It returns a search that has settled the level, and whether that pulls; or None if it gave way.
Runner = Generator[None, None, tuple[Search, bool] | None]

_TURN = 50_000
_OPTIMAL_TURNS = 400
_TURNS_BEFORE_SWEEPS = 12
_LARGEST_CROWDED_FLOOR = 75
_ORDINARY = 2500  # boxes times squares, which is about what a position costs


def to_the_end(runner: Runner) -> tuple[Search, bool] | None:
    try:
        while True:
            next(runner)
    except StopIteration as stop:
        settled: tuple[Search, bool] | None = stop.value
        return settled


def optimal(searches: Searches, endless: bool = False) -> Runner:
    search, turns = searches.optimal(), 0
    while endless or turns < _OPTIMAL_TURNS:
        search.run(_TURN)
        if searches.settles(search, False):
            return search, False
        turns += 1
        yield
    return None


def sweeps(searches: Searches, share: int) -> Runner:
    """One each way, mostly the one with less waiting. They leave half the memory."""
    for _ in range(_TURNS_BEFORE_SWEEPS):
        yield
    floor = searches.floor
    reserve = floor.budget.memory // 2
    both = [(sweep, backward) for backward in (False, True) if (sweep := searches.sweep(backward))]
    turns = 0
    while both and floor.budget.memory > reserve:
        # On a crowded floor, what the first strategies have not won is mostly won by a sweep.
        turns += 1
        crowded = min(4 + turns // 25, 14) if floor.area <= _LARGEST_CROWDED_FLOOR else 1
        effort = share * _TURN * crowded
        both.sort(key=lambda entry: entry[0].waiting)
        for (sweep, backward), turn in zip(both, (effort, effort // 6), strict=True):
            sweep.run(turn)
            if searches.settles(sweep, backward):
                return sweep, backward
        yield
    return None


def dash(searches: Searches, strategy: Strategy) -> Runner:
    """A plain forward search, for as long as it makes progress."""
    search = searches.by_features(strategy, searches.destination(False))
    yield from _while_improving(search, strategy.patience)
    return (search, False) if searches.settles(search, False) else None


def following(searches: Searches, strategy: Strategy, dice: Random) -> Runner:
    """Its scout, its main search, and a rally if that stalls."""
    searches.file_start()
    aim, plan = searches.destination(strategy.backward), None
    if strategy.scout:
        scout = yield from _with_retries(searches, strategy.scout, aim, None)
        if not scout.has_sinks and searches.settles(scout, strategy.scout.backward):
            return scout, strategy.scout.backward
        if scout.best >= 0 and strategy.rendezvous:
            aim = Destination(searches.floor, aim.sign, scout.tree.boxes(scout.best))
        elif scout.best >= 0:
            plan = plan_from(scout.tree, scout.best, aim, strategy.room_gap)
        del scout
    search = yield from _with_retries(searches, strategy, aim, plan)
    return (yield from _rally(searches, search, strategy, dice))


def _with_retries(
    searches: Searches, strategy: Strategy, aim: Destination, plan: Plan | None
) -> Generator[None, None, FeatureSearch]:
    """Returns the search that left the fewest boxes."""
    if not strategy.retries:
        search = searches.by_features(strategy, aim, plan)
        yield from _while_improving(search, _patience(searches, strategy))
        return search
    own = searches.destination(strategy.backward)
    attempts = Attempts(strategy, searches.floor, (aim if aim.sign == own.sign else own).targets)
    while True:
        search = searches.by_features(attempts.next_strategy(), aim, plan, attempts.blame)
        attempts.prepare(search)
        yield from _while_improving(search, _patience(searches, strategy))
        if search.end >= 0 or search.exhausted or search.best < 0:
            return search
        if best := attempts.stalled(search):
            return best


def _rally(searches: Searches, search: FeatureSearch, leader: Strategy, dice: Random) -> Runner:
    """Chase a stalled search's best position from the other end, then the chaser's, and so on.

    It goes on until two chasers running have failed to narrow the gap.
    """
    backward, least, misses = leader.backward, len(searches.boxes) + 1, 0
    while not searches.settles(search, backward):
        if search.best < 0 or misses == 2:
            return None
        quarry = search.tree.boxes(search.best)
        backward = not backward
        aim = Destination(searches.floor, 1 if backward else -1, quarry)
        search = searches.by_features(chaser(dice, leader, backward), aim)
        yield from _while_improving(search, _patience(searches, leader) * 3 // 4)
        reached = search.tree.boxes(search.best) if search.best >= 0 else []
        gap = len(set(quarry).difference(reached))
        least, misses = min(least, gap), 0 if gap < least else misses + 1
    return search, backward


def _patience(searches: Searches, strategy: Strategy) -> int:
    size = len(searches.boxes) * searches.floor.area
    return strategy.patience * max(size, _ORDINARY) // _ORDINARY


def _while_improving(search: FeatureSearch, patience: int) -> Iterator[None]:
    """Give a search turns until it is over, or has had too many since it last did better."""
    bettered, idle = search.bettered, 0
    while idle < patience:
        search.run(_TURN)
        if search.end >= 0 or search.exhausted:
            return
        bettered, idle = search.bettered, idle + 1 if search.bettered == bettered else 0
        yield
