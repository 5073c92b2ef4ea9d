"""The index of every collection on offer, for browsing and searching without reading a file.

It has a SQLite file of its own, so that the store stays small and start-up never touches it.
All of it comes from the level files: one that is damaged or cannot be written is made again.
"""

import contextlib
import json
import sqlite3
import threading
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, Self, TypeVar

from tuigrid.core import paths, progress
from tuigrid.core.errors import InputError
from tuigrid.core.files import QUICK_TO_READ
from tuigrid.core.text import clean
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.saved.standing import Standing
from tuigrid.games.sokoban.sources import Source

T = TypeVar("T")
Showing = Literal["all", "unsolved", "begun", "solved", "favourites"]
Bounds = tuple[int, int]
_FILE = "library-1.db"  # a change to the tables, or to how levels are read, needs another name
_TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS collections (
    id INTEGER PRIMARY KEY, source UNIQUE, stamp, title, author, notes, error);
CREATE TABLE IF NOT EXISTS levels (
    id INTEGER PRIMARY KEY, collection INTEGER, identity, side, boxes, name, author, words);
CREATE TABLE IF NOT EXISTS boards (id INTEGER PRIMARY KEY, number, title, author, error, board);
CREATE INDEX IF NOT EXISTS levels_by_collection ON levels (collection);
CREATE INDEX IF NOT EXISTS levels_by_identity ON levels (identity);
"""
ORDERS = {
    "collection": "id",
    "title": "name, id",
    "author": "author = '', author, id",
    "size": "side, boxes, id",
    "boxes": "boxes, side, id",
}
_AMONG = "IN (SELECT value FROM json_each(?))"


class Summary(NamedTuple):
    """A collection. `error` says why it could not be read."""

    title: str
    author: str
    notes: str
    error: str


class Entry(NamedTuple):
    """A level, and where it is from."""

    source: Source
    collection: str
    number: int
    title: str
    author: str
    identity: str
    error: str | None
    board: str

    @property
    def level(self) -> Level:
        return Level(tuple(self.board.split("\n")), self.number, self.title, self.author)


class Query(NamedTuple):
    """Every word of `text` is in the title, author or collection. `side` is the longer one."""

    text: str = ""
    author: str = ""
    source: Source | None = None
    like: tuple[str, ...] | None = None
    showing: Showing = "all"
    side: Bounds | None = None
    boxes: Bounds | None = None
    order: str = "collection"


def _folded(text: str) -> str:
    """Without case or accents."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", clean(text))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return text.casefold()


def _name(source: Source) -> str:
    return ascii(source.key)  # a file's name need not be valid text


class Index:
    """One thread may `refresh` or `put` while another reads."""

    def __init__(self) -> None:
        self._lock, self._db = threading.Lock(), sqlite3.connect(":memory:")
        self._sources: dict[str, Source] = {}
        self._stale: list[Source] = []
        path = paths.home() / _FILE
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connect(str(path))
        except (OSError, sqlite3.Error) as error:
            self._fall_back(error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _connect(self, target: str) -> None:
        self._db.close()
        self._db = sqlite3.connect(target, check_same_thread=False)
        self._in_memory = target == ":memory:"
        self._db.executescript(_TABLES)

    def _fall_back(self, error: Exception) -> None:
        """Work in memory. A damaged file is removed, to be made again next time."""
        self._db.close()
        if type(error) is sqlite3.DatabaseError:
            for suffix in ("", "-wal", "-shm"):
                with contextlib.suppress(OSError):
                    (paths.home() / (_FILE + suffix)).unlink()
        self._connect(":memory:")

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._lock:
            try:
                with self._db:
                    return work(self._db)
            except sqlite3.DatabaseError as error:
                if self._in_memory or isinstance(error, sqlite3.ProgrammingError):
                    raise
                self._fall_back(error)
        self._stale = list(self._sources.values())
        self.refresh()
        return self._use(work)

    def _read(self, query: str, *values: object) -> list[Any]:
        return self._use(lambda db: db.execute(query, values).fetchall())

    # Keeping up with the files

    def cover(self, sources: Iterable[Source]) -> bool:
        """Say what is on offer now. True if `refresh` will take long enough to need progress."""
        self._sources = {_name(source): source for source in sources}
        stamps = dict(self._read("SELECT source, stamp FROM collections"))
        for name in stamps.keys() - self._sources.keys():
            self._use(partial(_drop, name))
        self._stale = [s for name, s in self._sources.items() if stamps.get(name) != s.stamp]
        return sum(source.size for source in self._stale) > QUICK_TO_READ

    def refresh(self) -> None:
        """Read the collections that are new or have changed."""
        stale, self._stale = self._stale, []
        for done, source in enumerate(stale):
            stamp = source.stamp  # first, in case it changes while it is read
            with progress.part(done / len(stale), (done + 0.3) / len(stale)):
                read = _read_or_error(source)
            with progress.part((done + 0.3) / len(stale), (done + 1) / len(stale)):
                self.put(source, read, stamp)

    def put(self, source: Source, read: Collection | InputError, stamp: str = "") -> None:
        collection = read if isinstance(read, Collection) else Collection((), source.label)
        problem = "" if isinstance(read, Collection) else clean(str(read))
        summary = clean(collection.title), collection.author, collection.notes[:400], problem
        rows = [_row(summary[0], level) for level in progress.counted(collection.levels)]

        def write(db: sqlite3.Connection) -> None:
            _drop(name := _name(source), db)
            values = name, stamp or source.stamp, *summary
            place = db.execute("INSERT INTO collections VALUES (NULL,?,?,?,?,?,?)", values)
            for facts, shown in rows:
                level = db.execute(
                    "INSERT INTO levels VALUES (NULL,?,?,?,?,?,?,?)", (place.lastrowid, *facts)
                )
                db.execute("INSERT INTO boards VALUES (?,?,?,?,?,?)", (level.lastrowid, *shown))

        self._use(write)
        self._sources = self._sources | {_name(source): source}

    # Asking

    def summaries(self) -> Mapping[str, Summary]:
        """By the key of each source."""
        rows = self._read("SELECT source, title, author, notes, error FROM collections")
        return {self._sources[n].key: Summary(*rest) for n, *rest in rows if n in self._sources}

    def identities(self, sources: Iterable[Source]) -> list[str]:
        """Of each of their levels."""
        query = (
            "SELECT identity FROM levels WHERE collection IN"
            f" (SELECT id FROM collections WHERE source {_AMONG})"
        )
        return [each for (each,) in self._read(query, json.dumps(list(map(_name, sources))))]

    def find(self, query: Query, standing: Standing) -> Sequence[int]:
        """Numbers for `entries`, in order."""
        tests: list[tuple[str, object]] = []
        for column, text in (("words", query.text), ("author", query.author)):
            tests += ((f"instr({column}, ?)", word) for word in _folded(text).split()[:20])
        if query.source:
            name = _name(query.source)
            tests.append(("collection = (SELECT id FROM collections WHERE source = ?)", name))
        if query.like is not None:
            tests.append((f"identity {_AMONG}", json.dumps(query.like)))
        if query.showing != "all":
            marked = {"begun": standing.begun, "favourites": standing.favourites}
            among = json.dumps(list(marked.get(query.showing, standing.won)))
            tests.append(
                (f"identity {'NOT' if query.showing == 'unsolved' else ''} {_AMONG}", among)
            )
        for column, span in (("side", query.side), ("boxes", query.boxes)):
            tests += zip((f"{column} >= ?", f"{column} <= ?"), span or (), strict=False)
        where = " AND ".join(test for test, _ in tests) or "1"
        asked = f"SELECT id FROM levels WHERE {where} ORDER BY {ORDERS[query.order]}"
        return [number for (number,) in self._read(asked, *(value for _, value in tests))]

    def entries(self, numbers: Sequence[int], boards: bool = True) -> list[Entry]:
        """Without any that another copy of the app has dropped since they were found."""
        rows = self._read(
            "SELECT source, collections.title, number, boards.title, boards.author, identity,"
            " boards.error, iif(?, board, '') FROM json_each(?)"
            " CROSS JOIN levels ON levels.id = value JOIN boards ON boards.id = value"
            " JOIN collections ON collections.id = collection",
            boards,
            json.dumps(numbers),
        )
        return [Entry(self._sources[name], *rest) for name, *rest in rows if name in self._sources]


def _read_or_error(source: Source) -> Collection | InputError:
    if source.is_pipe:
        return InputError("a pipe cannot be read again", source.name)
    try:
        return source.read()
    except InputError as error:
        return error


def _row(collection: str, level: Level) -> tuple[Sequence[object], Sequence[object]]:
    """For `levels`, which is searched, and for `boards`, which is shown."""
    title = level.title if level.name == level.title else f"{collection} {level.number:05}"
    words = _folded(f"{level.title or level.number} {level.author} {collection}")
    facts = level.identity, max(level.size), level.boxes, _folded(title), _folded(level.author)
    board = "\n".join(level.rows).encode(errors="replace").decode()
    return (*facts, words), (level.number, level.title, level.author, level.error, board)


def _drop(name: str, db: sqlite3.Connection) -> None:
    theirs = "collection = (SELECT id FROM collections WHERE source = ?)"
    db.execute(f"DELETE FROM boards WHERE id IN (SELECT id FROM levels WHERE {theirs})", (name,))
    db.execute(f"DELETE FROM levels WHERE {theirs}", (name,))
    db.execute("DELETE FROM collections WHERE source = ?", (name,))
