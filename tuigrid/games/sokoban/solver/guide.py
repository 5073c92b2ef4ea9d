# cython: auto_pickle=False
"""The features of a position, and of the position after each of its hauls."""

from __future__ import annotations

from array import array

from tuigrid.games.sokoban.solver.course import Course, Matching
from tuigrid.games.sokoban.solver.front import Front
from tuigrid.games.sokoban.solver.hauls import Hauls
from tuigrid.games.sokoban.solver.plan import Blockers, Plan
from tuigrid.games.sokoban.solver.storage import Column, zeros
from tuigrid.games.sokoban.solver.strategy import Strategy

_HAULS_A_POSITION = 20_000
_FARTHEST = 1 << 22


class Guide:
    """Scores positions and hauls by a strategy's weights, the lower the better.

    Features and advisors are numbered as in `strategy.Feature`, and those of `aim` are measured
    against its targets. Each haul is listed in `choices` as two numbers: the score it leads to,
    and its advisors, box, square and side packed together. Bit 10 of the advisors is always set.
    A haul to square 0 takes the box away, by way of a sink.
    """

    def __init__(
        self,
        front: Front,
        strategy: Strategy,
        aim: Course,
        plan: Plan | None,
        blockers: Blockers | None,
    ) -> None:
        floor = aim.floor
        self._front = front
        self._aim = aim
        self._plan = plan
        self._blockers = blockers
        self._matching = Matching(aim) if strategy.matched else None
        self._weights = array("q", strategy.weights)
        self._seed = strategy.seed
        self._limit = 1 if strategy.single else max(_HAULS_A_POSITION // aim.count, 4)
        self._cell_keys = zeros(8)
        for feature in strategy.cells:
            self._cell_keys[feature] = self._aim.floor.keys[feature] >> 30
        self._now = zeros(8)
        self._steps = zeros(4 * floor.area + 4)
        self._stranded = zeros(4 * floor.area + 4)
        sink_bits = zeros(floor.size)
        self._sink_bit = sink_bits
        self.has_sinks = False
        if strategy.sink_distance is not None:
            self._mark_sinks(strategy.sink_distance)
        self._hauls_to_sinks = front.hauls
        if self.has_sinks:
            self._hauls_to_sinks = Hauls(front.layout, front.deadlocks.live_array, sink_bits)
        self.is_partial = False
        self.choices = Column(floor.budget)
        self.score = 0
        self.cell = 0
        self.unplaced = 0

    def _mark_sinks(self, distance: int) -> None:
        course = self._front.course
        one = 1
        for target in range(course.count):
            if self._aim.distance[course.targets[target]] >= distance:
                self._sink_bit[course.targets[target]] = one << target % 62
                self.has_sinks = True

    def _crowding(self, square: int, lifted: int, a_box: int) -> int:
        """1 for each wall beside a square, and `a_box` for each box. Targets do not count."""
        layout, aim = self._front.layout, self._aim
        total = 0
        for side in range(0 if aim.is_target[square] else 4):
            near = square + aim.floor.step[side]
            if aim.floor.wall[near]:
                total += 1
            elif layout.solid[near] and near != lifted and not aim.is_target[near]:
                total += a_box
        return total

    def measure(self) -> None:
        """Set `score` and `cell` for the front's position, which it has found alive."""
        layout, aim = self._front.layout, self._aim
        for feature in range(8):
            self._now[feature] = 0
        self.unplaced = 0
        for i in range(layout.count):
            box = layout.boxes[i]
            if box:
                self._now[0] += self.has_sinks
                self._now[5] -= aim.is_target[box]
                self._now[6] += aim.distance[box]
                self._now[7] += self._crowding(box, 0, 1)
                if self._sink_bit[box] or not self._front.course.is_target[box]:
                    self.unplaced += 1
        layout.group(-1)
        self._now[1] = layout.regions
        self._now[2] = layout.bridges
        if self._plan is not None:
            self._plan.lift(layout, 0)
            stage = self._plan.stage(0)
            self._now[0] = -stage
            self._now[3] = self._plan.count_stranded(layout, stage, 0, 0)
        if self._blockers is not None:
            self._now[4] = self._blockers.count(layout)
        if self._matching is not None:
            self._now[6] = self._matching.cost(layout)
        self.score = 0
        self.cell = 0
        for feature in range(8):
            value = min(self._now[feature], _FARTHEST)
            self.score += self._weights[feature] * value
            self.cell += self._cell_keys[feature] * value

    def list_choices(self, thorough: bool, skipped: int) -> None:
        """After `measure`: list the hauls of every box but number `skipped`.

        Unless `thorough`, it lists only removals if there are any. It sets `is_partial`.
        """
        front = self._front
        layout = front.layout
        hauls = front.hauls if thorough else self._hauls_to_sinks
        self.choices.length = 0
        removals = 0
        for i in range(layout.count):
            box = layout.boxes[i]
            if not box or i == skipped or not (self._sink_bit[box] or front.movable_sides(box)):
                continue
            hauls.of_box(i, front.course.sign, self._limit)
            length = self._length_to_sink(hauls) if self.has_sinks else -1
            if length >= 0:
                if not (thorough or removals):
                    self.choices.length = 0
                removals += 1
                self._list_removal(hauls, i, length)
            if hauls.count > 1 and (thorough or not removals):
                self._list_hauls(hauls, i)
        self.is_partial = removals > 0 or skipped >= 0

    def sinks_reached(self, i: int) -> int:
        """The bits of the sinks that a box of the front's position can be hauled to."""
        hauls = self._front.hauls
        hauls.of_box(i, self._front.course.sign, self._limit)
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
        layout = self._front.layout
        box = layout.boxes[i]
        score = self.score - self._weights[0] + self._weights[5] * self._aim.is_target[box]
        score -= self._weights[1] * ((hauls.shape[box] >> 16 & 7) - 1)
        score += self._weights[2] * (layout.bridges - self._now[2])
        self._add(score + self._weights[8] * length + self._noise(box, box), 0x7FF, i, 0, 0)

    def _list_hauls(self, hauls: Hauls, i: int) -> None:
        layout, aim = self._front.layout, self._aim
        box = layout.boxes[i]
        joined = hauls.shape[box] >> 16 & 7
        crowded = self._crowding(box, 0, 2)
        if self._plan is not None:
            self._follow_plan(hauls, box)
        if self._blockers is not None:
            self._blockers.shift(box, 0)
        if self._matching is not None:
            self._matching.lift(i)
        for haul in range(1, hauls.count):
            to = hauls.to[haul]
            steps = self._weights[0] * self._steps[haul]
            regions = self._weights[1] * ((hauls.shape[to] >> 16 & 7) - joined)
            bridges = self._weights[2] * (layout.bridges + (hauls.shape[to] >> 20) - self._now[2])
            stranded = self._weights[3] * self._stranded[haul]
            pairs = 0
            if self._blockers is not None:
                pairs = self._blockers.clashes[to] - self._blockers.clashes[box]
                pairs *= self._weights[4]
            placed = self._weights[5] * (aim.is_target[box] - aim.is_target[to])
            distance = aim.distance[to] - aim.distance[box]
            if self._matching is not None:
                distance = min(self._now[6] + self._matching.change(to), _FARTHEST)
                distance -= min(self._now[6], _FARTHEST)
            distance *= self._weights[6]
            crowding = 0
            if self._weights[7]:
                crowding = self._weights[7] * (self._crowding(to, box, 2) - crowded)
            change = steps + regions + bridges + stranded + pairs + placed + distance + crowding
            advisors = 0x400
            if steps <= 0:
                advisors |= (steps < 0) | (regions < 0) << 1 | (bridges < 0) << 2
                advisors |= (stranded < 0) << 3 | (pairs < 0) << 4 | (placed < 0) << 5
                advisors |= (distance < 0) << 6 | (crowding < 0) << 7
                advisors |= (joined > 1) << 8 | (change < 0) << 9
            change += self._weights[8] * hauls.length[haul] + self._noise(box, to)
            self._add(self.score + change, advisors, i, to, hauls.side[haul])
        if self._blockers is not None:
            self._blockers.shift(0, box)
        layout.floor.budget.spend(3 * hauls.count)

    def _follow_plan(self, hauls: Hauls, box: int) -> None:
        """Find what each haul does to the steps left and the boxes stranded."""
        layout, plan = self._front.layout, self._plan
        assert plan is not None
        stage = -self._now[0]
        plan.lift(layout, box)
        for haul in range(1, hauls.count):
            self._steps[haul] = stage - plan.stage(hauls.to[haul])
            self._stranded[haul] = 0
        if not self._weights[3]:
            return
        plan.count_stranded(layout, stage, box, 0)
        for haul in range(1, hauls.count):
            if self._steps[haul] == 0:
                self._stranded[haul] = plan.stranded(hauls.to[haul]) - self._now[3]
        for haul in range(1, hauls.count):
            if self._steps[haul] < 0:
                later = stage - self._steps[haul]
                stranded = plan.count_stranded(layout, later, box, hauls.to[haul])
                self._stranded[haul] = stranded - self._now[3]

    def _noise(self, box: int, to: int) -> int:
        keys = self._aim.floor.keys[box] >> 1 ^ self._aim.floor.keys[to]
        return self._weights[9] * (keys >> self._seed % 59 & 15)

    def _add(self, score: int, advisors: int, i: int, to: int, side: int) -> None:
        place = self.choices.extend(2)
        self.choices.data[place] = score
        self.choices.data[place + 1] = advisors << 42 | i << 22 | to << 2 | side
