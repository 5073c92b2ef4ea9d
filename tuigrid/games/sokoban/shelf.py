"""The collections on offer: bundled ones, the user's library, and files opened before."""

from __future__ import annotations

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.core.store import Store
from tuigrid.games.sokoban.attempt import GAME
from tuigrid.games.sokoban.files.reading import parse_collection, read_collection
from tuigrid.games.sokoban.level import Collection, Level

_BUNDLED = paths.LEVELS / "sokoban"
_MOST_PASTED = 200_000  # characters of a pasted collection that are kept for next time


class Source(NamedTuple):
    """Where a collection comes from. `name` is a path for a file, and the text for a paste."""

    kind: str
    name: str
    encoding: str | None = None

    @classmethod
    def file(cls, path: str | Path, encoding: str | None = None) -> Source:
        return cls("file", str(Path(path).absolute()), encoding)

    @property
    def key(self) -> str:
        return "pasted" if self.kind == "pasted" else f"{self.kind}:{self.name}"

    def read(self) -> Collection:
        if self.kind == "pasted":
            return parse_collection(self.name, "the pasted text")
        if self.kind == "bundled":
            return read_collection(_BUNDLED / f"{self.name}.sok")
        return read_collection(self.name, self.encoding)


TUTORIAL = Source("bundled", "00-tutorial")


class Place(NamedTuple):
    """Where the player last was in a collection."""

    source: Source
    title: str
    number: int
    board: str
    total: int
    solved: int

    def level_in(self, collection: Collection) -> Level:
        """The same board, even if the file has been renumbered since."""
        levels = collection.levels
        there = levels[self.number - 1 : self.number]
        same = (level for level in (*there, *levels) if level.key == self.board)
        level = next(same, there[0] if there else levels[0])
        return collection.first_playable() if level.error else level


def remember(
    store: Store, source: Source, collection: Collection, level: Level, solved: int
) -> None:
    if source.kind != "pasted" or len(source.name) <= _MOST_PASTED:
        place = Place(
            source, collection.title, level.number, level.key, len(collection.levels), solved
        )
        store.save(GAME, f"place:{source.key}", place)


def _place(store: Store, key: str) -> Place | None:
    def read(value: list[list[str]]) -> Place:
        (kind, name, encoding), title, number, board, total, solved = value
        source = Source(str(kind), str(name), encoding and str(encoding))
        return Place(
            source, str(title), int(str(number)), str(board), int(str(total)), int(str(solved))
        )

    return store.load(GAME, key, read)


def place_in(store: Store, source: Source) -> Place | None:
    return _place(store, f"place:{source.key}")


def places(store: Store, most: int | None = None) -> list[Place]:
    """Latest first."""
    return list(filter(None, (_place(store, key) for key in store.keys(GAME, "place:")[:most])))


def forget(store: Store, source: Source) -> None:
    store.forget(GAME, f"place:{source.key}")


def bundled() -> list[Source]:
    return [Source("bundled", path.stem) for path in sorted(_BUNDLED.glob("*.sok"))]


def latest(store: Store) -> tuple[Source, Collection, str]:
    """The collection last played; else the tutorial, with the reason if the other has gone."""
    problem = ""
    for place in places(store, 1):
        try:
            collection = place.source.read()
            collection.first_playable()
        except InputError as error:
            problem = str(error)
        else:
            return place.source, collection, ""
    return TUTORIAL, TUTORIAL.read(), problem


def solved(collection: Collection, won: Container[str]) -> int:
    """How many of its levels have a key in `won`."""
    return sum(level.key in won for level in collection.levels) if won else 0
