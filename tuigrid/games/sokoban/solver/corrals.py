# cython: auto_pickle=False
"""Corrals, the regions that boxes fence off: those to be opened first, and those that never can."""

from __future__ import annotations

from array import array

from tuigrid.games.sokoban.solver.course import Course
from tuigrid.games.sokoban.solver.deadlocks import Deadlocks
from tuigrid.games.sokoban.solver.layout import Layout
from tuigrid.games.sokoban.solver.storage import Column, Index, zeros

_OPEN = 0
_SHUT = 1
_UNSURE = 2
_FROZEN_OFF_TARGET = 2
_FIRST_TRY = 12
_LARGEST_FENCE = 24


class Fence:
    """PI-corral pruning, for pushes.

    If a corral has work left, and every possible first push of its fence goes inwards and can be
    made now, then some solution with the fewest pushes starts with one of them.
    """

    def __init__(self, course: Course, deadlocks: Deadlocks) -> None:
        self._course = course
        self._deadlocks = deadlocks
        self._inside = zeros(course.floor.size)
        self._chosen = zeros(course.floor.size)
        self._boxes = zeros(course.count)
        self._count = 0
        self._stamp = 0
        self._choice = 0
        self._has_work = False

    def choose(self, layout: Layout) -> None:
        """Pick the corral with the fewest pushes. Needs the layout's regions."""
        self._choice = 0
        fewest = 4 * layout.count + 1
        for region in range(1, layout.regions if self._course.sign < 0 else 0):
            pushes = self._pushes_into(layout, region)
            if 0 <= pushes < fewest:
                fewest = pushes
                self._choice = self._stamp
                for i in range(self._count):
                    self._chosen[self._boxes[i]] = self._stamp

    def allows(self, box: int) -> bool:
        return not self._choice or self._chosen[box] == self._choice

    def _pushes_into(self, layout: Layout, region: int) -> int:
        """Grow a corral by whatever hinders its fence. -1 if a fence box can go elsewhere."""
        floor = self._course.floor
        self._stamp += 1
        self._count = 0
        self._has_work = False
        self._take_in(layout, layout.walked[layout.region_start[region]])
        pushes = done = 0
        while done < self._count:
            box = self._boxes[done]
            done += 1
            for side in range(4):
                stand, to = box + floor.step[side], box - floor.step[side]
                if floor.wall[stand] or not self._deadlocks.live[to]:
                    continue
                if self._inside[stand] == self._stamp:
                    continue
                if layout.solid[to] and self._inside[to] == self._stamp:
                    continue
                if layout.mark[stand] != layout.home:
                    self._take_in(layout, stand)
                elif layout.mark[to] == layout.home:
                    return -1
                else:
                    pushes += not layout.solid[to]
                    self._take_in(layout, to)
        return pushes if self._has_work else -1

    def _take_in(self, layout: Layout, square: int) -> None:
        """Add a box, or a whole region with the boxes round it."""
        floor = self._course.floor
        if layout.solid[square]:
            self._take_box(square)
        elif self._inside[square] != self._stamp:
            region = layout.mark[square] - layout.home
            floor.budget.spend(layout.region_size(region))
            for i in range(layout.region_start[region], layout.region_start[region + 1]):
                inner = layout.walked[i]
                self._inside[inner] = self._stamp
                if self._course.is_target[inner]:
                    self._has_work = True
                for side in range(4):
                    near = inner + floor.step[side]
                    if layout.solid[near] and not floor.wall[near]:
                        self._take_box(near)

    def _take_box(self, box: int) -> None:
        if self._inside[box] != self._stamp:
            self._inside[box] = self._stamp
            if self._deadlocks.live[box]:
                self._boxes[self._count] = box
                self._count += 1
            if not self._course.is_target[box]:
                self._has_work = True


class Corrals:
    """Proves a corral shut by a small search with only the boxes near it.

    Taking boxes away never makes a level harder, so if these few can neither open the corral nor
    all get onto targets, the position is lost. When pulling, the corral tested is the player's own.
    Verdicts are remembered, and an unsure one is retried for longer as it keeps coming up.
    """

    def __init__(self, course: Course) -> None:
        budget = course.floor.budget
        self._course = course
        self._few = Layout(course.floor, course.count)
        self._sides = zeros(_LARGEST_FENCE)
        self._assumed = array("q", course.floor.wall)  # walls, and boxes supposed to be frozen
        self._zone = zeros(course.floor.size)
        self._stamp = 0
        self._verdicts = Index(budget)
        self._visits = Index(budget)
        self._stack = Column(budget)
        self._keys = Column(budget)

    def is_dead(self, layout: Layout) -> bool:
        """Needs the layout's regions."""
        if layout.regions == 1:
            return False
        if self._course.sign > 0:
            return self._is_shut(layout, 0)
        for region in range(1, layout.regions):  # noqa: SIM110 - a generator is slow in C
            if self._is_shut(layout, region):
                return True
        return False

    def _is_shut(self, layout: Layout, region: int) -> bool:
        few = self._few
        self._gather(layout, region)
        if few.count > _LARGEST_FENCE:
            return False
        # A wrong "open" does no harm, so its key can leave out where the player is.
        rough_key = few.key ^ layout.region_size(region)
        if self._verdicts.get(rough_key) == _OPEN:
            return False
        key = few.walk()
        verdict = self._verdicts.get(key)
        if verdict == _SHUT:
            return True
        # Numbers from _UNSURE up count how often the corral has been met.
        met = max(verdict + 1, _UNSURE)
        outcome = _UNSURE
        if met == _UNSURE:
            outcome = self._search(_FIRST_TRY)
        elif met >= 16 and not met & (met - 1):
            outcome = self._search(4 * met)
        self._verdicts.put(
            rough_key if outcome == _OPEN else key, met if outcome == _UNSURE else outcome
        )
        return outcome == _SHUT

    def _gather(self, layout: Layout, region: int) -> None:
        """Lay out the region's fence and the boxes that touch it. Their squares are the zone."""
        few, floor = self._few, self._course.floor
        few.clear()
        few.player = layout.player
        self._stamp += 1
        for i in range(layout.region_start[region], layout.region_start[region + 1]):
            square = layout.walked[i]
            self._zone[square] = self._stamp
            self._gather_round(layout, square)
        for i in range(few.count):
            self._gather_round(layout, few.boxes[i])
        floor.budget.spend(layout.region_size(region) + 2 * few.count)

    def _gather_round(self, layout: Layout, square: int) -> None:
        floor = self._course.floor
        for side in range(4):
            near = square + floor.step[side]
            if layout.solid[near] and not self._few.solid[near]:
                self._few.add(near)
                self._zone[near] = self._stamp

    def _search(self, limit: int) -> int:
        """Depth first. A box that leaves the zone unfrozen is taken away."""
        few = self._few
        self._stack.length = 0
        self._keys.length = 0
        self._save(few.player)
        while self._stack.length:
            self._restore()
            key = few.walk()
            if self._visits.get(key) == self._stamp or self._verdicts.get(key) == _SHUT:
                continue
            self._visits.put(key, self._stamp)
            if self._is_open():
                return _OPEN
            if self._keys.append(key) >= limit:
                return _UNSURE
            self._save_moves()
        for i in range(self._keys.length):
            self._verdicts.put(self._keys.data[i], _SHUT)
        return _SHUT

    def _is_open(self) -> bool:
        few = self._few
        placed = 0
        for i in range(few.count):
            placed += self._course.is_target[few.boxes[i]]
        if placed == few.count:
            return True
        return few.walked_count + few.count >= few.floor.area

    def _save_moves(self) -> None:
        """To have a box taken away is as good as any other move, so it is then the only one."""
        few, course = self._few, self._course
        top = self._stack.length
        for i in range(few.count):
            self._sides[i] = few.reached_sides(few.boxes[i])
        for i in range(few.count):
            box = few.boxes[i]
            for side in range(4):
                step = course.floor.step[side]
                to = box + course.sign * step
                if not self._sides[i] >> side & 1 or few.solid[to] or course.distance[to] < 0:
                    continue
                if course.sign > 0 and few.solid[to + step]:
                    continue
                few.move(i, to)
                if course.sign > 0 or self._freeze(to, 0) < _FROZEN_OFF_TARGET:
                    if self._zone[to] != self._stamp:
                        few.move(i, 0)
                        self._stack.length = top
                        self._save(to + step)
                        return
                    self._save(to + step)
                few.move(i, box)

    def _freeze(self, box: int, depth: int) -> int:
        """0 if a box may yet be pushed, else 1, or 2 if one that is frozen is off target."""
        few, course = self._few, self._course
        worst = 1 if course.is_target[box] else _FROZEN_OFF_TARGET
        self._assumed[box] = 1
        for axis in range(2):
            one, other = box + course.floor.step[axis], box - course.floor.step[axis]
            if self._assumed[one] or self._assumed[other]:
                continue
            if course.distance[one] < 0 and course.distance[other] < 0:
                continue
            held = self._freeze(one, depth + 1) if few.solid[one] and depth < 5 else 0
            if not held and few.solid[other] and depth < 5:
                held = self._freeze(other, depth + 1)
            if not held:
                worst = 0
                break
            worst = max(worst, held)
        self._assumed[box] = 0
        return worst

    def _save(self, player: int) -> None:
        few = self._few
        top = self._stack.extend(_LARGEST_FENCE + 2)
        count = 0
        for i in range(few.count):
            if few.boxes[i]:
                self._stack.data[top + 2 + count] = few.boxes[i]
                count += 1
        self._stack.data[top] = player
        self._stack.data[top + 1] = count

    def _restore(self) -> None:
        self._stack.length -= _LARGEST_FENCE + 2
        top = self._stack.length
        self._few.clear()
        self._few.player = self._stack.data[top]
        for i in range(self._stack.data[top + 1]):
            self._few.add(self._stack.data[top + 2 + i])
