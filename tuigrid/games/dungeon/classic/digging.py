"""Making a floor from the seed, the depth and a count, and from nothing that happens in play."""

from tuigrid.core.dice import Dice
from tuigrid.games.dungeon.world.bestiary import KINDS, State, Trait, roll_monster
from tuigrid.games.dungeon.world.floor import Floor, Room
from tuigrid.games.dungeon.world.loot import SCROLLS, Item, roll_gear
from tuigrid.games.dungeon.world.rule_sets import FLOORS, RuleSet
from tuigrid.games.dungeon.world.sight import in_sight
from tuigrid.games.dungeon.world.squares import apart, around, block, members, point

_COLUMNS, _SECTOR_WIDTH, _SECTOR_HEIGHT = 4, 20, 22
_ROOM_SIDES = 5, 14  # Each pair is the least and the most.
_GOLD_PILES = 4, 19
_MONSTERS = 5, 10
_PACK_SIZE = 3
_CORRIDOR_CHANCE = 0.5  # One column always has a corridor down it, and each other has this chance.
_LIT_SHARE, _DIMMING_PER_FLOOR = 0.6, 0.04
_FLOORS_PER_TRAP = 3
_TOO_NEAR = 3  # The stairs down are in none of this many rooms nearest the stairs up.
TRAP_KINDS = ("spikes", "darts", "gong")


def plan_rooms(dice: Dice) -> list[Room]:
    """Place one room in each sector, in reading order, with rock all round it."""
    rooms = []
    for sector in range(2 * _COLUMNS):
        width, height = dice.between(*_ROOM_SIDES), dice.between(*_ROOM_SIDES)
        x = sector % _COLUMNS * _SECTOR_WIDTH + dice.between(2, _SECTOR_WIDTH - width - 2)
        y = sector // _COLUMNS * _SECTOR_HEIGHT + dice.between(2, _SECTOR_HEIGHT - height - 2)
        rooms.append(Room(x, y, width, height))
    return rooms


def _corridor(dice: Dice, first: Room, second: Room, across: bool) -> int:
    """Dig out of one room, along the rock between the two, and into the other."""
    (x1, y1), (x2, y2) = (
        (dice.between(x + 1, x + width - 2), dice.between(y + 1, y + height - 2))
        for x, y, width, height in (first, second)
    )
    if across:
        x = dice.between(first.x + first.width + 1, second.x - 2)
        return _line(x1, y1, x, y1) | _line(x, y1, x, y2) | _line(x, y2, x2, y2)
    y = dice.between(first.y + first.height + 1, second.y - 2)
    return _line(x1, y1, x1, y) | _line(x1, y, x2, y) | _line(x2, y, x2, y2)


def _line(x1: int, y1: int, x2: int, y2: int) -> int:
    return block(min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1)


def _ground(dice: Dice, rooms: list[Room]) -> int:
    """Each corridor begins and ends inside a room, so the floor is connected by construction."""
    ground = sum(room.squares for room in rooms)
    for index, room in enumerate(rooms):
        if (index + 1) % _COLUMNS:
            ground |= _corridor(dice, room, rooms[index + 1], across=True)
    certain = dice.below(_COLUMNS)
    for column in range(_COLUMNS):
        if column == certain or dice.chance(_CORRIDOR_CHANCE):
            ground |= _corridor(dice, rooms[column], rooms[column + _COLUMNS], across=False)
    return ground


class _Stocker:
    """Puts things on a floor, each on a square of its own."""

    def __init__(self, dice: Dice, floor: Floor, rooms: list[Room]) -> None:
        self.dice, self.floor, self.rooms = dice, floor, rooms
        self.taken = 1 << floor.up | 1 << floor.down

    def claim(self, squares: int) -> int:
        """Take one of these squares that is free, or else any free square of a room."""
        free = squares & ~self.taken or sum(room.squares for room in self.rooms) & ~self.taken
        square = self.dice.pick(list(members(free)))
        self.taken |= 1 << square
        return square

    def add_obstacles(self) -> None:
        """Add the merchant and traps, one to a room and off its walls, so there is a way round."""
        dice, floor = self.dice, self.floor
        rooms = [room for room in self.rooms if room.centre not in (floor.up, floor.down)]
        dice.shuffle(rooms)
        middles = [block(x + 1, y + 1, width - 2, height - 2) for x, y, width, height in rooms]
        if floor.depth % 2 == 0:
            floor.lit |= rooms[-1].squares
            floor.merchant = self.claim(middles.pop())
            scrolls = list(SCROLLS)
            dice.shuffle(scrolls)
            floor.stock = ["potion", "potion", *scrolls[:2], "whetstone", "rivets"]
        for middle in middles[: 1 + floor.depth // _FLOORS_PER_TRAP]:
            floor.traps[self.claim(middle)] = dice.pick(TRAP_KINDS)

    def add_treasure(self) -> None:
        dice, floor = self.dice, self.floor
        if floor.depth == FLOORS:
            floor.items[self.claim(1 << floor.down + 1)] = Item("prize")
        items = [Item("gold", dice.roll(floor.depth)) for _ in range(dice.between(*_GOLD_PILES))]
        items += [roll_gear(dice, kind, floor.depth) for kind in ("weapon", "armour")]
        items += [Item("potion"), Item("potion"), Item(dice.pick(SCROLLS))]
        for item in items:
            floor.items[self.claim(dice.pick(self.rooms).squares)] = item

    def add_monsters(self, rule_set: RuleSet) -> None:
        dice, floor = self.dice, self.floor

        def add(kind: str, squares: int, state: State) -> None:
            floor.monsters.append(
                roll_monster(dice, rule_set, kind, floor.depth, self.claim(squares))
            )
            floor.monsters[-1].state = state

        self.taken |= in_sight(floor.ground, floor.up)
        rooms = [room for room in self.rooms if room.centre != floor.up]
        kinds = [name for name, kind in KINDS.items() if floor.depth in kind.floors]
        wanted = dice.between(*_MONSTERS)
        if floor.depth == FLOORS:
            add("warden", around(1 << floor.down), "asleep")
        add("grue", floor.ground & ~floor.lit, "wandering")
        while (room_for := wanted - len(floor.monsters)) > 0:
            name, room = dice.pick(kinds), dice.pick(rooms)
            traits = KINDS[name].traits
            if Trait.DARK in traits:
                add(name, floor.ground & ~floor.lit, "wandering")
            elif Trait.AMBUSH in traits:
                add(name, room.squares, "disguised")
            elif Trait.PACK not in traits:
                add(name, room.squares, dice.pick(("asleep", "wandering")))
            elif room_for >= _PACK_SIZE:
                for _ in range(_PACK_SIZE):
                    add(name, around(around(1 << room.centre)), "asleep")


def dig(seed: int, depth: int, rule_set: RuleSet, layout: int = 0) -> Floor:
    dice = Dice(seed, "floor", depth, layout)
    rooms = plan_rooms(dice)
    ground = _ground(dice, rooms)
    first = dice.pick(rooms)
    by_distance = sorted(
        rooms, key=lambda room: (apart(room.centre, first.centre), point(room.centre))
    )
    last = dice.pick(by_distance[_TOO_NEAR:])
    share_lit = _LIT_SHARE - _DIMMING_PER_FLOOR * depth
    lit = sum(room.squares for room in rooms if dice.chance(share_lit))
    floor = Floor(depth, layout, ground, lit, first.centre, last.centre)
    stocker = _Stocker(dice, floor, rooms)
    stocker.add_obstacles()
    stocker.add_treasure()
    stocker.add_monsters(rule_set)
    return floor
