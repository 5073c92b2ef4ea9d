"""The features of a position, and of the position after each of its hauls."""

from __future__ import annotations

from array import array

from tuigrid.games.sokoban.solver.basics.destination import Destination, Matching
from tuigrid.games.sokoban.solver.basics.hauls import Hauls
from tuigrid.games.sokoban.solver.basics.storage import Column, zeros
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace
from tuigrid.games.sokoban.solver.search.plan import Plan
from tuigrid.games.sokoban.solver.search.ruts import Ruts
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy

_STEPS, _REGIONS, _BRIDGES, _MISPLACED, _DISTANCE, _OPENING, _SCORE = range(7)
_LENGTH, _NOISE = 5, 6  # places among the weights
_COUNTED = 5  # the features before those that are only advisors

_HAULS_A_POSITION = 20_000
_FARTHEST = 1 << 22
_EVERYONE = (2 << _SCORE) - 1

# A choice packs a haul into one number. From the lowest bit: side, square, box and advisors.
_SQUARE_SHIFT, _BOX_SHIFT, _ADVISORS_SHIFT = 2, 22, 42
_SIDE_MASK, _FIELD_MASK = 0b11, 0xFFFFF


class Scorer:
    """Scores positions and hauls by a strategy's weights, the lower the better.

    Features and advisors are numbered as in `strategy.Feature`, and those of `aim` are measured
    against its targets. Each haul is listed in `choices` as two numbers: the score it leads to,
    and its advisors, box, square and side packed together. A haul to square 0 takes the box away,
    by way of a sink.
    """

    def __init__(
        self, workspace: Workspace, strategy: Strategy, aim: Destination, plan: Plan | None
    ) -> None:
        floor = aim.floor
        self._workspace, self._aim, self._plan = workspace, aim, plan
        self.ruts = Ruts(workspace.layout, aim, strategy.ruts) if strategy.ruts else None
        self._matching = Matching(aim) if strategy.matched else None
        self._weights = array("q", strategy.weights)
        self._seed, self._radius = strategy.seed, strategy.nearby
        self.is_short = strategy.reach > 0
        self._limit = strategy.reach or max(_HAULS_A_POSITION // aim.count, 4)
        self._cell_keys = zeros(_COUNTED)
        for feature in strategy.cells:
            self._cell_keys[feature] = floor.keys[feature] >> 30
        self._now = zeros(_COUNTED)
        self._sink_bit = sink_bits = zeros(floor.size)
        self.has_sinks = self.is_partial = False
        if strategy.sink_distance is not None:
            self._mark_sinks(strategy.sink_distance)
        self._hauls_to_sinks = hauls = self._workspace.hauls
        if self.has_sinks:
            live = workspace.deadlocks.live_array
            self._hauls_to_sinks = Hauls(workspace.layout, live, sink_bits, hauls.groups)
        self._movable = Column(floor.budget)  # for each node and side, a bit for each box
        self.choices = Column(floor.budget)
        self.score = self.cell = self.unplaced = 0

    def _mark_sinks(self, distance: int) -> None:
        destination = self._workspace.destination
        one = 1
        for target in range(destination.count):
            if self._aim.distance[destination.targets[target]] >= distance:
                self._sink_bit[destination.targets[target]] = one << target % 62
                self.has_sinks = True

    def measure(self) -> None:
        """Set `score` and `cell` for the workspace's position, which it has found alive."""
        layout, aim = self._workspace.layout, self._aim
        for feature in range(_COUNTED):
            self._now[feature] = 0
        self.unplaced = self.score = 0
        for i in range(layout.count):
            box = layout.boxes[i]
            if box:
                self._now[_STEPS] += self.has_sinks
                self._now[_MISPLACED] -= aim.is_target[box]
                self._now[_DISTANCE] += aim.distance[box]
                if self._sink_bit[box] or not self._workspace.destination.is_target[box]:
                    self.unplaced += 1
        self._workspace.hauls.groups.update()
        self._now[_REGIONS] = layout.regions
        self._now[_BRIDGES] = self._workspace.hauls.groups.bridges
        if self._plan is not None:
            self._now[_STEPS] = -self._plan.lift(layout, 0)
        if self._matching is not None:
            self._now[_DISTANCE] = self._matching.cost(layout)
        self.cell = 0
        for feature in range(_COUNTED):
            value = min(self._now[feature], _FARTHEST)
            self.score += self._weights[feature] * value
            self.cell += self._cell_keys[feature] * value

    def list_choices(
        self, node: int, thorough: bool, skipped: int, parent: int, source: int
    ) -> None:
        """After `measure`: list the hauls of every box but number `skipped`.

        Given the `source` of the haul from a `parent`, it lists only the boxes that are near either
        end of that haul, or that it has freed. Most hauls have nothing to do with each other, and a
        search that tries them in every order gets nowhere. Unless `thorough`, it lists only
        removals if there are any. It sets `is_partial`.
        """
        workspace, layout = self._workspace, self._workspace.layout
        hauls = workspace.hauls if thorough else self._hauls_to_sinks
        self._movable.extend(max(4 * node + 4 - self._movable.length, 0))
        self.choices.length = removals = 0
        for i in range(layout.count):
            box = layout.boxes[i]
            sides = workspace.movable_sides(box) if box else 0
            freed = 0
            for side in range(4 if sides and self._radius else 0):
                bit = (sides >> side & 1) << i % 62
                self._movable.data[4 * node + side] |= bit
                freed |= bit & ~self._movable.data[4 * parent + side]
            if i == skipped or not (sides or self._sink_bit[box]):
                continue
            moved = layout.boxes[layout.moved]
            if source and not (freed or self._is_near(box, source) or self._is_near(box, moved)):
                continue
            hauls.of_box(i, workspace.destination.sign, self._limit)
            length = self._length_to_sink(hauls) if self.has_sinks else -1
            if length >= 0:
                if not (thorough or removals):
                    self.choices.length = 0
                removals += 1
                self._list_removal(hauls, i, length)
            if hauls.count > 1 and (thorough or not removals):
                self._list_hauls(hauls, i)
        self.is_partial = removals > 0 or skipped >= 0 or source > 0

    def _is_near(self, one: int, other: int) -> bool:
        width = self._aim.floor.step[3]
        return abs(one % width - other % width) + abs(one // width - other // width) <= self._radius

    def sinks_reached(self, i: int) -> int:
        """The bits of the sinks that a box of the workspace's position can be hauled to."""
        hauls = self._workspace.hauls
        hauls.of_box(i, self._workspace.destination.sign, self._limit)
        bits = 0
        for haul in range(hauls.count):
            bits |= self._sink_bit[hauls.to[haul]]
        return bits

    def _length_to_sink(self, hauls: Hauls) -> int:
        for haul in range(hauls.count):
            if self._sink_bit[hauls.to[haul]]:
                return hauls.length[haul]
        return -1

    def _list_removal(self, hauls: Hauls, i: int, length: int) -> None:
        layout = self._workspace.layout
        box = layout.boxes[i]
        score = self.score - self._weights[_STEPS]
        score += self._weights[_MISPLACED] * self._aim.is_target[box]
        score -= self._weights[_REGIONS] * ((hauls.shape[box] >> 16 & 7) - 1)
        score += self._weights[_BRIDGES] * (hauls.bridges - self._now[_BRIDGES])
        score += self._weights[_LENGTH] * length + self._noise(box, box)
        self._add(score, _EVERYONE, i, 0, 0)

    def _list_hauls(self, hauls: Hauls, i: int) -> None:
        layout, aim = self._workspace.layout, self._aim
        box = layout.boxes[i]
        joined = hauls.shape[box] >> 16 & 7
        lifted = 0 if self.ruts is None else self.ruts.toggle(box)
        if self._plan is not None:
            self._plan.lift(layout, box)
        if self._matching is not None:
            self._matching.lift(i)
        for haul in range(1, hauls.count):
            to = hauls.to[haul]
            steps = 0
            if self._plan is not None:
                steps = self._weights[_STEPS] * (-self._now[_STEPS] - self._plan.stage(to))
            regions = self._weights[_REGIONS] * ((hauls.shape[to] >> 16 & 7) - joined)
            bridges = hauls.bridges + (hauls.shape[to] >> 20) - self._now[_BRIDGES]
            bridges *= self._weights[_BRIDGES]
            placed = self._weights[_MISPLACED] * (aim.is_target[box] - aim.is_target[to])
            distance = aim.distance[to] - aim.distance[box]
            if self._matching is not None:
                distance = min(self._now[_DISTANCE] + self._matching.change(to), _FARTHEST)
                distance -= min(self._now[_DISTANCE], _FARTHEST)
            distance *= self._weights[_DISTANCE]
            change = steps + regions + bridges + placed + distance
            advisors = 0
            if steps <= 0:
                advisors |= (steps < 0) << _STEPS | (regions < 0) << _REGIONS
                advisors |= (bridges < 0) << _BRIDGES | (placed < 0) << _MISPLACED
                advisors |= (distance < 0) << _DISTANCE
                advisors |= (joined > 1) << _OPENING | (change < 0) << _SCORE
            change += self._weights[_LENGTH] * hauls.length[haul] + self._noise(box, to)
            if self.ruts is not None:
                change += lifted + self.ruts.toggle(to)
                layout.solid[to] = 0
            self._add(self.score + change, advisors, i, to, hauls.side[haul])
        layout.solid[box] = 1
        layout.floor.budget.spend(3 * hauls.count)

    def _noise(self, box: int, to: int) -> int:
        keys = self._aim.floor.keys[box] >> 1 ^ self._aim.floor.keys[to]
        return self._weights[_NOISE] * (keys >> self._seed % 59 & 15)

    def _add(self, score: int, advisors: int, i: int, to: int, side: int) -> None:
        place = self.choices.extend(2)
        self.choices.data[place] = score
        self.choices.data[place + 1] = (
            advisors << _ADVISORS_SHIFT | i << _BOX_SHIFT | to << _SQUARE_SHIFT | side
        )

    def backers_of(self, choice: int) -> int:
        return choice >> _ADVISORS_SHIFT

    def box_of(self, choice: int) -> int:
        return choice >> _BOX_SHIFT & _FIELD_MASK

    def square_of(self, choice: int) -> int:
        return choice >> _SQUARE_SHIFT & _FIELD_MASK

    def side_of(self, choice: int) -> int:
        return choice & _SIDE_MASK
