"""A run in progress, as it is saved. Its floors are kept whole, since generators may change."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.turns.moves import PURCHASES
from tuigrid.games.dungeon.world.bestiary import KINDS
from tuigrid.games.dungeon.world.breeds import BREEDS
from tuigrid.games.dungeon.world.floor import Floor
from tuigrid.games.dungeon.world.gear import RELICS, REWARDS
from tuigrid.games.dungeon.world.hero import Hero
from tuigrid.games.dungeon.world.journal import Entry, Journal
from tuigrid.games.dungeon.world.loot import FINDS, GEAR_NAMES, GOODS
from tuigrid.games.dungeon.world.rule_sets import FLOORS
from tuigrid.games.dungeon.world.squares import HEIGHT, INSIDE, WIDTH, around, block, rings, set_of
from tuigrid.games.dungeon.world.terrain import FIRE_TURNS, GAS_TURNS, Feature
from tuigrid.storage.declared import Count, checked

Depth = Annotated[int, Meta(ge=1, le=FLOORS)]
_LEVEL_LIMIT = 1000


class SavedRun(Struct):
    depth: Depth
    dice: str
    kills: dict[str, Count]
    hero: Hero
    floors: Annotated[list[Floor], Meta(max_length=FLOORS)]
    journal: list[Entry]
    causes: dict[str, Count] = {}
    quiet_turns: Count = 0

    @classmethod
    def of(cls, run: Run) -> "SavedRun":
        play = run.depth, run.dice.state(), run.kills, run.hero, run.floors, list(run.journal)
        return cls(*play, run.causes, run.quiet_turns)

    def restore(self, run: Run, moves: Sequence[str]) -> Run:
        """Put the save into a run that has just begun. Raise InputError if it is impossible."""
        hero, floors = self.hero, self.floors
        if not (
            self.depth <= len(floors)
            and all(_is_playable(floor, depth) for depth, floor in enumerate(floors, 1))
            and floors[self.depth - 1].ground >> hero.square & 1
            and 0 < hero.health <= hero.max_health
            and 0 < hero.level < _LEVEL_LIMIT
            and {hero.weapon_kind, hero.armour_kind} <= GEAR_NAMES.keys()
            and hero.pack.keys() <= set(run.mechanics.supplies)
            and self.kills.keys() <= KINDS.keys() | BREEDS.keys()
            and all(run.mechanics.accepts_save(hero, floor) for floor in floors)
        ):
            raise InputError(Message("the saved run is damaged"))
        run.hero, run.floors, run.floor = hero, floors, floors[self.depth - 1]
        run.dice, run.kills, run.journal = (
            Dice.restored(self.dice),
            self.kills,
            Journal(self.journal),
        )
        run.causes, run.quiet_turns = self.causes, self.quiet_turns
        run.moves, run.turn = list(moves), len(moves)
        run.update_sight()
        return run


def _is_playable(floor: Floor, depth: int) -> bool:
    """Say whether a saved floor is one on which play could go on without a fault."""
    standing = [monster.square for monster in floor.monsters]
    things = (
        floor.up,
        floor.down,
        floor.merchant or floor.up,
        *floor.items,
        *floor.traps,
        *floor.offers,
        *standing,
        *(monster.goal for monster in floor.monsters if monster.goal),
        *([floor.vault.gate] if floor.vault else []),
    )
    terrain, offered = floor.terrain, [offer.rewards for offer in floor.offers.values()]
    layers = *map(terrain.squares, Feature), terrain.cracked, *terrain.flames, *terrain.fumes
    layers += floor.marked, (floor.vault.squares if floor.vault else 0)
    return (
        floor.depth == depth
        and len(floor.stock) <= len(PURCHASES)
        and set(floor.stock) <= {*GOODS, *RELICS}
        and all(len(each) <= len(PURCHASES) and set(each) <= REWARDS.keys() for each in offered)
        and (len(terrain.flames), len(terrain.fumes)) == (FIRE_TURNS, GAS_TURNS)
        and not any(layer & ~floor.ground for layer in layers)
        and floor.width <= WIDTH
        and floor.height <= HEIGHT
        and not floor.ground & ~block(0, 0, floor.width, floor.height)
        and all(item.kind in FINDS for item in floor.items.values())
        and all(
            i.gear in GEAR_NAMES for i in floor.items.values() if i.kind in ("weapon", "armour")
        )
        and all(0 < m.health <= m.max_health for m in floor.monsters)
        and not (floor.ground | floor.lit | floor.spotted | floor.bones) & ~INSIDE
        and not floor.seen & ~around(floor.ground)
        and max(things) < WIDTH * HEIGHT
        and not set_of(things) & ~floor.ground
        and len(set(standing)) == len(standing)
        and sum(rings(floor.up, 0, floor.ground)) == floor.ground
    )


_Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,2000}\Z")]


class _FirstFloor(Struct):
    ground: _Hex
    lit: _Hex
    seen: _Hex
    spotted: _Hex
    bones: _Hex
    items: list[tuple[int, str, int, str]]
    traps: list[tuple[int, str]]


class _FirstFormat(Struct):
    rules: str
    seed: int
    moves: str
    assisted: bool
    floors: list[dict[str, Any]]


def run_becomes_state(save: dict[str, Any]) -> dict[str, Any]:
    """Bring a save up from format 1, which had sets of squares in hex and tables as lists."""
    old, floors = checked(save, _FirstFormat), []
    for value in old.floors:
        floor = checked(value, _FirstFloor)
        sets = {
            name: int(value[name], 16) for name in ("ground", "lit", "seen", "spotted", "bones")
        }
        items = {square: item for square, *item in floor.items}
        floors.append(value | sets | {"items": items, "traps": dict(floor.traps)})
    return {
        "start": f"{old.rules} {old.seed}",
        "moves": old.moves,
        "cursor": len(old.moves),
        "assisted": old.assisted,
        "state": save | {"floors": floors},
    }


class _SecondHero(Struct):
    weapon_name: str = "Club"
    armour_name: str = "Rags"


class _SecondFloor(Struct):
    items: dict[int, tuple[str, int, str]] = {}
    haunt: str = ""


class _SecondFormat(Struct):
    hero: dict[str, Any]
    floors: list[dict[str, Any]]
    causes: dict[str, int] = {}


_SECOND_CAUSES = {"a hard knock": "slam", "a shock in the water": "shock", "a spike trap": "trap"}


def _key_for(name: str) -> str:
    """Turn "The Goblin Camp" into "goblin_camp", and "a fall" into "fall"."""
    return name.lower().removeprefix("the ").removeprefix("a ").replace(" ", "_")


def names_become_keys(save: dict[str, Any]) -> dict[str, Any]:
    """Bring a save up from format 2, which knew gear, haunts and causes by their English names."""
    if (state := save.get("state")) is None:
        return save
    old, floors = checked(state, _SecondFormat), []
    names = checked(old.hero, _SecondHero)
    hero = old.hero | {
        "weapon_kind": _key_for(names.weapon_name),
        "armour_kind": _key_for(names.armour_name),
    }
    for value in old.floors:
        floor = checked(value, _SecondFloor)
        items = {at: [kind, n, _key_for(name)] for at, (kind, n, name) in floor.items.items()}
        floors.append(value | {"items": items, "haunt": _key_for(floor.haunt)})
    causes = {_SECOND_CAUSES.get(name, _key_for(name)): n for name, n in old.causes.items()}
    return save | {"state": state | {"hero": hero, "floors": floors, "causes": causes}}
