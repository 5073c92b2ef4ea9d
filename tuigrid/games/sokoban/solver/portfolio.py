"""Several searches taking turns, forwards and backwards, until one wins or two meet."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from functools import cached_property, partial
from itertools import count, pairwise
from random import Random

from tuigrid.games.sokoban.solver.bitboard import Bitboard, pack
from tuigrid.games.sokoban.solver.course import Course
from tuigrid.games.sokoban.solver.fess import FeatureSearch
from tuigrid.games.sokoban.solver.front import Front
from tuigrid.games.sokoban.solver.guide import Guide
from tuigrid.games.sokoban.solver.layout import Floor
from tuigrid.games.sokoban.solver.optimal import OptimalSearch
from tuigrid.games.sokoban.solver.plan import Blockers, Plan
from tuigrid.games.sokoban.solver.repertoire import DASH, REPERTOIRE
from tuigrid.games.sokoban.solver.route import Haul
from tuigrid.games.sokoban.solver.strategy import Strategy, Weights
from tuigrid.games.sokoban.solver.sweep import Sweep
from tuigrid.games.sokoban.solver.tree import Tree
from tuigrid.games.sokoban.solver.variations import chaser, variation

# A runner yields after each turn. It returns a search that has settled the level, or None.
Search = FeatureSearch | OptimalSearch | Sweep
Runner = Generator[None, None, tuple[Search, bool] | None]

_TURN = 50_000
_ROUNDS_BETWEEN_STARTS = 6
_FEWEST_RUNNERS = 6
_LARGEST_FLOOR_FOR_BLOCKERS = 400
_LARGEST_FLOOR_FOR_OPTIMAL = 120
_LARGEST_CROWDED_FLOOR = 75
_FEWEST_BOXES_FOR_DASH = 60

# Turns that a search may go without bettering its best position. A position costs about
# boxes times squares, so levels larger than ordinary get more.
_PATIENCE = 80
_ORDINARY = 2500
_SCOUT_PATIENCE = 30
# The repertoire gets less than its variations, so that a hint comes sooner.
_FIRST_PATIENCE = 30
_FIRST_SCOUT_PATIENCE = 8
_FOREVER = 1 << 60

_TURNS_BEFORE_SWEEPS = 12
_OPTIMAL_TURNS = 400


class Portfolio:
    """Both ways to solve return the hauls of a solution, or None when there is proof of none."""

    def __init__(self, floor: Floor, boxes: list[int], player: int, goals: list[int]) -> None:
        self._floor, self._boxes, self._player, self._goals = floor, boxes, player, goals
        self._pushing = Front(Course(floor, -1, goals))
        # For each search ever started, the way to any of its nodes.
        self._trails: list[Callable[[int], list[Haul]]] = []
        self._blockers: dict[bool, Blockers] = {}
        self._dice = Random(0)

    @cached_property
    def _pulling(self) -> Front:
        return Front(Course(self._floor, 1, self._boxes))

    def fewest_pushes(self) -> list[Haul] | None:
        search = OptimalSearch(self._pushing, self._boxes, self._player)
        while search.end < 0 and not search.exhausted:
            search.run(_TURN)
        return None if search.exhausted else search.tree.hauls(search.end, False)

    def any_solution(self) -> list[Haul] | None:
        if len(self._boxes) >= _FEWEST_BOXES_FOR_DASH:
            dash = self._start(DASH, self._pushing.course)
            for _ in _while_improving(dash, _SCOUT_PATIENCE):
                pass
            if self._settles(dash, False):
                return self._solution(dash, False)
            del dash
        runners = [self._run_sweeps()]
        if self._floor.area <= _LARGEST_FLOOR_FOR_OPTIMAL:
            runners.append(self._run_optimal())
        waiting = self._strategies()
        for round_ in count():
            joining, wait = divmod(round_, _ROUNDS_BETWEEN_STARTS)
            if not wait and (joining < len(REPERTOIRE) or len(runners) < _FEWEST_RUNNERS):
                runners.append(next(waiting))
            for runner in list(runners):
                try:
                    next(runner)
                except StopIteration as stop:
                    if stop.value:
                        return self._solution(*stop.value)
                    runners.remove(runner)
        raise AssertionError

    def _strategies(self) -> Iterator[Runner]:
        """The first never gives way, so that a proof can be finished however long it is."""
        size = max(len(self._boxes) * self._floor.area, _ORDINARY)
        patience, at_first = (turns * size // _ORDINARY for turns in (_PATIENCE, _FIRST_PATIENCE))
        yield self._run(REPERTOIRE[0], _FOREVER, _SCOUT_PATIENCE)
        for strategy in REPERTOIRE[1:]:
            curious = strategy._replace(curiosity=strategy.weights.regions)
            yield self._run(curious, at_first, _FIRST_SCOUT_PATIENCE)
        for number in count(1):
            # Every fourth waits twice as long, every sixteenth four times, and so on.
            scale = 1 << ((number & -number).bit_length() - 1) // 2
            yield self._run(variation(self._dice), scale * patience, scale * _SCOUT_PATIENCE)

    def _run_optimal(self) -> Runner:
        search = OptimalSearch(self._pushing, self._boxes, self._player)
        for _ in range(_OPTIMAL_TURNS):
            search.run(_TURN)
            if self._settles(search, False):
                return search, False
            yield
        return None

    def _run_sweeps(self) -> Runner:
        """One each way, mostly the one with less waiting. They leave half the memory."""
        for _ in range(_TURNS_BEFORE_SWEEPS):
            yield
        packing = pack(self._floor)
        if not packing:
            return None
        budget = self._floor.budget
        reserve = budget.memory // 2
        sweeps = []
        for backward in (False, True):
            front, other = self._front(backward), self._front(not backward)
            sweep = Sweep(len(self._trails), front, other, Bitboard(front.course, *packing))
            self._trails.append(sweep.hauls)
            self._add_roots(sweep, backward)
            sweeps.append((sweep, backward))
        effort = _TURN * (4 if self._floor.area <= _LARGEST_CROWDED_FLOOR else 1)
        while budget.memory > reserve:
            sweeps.sort(key=lambda entry: entry[0].waiting)
            for (sweep, backward), share in zip(sweeps, (effort, effort // 6), strict=True):
                sweep.run(share)
                if self._settles(sweep, backward):
                    return sweep, backward
            yield
        return None

    def _run(self, strategy: Strategy, patience: int, scout_patience: int) -> Runner:
        if not self._trails:
            self._start(Strategy(Weights(), (), ()), self._pushing.course)
        aim = self._front(strategy.backward).course
        plan = None
        if strategy.scout:
            scout = self._start(strategy.scout, aim)
            yield from _while_improving(scout, scout_patience)
            if not scout.has_sinks and self._settles(scout, strategy.scout.backward):
                return scout, strategy.scout.backward
            if scout.best >= 0 and strategy.rendezvous:
                aim = Course(self._floor, aim.sign, scout.tree.boxes(scout.best))
            elif scout.best >= 0:
                plan = Plan(aim, *_plan_steps(scout.tree, scout.best))
            del scout
        search = self._start(strategy, aim, plan)
        yield from _while_improving(search, patience)
        return (yield from self._rally(search, strategy.backward, patience * 3 // 4))

    def _rally(self, search: FeatureSearch, backward: bool, patience: int) -> Runner:
        """Chase a stalled search's best position from the other end, then the chaser's, and so on.

        It goes on until two chasers running have failed to narrow the gap.
        """
        least, misses = len(self._boxes) + 1, 0
        while not self._settles(search, backward):
            if search.best < 0 or misses == 2:
                return None
            quarry = search.tree.boxes(search.best)
            backward = not backward
            aim = Course(self._floor, 1 if backward else -1, quarry)
            search = self._start(chaser(self._dice, backward), aim)
            yield from _while_improving(search, patience)
            reached = search.tree.boxes(search.best) if search.best >= 0 else []
            gap = len(set(quarry).difference(reached))
            least, misses = min(least, gap), 0 if gap < least else misses + 1
        return search, backward

    def _settles(self, search: Search, backward: bool) -> bool:
        # A start with every box placed is not filed, so pulls cannot find it.
        is_proof = not backward or self._boxes != self._goals
        return search.end >= 0 or (search.exhausted and is_proof)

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
        search = FeatureSearch(len(self._trails), front, other, guide, strategy)
        self._trails.append(partial(search.tree.hauls, pulled=backward))
        self._add_roots(search, backward)
        return search

    def _add_roots(self, search: FeatureSearch | Sweep, backward: bool) -> None:
        if backward:
            layout = self._pulling.layout
            layout.arrange(self._goals, min(set(self._floor.squares).difference(self._goals)))
            for player in layout.one_square_a_region():
                search.add_root(self._goals, player, True)
        else:
            search.add_root(self._boxes, self._player, self._boxes != self._goals)

    def _solution(self, search: Search, backward: bool) -> list[Haul] | None:
        if search.end < 0:
            return None
        if isinstance(search, Sweep):
            hauls = search.hauls(search.end)
        else:
            hauls = search.tree.hauls(search.end, backward)
        if isinstance(search, OptimalSearch) or search.met < 0:
            return hauls
        node, number = divmod(search.met, 1 << 24)
        others = self._trails[number](node)
        return others + hauls if backward else hauls + others


def _while_improving(search: FeatureSearch, patience: int) -> Iterator[None]:
    """Give a search turns until it is over, or has had too many since it last did better."""
    best, idle = search.best, 0
    while idle < patience:
        search.run(_TURN)
        if search.end >= 0 or search.exhausted:
            return
        best, idle = search.best, idle + 1 if search.best == best else 0
        yield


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
