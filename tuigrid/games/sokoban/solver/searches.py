"""Making the searches of one level, and reading a solution from one that has ended."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, partial

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace
from tuigrid.games.sokoban.solver.route import Haul
from tuigrid.games.sokoban.solver.search.bitboard import Bitboard, pack
from tuigrid.games.sokoban.solver.search.blockers import Blockers
from tuigrid.games.sokoban.solver.search.fess import FeatureSearch
from tuigrid.games.sokoban.solver.search.optimal import OptimalSearch
from tuigrid.games.sokoban.solver.search.plan import Plan
from tuigrid.games.sokoban.solver.search.scorer import Scorer
from tuigrid.games.sokoban.solver.search.sweep import Sweep
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy, Weights

Search = FeatureSearch | OptimalSearch | Sweep
_LARGEST_FLOOR_FOR_BLOCKERS = 400


class Searches:
    """All that go one way share a workspace, so any two that go opposite ways can meet."""

    def __init__(self, floor: Floor, boxes: list[int], player: int, goals: list[int]) -> None:
        self.floor, self.boxes, self._player, self._goals = floor, boxes, player, goals
        self.size = len(boxes) * floor.area  # which is about what a position costs
        self._pushing = Workspace(Destination(floor, -1, goals))
        # For each search ever started, the way to any of its nodes.
        self._trails: list[Callable[[int], list[Haul]]] = []
        self._blockers: dict[bool, Blockers] = {}

    @cached_property
    def _pulling(self) -> Workspace:
        return Workspace(Destination(self.floor, 1, self.boxes))

    def _workspace(self, backward: bool) -> Workspace:
        return self._pulling if backward else self._pushing

    def destination(self, backward: bool) -> Destination:
        return self._workspace(backward).destination

    def file_start(self) -> None:
        """Pulls end where they meet the start, so this comes before any."""
        if not self._trails:
            self.by_features(Strategy(Weights(), (), ()), self.destination(False))

    def optimal(self) -> OptimalSearch:
        return OptimalSearch(self._pushing, self.boxes, self._player)

    def sweep(self, backward: bool) -> Sweep | None:
        """None if the floor is too large."""
        if not (packing := pack(self.floor)):
            return None
        own, other = self._workspace(backward), self._workspace(not backward)
        sweep = Sweep(len(self._trails), own, other, Bitboard(own.destination, *packing))
        self._trails.append(sweep.hauls)
        self._add_roots(sweep, backward)
        return sweep

    def by_features(
        self,
        strategy: Strategy,
        aim: Destination,
        plan: Plan | None = None,
        blame: Mapping[int, int] | None = None,
    ) -> FeatureSearch:
        backward = strategy.backward
        own, other = self._workspace(backward), self._workspace(not backward)
        blockers = None
        if strategy.weights.blockers and self.floor.area <= _LARGEST_FLOOR_FOR_BLOCKERS:
            if backward not in self._blockers:
                self._blockers[backward] = Blockers(own.destination)
            blockers = self._blockers[backward]
        scorer = Scorer(own, strategy, aim, plan, blockers, blame or {})
        search = FeatureSearch(len(self._trails), own, other, scorer, strategy)
        self._trails.append(partial(search.tree.hauls, pulled=backward))
        self._add_roots(search, backward)
        return search

    def _add_roots(self, search: FeatureSearch | Sweep, backward: bool) -> None:
        if backward:
            layout = self._pulling.layout
            layout.arrange(self._goals, min(set(self.floor.squares).difference(self._goals)))
            for player in layout.one_square_a_region():
                search.add_root(self._goals, player, True)
        else:
            search.add_root(self.boxes, self._player, self.boxes != self._goals)

    def settles(self, search: Search, backward: bool) -> bool:
        """Whether it has found a solution, or proved that there is none."""
        # A start with every box placed is not filed, so pulls cannot find it.
        is_proof = not backward or self.boxes != self._goals
        return search.end >= 0 or (search.exhausted and is_proof)

    def solution(self, search: Search, backward: bool) -> list[Haul] | None:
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
