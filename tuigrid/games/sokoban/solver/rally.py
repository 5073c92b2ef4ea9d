"""A rally: searches from each end in turn, each aimed at the other end's best position."""

from __future__ import annotations

import math
from random import Random

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.search.fess import FeatureSearch
from tuigrid.games.sokoban.solver.searches import Searches
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy

_PER_PUSH = 0.1  # what a push still to make adds to the gap, where a box out of place adds 1
_OUT_OF_REACH = 30  # the pushes counted for a box that can get to none of the empty places
_WIDENING, _LEEWAY = 1.5, 2  # how far a chaser may widen the gap and still be kept
_RADIUS_A_MISS = 0.15


class Rally:
    """The latest good search from each end, and the gap between their best positions.

    A chaser replays the last line from its end, but for the hauls near the gap. So the rooms that
    went well are kept, and a large level need not go well everywhere at once. `misses` counts the
    chasers since the gap was at its narrowest.
    """

    def __init__(
        self, searches: Searches, stalled: FeatureSearch, backward: bool, dice: Random
    ) -> None:
        self._searches, self._dice = searches, dice
        self._ends = {backward: stalled}
        self._gap = self._narrowest = math.inf
        self.misses = 0

    def chase(self, strategy: Strategy) -> FeatureSearch:
        """A new search, aimed at the other end."""
        floor, backward = self._searches.floor, strategy.backward
        aim = Destination(floor, 1 if backward else -1, self._boxes(not backward))
        search = self._searches.by_features(strategy, aim)
        if earlier := self._ends.get(backward):
            places = sorted(self._boxes(False) ^ self._boxes(True))
            near = set(self._dice.sample(places, min(strategy.places, len(places))))
            for _ in range(strategy.radius + int(self.misses * _RADIUS_A_MISS)):
                near |= {square + step for square in near for step in floor.step}
            boxes, player, line = earlier.tree.line(earlier.best)
            search.follow(boxes, player, (haul for haul in line if near.isdisjoint(haul[:2])))
        return search

    def stalled(self, search: FeatureSearch, backward: bool) -> None:
        reached, quarry = set(search.tree.boxes(search.best)), self._boxes(not backward)
        empty = Destination(self._searches.floor, 1 if backward else -1, quarry - reached)
        pushes = (empty.distance[box] for box in reached - quarry)
        gap = sum(1 + _PER_PUSH * (_OUT_OF_REACH if each < 0 else each) for each in pushes)
        self.misses = 0 if gap < self._narrowest else self.misses + 1
        self._narrowest = min(self._narrowest, gap)
        if gap <= self._gap * _WIDENING + _LEEWAY:
            self._ends[backward], self._gap = search, gap

    def note_lines(self) -> None:
        for backward, end in self._ends.items() if len(self._ends) == 2 else ():
            self._searches.note_line(end, backward)

    def _boxes(self, backward: bool) -> set[int]:
        end = self._ends[backward]
        return set(end.tree.boxes(end.best))
