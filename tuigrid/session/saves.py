"""A game in progress, as the store holds it."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tuigrid.core.errors import InputError
from tuigrid.session.spec import GameSpec
from tuigrid.storage.declared import Count, Seconds, checked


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


def migrated(spec: GameSpec[Any, Any, Any], value: dict[str, Any]) -> SavedGame:
    """A save of any released format, in today's."""
    number = checked(value.get("format", 1), int)
    if not 1 <= number <= len(spec.migrations) + 1:
        raise InputError(f"there is no format {number} of the saves of {spec.title}")
    for step in spec.migrations[number - 1 :]:
        value = step(value)
    return checked(value, SavedGame)
