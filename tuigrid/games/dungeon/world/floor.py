"""One floor as it stands: its ground, what is on it, and what the hero knows of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tuigrid.games.dungeon.world.bestiary import KINDS, Monster, Trait
from tuigrid.games.dungeon.world.loot import SCROLLS, Item
from tuigrid.games.dungeon.world.squares import HEIGHT, WIDTH, block, set_of, square_at
from tuigrid.storage.declared import Count

SYMBOLS = {
    "gold": "$",
    "potion": "!",
    "weapon": ")",
    "armour": "[",
    "prize": "*",
    "trap": "^",
    "merchant": "&",
    "up": "<",
    "down": ">",
    "hero": "@",
    **dict.fromkeys(SCROLLS, "?"),
    **{name: kind.letter for name, kind in KINDS.items()},
}


class Room(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> int:
        return square_at(self.x + self.width // 2, self.y + self.height // 2)

    @property
    def squares(self) -> int:
        return block(*self)


@dataclass(slots=True)
class Floor:
    """`ground`, `lit`, `seen`, `spotted` and `bones` are sets of squares: see `squares.py`."""

    depth: Count
    layout: Count
    """How many times this floor has been made anew."""
    ground: int
    lit: int
    up: Count
    down: Count
    merchant: Count = 0
    """The merchant's square, or 0."""
    seen: int = 0
    spotted: int = 0
    bones: int = 0
    stock: list[str] = field(default_factory=list)
    items: dict[Count, Item] = field(default_factory=dict)
    traps: dict[Count, str] = field(default_factory=dict)
    monsters: list[Monster] = field(default_factory=list)

    @property
    def explored(self) -> float:
        return (self.seen & self.ground).bit_count() / self.ground.bit_count()

    @property
    def guarded(self) -> bool:
        return any(monster.has(Trait.GUARDIAN) for monster in self.monsters)

    @property
    def free_ground(self) -> int:
        return self.ground & ~set_of((self.merchant, *(m.square for m in self.monsters)))

    def monster_at(self, square: int) -> Monster | None:
        for monster in self.monsters:
            if monster.square == square:
                return monster
        return None

    def fixtures(self) -> dict[int, str]:
        """What stays put, as it appears: a disguised monster is gold, a hidden trap is nothing."""
        things = {square: "trap" for square in self.traps if self.spotted >> square & 1}
        things |= {square: item.kind for square, item in self.items.items()}
        things |= {m.square: "gold" for m in self.monsters if m.state == "disguised"}
        things |= {self.up: "up", self.down: "down"}
        return things | {self.merchant: "merchant"} if self.merchant else things

    def rows(self) -> list[str]:
        """Everything on the floor, hidden or not, in characters."""
        symbols = ["#."[self.ground >> square & 1] for square in range(WIDTH * HEIGHT)]
        things = self.fixtures() | dict.fromkeys(self.traps, "trap")
        for square, thing in (things | {m.square: m.kind for m in self.monsters}).items():
            symbols[square] = SYMBOLS[thing]
        return ["".join(symbols[y * WIDTH : (y + 1) * WIDTH]) for y in range(HEIGHT)]
