"""What the dungeon tells the rest of tuigrid, and the runs that it has in the store."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from tuigrid.core.dice import fresh_seed
from tuigrid.core.message import Message, plural
from tuigrid.games.dungeon.rules import SessionRules, Setup
from tuigrid.games.dungeon.saves import Depth, names_become_keys, run_becomes_state
from tuigrid.games.dungeon.world.hero import Hero
from tuigrid.games.dungeon.world.rule_sets import DEFAULT_RULES, FLOORS
from tuigrid.session.saves import SavedGame, load_save
from tuigrid.session.spec import GameSpec, Progress
from tuigrid.storage.declared import checked
from tuigrid.storage.statistics import Measure
from tuigrid.storage.store import Store
from tuigrid.ui.terminal import palette

GAME = "dungeon"
DEEP_DAILIES = date(2027, 1, 1)  # the first daily run under the deep rules


class _Glimpse(Struct):
    depth: Depth
    hero: Hero


class Unfinished(NamedTuple):
    setup: Setup
    name: str
    depth: int


def slot_of(setup: Setup) -> str:
    """Each seed has its own, so that asking for another game throws nothing away."""
    return f"run:{setup.rule_set}:{setup.seed}"


def _saved_runs(store: Store, slots: Iterable[str]) -> Iterator[Unfinished]:
    def read(saved: SavedGame) -> Unfinished:
        setup, run = (
            SPEC.rules_of(saved.rules).read_start(saved.start),
            checked(saved.state, _Glimpse),
        )
        return Unfinished(setup, run.hero.name, run.depth)

    return filter(None, (load_save(store, GAME, slot, SPEC.migrations, read) for slot in slots))


def unfinished(store: Store, most: int = 20) -> list[Unfinished]:
    """The latest first."""
    return list(_saved_runs(store, store.keys(GAME, "run:")[:most]))


def run_asked_for(store: Store, seed: int | None, table: str | None) -> Setup:
    """The latest saved run that fits, or else a new one."""
    slots = store.keys(GAME, f"run:{table}:" if table else "run:")
    fitting = (slot for slot in slots if seed is None or slot.endswith(f":{seed}"))
    for setup, *_ in _saved_runs(store, fitting):
        return setup
    return Setup(table or DEFAULT_RULES, fresh_seed() if seed is None else seed)


def _daily(day: date) -> Setup:
    table = "deep" if day >= DEEP_DAILIES else "normal"
    return Setup(table, day.year * 10_000 + day.month * 100 + day.day)


def _progress(store: Store) -> Progress:
    for _, name, depth in unfinished(store, 1):
        text = Message("Floor {depth}/{floors}", depth=depth, floors=FLOORS)
        return Progress(
            text, depth / FLOORS, Message("{hero}, floor {depth}", hero=name, depth=depth)
        )
    if wins := store.wins(GAME):
        return Progress(plural("{count} win", "{count:,} wins", wins), 1)
    if not (records := store.records(GAME)):
        return Progress(Message("Not begun"), 0)
    deepest = max(record.stats.get("floor", 1) for record in records)
    return Progress(Message("Best floor {depth:.0f}", depth=deepest), deepest / (FLOORS + 1))


SPEC = GameSpec(
    name=GAME,
    title=Message("Dungeon"),
    blurb=Message("Ten floors, one life"),
    colour=palette.ORANGE,
    rules=[SessionRules()],
    measure=Measure("score", Message("Score"), highest=True, wins_only=False),
    daily=_daily,
    progress=_progress,
    migrations=[run_becomes_state, names_become_keys],
)
