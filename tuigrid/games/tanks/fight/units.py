"""What is on the field: tanks, shots, bonuses and blasts, and the tables that describe them."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.tanks.measures import BLOCK, ENEMIES, LIVES, SECOND, TIME_LIMIT

Tone = Literal["good", "bad", "info", "text"]


class Kind(NamedTuple):
    """`speed` is in units a tick, `shot_speed` in layers a tick, and `reload` in ticks.

    `guns` is how many ways it fires at once: ahead, then to both sides, then behind.
    """

    name: str
    label: str
    points: int
    speed: int
    shot_speed: int
    reload: int
    armour: int = 1
    guns: int = 1
    piercing: bool = False


KINDS = (
    Kind("basic", "Basic", 100, 3, 1, 30),
    Kind("fast", "Fast", 200, 6, 1, 30),
    Kind("rapid", "Rapid-fire", 300, 3, 2, 12),
    Kind("armoured", "Armoured", 400, 2, 1, 24, armour=4),
)
BOSSES = {
    "bulwark": Kind("boss", "Bulwark", 1000, 2, 1, 20, armour=8),
    "viper": Kind("boss", "Viper", 2000, 4, 2, 16, armour=8),
    "hydra": Kind("boss", "Hydra", 3000, 3, 1, 20, armour=10, guns=3),
    "breaker": Kind("boss", "Breaker", 4000, 2, 1, 20, armour=12, piercing=True),
    "overlord": Kind("boss", "Overlord", 5000, 2, 1, 20, armour=12, guns=4, piercing=True),
}
OWN = Kind("player", "Player", 0, 4, 1, 6)


class Difficulty(NamedTuple):
    """An enemy wanders for `wander` ticks, and then hunts for `hunt`.

    `trigger` is its chance of a shot at nothing in a tick, and `aim` that of one at a target.
    """

    about: str
    arrivals: int
    wander: int
    hunt: int
    trigger: float
    aim: float

    def against(self, mix: Sequence[int]) -> Difficulty:
        """Enemies are slower to attack on a stage with more basic tanks, up to twice as slow."""
        ease = ENEMIES + mix[0]
        return self._replace(wander=self.wander * ease // ENEMIES, hunt=self.hunt * ease // ENEMIES)


DIFFICULTIES = {
    "easy": Difficulty(
        "Enemies come slowly and seldom aim.", 5 * SECOND, 24 * SECOND, 24 * SECOND, 0.012, 0.02
    ),
    "normal": Difficulty(
        "Enemies roam, hunt, then attack.", 3 * SECOND, 14 * SECOND, 16 * SECOND, 0.02, 0.06
    ),
    "hard": Difficulty(
        "Enemies pour in and shoot on sight.", 2 * SECOND, 6 * SECOND, 10 * SECOND, 0.035, 0.2
    ),
}

BONUSES = {
    "shield": "Shield",
    "freeze": "Freeze",
    "wall": "Stone wall",
    "bomb": "Bomb",
    "life": "Extra life",
    "star": "Star",
}
BONUS_POINTS = 500
BONUS_TICKS = {"shield": 10 * SECOND, "freeze": 10 * SECOND, "wall": 20 * SECOND}


@dataclass(eq=False, slots=True)
class Tank:
    """`x` and `y` are its top left, in units. Across its `heading` it is always on a whole block.

    `facing` is where its gun points: the heading, except while a turn waits or it slides.
    """

    kind: Kind
    x: int
    y: int
    heading: Direction
    facing: Direction
    armour: int
    arriving: int  # ticks until it appears; meanwhile it only holds its place
    seat: int | None = None  # which player's it is
    carrier: bool = False
    shield: int = 0
    loaded_at: int = 0
    hit_at: int = -SECOND
    driving: bool = False
    run: int = 0  # units driven without a turn or a halt
    coast: int = 0  # units still to go along the old heading
    age: int = 0
    blocked: int = 0  # ticks in a row that it could not move
    roaming: int = 0  # ticks of wandering, to get out of a jam
    still: int = 0  # ticks in a row that a player's tank has not driven
    refuge: Point | None = None  # where it last took cover, and when
    hid_at: int = -TIME_LIMIT

    @property
    def node(self) -> Point:
        """The block nearest to its top left."""
        return Point((self.x + BLOCK // 2) // BLOCK, (self.y + BLOCK // 2) // BLOCK)

    @property
    def aligned(self) -> bool:
        return not (self.x % BLOCK or self.y % BLOCK)


@dataclass(eq=False, slots=True)
class Shot:
    """A point that flies along the line between two rows or columns of blocks."""

    x: int
    y: int
    direction: Direction
    speed: int
    owner: Tank
    piercing: bool = False
    spent: bool = False


@dataclass(eq=False, slots=True)
class Player:
    lives: int
    stars: int
    score: int
    tank: Tank | None = None
    back_at: int = 0
    auto_fire: bool = False
    fire_until: int = -1  # a press just before the gun is ready still fires
    orders: deque[str] = field(default_factory=deque)
    kills: Counter[Kind] = field(default_factory=Counter)
    bonuses: int = 0


class Bonus(NamedTuple):
    name: str
    at: Point
    until: int


class Blast(NamedTuple):
    """Only for show. `x` and `y` are its middle, in units."""

    x: int
    y: int
    began: int
    large: bool


class Crew(NamedTuple):
    """What a player takes from one stage to the next."""

    lives: int = LIVES
    stars: int = 0
    score: int = 0


class Event(NamedTuple):
    text: str
    tone: Tone
