"""Who lives on a floor. A few kinds make each one, so that each asks for its own way to fight."""

from typing import NamedTuple

from tuigrid.core.dice import Dice


class Haunt(NamedTuple):
    """`hint` is what the hero reads on arriving. The last three are counts of furniture."""

    floors: range
    kinds: tuple[str, ...]
    hint: str
    asleep: float = 0.5
    """The share of its bands that begin asleep."""
    braziers: int = 3
    traps: int = 4
    boulders: int = 2


# fmt: off
HAUNTS = {
    "The Cellars": Haunt(range(1, 2), ("rat", "goblin"), ""),
    "The Goblin Camp": Haunt(range(2, 4), ("goblin", "goblin", "archer"),
                             "They sleep by their fires.", asleep=1, braziers=7),
    "The Sties": Haunt(range(2, 4), ("boar", "rat", "puffer"),
                       "Boars, and traps to lead them over.", traps=9),
    "The Kennels": Haunt(range(2, 5), ("jackal", "goblin"),
                         "The packs are out. Keep near a gap.", asleep=0.2),
    "The Roost": Haunt(range(3, 5), ("bat", "imp", "puffer"),
                       "All here is quick, and wakes to light.", asleep=0.9),
    "The Quarry": Haunt(range(4, 5), ("ogre", "goblin", "goblin"),
                        "Ogres, and boulders to roll on them.", boulders=8),
    "The Snares": Haunt(range(4, 5), ("spider", "archer"),
                        "Spiders pin you for the archers.", traps=7),
    "The Nest": Haunt(range(5, 6), ("spider", "bat"), "", asleep=0.8, braziers=5),
    "The Garrison": Haunt(range(6, 9), ("knight", "archer", "shaman"),
                          "Shields in front, and a healer behind.", asleep=0.7),
    "The Coven": Haunt(range(6, 9), ("warlock", "imp", "puffer", "spider"),
                       "Fire and gas meet here. Mind where you stand."),
    "The Stampede": Haunt(range(6, 8), ("boar", "ogre", "shaman"),
                          "They trample each other, if you let them.", asleep=0.2, traps=8),
    "The Barrows": Haunt(range(7, 10), ("wraith", "knight", "spider"),
                         "The dead sleep lightly, and fear fire.", asleep=1, braziers=7),
    "The Hunt": Haunt(range(7, 10), ("hellhound", "knight", "warlock"),
                      "The hounds are loose. Look for water.", asleep=0.2),
    "The Muster": Haunt(range(9, 10), ("ogre", "warlock", "shaman", "wraith"),
                        "The Warden's best, and boulders to roll.", boulders=6),
    "The Sanctum": Haunt(range(10, 11), ("knight", "warlock", "wraith", "shaman"), ""),
}
# fmt: on


def haunt_for(seed: int, depth: int) -> str:
    """A run meets none twice."""
    dice, met = Dice(seed, "haunts"), list[str]()
    for each in range(1, depth + 1):
        fitting = [name for name, haunt in HAUNTS.items() if each in haunt.floors]
        met.append(dice.pick([name for name in fitting if name not in met]))
    return met[-1]
