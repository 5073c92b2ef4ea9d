"""The SQLite file under the store: opening it safely, and carrying on when it cannot be written."""

import contextlib
import shutil
import sqlite3
from collections.abc import Hashable, Iterable
from pathlib import Path, PurePath
from typing import Any

from tuigrid.core.files import reason
from tuigrid.core.message import Message, Words
from tuigrid.storage import tables
from tuigrid.storage.safeguards import RecordLog, Spool, WriteCount
from tuigrid.storage.tables import Change, NewerStoreError

_PATIENCE = 0.5  # seconds to wait for another copy of the app to finish writing
_QUICK_TO_CHECK = 1 << 19  # bytes
_NEWER = Message("the saved games are from a newer tuigrid, and are left untouched")


class Database:
    """The store's connection to SQLite. No method raises for the state of the disk.

    While the file cannot be written, work goes on in memory, `not_saving` says why, and every
    write tries the file again with all that it has missed. `not_read` says why answers may lack
    some of what the file holds. `notices` holds news for the user.
    """

    def __init__(self, path: Path, *, check_later: bool = False) -> None:
        """With `check_later`, a large file is not read through for damage: see `is_sound`."""
        self.path, self._inode = path, 0
        self.unchecked = check_later and _size_of(path) > _QUICK_TO_CHECK
        self.not_saving: Words = ""
        self.not_read: Words = ""
        self.notices: list[Words] = []
        self.spooled = False
        """Whether all that the file has missed is held beside it, for the next start."""
        folder = path.parent
        self._log, self._count, self._spool = RecordLog(folder), WriteCount(folder), Spool(folder)
        self._missed: dict[Hashable, Change] = {}
        self._note_missed(self._spool.collect(self.notices))
        self._connection = sqlite3.connect(":memory:")
        if not self._attach(_PATIENCE):
            self._copy_to_memory()

    @property
    def missed(self) -> Iterable[Change]:
        return self._missed.values()

    def catch_up(self, patience: float = 0.02) -> None:
        if self.not_saving or self._missed:
            self._attach(patience)
        self._spool_missed()

    def close(self) -> None:
        if self._missed:
            self.catch_up(_PATIENCE)
        self._disconnect()

    def read(self, query: str, *given: Any) -> list[Any]:
        values = tables.storable(given)
        self._reopen_if_replaced()
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._recover(error)
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self.not_read = reason(error)
            return []

    def write(self, *changes: Change) -> None:
        """All of the changes reach the file together, or none does."""
        self._reopen_if_replaced()
        self._note_missed(changes)  # first, since a signal may end the app meanwhile
        if self.not_saving:
            with contextlib.suppress(sqlite3.Error):
                tables.apply(self._connection, changes)
            self.catch_up()
            return
        try:
            self._commit(self._connection, changes)
        except sqlite3.Error as error:
            self._recover(error)
            self._spool_missed()

    def restore_records(self) -> None:
        """Put back from the log any record that the file lacks."""
        with contextlib.suppress(sqlite3.Error):
            tables.apply(self._connection, self._log.changes())

    def is_sound(self) -> bool:
        """Read the whole file for damage. It has its own connection, so a thread may call it."""
        try:
            with contextlib.closing(tables.connect(self.path, _PATIENCE)) as connection:
                tables.check(connection)
        except sqlite3.Error as error:
            return not tables.is_damage(error)
        return True

    def check_now(self) -> None:
        """Open the file again, and mend it if it is damaged."""
        self.unchecked = False
        self._reattach()

    def _note_missed(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self._missed.pop(change.subject, None)  # so that they stay in order
            self._missed[change.subject] = change.delayed()
            self.spooled = False

    def _spool_missed(self) -> None:
        if self._missed and not self.spooled and self.not_saving is not _NEWER:
            self.spooled = self._spool.hold(self.missed)

    def _commit(self, connection: sqlite3.Connection, changes: Iterable[Change]) -> None:
        self._count.write(tables.apply(connection, changes))
        added = (change.values for change in self.missed if change.kind == "add record")
        self._log.append((values[0], values[-1]) for values in added)
        self._missed.clear()
        self._spool.clear()

    def _disconnect(self) -> None:
        with contextlib.suppress(sqlite3.Error):
            self._connection.close()

    def _recover(self, error: sqlite3.Error) -> None:
        self._disconnect()
        if tables.is_damage(error) and self._mend() and self._attach(_PATIENCE):
            return
        self.not_saving = self.not_saving or reason(error)
        self._copy_to_memory()

    def _mend(self) -> bool:
        from tuigrid.storage.salvage import mend

        if notice := mend(self.path):
            self.notices.append(notice)
        return notice is not None

    def _attach(self, patience: float) -> bool:
        """Try to open the store's file and use it. Returns whether that worked."""
        for _ in range(2):
            try:
                connection = self._open(patience)
            except NewerStoreError:
                self.not_saving = _NEWER
            except (sqlite3.Error, OSError) as error:
                self.not_saving = reason(error)
                if tables.is_damage(error) and self._mend():
                    continue
            else:
                self._disconnect()
                self._connection, self.not_saving, self.not_read = connection, "", ""
                self._inode = _inode_of(self.path)
                return True
            break
        return False

    def _open(self, patience: float) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        expected = self._count.read()  # first, since another copy of the app may be writing
        if expected and not _size_of(self.path):
            self._set_wal_aside()  # SQLite deletes the log of an empty file
        is_new = not (expected or _size_of(self.path))
        connection = tables.connect(self.path, patience)
        try:
            if is_new:  # empty tables are not worth waiting for the disk
                connection.execute("PRAGMA synchronous = OFF")
            tables.migrate(connection)
            if not self.unchecked:
                tables.check(connection)
            # Switching needs the file to itself; the old journal does until the next start.
            with contextlib.suppress(sqlite3.OperationalError):
                connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            if tables.writes_made(connection) < expected:
                self._recover_lost_writes(connection, expected)
            if not self._log.path.exists():
                self._log.append(connection.execute("SELECT identity, value FROM records"))
            if self._missed:
                self._commit(connection, self.missed)
            connection.execute(f"PRAGMA busy_timeout = {int(_PATIENCE * 1000)}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _recover_lost_writes(self, connection: sqlite3.Connection, expected: int) -> None:
        self._set_wal_aside()
        tables.apply(connection, self._log.changes(), expected)
        notice = Message(
            "The file of saved games was damaged, emptied or replaced, so settings and games in"
            " progress may have been lost. Finished games have been put back from {log}."
            " What was damaged is set aside in the same folder.",
            log=str(self._log.path),
        )
        self.notices.append(notice)

    def _set_wal_aside(self) -> None:
        from tuigrid.storage.salvage import name_for_damaged

        if _size_of(wal := Path(f"{self.path}-wal")):
            shutil.copyfile(wal, f"{name_for_damaged(self.path)}-wal")

    def _reopen_if_replaced(self) -> None:
        """Open the file again if another copy of the app has replaced it with a mended one."""
        if not self.not_saving and _inode_of(self.path) != self._inode:
            self._reattach()

    def _reattach(self) -> None:
        self._disconnect()
        if not self._attach(_PATIENCE):
            self._copy_to_memory()

    def _copy_to_memory(self) -> None:
        """Carry on with whatever can still be read from the file."""
        self._disconnect()
        # Without room or rights for SQLite's side files, only an immutable view can be opened.
        views = ("mode=ro", None), ("immutable=1", Path(f"{self.path}-wal")), ("", self.path)
        for option, left_out in views:
            memory = tables.connect(":memory:")
            with contextlib.suppress(sqlite3.Error, NewerStoreError):
                if option:
                    address = f"{sqlite_address(self.path.absolute())}?{option}"
                    with contextlib.closing(tables.connect(address, 0.1, uri=True)) as file:
                        file.execute("BEGIN")
                        file.execute("SELECT 1 FROM saves LIMIT 1")  # backup would wait for ever
                        file.backup(memory)
                tables.migrate(memory)
                self._connection = memory
                tables.apply(memory, self.missed)
                if left_out and _may_hold_rows(left_out):
                    self.not_read = self.not_saving
                return
            memory.close()


def sqlite_address(path: PurePath) -> str:
    """SQLite refuses `file://server/share`, so a network folder's server goes in the path."""
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("//", "////", 1)


def _inode_of(path: Path) -> int:
    try:
        return path.stat().st_ino
    except OSError:
        return 0


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _may_hold_rows(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
