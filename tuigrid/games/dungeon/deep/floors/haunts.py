"""Who lives on each floor. A haunt has few kinds, so that each needs its own way to fight."""

from typing import NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.core.message import Message


class Haunt(NamedTuple):
    """The hero reads `hint` on arriving. The last three fields count the floor's furniture."""

    name: Message
    floors: range
    kinds: tuple[str, ...]
    hint: Message | None = None
    asleep: float = 0.5
    """This share of the haunt's bands begin asleep."""
    braziers: int = 3
    traps: int = 4
    boulders: int = 2


# fmt: off
HAUNTS = {
    "cellars": Haunt(
        Message("The Cellars"), range(1, 2), ("rat", "goblin"),
    ),
    "goblin_camp": Haunt(
        Message("The Goblin Camp"), range(2, 4), ("goblin", "goblin", "archer"),
        Message("They sleep by their fires."), asleep=1, braziers=7,
    ),
    "sties": Haunt(
        Message("The Sties"), range(2, 4), ("boar", "rat", "puffer"),
        Message("Boars, and traps to lead them over."), traps=9,
    ),
    "kennels": Haunt(
        Message("The Kennels"), range(2, 5), ("jackal", "goblin"),
        Message("The packs are out. Keep near a gap."), asleep=0.2,
    ),
    "roost": Haunt(
        Message("The Roost"), range(3, 5), ("bat", "imp", "puffer"),
        Message("All here is quick, and wakes to light."), asleep=0.9,
    ),
    "quarry": Haunt(
        Message("The Quarry"), range(4, 5), ("ogre", "goblin", "goblin"),
        Message("Ogres, and boulders to roll on them."), boulders=8,
    ),
    "snares": Haunt(
        Message("The Snares"), range(4, 5), ("spider", "archer"),
        Message("Spiders pin you for the archers."), traps=7,
    ),
    "nest": Haunt(
        Message("The Nest"), range(5, 6), ("spider", "bat"),
        asleep=0.8, braziers=5,
    ),
    "garrison": Haunt(
        Message("The Garrison"), range(6, 9), ("knight", "archer", "shaman"),
        Message("Shields in front, and a healer behind."), asleep=0.7,
    ),
    "coven": Haunt(
        Message("The Coven"), range(6, 9), ("warlock", "imp", "puffer", "spider"),
        Message("Fire and gas meet here. Mind where you stand."),
    ),
    "stampede": Haunt(
        Message("The Stampede"), range(6, 8), ("boar", "ogre", "shaman"),
        Message("They trample each other, if you let them."), asleep=0.2, traps=8,
    ),
    "barrows": Haunt(
        Message("The Barrows"), range(7, 10), ("wraith", "knight", "spider"),
        Message("The dead sleep lightly, and fear fire."), asleep=1, braziers=7,
    ),
    "hunt": Haunt(
        Message("The Hunt"), range(7, 10), ("hellhound", "knight", "warlock"),
        Message("The hounds are loose. Look for water."), asleep=0.2,
    ),
    "muster": Haunt(
        Message("The Muster"), range(9, 10), ("ogre", "warlock", "shaman", "wraith"),
        Message("The Warden's best, and boulders to roll."), boulders=6,
    ),
    "sanctum": Haunt(
        Message("The Sanctum"), range(10, 11), ("knight", "warlock", "wraith", "shaman"),
    ),
}
# fmt: on


def haunt_for(seed: int, depth: int) -> str:
    """Pick the key of a floor's haunt so that a run meets none twice."""
    dice, met = Dice(seed, "haunts"), list[str]()
    for each in range(1, depth + 1):
        fitting = [key for key, haunt in HAUNTS.items() if each in haunt.floors]
        met.append(dice.pick([key for key in fitting if key not in met]))
    return met[-1]
