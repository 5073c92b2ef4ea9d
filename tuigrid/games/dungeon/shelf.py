"""Where runs are filed in the store. The home screen reads this, so it imports no rules."""

from typing import Any, NamedTuple

from tuigrid.storage.store import Store

GAME = "dungeon"
RULES_VERSION = 1
_PREFIX = "run:"


class Shelved(NamedTuple):
    """A run in progress."""

    rules: str
    seed: int
    name: str
    depth: int


def slot(rules: str, seed: int, daily: str = "") -> str:
    """Each seed has its own, so that asking for another game throws nothing away."""
    return f"daily:{daily}" if daily else f"{_PREFIX}{rules}:{seed}"


def _shelved(value: Any) -> Shelved:
    run = Shelved(value["rules"], value["seed"], value["hero"]["name"], value["depth"])
    if tuple(map(type, run)) != (str, int, str, int) or not 0 < run.depth < 100:
        raise ValueError("not a run")
    return run


def runs(store: Store, most: int = 20) -> list[Shelved]:
    """The latest first."""
    found = (store.load(GAME, key, _shelved) for key in store.keys(GAME, _PREFIX)[:most])
    return [run for run in found if run]
