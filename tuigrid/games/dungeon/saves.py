"""A run as JSON and back, and a run as the start and moves of a record."""

import re
from collections.abc import Iterable
from dataclasses import fields
from itertools import groupby
from typing import Any, TypeVar

from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError, LimitError
from tuigrid.games.dungeon.turns.run import MAX_MOVES, MOVES, PURCHASES, Run
from tuigrid.games.dungeon.world.bestiary import KINDS, STATES, Monster
from tuigrid.games.dungeon.world.floor import Floor
from tuigrid.games.dungeon.world.hero import Hero
from tuigrid.games.dungeon.world.journal import TONES, Journal, Message
from tuigrid.games.dungeon.world.loot import FINDS, GOODS, SUPPLIES, TRAPS, Item
from tuigrid.games.dungeon.world.squares import INSIDE, around, rings, set_of
from tuigrid.games.dungeon.world.tables import FLOORS, MAX_SEED, RULES

T = TypeVar("T")
VERSION = 1
_SETS = ("ground", "lit", "seen", "spotted", "bones")
_LARGEST = 10**7


def write_start(run: Run) -> str:
    return f"{run.rules.name} {run.seed}"


def parse_start(text: str) -> Run:
    found = re.fullmatch(r"([a-z]+) (-?[0-9]{1,20})", text)
    if not found or found[1] not in RULES or abs(int(found[2])) > MAX_SEED:
        raise InputError("the start is not the name of the rules and a seed")
    return Run(int(found[2]), found[1])


def write_moves(moves: Iterable[str]) -> str:
    """A move made three times or more is written once, after its count: `12r`."""
    counted = ((move, len(list(same))) for move, same in groupby(moves))
    return "".join(f"{times}{move}" if times > 2 else move * times for move, times in counted)


def parse_moves(text: str) -> list[str]:
    moves: list[str] = []
    for found in re.finditer(r"([1-9][0-9]{0,5})?(.)", text, re.DOTALL):
        if found[2] not in MOVES:
            raise InputError(f"move {len(moves) + 1} is not a move")
        moves += found[2] * int(found[1] or 1)
        if len(moves) > MAX_MOVES:
            raise LimitError(f"a run has at most {MAX_MOVES:,} moves")
    return moves


def to_json(run: Run) -> dict[str, Any]:
    return {
        "version": VERSION,
        "rules": run.rules.name,
        "seed": run.seed,
        "depth": run.depth,
        "dice": run.dice.state(),
        "moves": "".join(run.moves),
        "assisted": run.assisted,
        "kills": dict(run.kills),
        "hero": _plain(run.hero) | {"pack": dict(run.hero.pack)},
        "floors": [_write_floor(floor) for floor in run.floors],
        "journal": [list(message) for message in run.journal],
    }


def _plain(thing: Any) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in thing.__slots__}


def _write_floor(floor: Floor) -> dict[str, Any]:
    return _plain(floor) | {
        **{name: f"{getattr(floor, name):x}" for name in _SETS},
        "stock": list(floor.stock),
        "items": [[square, *item] for square, item in floor.items.items()],
        "traps": [list(trap) for trap in floor.traps.items()],
        "monsters": [_plain(monster) for monster in floor.monsters],
    }


def _check(sound: object) -> None:
    if not sound:
        raise ValueError("the saved run is damaged")


def _number(value: Any) -> int:
    _check(type(value) is int and 0 <= value <= _LARGEST)
    return int(value)


def _words(value: Any, among: Any = None) -> str:
    _check(type(value) is str and len(value) < 200 and (among is None or value in among))
    return str(value)


def _build(kind: type[T], value: Any, **ready: Any) -> T:
    """A dataclass whose fields, but for those that are ready, are numbers and words."""
    described: Any = kind
    simple = (field for field in fields(described) if field.name not in ready)
    read = {f.name: (_number if f.type is int else _words)(value[f.name]) for f in simple}
    return kind(**read, **ready)


def _read_floor(value: Any, depth: int) -> Floor:
    floor = _build(
        Floor,
        value,
        **{name: int(value[name], 16) for name in _SETS},
        stock=[_words(good, GOODS) for good in value["stock"]],
        items={
            _number(square): Item(_words(kind, FINDS), _number(amount), _words(name))
            for square, kind, amount, name in value["items"]
        },
        traps={_number(square): _words(trap, TRAPS) for square, trap in value["traps"]},
        monsters=[_build(Monster, monster) for monster in value["monsters"]],
    )
    _check(floor.depth == depth and len(floor.stock) <= len(PURCHASES))
    _check(not (floor.ground | floor.lit | floor.spotted | floor.bones) & ~INSIDE)
    _check(not floor.seen & ~around(floor.ground))
    for monster in floor.monsters:
        _check(monster.kind in KINDS and monster.state in STATES)
        _check(0 < monster.health <= monster.max_health)
    standing = [monster.square for monster in floor.monsters]
    things = (floor.up, floor.down, floor.merchant or floor.up, *floor.items, *floor.traps)
    _check(not set_of((*things, *standing)) & ~floor.ground and len(set(standing)) == len(standing))
    _check(sum(rings(floor.up, 0, floor.ground)) == floor.ground)
    return floor


def from_json(value: Any) -> Run:
    """A run that is still going. Raises one of the store's MISSHAPEN errors if it is not one."""
    _check(value["version"] == VERSION and type(value["seed"]) is int)
    _check(type(value["assisted"]) is bool and len(value["floors"]) <= FLOORS)
    _check(len(value["moves"]) < MAX_MOVES and set(value["moves"]) <= MOVES and value["depth"])
    run = Run(value["seed"], value["rules"])
    pack = {_words(name, SUPPLIES): _number(n) for name, n in value["hero"]["pack"].items()}
    run.hero = _build(Hero, value["hero"], pack=pack)
    run.floors = [_read_floor(floor, depth) for depth, floor in enumerate(value["floors"], 1)]
    run.floor = run.floors[_number(value["depth"]) - 1]
    _check(run.floor.ground >> run.hero.square & 1 and 0 < run.hero.health <= run.hero.max_health)
    _check(0 < run.hero.level < 1000)
    run.dice = Dice.restored(value["dice"])
    run.moves, run.assisted = list(value["moves"]), value["assisted"]
    run.turn = len(run.moves)
    run.kills = {_words(kind, KINDS): _number(n) for kind, n in value["kills"].items()}
    run.journal = Journal(
        Message(_words(text), _words(tone, TONES), _number(times))
        for text, tone, times in value["journal"]
    )
    run.look()
    return run
