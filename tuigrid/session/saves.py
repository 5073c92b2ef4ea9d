"""A game in progress, as the store holds it, and the keys that it is filed under."""

import os
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Meta, Struct, field

from tuigrid.core.errors import NewerError
from tuigrid.core.message import Message, Words
from tuigrid.storage.declared import Count, Seconds, Share, checked
from tuigrid.storage.store import Store

Migration = Callable[[dict[str, Any]], dict[str, Any]]
Lineage = dict[str, Count]
"""For each window that has played a game, how many times it had saved it by then."""


class Summary(Struct, frozen=True):
    """What a list or a home card says of a saved game, so that neither has to load it."""

    title: Words = ""
    progress: Words = ""
    share: Share = 0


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
    # The rest are set by the keeper.
    slot: str = ""
    """It is shared by the games that have one start."""
    start_key: str = ""
    """Where a long start is stored, so that it is not written again with every move."""
    daily: Annotated[str, Meta(pattern=r"\A([0-9]{4}-[0-9]{2}-[0-9]{2})?\Z")] = ""
    name: str = ""
    """The player's own name for it."""
    summary: Summary = Summary()
    lineage: Lineage = {}


class _Versioned(Struct):
    format: Annotated[int, Meta(ge=1)] = 1


class Shelf(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    BOOKMARKS = "bookmark"

    def prefix(self, daily: str = "") -> str:
        """Return how this shelf's keys begin. A whole key is like `open/3x3/a1b2/5e01c7.12`."""
        return f"daily/{self}/{daily}/" if daily else f"{self}/"


class Kept(NamedTuple):
    """A saved game under its key. `saved` is in seconds since 1970."""

    key: str
    saved: float
    game: SavedGame

    @property
    def title(self) -> Words:
        if self.game.daily and not self.game.name:
            return Message("Daily {date}", date=self.game.daily)
        return self.game.name or self.game.summary.title

    @property
    def has_start(self) -> bool:
        """False for a Sokoban game of an earlier release whose level could not be found."""
        return bool(self.game.start or self.game.start_key)

    @property
    def is_finished(self) -> bool:
        return self.key.startswith(Shelf.FINISHED.prefix(self.game.daily))

    @property
    def revision(self) -> tuple[str, int]:
        """The window that wrote it, and which of that window's saves of the game it is."""
        window = self.key.rpartition("/")[2].partition(".")[0]
        return window, self.game.lineage.get(window, 0)

    def descends_from(self, other: "Kept") -> bool:
        """Whether this game was played on from that very save."""
        window, count = other.revision
        return self.game.lineage.get(window, -1) >= count


class Ancestry(Struct):
    """The stored save that a session continues, and that its next save will replace."""

    key: str = ""
    name: str = ""
    lineage: Lineage = field(default_factory=dict)
    edition: int = 0
    """The session's `edition` when it was at the stored position."""
    window: str = field(default_factory=lambda: os.urandom(6).hex())


class OldSaves:
    """Reads a game's saves as formats 1 and 2 of the store filed them: one to a fixed key."""

    PREFIXES: ClassVar[Sequence[str]] = ()
    """What the keys of those saves begin with."""
    OBSOLETE: ClassVar[Sequence[str]] = ()
    """What the keys begin with that are of no use once those saves have been converted."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def convert(self, key: str, saved: SavedGame) -> SavedGame:
        """The save as it would be written today. Raises InputError if it is damaged."""
        return saved

    def bookmarks(self, saved: SavedGame) -> Iterable[SavedGame]:
        """The bookmarks that a converted save holds."""
        return ()


def migrated(value: dict[str, Any], migrations: Sequence[Migration]) -> SavedGame:
    """A save of any released format, brought up to today's."""
    number = checked(value, _Versioned).format
    if number > len(migrations) + 1:
        raise NewerError(Message("format {number} of a save needs a newer tuigrid", number=number))
    for step in migrations[number - 1 :]:
        value = step(value)
    return checked(value | {"format": len(migrations) + 1}, SavedGame)
