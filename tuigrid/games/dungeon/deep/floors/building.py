"""Putting a drawing on a floor: a vault, or a scene for a test."""

from collections.abc import Mapping

from tuigrid.core.dice import Dice
from tuigrid.games.dungeon.world.breeds import BREEDS, Habit, spawn
from tuigrid.games.dungeon.world.floor import Floor, Offer
from tuigrid.games.dungeon.world.loot import Item
from tuigrid.games.dungeon.world.tables import FLOORS
from tuigrid.games.dungeon.world.terrain import Feature

_FEATURES = {feature.symbol: feature for feature in Feature}
TRAP_SYMBOLS = {"^": "spikes", "1": "flame", "2": "vent", "3": "snare"}
_ITEMS = {"!": "potion", "|": "oil"}
_KINDS = {breed.letter: kind for kind, breed in BREEDS.items()}
_DEEPER = 3


def natives(depth: int) -> list[str]:
    return [kind for kind, breed in BREEDS.items() if depth in breed.floors]


def gold(dice: Dice) -> Item:
    return Item("gold", dice.between(12, 24))


def build(dice: Dice, floor: Floor, drawn: Mapping[int, str]) -> None:
    """`drawn` has a character for each square: see `vaults.py`. Monsters begin asleep."""
    deeper = max(natives(min(floor.depth + _DEEPER, FLOORS)), key=lambda k: BREEDS[k].health)
    for square, symbol in drawn.items():
        floor.ground |= (symbol != "#") << square
        if symbol in _FEATURES:
            floor.terrain.add(_FEATURES[symbol], 1 << square)
        elif symbol in TRAP_SYMBOLS:
            floor.traps[square] = TRAP_SYMBOLS[symbol]
        elif symbol in _ITEMS:
            floor.items[square] = Item(_ITEMS[symbol])
        elif symbol == "$":
            floor.items[square] = gold(dice)
        elif symbol == "_":
            floor.offers[square] = Offer("chest", [])
        elif symbol == "'":
            floor.terrain.doors |= 1 << square
        elif symbol.isalpha():
            kind = dice.pick(natives(floor.depth)) if symbol == "m" else _KINDS.get(symbol, deeper)
            floor.monsters.append(spawn(kind, square, "asleep"))
            floor.terrain.water |= (Habit.SWIMS in BREEDS[kind].habits) << square
