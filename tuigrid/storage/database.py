"""The SQLite file under the store: opening it safely, and carrying on when it cannot be written."""

import contextlib
import json
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

from tuigrid.core.files import reason
from tuigrid.core.text import count
from tuigrid.storage.salvage import lenient_text, readable_rows

# Step n takes a store from version n to n + 1. Released steps never change.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE saves (game TEXT, key TEXT, value TEXT NOT NULL, saved REAL NOT NULL,"
        " PRIMARY KEY (game, key))",
        "CREATE TABLE records (identity TEXT PRIMARY KEY, game TEXT NOT NULL,"
        " board TEXT NOT NULL, won INTEGER NOT NULL, assisted INTEGER NOT NULL,"
        " date TEXT NOT NULL, daily TEXT NOT NULL, value TEXT NOT NULL)",
        "CREATE INDEX records_by_board ON records (game, board, won, assisted)",
        "CREATE INDEX records_by_daily ON records (daily, game)",
    ),
    (),  # the tables are the same, but version 1 would take today's saved games for damaged
)
ADD_RECORD = "INSERT OR IGNORE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_PUT_IF_LATER = (
    "INSERT INTO saves VALUES (?, ?, ?, ?) ON CONFLICT (game, key) DO UPDATE"
    " SET value = excluded.value, saved = excluded.saved WHERE excluded.saved > saves.saved"
)
PUT = "INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?)"
GET = "SELECT value FROM saves WHERE game = ? AND key = ?"
NEWS = "app", "news"
"""The save that holds notices for the next start."""
_PATIENCE = 0.5  # seconds to wait for another copy of the app to finish writing


class _NewerError(Exception):
    """The file was written by a later release."""


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, sqlite3.DatabaseError) and code in damage


def _migrate(connection: sqlite3.Connection) -> None:
    def version() -> int:
        found = int(connection.execute("PRAGMA user_version").fetchone()[0])
        if found > len(MIGRATIONS):
            raise _NewerError
        return found

    if version() < len(MIGRATIONS):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in MIGRATIONS[version() :]:  # another copy may have got there first
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


class Database:
    """Never raises for the state of the disk.

    While the file cannot be written, work goes on in memory, `not_saving` says why, and every
    write tries the file again with all that it has missed. `not_read` says why answers may lack
    some of what the file holds. `notices` holds news for the user.
    """

    def __init__(self, path: Path, join: Callable[[str, str, str, str], str]) -> None:
        """`join(game, key, ours, theirs)` settles a save that changed while it was out of reach."""
        self.path, self._join = path, join
        self._bases: dict[Hashable, list[Any]] = {}  # each missed save, as it was last seen
        self._inode = 0
        self.not_saving = self.not_read = ""
        self.notices: list[str] = []
        self._missed: dict[Hashable, tuple[str, Sequence[Sequence[Any]]]] = {}
        self._connection = sqlite3.connect(":memory:")
        if not self._attach(_PATIENCE):
            self._copy_to_memory()

    @property
    def missed(self) -> Iterable[Hashable]:
        """The subjects of the writes that the file has missed."""
        return self._missed.keys()

    def catch_up(self, patience: float = 0.02) -> None:
        if self.not_saving or self._missed:
            self._attach(patience)

    def close(self) -> None:
        if self._missed:
            self.catch_up(_PATIENCE)
        self._disconnect()

    def _disconnect(self) -> None:
        with contextlib.suppress(sqlite3.Error):
            self._connection.close()

    def read(self, query: str, *given: Any) -> list[Any]:
        values = _storable(given)
        self._follow_the_file()
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._recover(error)
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self.not_read = reason(error)
            return []

    def write(self, subject: Hashable, statement: str, *rows: Sequence[Any]) -> None:
        """Run a statement for each row, as one change. It supersedes earlier ones on `subject`.

        The subject of a save is its game and key.
        """
        self._follow_the_file()
        self._missed.pop(subject, None)
        self._missed[subject] = statement, rows  # first, since a signal may end the app meanwhile
        if not self.not_saving:
            try:
                _apply(self._connection, statement, rows)
            except sqlite3.Error as error:
                self._note_base(subject)
                self._recover(error)
            else:
                self._missed.pop(subject)
            return
        self._note_base(subject)
        with contextlib.suppress(sqlite3.Error):
            _apply(self._connection, statement, rows)
        self.catch_up()

    def _note_base(self, subject: Hashable) -> None:
        if isinstance(subject, tuple) and subject not in self._bases:
            with contextlib.suppress(sqlite3.Error):
                self._bases[subject] = self._connection.execute(GET, _storable(subject)).fetchall()

    def _recover(self, error: sqlite3.Error) -> None:
        self._disconnect()
        if _is_damage(error) and self._set_aside() and self._attach(_PATIENCE):
            return
        self.not_saving = self.not_saving or reason(error)
        self._copy_to_memory()

    def _attach(self, patience: float) -> bool:
        """Try to switch to the file."""
        for _ in range(2):
            try:
                connection = self._open(patience)
            except _NewerError:
                self.not_saving = "the saved games are from a newer tuigrid, and are left untouched"
            except (sqlite3.Error, OSError) as error:
                self.not_saving = reason(error)
                if _is_damage(error) and self._set_aside():
                    continue
            else:
                self._disconnect()
                self._connection, self.not_saving, self.not_read = connection, "", ""
                self._missed.clear()
                self._bases.clear()
                self._inode = _inode_of(self.path)
                return True
            break
        return False

    def _open(self, patience: float) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = _connect(self.path, patience)
        try:
            _migrate(connection)
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("the saved games are damaged")
            # Switching needs the file to itself; the old journal does until the next start.
            with contextlib.suppress(sqlite3.OperationalError):
                connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            self._replay(connection)
            connection.execute(f"PRAGMA busy_timeout = {int(_PATIENCE * 1000)}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _replay(self, connection: sqlite3.Connection) -> None:
        for subject, (statement, rows) in self._missed.items():
            if isinstance(subject, tuple) and subject in self._bases:
                theirs = connection.execute(GET, _storable(subject)).fetchall()
                if theirs and theirs != self._bases[subject]:
                    if statement != PUT:  # what was to be forgotten is no longer what is there
                        continue
                    ((game, key, ours, when),) = rows
                    rows = [(game, key, self._join(game, key, ours, theirs[0][0]), when)]
            _apply(connection, statement, rows)

    def _follow_the_file(self) -> None:
        """Another copy of the app may have put a mended store in the place of this one."""
        if not self.not_saving and _inode_of(self.path) != self._inode:
            self._disconnect()
            if not self._attach(_PATIENCE):
                self._copy_to_memory()

    def _copy_to_memory(self) -> None:
        """Carry on with whatever can still be read from the file."""
        self._disconnect()
        # Without room or rights for SQLite's side files, only an immutable view can be opened.
        views = ("mode=ro", None), ("immutable=1", Path(f"{self.path}-wal")), ("", self.path)
        for option, left_out in views:
            memory = _connect(":memory:")
            with contextlib.suppress(sqlite3.Error, _NewerError):
                if option:
                    address = f"{self.path.absolute().as_uri()}?{option}"
                    with contextlib.closing(
                        sqlite3.connect(address, timeout=0.1, uri=True)
                    ) as file:
                        file.execute("BEGIN")
                        file.execute("SELECT 1 FROM saves LIMIT 1")  # backup would wait for ever
                        file.backup(memory)
                _migrate(memory)
                self._connection = memory
                for statement, rows in self._missed.values():
                    _apply(memory, statement, rows)
                if left_out and _may_hold_rows(left_out):
                    self.not_read = self.not_saving
                return
            memory.close()

    def _set_aside(self) -> bool:
        """The mended store is whole before it takes the damaged one's place."""
        stamp = time.time_ns() // 1000
        aside = self.path.with_name(f"{self.path.name}.damaged-{stamp}")
        mended = self.path.with_name(f".{self.path.name}-{stamp}.part")
        try:
            saves, records = readable_rows(self.path)
            notice = (
                f"The saved games were damaged. {count(len(records), 'record')} and"
                f" {count(len(saves), 'save')} could still be read, and are kept."
                f" The damaged file is set aside as {aside}."
            )
            with contextlib.closing(_connect(mended)) as connection:
                _migrate(connection)
                _apply(connection, ADD_RECORD, records)
                _apply(connection, _PUT_IF_LATER, saves)
                _apply(connection, PUT, [(*NEWS, json.dumps([notice]), time.time())])
            shutil.copyfile(self.path, aside)
            for suffix in ("-wal", "-shm", "-journal"):
                with contextlib.suppress(FileNotFoundError):
                    os.replace(f"{self.path}{suffix}", f"{aside}{suffix}")
            os.replace(mended, self.path)
        except (OSError, sqlite3.Error):
            for leftover in (mended, aside):
                with contextlib.suppress(OSError):
                    leftover.unlink()
            return False
        self.notices.append(notice)
        return True


def _inode_of(path: Path) -> int:
    try:
        return path.stat().st_ino
    except OSError:
        return 0


def _connect(target: Path | str, patience: float = 0) -> sqlite3.Connection:
    connection = sqlite3.connect(target, timeout=patience, isolation_level=None)
    connection.text_factory = lenient_text
    connection.execute("PRAGMA temp_store = MEMORY")  # reading must not need room on the disk
    return connection


def _may_hold_rows(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)


def _storable(values: Sequence[Any]) -> list[Any]:
    """A file name that is not valid text holds lone surrogates, which SQLite refuses."""
    return [
        v.encode(errors="backslashreplace").decode() if isinstance(v, str) else v for v in values
    ]


def _apply(connection: sqlite3.Connection, statement: str, rows: Sequence[Sequence[Any]]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.executemany(statement, map(_storable, rows))
