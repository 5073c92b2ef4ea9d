"""What a strategy's retries learn from the searches that stalled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from random import Random

from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.search.fess import FeatureSearch
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy


class Attempts:
    """A level with several rooms is won only if each goes well, which is rare in any one search.

    So a retry can keep what went well, and search again round one place that did not.
    """

    def __init__(self, strategy: Strategy, floor: Floor, targets: Iterable[int]) -> None:
        self._strategy, self._floor, self._targets = strategy, floor, set(targets)
        self._dice = Random(strategy.seed)
        self._made = self._fruitless = 0
        self._best: FeatureSearch | None = None
        self._trouble: list[int] = []
        self.blame = Counter[int]()

    def next_strategy(self) -> Strategy:
        self._made += 1
        return self._strategy._replace(seed=self._strategy.seed + self._made - 1)

    def prepare(self, search: FeatureSearch) -> None:
        if not (self._best and self._trouble and self._strategy.repair):
            return
        place = self._dice.choice(self._trouble)
        radius = self._strategy.repair + self._dice.randrange(2 + self._fruitless // 2)
        replay(self._best, search, squares_near(self._floor, [place], radius))

    def stalled(self, search: FeatureSearch) -> FeatureSearch | None:
        """Returns the best of them all, once there are to be no more."""
        boxes = set(search.tree.boxes(search.best)) - {0}
        left, empty = (
            (boxes, set()) if search.has_sinks else (boxes - self._targets, self._targets - boxes)
        )
        self.blame.update(left)
        self.blame.subtract(empty)
        trouble = sorted(left | empty)
        is_better = self._best is None or len(trouble) < len(self._trouble)
        if is_better or len(trouble) == len(self._trouble):
            self._best, self._trouble = search, trouble
        is_free = self._made == 1 or (is_better and self._strategy.repair)
        self._fruitless = 0 if is_free else self._fruitless + 1
        return self._best if self._fruitless >= self._strategy.retries else None


def squares_near(floor: Floor, places: Iterable[int], radius: int) -> set[int]:
    """Within so many steps of any of the places, through walls too."""
    near = set(places)
    for _ in range(radius):
        near |= {square + floor.step[side] for square in near for side in range(4)}
    return near


def replay(earlier: FeatureSearch, search: FeatureSearch, avoided: set[int]) -> None:
    """Make the hauls of the earlier search's best line, but for those from or to some squares."""
    root, line = earlier.tree.line(earlier.best)
    if root < search.tree.count:  # unless a pattern has since ruled a root out
        search.follow(root, (haul for haul in line if avoided.isdisjoint(haul[:2])))
