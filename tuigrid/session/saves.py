"""A game in progress, as the store holds it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from tuigrid.core.errors import InputError
from tuigrid.storage.declared import Count, Seconds, checked
from tuigrid.storage.store import Store

T = TypeVar("T")
Migration = Callable[[dict[str, Any]], dict[str, Any]]


class SavedGame(Struct, kw_only=True):
    """`start` and `moves` are in the rules' own notation. The moves after `cursor` are redo."""

    format: Annotated[int, Meta(ge=1)] = 1
    rules: int = 1
    start: str = ""
    moves: str
    cursor: Count
    joined: list[Count] = []
    seconds: Seconds = 0
    assisted: bool = False
    redo_assisted: bool = False
    ended: bool = False
    again: bool = False
    state: Any = None
    notes: dict[str, Any] = {}


def load_save(
    store: Store,
    game: str,
    slot: str,
    migrations: Sequence[Migration],
    build: Callable[[SavedGame], T],
) -> T | None:
    """A save of any released format, brought up to today's and passed through `build`."""
    return store.restore(game, slot, dict[str, Any], lambda save: build(migrated(save, migrations)))


def migrated(value: dict[str, Any], migrations: Sequence[Migration]) -> SavedGame:
    number = checked(value.get("format", 1), int)
    if not 1 <= number <= len(migrations) + 1:
        raise InputError(f"there is no format {number} of these saves")
    for step in migrations[number - 1 :]:
        value = step(value)
    return checked(value | {"format": len(migrations) + 1}, SavedGame)
