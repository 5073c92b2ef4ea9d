"""The monsters of the deep rules. Their numbers are fixed, so that a player can learn them."""

from enum import Enum, auto
from typing import NamedTuple

from tuigrid.games.dungeon.world.bestiary import Monster, State


class Habit(Enum):
    BOSS = auto()
    BROODS = auto()
    BURSTS = auto()
    DRAINS = auto()
    FAST = auto()
    FIERY = auto()
    FLIES = auto()
    HEALS = auto()
    HEAVY = auto()
    PACK = auto()
    SHIELD = auto()
    SHUNS_LIGHT = auto()
    SWIMS = auto()
    THIEF = auto()
    TIMID = auto()


class Shape(Enum):
    """The squares that a heavy attack marks."""

    LINE = auto()
    """Straight out from the monster."""
    CROSS = auto()
    """All four such lines."""
    ARC = auto()
    """The hero's square, and those to its left and right."""
    RING = auto()
    """All round the monster."""
    SHOT = auto()
    """From the monster to the hero, at any angle."""
    PATCH = auto()
    """Two squares by two: the hero's, and those behind it."""


class Effect(Enum):
    NONE = auto()
    CHARGE = auto()
    FIRE = auto()
    KNOCK = auto()
    WEB = auto()


class Attack(NamedTuple):
    """A miss leaves the monster reeling for `stagger` turns. Then it must `reload`."""

    name: str
    shape: Shape
    reach: int
    damage: int
    effect: Effect = Effect.NONE
    stagger: int = 0
    reload: int = 0


class Breed(NamedTuple):
    """`bite` is its quick blow. `worth` is its experience, and its cost when a floor is stocked."""

    name: str
    letter: str
    floors: range
    health: int
    bite: int
    worth: int
    habits: tuple[Habit, ...]
    tactic: str
    attacks: tuple[Attack, ...] = ()
    """Used in turn."""
    group: int = 1
    brood: str = ""
    """What it calls up, after the first of each round of its attacks."""


H, S, E = Habit, Shape, Effect
_PLACED = range(0)
# fmt: off
BREEDS = {breed.name.lower(): breed for breed in (
    Breed("Rat", "r", range(1, 4), 3, 1, 1, (),
          "Weak, but never alone. Let them come to you, and strike first.", group=2),
    Breed("Goblin", "g", range(1, 6), 10, 0, 2, (H.TIMID,),
          "Thrusts two squares ahead. Step aside, not back, and then strike.",
          (Attack("thrust", S.LINE, 2, 4, stagger=2),)),
    Breed("Jackal", "j", range(2, 7), 6, 2, 2, (H.PACK,),
          "Bites harder for each packmate beside you. Fight in a doorway.", group=3),
    Breed("Archer", "a", range(2, 9), 7, 0, 3, (H.TIMID,),
          "Its arrow hits all in its path. Step off it, or put a foe on it.",
          (Attack("arrow", S.SHOT, 6, 4, reload=1),)),
    Breed("Boar", "B", range(2, 8), 16, 3, 4, (),
          "Charges, and cannot stop. Stand before a chasm, and step aside.",
          (Attack("charge", S.LINE, 6, 6, E.CHARGE, stagger=3, reload=1),)),
    Breed("Puffer", "p", range(2, 10), 1, 0, 1, (H.FLIES, H.BURSTS),
          "Bursts into gas. Kick it among its friends, or pop it from afar."),
    Breed("Bat", "b", range(3, 9), 5, 3, 2, (H.FLIES, H.FAST),
          "Flies two squares a turn, over traps and chasms. Stand and fight.", group=2),
    Breed("Imp", "i", range(3, 9), 8, 2, 2, (H.THIEF, H.FAST),
          "Steals a potion or gold, and runs. Throw something to get it back."),
    Breed("Eel", "e", _PLACED, 10, 4, 3, (H.SWIMS,),
          "Never leaves the water. Keep off the bank, or throw a spark in."),
    Breed("Spider", "s", range(4, 11), 13, 4, 4, (),
          "Its web pins you for others to hit. Dodge that above all.",
          (Attack("web", S.SHOT, 4, 1, E.WEB, reload=5),)),
    Breed("Ogre", "O", range(4, 11), 34, 0, 6, (H.HEAVY,),
          "Smashes all round it, friends too. Step out, then in while it reels.",
          (Attack("smash", S.RING, 1, 10, E.KNOCK, stagger=3),)),
    Breed("Shaman", "n", range(6, 11), 14, 3, 4, (H.HEALS, H.TIMID),
          "Heals the others by 4 a turn, ten times over. Kill it first."),
    Breed("Knight", "K", range(6, 11), 26, 0, 6, (H.SHIELD,),
          "Its shield halves blows until it reels. Step back from its sweep.",
          (Attack("sweep", S.ARC, 1, 9, stagger=2),)),
    Breed("Hellhound", "h", range(7, 11), 17, 4, 4, (H.FIERY, H.PACK),
          "Breathes fire, and is proof against it. Water scalds it.",
          (Attack("breath", S.LINE, 3, 4, E.FIRE, reload=6),), group=2),
    Breed("Wraith", "W", range(7, 11), 22, 5, 5, (H.FLIES, H.DRAINS),
          "Each touch drinks 15 oil. Fire harms it double."),
    Breed("Warlock", "w", range(6, 11), 14, 0, 5, (H.TIMID,),
          "Sets the ground under you alight. Dodge towards it.",
          (Attack("fireball", S.PATCH, 6, 5, E.FIRE, reload=2),)),
    Breed("Grue", "G", _PLACED, 24, 6, 0, (H.SHUNS_LIGHT, H.FAST),
          "Comes for those who stay in the dark. Light repels and burns it."),
    Breed("Spiderling", "c", _PLACED, 5, 2, 0, (H.PACK,),
          "Bites harder in a pack. While you see one, the Queen is shielded."),
    Breed("Queen", "Q", _PLACED, 110, 5, 20, (H.BOSS, H.BROODS),
          "Her brood halves your blows on her. Clear it, then strike as she reels.",
          (Attack("web", S.PATCH, 6, 2, E.WEB, reload=1),
           Attack("pounce", S.LINE, 6, 8, E.CHARGE, stagger=3),
           Attack("lash", S.RING, 1, 7, E.KNOCK, stagger=2)), brood="spiderling"),
    Breed("Warden", "X", _PLACED, 240, 7, 40, (H.BOSS, H.FIERY),
          "Hurls fire, calls a hound, sweeps, burns a cross. Water scalds it.",
          (Attack("fireball", S.PATCH, 6, 8, E.FIRE, reload=2),
           Attack("sweep", S.RING, 1, 13, E.KNOCK, stagger=2),
           Attack("cross of fire", S.CROSS, 6, 10, E.FIRE, stagger=2)), brood="hellhound"),
)}
# fmt: on
BOSSES = {5: "queen", 10: "warden"}


def has(monster: Monster, habit: Habit) -> bool:
    return habit in BREEDS[monster.kind].habits


def attack_of(monster: Monster) -> Attack | None:
    """The heavy attack that it has marked, or will mark next."""
    attacks = BREEDS[monster.kind].attacks
    return attacks[monster.beat % len(attacks)] if attacks else None


def spawn(kind: str, square: int, state: State) -> Monster:
    health = BREEDS[kind].health
    return Monster(kind, square, 0, 0, health, health, 0, 0, 0, state)
