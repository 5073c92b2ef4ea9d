"""The collections on offer, and where the player last was in each."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from tuigrid.core import paths, progress
from tuigrid.core.errors import InputError
from tuigrid.core.files import QUICK_TO_READ, is_slow_to_read
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.rules import TitledBoard
from tuigrid.storage.declared import Count, checked
from tuigrid.storage.store import Store

GAME = "sokoban"
BUNDLED = paths.LEVELS / "sokoban"
# Debian's cavepacker-data: a file a level, named for its collection and number.
CAVEPACKER = Path("/usr/share/games/cavepacker/maps")
_CAVEPACKER_FILE = re.compile(r"(.+?)_?[0-9]{4}\.sok")
_MOST_KEPT = 2_000_000  # characters of a collection that has no file


def library() -> Path:
    return paths.home() / "library"


class Source(NamedTuple):
    """Where a collection comes from: `bundled`, `library`, `system` or `file` by its name, and
    `pasted`, `endless` or `daily`, which carry their `text`."""

    kind: str
    name: str
    encoding: str | None = None
    text: str = ""

    @classmethod
    def file(cls, path: str | Path, encoding: str | None = None) -> Source:
        return cls("file", str(Path(path).absolute()), encoding)

    @classmethod
    def pasted(cls, text: str) -> Source:
        return cls("pasted", f"pasted {zlib.crc32(text.encode(errors='replace')):x}", text=text)

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @property
    def label(self) -> str:
        """What to call it before it has been read."""
        if self.kind == "bundled":
            return self.name.partition("-")[2].replace("-", " ").capitalize()
        return self.name.capitalize() if self.kind == "system" else Path(self.name).stem

    @property
    def is_slow(self) -> bool:
        """Whether reading it should show progress."""
        if self.kind in ("file", "library") and self.path:
            return is_slow_to_read(self.path)
        return len(self.text) > QUICK_TO_READ

    @property
    def path(self) -> Path | None:
        """Its file or folder, if it has one."""
        if self.kind in ("file", "library"):
            return library() / self.name  # a file's name is a whole path
        return {"bundled": BUNDLED / f"{self.name}.sok", "system": CAVEPACKER}.get(self.kind)

    @property
    def is_pipe(self) -> bool:
        """Or a device: reading it may never end."""
        name = self.path or ""
        return os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))

    @property
    def size(self) -> int:
        """Roughly how much there is to read."""
        if self.is_slow or self.kind == "system":
            return QUICK_TO_READ + 1
        return len(self.text) + sum(status.st_size for status in self._statuses())

    @property
    def stamp(self) -> str:
        """It changes when the collection does."""
        files = [(status.st_size, status.st_mtime_ns) for status in self._statuses()]
        return f"{zlib.crc32(ascii((self, files)).encode()):x}"

    def _statuses(self) -> list[os.stat_result]:
        """Of its file; or of its folder, and what is directly in it."""
        try:
            if (path := self.path) and self.kind != "system" and path.is_dir():
                return [each.lstat() for each in sorted(path.iterdir())]
            return [path.stat()] if path else []
        except (OSError, ValueError):
            return []

    def read_in_full(self) -> Collection:
        """With every level's identity worked out, so that nothing slow is left for the screen."""
        with progress.part(0, 0.6):
            collection = self.read()
        with progress.part(0.6, 1):
            for level in progress.counted(collection.levels if self.is_slow else ()):
                _ = level.identity
        return collection

    def read(self) -> Collection:
        from tuigrid.games.sokoban.files import reading

        if self.kind == "system":
            files = _system_files().get(self.name, [])
            return replace(reading.read_files(files, str(CAVEPACKER)), title=self.label)
        if self.path:
            return reading.read_collection(self.path, self.encoding)
        collection = reading.parse_collection(self.text, "the pasted text")
        return replace(
            collection, title=collection.title or self.name.partition(" ")[0].capitalize()
        )


TUTORIAL = Source("bundled", "00-tutorial")
TRIAL = Source("trial", "trial")
OWN = Source("library", "My levels.sok")


class Place(NamedTuple):
    source: Source
    title: str
    number: Annotated[int, Meta(ge=1)]
    board: str
    total: Count
    solved: Count

    def level_in(self, collection: Collection) -> Level:
        level = collection.find(self.number, self.board)
        return collection.first_playable() if level.error else level


class Selection(NamedTuple):
    """A level, and where it is from."""

    source: Source
    collection: Collection
    level: Level

    @property
    def start(self) -> TitledBoard:
        return TitledBoard(self.level.board(), self.level.name)

    def neighbour(self, way: int) -> Selection | None:
        """The next level that can be played, or with -1 the one before."""
        levels = self.collection.levels
        indexes = range(self.level.number - 1 + way, len(levels) if way > 0 else -1, way)
        playable = (levels[index] for index in indexes if levels[index].error is None)
        return next((self._replace(level=level) for level in playable), None)

    def next_unsolved(self, won: Container[str]) -> Selection | None:
        """Going round to the start if need be."""
        levels, here = self.collection.levels, self.level.number
        others = (*levels[here:], *levels[: here - 1])
        unsolved = (v for v in others if v.identity not in won and v.error is None)
        return next((self._replace(level=level) for level in unsolved), None)


def select(store: Store, source: Source, collection: Collection | None = None) -> Selection:
    """The level of a collection that was played last, or else its first."""
    collection, place = collection or source.read(), place_in(store, source)
    level = place.level_in(collection) if place else collection.first_playable()
    return Selection(source, collection, level)


def remember(store: Store, selection: Selection, solved: int) -> None:
    source, collection, level = selection
    if len(source.text) <= _MOST_KEPT:
        place = Place(
            source, collection.title, level.number, level.key, len(collection.levels), solved
        )
        store.save(GAME, f"place:{source.key}", place)


def place_in(store: Store, source: Source) -> Place | None:
    return store.load(GAME, f"place:{source.key}", Place)


def further_place(later: object, earlier: object) -> Place:
    both = checked(later, Place), checked(earlier, Place)
    return max(both, key=lambda place: (place.solved, place.number))


def places(store: Store, most: int | None = None) -> list[Place]:
    """Latest first."""
    keys = store.keys(GAME, "place:")[:most]
    return list(filter(None, (store.load(GAME, key, Place) for key in keys)))


def forget(store: Store, source: Source) -> None:
    store.forget(GAME, f"place:{source.key}")


def solved(collection: Collection, won: Container[str]) -> int:
    """How many of its levels have an identity in `won`."""
    return sum(level.identity in won for level in collection.levels) if won else 0


def bundled() -> list[Source]:
    return [Source("bundled", path.stem) for path in sorted(BUNDLED.glob("*.sok"))]


def _system_files() -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for path in sorted(CAVEPACKER.glob("*.sok")):
        if (found := _CAVEPACKER_FILE.fullmatch(path.name)) and found[1] != "multiplayer":
            files.setdefault(found[1], []).append(str(path))
    return files


def sources(store: Store) -> list[Source]:
    """Bundled, then the library, then what has been opened before, then the system's."""
    kept = [Source("library", path.name) for path in sorted(library().glob("[!.]*"))]
    known = {place.source.key: place.source for place in places(store)}
    opened = [source for source in known.values() if source.kind in ("file", "pasted", "endless")]
    system = [Source("system", name) for name in _system_files()]
    return [known.get(source.key, source) for source in (*bundled(), *kept, *opened, *system)]


def last_played(store: Store) -> Source:
    return next((place.source for place in places(store, 1)), TUTORIAL)


def read_or_tutorial(source: Source) -> tuple[Source, Collection, str]:
    """The collection; or if it has gone, the tutorial and the reason."""
    try:
        (collection := source.read_in_full()).first_playable()
    except InputError as error:
        return TUTORIAL, TUTORIAL.read(), str(error)
    return source, collection, ""
