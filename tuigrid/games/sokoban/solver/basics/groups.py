"""Walls and boxes that touch, and so what a box would cut off."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import zeros

# The numbers kept for each member.
_CONTACT = 0  # the first of its list of contacts
_UNTRIED = 1  # the first that the search has not followed
_PARENT = 2
_ENTERED = 3  # its place in the search's order, from 1
_LEFT = 4  # the place after its last descendant's
_EARLIEST = 5  # the earliest place that it or a descendant touches
_LEAST = 6  # the least member among it and its descendants
_FIELDS = 8


class Groups:
    """The members are the floor's islands, numbered from 1, and then a layout's boxes.

    A group is named for its least member, so one that holds a wall is named for an island.
    `bridges` counts the joins between islands: each closes a way round for the player.
    One depth-first search finds the groups, and also the parts that each would fall into without
    any one box (Hopcroft and Tarjan's cut vertices), so that lifting a box costs little.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._floor = layout.floor
        capacity = len(self._layout.boxes)
        members = self._floor.islands + capacity + 1
        self._member = zeros(self._floor.size)
        for square in range(self._floor.size):
            self._member[square] = self._floor.island[square]
        self._squares = zeros(capacity)
        self._group = zeros(members)
        self._rows = zeros(members * _FIELDS)
        self._order = zeros(members)
        self._contacts = zeros(32 * capacity + 2)  # for each: the member, and the next of the list
        self._count = self._made = self._entered = 0
        self._changes = -1
        self.bridges = 0

    def update(self) -> None:
        """Catch up with the layout, ready for `lift` and `shape`."""
        layout, islands = self._layout, self._floor.islands
        if self._changes == layout.changes:
            return
        self._changes = layout.changes
        for i in range(self._count):
            self._member[self._squares[i]] = self._floor.island[self._squares[i]]
        self._count, self._made, self._entered = layout.count, 2, 0
        for member in range(1, islands + layout.count + 1):
            self._rows[member * _FIELDS + _CONTACT] = self._rows[member * _FIELDS + _ENTERED] = 0
        for i in range(layout.count):
            self._squares[i] = layout.boxes[i]
            if layout.boxes[i]:
                self._add(islands + 1 + i, layout.boxes[i])
        self.bridges = islands
        for member in range(1, islands + layout.count + 1):
            if not self._rows[member * _FIELDS + _ENTERED]:
                self._search(member)
                self.bridges -= member <= islands
        self._floor.budget.spend(2 * (islands + layout.count) + self._made // 2)

    def _add(self, member: int, square: int) -> None:
        self._member[square] = member
        last = 0
        for way in range(8):
            near = self._floor.corner[way >> 1] if way & 1 else self._floor.step[way >> 1]
            other = self._member[square + near]
            if other and other != last:
                self._link(member, other)
                self._link(other, member)
                last = other

    def _link(self, member: int, other: int) -> None:
        self._contacts[self._made] = other
        self._contacts[self._made + 1] = self._rows[member * _FIELDS + _CONTACT]
        self._rows[member * _FIELDS + _CONTACT] = self._made
        self._made += 2

    def _search(self, root: int) -> None:
        row = self._enter(root, 0, root)
        while row:
            contact = self._rows[row + _UNTRIED]
            if contact:
                self._rows[row + _UNTRIED] = self._contacts[contact + 1]
                other = self._contacts[contact]
                place = self._rows[other * _FIELDS + _ENTERED]
                if place:
                    self._rows[row + _EARLIEST] = min(self._rows[row + _EARLIEST], place)
                else:
                    row = self._enter(other, row, root)
            else:
                self._rows[row + _LEFT] = self._entered + 1
                up = self._rows[row + _PARENT]
                for field in range(_EARLIEST, _LEAST + 1):
                    self._rows[up + field] = min(self._rows[up + field], self._rows[row + field])
                row = up

    def _enter(self, member: int, parent: int, root: int) -> int:
        """Returns the member's row. `parent` is a row too."""
        row = member * _FIELDS
        self._entered += 1
        self._order[self._entered] = member
        self._group[member] = root
        self._rows[row + _UNTRIED] = self._rows[row + _CONTACT]
        self._rows[row + _PARENT] = parent
        self._rows[row + _ENTERED] = self._rows[row + _EARLIEST] = self._entered
        self._rows[row + _LEAST] = member
        return row

    def lift(self, i: int) -> int:
        """Leave out the i-th box until `put_back`. Returns the bridges that are left."""
        self.update()
        self._member[self._squares[i]] = 0
        return self.bridges - self._rename_parts(self._floor.islands + 1 + i, True)

    def put_back(self, i: int) -> None:
        self._member[self._squares[i]] = self._floor.islands + 1 + i
        self._rename_parts(self._floor.islands + 1 + i, False)

    def _rename_parts(self, member: int, apart: bool) -> int:
        """The parts that hang on a member alone. Returns how many of them hold a wall."""
        row, walled = member * _FIELDS, 0
        contact = self._rows[row + _CONTACT]
        while contact:
            other = self._contacts[contact]
            contact = self._contacts[contact + 1]
            part = other * _FIELDS
            if self._rows[part + _PARENT] != row:
                continue
            name = self._rows[part + _LEAST] if apart else self._group[member]
            hangs = self._rows[part + _EARLIEST] >= self._rows[row + _ENTERED]
            if hangs and self._group[other] != name:
                walled += name <= self._floor.islands
                for place in range(self._rows[part + _ENTERED], self._rows[part + _LEFT]):
                    self._group[self._order[place]] = name
        return walled

    def shape(self, square: int) -> int:
        """What a box on a free square would do, found from its eight neighbours and no flood.

        It parts two of its sides exactly when one group of obstacles touches it on both ways
        round. Bits 4s to 4s+3 hold the sides joined to side s; bits 16 to 18 count the pieces
        that its region falls into, and the bits from 20 the bridges that it makes.
        """
        down = self._floor.step[3]
        left, right = self._member[square - 1], self._member[square + 1]
        above, below = self._member[square - down], self._member[square + down]
        a = self._group[left or above or self._member[square - 1 - down]]
        b = self._group[above or right or self._member[square + 1 - down]]
        c = self._group[right or below or self._member[square + 1 + down]]
        d = self._group[below or left or self._member[square - 1 + down]]
        if not a | b | c | d:
            return 0x1FFFF
        ab, ac, ad = a != 0 and a == b, a != 0 and a == c, a != 0 and a == d
        bc, bd, cd = b != 0 and b == c, b != 0 and b == d, c != 0 and c == d
        joined = (not left) | (not above) << 5 | (not right) << 10 | (not below) << 15
        if not (ab or ac or ad):
            joined |= 0x0012
        if not (ab or bc or bd):
            joined |= 0x0240
        if not (ac or bc or cd):
            joined |= 0x4800
        if not (ad or bd or cd):
            joined |= 0x1008
        if not (ac or ad or bc or bd):
            joined |= 0x0104
        if not (ab or ac or bd or cd):
            joined |= 0x2080
        pieces = joined & 1
        pieces += (joined & 0x30) == 0x20
        pieces += (joined & 0x700) == 0x400
        pieces += (joined & 0xF000) == 0x8000
        islands = self._floor.islands
        touched = 0
        touched += 0 < a <= islands
        touched += 0 < b <= islands and not ab
        touched += 0 < c <= islands and not (ac or bc)
        touched += 0 < d <= islands and not (ad or bd or cd)
        return joined | pieces << 16 | max(touched - 1, 0) << 20
