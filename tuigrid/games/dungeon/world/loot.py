"""What can be found, carried and bought."""

from typing import NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.games.dungeon.world.gear import RELICS, Relic
from tuigrid.games.dungeon.world.hero import Hero
from tuigrid.games.dungeon.world.rule_sets import PRIZE
from tuigrid.storage.declared import Count


class Good(NamedTuple):
    name: str
    move: str
    """The move that uses it from the pack; none if it works as it is bought."""
    worth: int = 0
    """What sets its price under the classic laws."""


GOODS = {
    "potion": Good("Healing potion", "q", 10),
    "fire": Good("Scroll of Fire", "f", 14),
    "sleep": Good("Scroll of Sleep", "s", 12),
    "escape": Good("Scroll of Escape", "e", 9),
    "mapping": Good("Scroll of Mapping", "m", 5),
    "whetstone": Good("Whetstone", "", 18),
    "rivets": Good("Rivets", "", 24),
    "oil": Good("Flask of oil", ""),
    "knife": Good("Knife", "k"),
    "firebomb": Good("Firebomb", "b"),
    "fumes": Good("Gas flask", "g"),
    "spark": Good("Spark", "z"),
    "pearl": Good("Pearl", "p"),
}
SCROLLS = ("fire", "sleep", "escape", "mapping")
SUPPLIES = ("potion", *SCROLLS)
MISSILES = ("knife", "firebomb", "fumes", "spark", "pearl")
FINDS = ("gold", "weapon", "armour", "prize", "oil", *SUPPLIES, *MISSILES)
TRAPS = {
    "spikes": "Spike trap",
    "darts": "Dart trap",
    "gong": "Gong trap",
    "flame": "Fire trap",
    "vent": "Gas trap",
    "snare": "Snare",
}
_GEAR = {
    "weapon": (
        ("Dagger", "Short Sword", "Wooden Club"),
        ("Long Sword", "War Hammer", "Battle Axe", "Halberd"),
    ),
    "armour": (
        ("Cloth", "Patchwork", "Leather"),
        ("Chain", "Scale", "Plate", "Mithril", "Adamantium"),
    ),
}


class Item(NamedTuple):
    kind: str
    amount: Count = 1
    """Coins, potions, or the bonus of gear."""
    name: str = ""

    def __str__(self) -> str:
        if self.kind in _GEAR:
            return f"{self.name} +{self.amount}"
        if self.kind in GOODS:
            return GOODS[self.kind].name
        return f"{self.amount} gold" if self.kind == "gold" else f"The {PRIZE}"


def roll_gear(dice: Dice, kind: str, depth: int) -> Item:
    return Item(kind, dice.roll(depth + 2), dice.pick(_GEAR[kind][depth > 5]))


def ware_name(ware: str) -> str:
    """A merchant sells goods and relics."""
    return GOODS[ware].name if ware in GOODS else RELICS[Relic(ware)].name


def price(good: str, depth: int, hero: Hero) -> int:
    """Each point of CHA takes 4% off the price at CHA 13, down to two fifths of it."""
    percent = max(100 - 4 * (hero.charisma - 13), 40)
    return GOODS[good].worth * (depth + 1) * percent // 100
