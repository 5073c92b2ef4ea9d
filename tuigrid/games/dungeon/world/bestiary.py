"""A monster, and the kinds of the classic laws, each of which is the Grue's roll adjusted."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.games.dungeon.world.rule_sets import PRIZE, RuleSet
from tuigrid.storage.declared import Count

State = Literal["asleep", "wandering", "hunting", "fleeing", "disguised", "poised"]


class Trait(Flag):
    """The ways of fighting that `hunting.py` acts on."""

    AMBUSH = auto()
    DARK = auto()
    DRAIN = auto()
    FAST = auto()
    GUARDIAN = auto()
    HEAVY = auto()
    PACK = auto()
    RANGED = auto()
    THIEF = auto()
    VENOM = auto()


class Kind(NamedTuple):
    name: str
    letter: str
    floors: range
    traits: Trait
    strength: int
    dexterity: int
    health: float
    verb: str
    tactic: str


# fmt: off
KINDS = {kind.name.lower(): kind for kind in (
    Kind("Grue", "G", range(1, 11), Trait.DARK, 0, 0, 1, "mauls",
         "Unseen in the dark until it is close. It will not enter a lit room."),
    Kind("Jackal", "j", range(1, 5), Trait.PACK, -1, -1, 0.6, "bites",
         "Bolder with each packmate beside you. Fight them in a corridor."),
    Kind("Bat", "b", range(1, 5), Trait.FAST, -1, 2, 0.5, "nips",
         "Flies two squares a turn. You cannot outrun it: stand and fight."),
    Kind("Archer", "a", range(2, 8), Trait.RANGED, 0, -1, 0.8, "shoots",
         "Shoots from afar, then reloads. Wait round a corner for it."),
    Kind("Imp", "i", range(3, 9), Trait.THIEF, -2, 2, 0.8, "scratches",
         "Steals and runs, but tires. Kill it to get everything back."),
    Kind("Mimic", "M", range(3, 11), Trait.AMBUSH, 1, -2, 1.1, "crunches",
         "Poses as gold, and its first bite is double. INT sees through it."),
    Kind("Spider", "s", range(4, 10), Trait.VENOM, -1, 0, 0.8, "bites",
         "Its venom lingers. CON shortens that, and a potion cures it."),
    Kind("Ogre", "O", range(5, 11), Trait.HEAVY, 3, -3, 1.5, "smashes",
         "Winds up, then hits for double. Step away, and wait for it to follow."),
    Kind("Hellhound", "h", range(6, 11), Trait.PACK | Trait.FAST, -2, -1, 0.6, "savages",
         "A fast pack. Get your back to a wall, or read a scroll."),
    Kind("Wraith", "W", range(7, 11), Trait.DRAIN, 0, 1, 0.9, "chills",
         "Heals by half of what it takes from you. End the fight quickly."),
    Kind("Warlock", "w", range(8, 11), Trait.RANGED, -1, -2, 0.7, "scorches",
         "Hurls fire from afar. Break its line of sight, or rush it."),
    Kind("Warden", "X", range(0), Trait.GUARDIAN | Trait.HEAVY | Trait.RANGED, 2, 0, 3.5,
         "strikes", f"Keeps the {PRIZE}. It hurls fire. When it winds up, step away."),
)}
# fmt: on


@dataclass(slots=True)
class Monster:
    kind: str
    square: Count
    strength: Count
    dexterity: Count
    health: Count
    max_health: Count
    weapon: Count
    armour: Count
    gold: Count
    state: State = "wandering"
    trail: Count = 0
    """Turns for which it will still follow a hero that it cannot see."""
    delay: Count = 0
    """Turns until it can shoot again."""
    charmed: Count = 0
    """Turns of magical sleep left."""
    potions: Count = 0
    goal: Count = 0
    """The square that it is wandering to, or 0."""
    marks: int = 0
    """The set of squares that it will strike on its next turn."""
    beat: Count = 0
    """How many heavy attacks it has made, or how often it has healed."""
    reeling: Count = 0
    """Turns for which it will do nothing, and take double from blows."""
    met: bool = False
    """Whether the hero has seen it, so that it stops no walk while it sleeps."""
    burning: Count = 0
    held: Count = 0
    """Turns for which it cannot walk."""

    @property
    def name(self) -> str:
        return self.kind.title()

    @property
    def defence(self) -> int:
        return self.dexterity + self.armour

    def has(self, trait: Trait) -> bool:
        return trait in KINDS[self.kind].traits


def roll_monster(dice: Dice, rule_set: RuleSet, name: str, depth: int, square: int) -> Monster:
    def bonus(growth: tuple[float, float]) -> int:
        return int(growth[0] + growth[1] * depth)

    def stat() -> int:  # one roll should not settle the last fight
        return 8 if Trait.GUARDIAN in kind.traits else 1 + dice.roll(6, 2)

    kind = KINDS[name]
    strength = max(stat() + kind.strength + bonus(rule_set.monster_strength), 1)
    dexterity = max(stat() + kind.dexterity + bonus(rule_set.monster_dexterity), 1)
    rolled = 10 + dice.roll(6 + dice.roll(6, 2))
    health = int((rolled + bonus(rule_set.monster_health)) * kind.health)
    gold = dice.roll(4) * depth
    return Monster(name, square, strength, dexterity, health, health, depth, depth, gold)
