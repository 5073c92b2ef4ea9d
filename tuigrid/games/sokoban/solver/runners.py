"""Runners: searches that yield after each turn, so that several can share a core."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import count
from typing import TypeVar

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.rally import Rally
from tuigrid.games.sokoban.solver.search.fess import FeatureSearch
from tuigrid.games.sokoban.solver.search.plan import Plan
from tuigrid.games.sokoban.solver.searches import Search, Searches
from tuigrid.games.sokoban.solver.strategies.odds import Lottery
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy

# It returns a search that has settled the level, and whether that pulls; or None if it gave way.
Runner = Generator[None, None, tuple[Search, bool] | None]
T = TypeVar("T")

_TURN = 50_000
_ORDINARY = 2500  # a level's size
_TRUSTED_ATTEMPTS = 8


def to_the_end(runner: Generator[None, None, T]) -> T:
    try:
        while True:
            next(runner)
    except StopIteration as stop:
        result: T = stop.value
        return result


def optimal(searches: Searches) -> Runner:
    search = searches.optimal()
    while True:
        search.run(_TURN)
        if searches.settles(search, False):
            return search, False
        yield


def sweeps(searches: Searches) -> Runner:
    """One each way, mostly the one with less waiting. They leave half the memory."""
    budget = searches.floor.budget
    reserve = budget.memory // 2
    both = [(sweep, backward) for backward in (False, True) if (sweep := searches.sweep(backward))]
    while both and budget.memory > reserve:
        both.sort(key=lambda entry: entry[0].waiting)
        for (sweep, backward), turn in zip(both, (_TURN, _TURN // 6), strict=True):
            sweep.run(turn)
            if searches.settles(sweep, backward):
                return sweep, backward
        yield
    return None


def dash(searches: Searches, strategy: Strategy) -> Runner:
    """A plain forward search for as long as it makes progress, to the nearest known win if any."""
    aim, start = searches.destinations[False], set(searches.boxes)
    if searches.known_wins:
        nearest = max(searches.known_wins, key=lambda boxes: len(start.intersection(boxes)))
        aim = Destination(searches.floor, -1, nearest)
    search = searches.by_features(strategy, aim)
    yield from _while_improving(search, strategy.patience)
    return (search, False) if searches.settles(search, False) else None


def attempts(searches: Searches, lottery: Lottery) -> Runner:
    """Success on a hard level is largely luck, so many short attempts beat a few long ones."""
    for number in count(1):
        # Every sixteenth waits twice as long, every sixty-fourth four times, and so on.
        scale = 1 << max((number & -number).bit_length() - 3, 0) // 2
        searches.share()
        # Where the usual kinds of strategy keep failing, the others deserve more of the time.
        strategy = lottery.strategy(searches.kind, 1 if number <= _TRUSTED_ATTEMPTS else 0.5)
        if settled := (yield from attempt(searches, strategy, lottery, scale)):
            return settled
        yield
    raise AssertionError


def attempt(searches: Searches, strategy: Strategy, lottery: Lottery, scale: int = 1) -> Runner:
    """A strategy's scout, its main search, and a rally if that stalls. `scale` adds patience."""
    backward, plan = strategy.backward, None
    aim, largeness = searches.destinations[backward], max(searches.size / _ORDINARY, 1)
    opening = searches.opening(strategy, lottery.dice)
    if strategy.scout:
        plans = strategy.scout.sink_distance is not None
        # A plan has to fit the boxes that the opening has fixed for good.
        end = opening.last_boxes() if opening and plans else ()
        scout = searches.by_features(strategy.scout, aim, end=end)
        yield from _while_improving(scout, strategy.scout.patience * scale * largeness)
        if not (end or scout.has_sinks) and searches.settles(scout, not backward):
            return scout, not backward
        if end and scout.exhausted:
            return None
        if scout.best >= 0 and not plans:
            aim = Destination(searches.floor, aim.sign, scout.tree.boxes(scout.best))
        elif scout.best >= 0:
            plan = Plan(searches.floor, scout.tree.positions(scout.best))
        del scout
    search = searches.by_features(strategy, aim, plan)
    if opening:
        search.commit(search.follow(opening.boxes, opening.player, opening.hauls))
    yield from _while_improving(search, strategy.patience * scale * largeness)
    searches.note_line(search, backward)
    rally = Rally(searches, search, backward, lottery.dice)
    while not searches.settles(search, backward):
        if search.best < 0 or rally.misses >= strategy.misses:
            rally.note_lines()
            return None
        backward = not backward
        chaser = lottery.strategy("chasers")._replace(backward=backward)
        search = rally.chase(chaser)
        yield from _while_improving(search, chaser.patience * scale * largeness)
        if search.best >= 0:
            rally.stalled(search, backward)
    return search, backward


def _while_improving(search: FeatureSearch, patience: float) -> Iterator[None]:
    """Give a search turns until it is over, or has had too many since it last did better."""
    bettered, idle = search.bettered, 0
    while idle < patience:
        search.run(_TURN)
        if search.end >= 0 or search.is_spent:
            return
        bettered, idle = search.bettered, idle + 1 if search.bettered == bettered else 0
        yield
