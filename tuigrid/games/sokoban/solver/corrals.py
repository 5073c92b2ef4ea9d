# cython: auto_pickle=False
"""Corrals, the regions that boxes fence off: those to be opened first, and those that never can."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.course import Course
from tuigrid.games.sokoban.solver.deadlocks import Deadlocks, Thaw
from tuigrid.games.sokoban.solver.layout import Layout
from tuigrid.games.sokoban.solver.storage import Column, Index, zeros

_OPEN = 0
_SHUT = 1
_UNSURE = 2
_FIRST_TRY = 32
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

    def allow_all(self) -> None:
        self._choice = 0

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
            floor.budget.spend(layout.region_start[region + 1] - layout.region_start[region])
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
        self._thaw = Thaw(course)
        self._zone = zeros(course.floor.size)
        self._stamp = 0
        self._verdicts = Index(budget)
        self._visits = Index(budget)
        self._stack = Column(budget)
        self._keys = Column(budget)
        self._inner = zeros(course.floor.area)
        self._inner_count = 0

    def is_dead(self, layout: Layout, moved: int) -> bool:
        """Test the corrals beside a square, or all if it is -1. Needs the layout's regions."""
        if layout.regions == 1:
            return False
        if self._course.sign > 0:
            return self._is_shut(layout, 0)
        for region in range(1, layout.regions):
            if self._is_shut(layout, region):
                return True
        return False

    def _is_shut(self, layout: Layout, region: int) -> bool:
        few = self._few
        self._gather(layout, region)
        if few.count > _LARGEST_FENCE:
            return False
        key = few.walk()
        verdict = self._verdicts.get(key)
        if verdict == _OPEN or verdict == _SHUT:  # noqa: SIM109 - a tuple would not compile to C
            return verdict == _SHUT
        # Numbers from _UNSURE up count how often the corral has been met.
        met = max(verdict + 1, _UNSURE)
        outcome = _UNSURE
        if met == _UNSURE:
            outcome = self._search(_FIRST_TRY)
        elif met >= 16 and not met & (met - 1):
            outcome = self._search(8 * met)
        self._verdicts.put(key, met if outcome == _UNSURE else outcome)
        return outcome == _SHUT

    def _gather(self, layout: Layout, region: int) -> None:
        """Lay out the region's fence and the boxes that touch it. Their squares are the zone."""
        few, floor = self._few, self._course.floor
        few.clear()
        few.player = layout.player
        self._stamp += 1
        self._inner_count = 0
        for i in range(layout.region_start[region], layout.region_start[region + 1]):
            square = layout.walked[i]
            self._zone[square] = self._stamp
            self._inner[self._inner_count] = square
            self._inner_count += 1
            self._gather_round(layout, square)
        for i in range(few.count):
            self._gather_round(layout, few.boxes[i])
        floor.budget.spend(self._inner_count + 2 * few.count)

    def _gather_round(self, layout: Layout, square: int) -> None:
        floor = self._course.floor
        for side in range(4):
            near = square + floor.step[side]
            if layout.solid[near] and not self._few.solid[near]:
                self._few.add(near)
                self._zone[near] = self._stamp

    def _search(self, limit: int) -> int:
        """Depth first. A box that leaves the zone unfrozen is taken away."""
        few, course = self._few, self._course
        floor = course.floor
        self._stack.length = 0
        self._keys.length = 0
        self._save(-1, 0, few.player)
        while self._stack.length:
            self._restore()
            key = few.walk()
            if self._visits.get(key) == self._stamp or self._verdicts.get(key) == _SHUT:
                continue
            self._visits.put(key, self._stamp)
            if self._thaw.is_dead(few):
                continue
            if self._keys.append(key) >= limit:
                return _UNSURE
            placed = True
            for i in range(few.count):
                box = few.boxes[i]
                if box < floor.size and not course.is_target[box]:
                    if self._zone[box] == self._stamp:
                        placed = False
                    else:
                        few.move(i, floor.size + box)
            few.walk()
            if placed or self._is_open():
                return _OPEN
            for leaving in range(2):
                self._save_moves(leaving)
        for i in range(self._keys.length):
            self._verdicts.put(self._keys.data[i], _SHUT)
        return _SHUT

    def _is_open(self) -> bool:
        few = self._few
        if self._course.sign > 0:
            return few.walked_count + few.count >= self._course.floor.area
        for i in range(self._inner_count):  # noqa: SIM110 - a generator would not compile to C
            if few.mark[self._inner[i]] < few.home:
                return False
        return True

    def _save_moves(self, leaving: int) -> None:
        few, course = self._few, self._course
        for i in range(few.count):
            box = few.boxes[i]
            for side in range(4 if box < course.floor.size else 0):
                step = course.floor.step[side]
                to = box + course.sign * step
                if few.mark[box + step] != few.home or few.solid[to] or course.distance[to] < 0:
                    continue
                if course.sign > 0 and few.solid[to + step]:
                    continue
                if (self._zone[to] != self._stamp) == leaving:
                    self._save(i, to, to + step)

    def _save(self, moved: int, to: int, player: int) -> None:
        few = self._few
        top = self._stack.extend(_LARGEST_FENCE + 2)
        count = 0
        for i in range(few.count):
            if few.boxes[i] < few.floor.size:
                self._stack.data[top + 2 + count] = to if i == moved else few.boxes[i]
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
