"""Runners: searches that yield after each turn, so that several can share a core."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import count
from random import Random
from typing import TypeVar

from tuigrid.games.sokoban.solver.attempts import Attempts
from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.rally import Rally
from tuigrid.games.sokoban.solver.search.fess import FeatureSearch
from tuigrid.games.sokoban.solver.search.plan import Plan
from tuigrid.games.sokoban.solver.search.planning import plan_from
from tuigrid.games.sokoban.solver.searches import Search, Searches
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy
from tuigrid.games.sokoban.solver.strategies.variations import chaser

# It returns a search that has settled the level, and whether that pulls; or None if it gave way.
Runner = Generator[None, None, tuple[Search, bool] | None]
T = TypeVar("T")

_TURN = 50_000
_OPTIMAL_TURNS = 200
_TURNS_BEFORE_SWEEPS = 12
_LARGEST_CROWDED_FLOOR = 75
_TURNS_BEFORE_TIRING, _ROUNDS_A_TIRED_TURN = 200, 4
_ORDINARY = 2500  # a level's size
_FIRST_CHASERS_PATIENCE, _LATER_CHASERS_PATIENCE = 0.6, 0.35  # as shares of their leader's
_FEWEST_MISSES, _MOST_MISSES, _SIZE_A_MISS = 3, 12, 700


def to_the_end(runner: Generator[None, None, T]) -> T:
    try:
        while True:
            next(runner)
    except StopIteration as stop:
        result: T = stop.value
        return result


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
    search, backward = yield from leading(searches, strategy)
    return (yield from _rally(searches, search, backward, strategy, dice))


def leading(
    searches: Searches, strategy: Strategy
) -> Generator[None, None, tuple[FeatureSearch, bool]]:
    """Returns the main search, or a scout that has settled the level; and whether that pulls."""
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
    return (yield from _with_retries(searches, strategy, aim, plan)), strategy.backward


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


def _rally(
    searches: Searches, search: FeatureSearch, backward: bool, leader: Strategy, dice: Random
) -> Runner:
    """Until several chasers running have failed to narrow the gap: more on a larger level."""
    rally, share = Rally(searches, search, backward, dice), _FIRST_CHASERS_PATIENCE
    most_misses = min(max(searches.size // _SIZE_A_MISS, _FEWEST_MISSES), _MOST_MISSES)
    while (
        search.best >= 0 and rally.misses < most_misses and not searches.settles(search, backward)
    ):
        backward = not backward
        search = yield from chasing(searches, rally, chaser(dice, leader, backward), share)
        share = _LATER_CHASERS_PATIENCE
    return (search, backward) if searches.settles(search, backward) else None


def chasing(
    searches: Searches, rally: Rally, strategy: Strategy, share: float = _FIRST_CHASERS_PATIENCE
) -> Generator[None, None, FeatureSearch]:
    search = rally.chase(strategy)
    yield from _while_improving(search, int(_patience(searches, strategy) * share))
    if search.best >= 0:
        rally.stalled(search, strategy.backward)
    return search


def tiring(runner: Runner) -> Runner:
    """After a while, it takes only some of its turns."""
    for turn in count():
        if turn < _TURNS_BEFORE_TIRING or turn % _ROUNDS_A_TIRED_TURN == 0:
            try:
                next(runner)
            except StopIteration as stop:
                settled: tuple[Search, bool] | None = stop.value
                return settled
        yield
    raise AssertionError


def _patience(searches: Searches, strategy: Strategy) -> int:
    return strategy.patience * max(searches.size, _ORDINARY) // _ORDINARY


def _while_improving(search: FeatureSearch, patience: int) -> Iterator[None]:
    """Give a search turns until it is over, or has had too many since it last did better."""
    bettered, idle = search.bettered, 0
    while idle < patience:
        search.run(_TURN)
        if search.end >= 0 or search.exhausted:
            return
        bettered, idle = search.bettered, idle + 1 if search.bettered == bettered else 0
        yield
