"""Several searches taking turns, forwards and backwards, until one wins or two meet."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice, pairwise

from tuigrid.games.sokoban.solver.course import Course
from tuigrid.games.sokoban.solver.fess import FeatureSearch
from tuigrid.games.sokoban.solver.front import Front
from tuigrid.games.sokoban.solver.guide import Guide
from tuigrid.games.sokoban.solver.layout import Floor
from tuigrid.games.sokoban.solver.optimal import OptimalSearch
from tuigrid.games.sokoban.solver.plan import Blockers, Plan
from tuigrid.games.sokoban.solver.repertoire import REPERTOIRE
from tuigrid.games.sokoban.solver.route import Haul
from tuigrid.games.sokoban.solver.strategy import Strategy, Weights
from tuigrid.games.sokoban.solver.tree import Tree

Search = FeatureSearch | OptimalSearch

_TURN = 50_000
_SCOUT_TURNS = 60
_ROUNDS_BETWEEN_STARTS = 6
_LARGEST_FLOOR_FOR_BLOCKERS = 400
_LARGEST_FLOOR_FOR_OPTIMAL = 120


class Portfolio:
    """Both ways to solve return the hauls of a solution, or None when there is proof of none."""

    def __init__(self, floor: Floor, boxes: list[int], player: int, goals: list[int]) -> None:
        self._floor, self._boxes, self._player, self._goals = floor, boxes, player, goals
        self._pushing = Front(Course(floor, -1, goals))
        self._searches: list[FeatureSearch] = []
        self._scouts: dict[Strategy, FeatureSearch] = {}
        self._blockers: dict[bool, Blockers] = {}

    @cached_property
    def _pulling(self) -> Front:
        return Front(Course(self._floor, 1, self._boxes))

    def fewest_pushes(self) -> list[Haul] | None:
        search = OptimalSearch(self._pushing, self._boxes, self._player)
        while search.end < 0 and not search.exhausted:
            search.run(_TURN)
        return None if search.exhausted else search.tree.hauls(search.end, False)

    def any_solution(self) -> list[Haul] | None:
        runners: list[Iterator[tuple[Search, bool] | None]] = []
        if self._floor.area <= _LARGEST_FLOOR_FOR_OPTIMAL:
            runners.append(self._run_optimal())
        waiting = list(reversed(REPERTOIRE))
        for round_ in count():
            if waiting and round_ % _ROUNDS_BETWEEN_STARTS == 0:
                runners.append(self._run(waiting.pop()))
            for runner in runners:
                if finished := next(runner, None):
                    search, backward = finished
                    if search.end >= 0:
                        return self._solution(search, backward)
                    # A start with every box placed is not filed, so pulls cannot find it.
                    if not backward or self._boxes != self._goals:
                        return None
        raise AssertionError

    def _run_optimal(self) -> Iterator[tuple[Search, bool] | None]:
        search = OptimalSearch(self._pushing, self._boxes, self._player)
        yield from _turns(search, False)

    def _run(self, strategy: Strategy) -> Iterator[tuple[Search, bool] | None]:
        """Yields after each turn: at last the search, once it has an end or is exhausted."""
        if not self._searches:
            self._start(Strategy(Weights(), (), ()), self._pushing.course)
        aim = self._front(strategy.backward).course
        plan = None
        if strategy.scout:
            if strategy.scout not in self._scouts:
                self._scouts[strategy.scout] = self._start(strategy.scout, aim)
            scout = self._scouts[strategy.scout]
            for finished in islice(_turns(scout, strategy.scout.backward), _SCOUT_TURNS):
                yield None if scout.has_sinks else finished
            if scout.best < 0:
                return
            if strategy.rendezvous:
                aim = Course(self._floor, aim.sign, scout.tree.boxes(scout.best))
            else:
                plan = Plan(aim, *_plan_steps(scout.tree, scout.best))
        yield from _turns(self._start(strategy, aim, plan), strategy.backward)

    def _front(self, backward: bool) -> Front:
        return self._pulling if backward else self._pushing

    def _start(self, strategy: Strategy, aim: Course, plan: Plan | None = None) -> FeatureSearch:
        backward = strategy.backward
        front, other = self._front(backward), self._front(not backward)
        blockers = None
        if strategy.weights.blockers and self._floor.area <= _LARGEST_FLOOR_FOR_BLOCKERS:
            if backward not in self._blockers:
                self._blockers[backward] = Blockers(front.course)
            blockers = self._blockers[backward]
        guide = Guide(front, strategy, aim, plan, blockers)
        search = FeatureSearch(len(self._searches), front, other, guide, strategy)
        self._searches.append(search)
        if backward:
            front.layout.arrange(self._goals, self._free_square())
            for player in front.layout.one_square_a_region():
                search.add_root(self._goals, player, True)
        else:
            search.add_root(self._boxes, self._player, self._boxes != self._goals)
        return search

    def _free_square(self) -> int:
        return min(set(self._floor.squares).difference(self._goals))

    def _solution(self, search: Search, backward: bool) -> list[Haul]:
        hauls = search.tree.hauls(search.end, backward)
        if isinstance(search, OptimalSearch) or search.met < 0:
            return hauls
        node, number = divmod(search.met, 1024)
        others = self._searches[number].tree.hauls(node, not backward)
        return others + hauls if backward else hauls + others


def _turns(search: Search, backward: bool) -> Iterator[tuple[Search, bool] | None]:
    search.run(_TURN)
    while search.end < 0 and not search.exhausted:
        yield None
        search.run(_TURN)
    yield search, backward


def _plan_steps(tree: Tree, node: int) -> tuple[list[tuple[int, int]], int]:
    """A scout's line, reversed, as a plan's steps, and how many of them it left in no order."""
    line = []
    while node >= 0:
        line.append(tree.boxes(node))
        node = tree.parent(node)
    moves = [
        (box, to)
        for before, after in pairwise(line)
        for box, to in enumerate(after)
        if to != before[box]
    ]
    moved = {box for box, _ in moves}
    steps = [(0, square) for box, square in enumerate(line[0]) if box not in moved]
    loose = len(steps)
    parked: dict[int, int] = {}
    for (box, to), (following, _) in pairwise([*moves, (-1, 0)]):
        if following != box and parked.get(box) != to:
            steps.append((parked.get(box, 0), to))
            parked[box] = to
    return steps, loose
