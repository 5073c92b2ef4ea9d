"""Getting the rows out of a damaged store, and putting a sound store in its place.

Every leaf page of a table is a valid table by itself. So each in turn is made the root of a table
in a scratch copy, and no damage to the header, the schema or the pages above can hide a sound row.
"""

import contextlib
import json
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tuigrid.core.message import Message, plural
from tuigrid.storage import tables
from tuigrid.storage.declared import plain
from tuigrid.storage.safeguards import RecordLog, WriteCount
from tuigrid.storage.tables import NEWS, Change

_PAGE = 4096
_TABLE_LEAF = 0x0D
_PAGE_COUNT = slice(28, 32)  # in the header; zero means "as many as the file has"


def name_for_damaged(path: Path) -> Path:
    return path.with_name(f"{path.name}.damaged-{time.time_ns() // 1000}")


def mend(path: Path) -> Message | None:
    """Rebuild a damaged store. Returns a notice for the user, or None if the disk forbids it.

    The mended store is whole before it takes the damaged one's place.
    """
    aside = name_for_damaged(path)
    mended = path.with_name(f".{aside.name}.part")
    try:
        saves, records = _readable_rows(path)
        records += RecordLog(path.parent).changes()
        kept = len({record.subject for record in records})
        notice = Message(
            "The saved games were damaged. {records} and {saves} could still be read, and are"
            " kept. The damaged file is set aside as {file}.",
            records=plural("{count} record", "{count:,} records", kept),
            saves=plural("{count} save", "{count:,} saves", len(saves)),
            file=str(aside),
        )
        news = Change("put", (*NEWS, json.dumps([plain(notice)]), time.time()))
        with contextlib.closing(tables.connect(mended)) as connection:
            tables.migrate(connection)
            # The log's records are checked, so they go in first.
            changes = (*reversed(records), *saves, news)
            tables.apply(connection, changes, WriteCount(path.parent).read())
        shutil.copyfile(path, aside)
        for suffix in ("-wal", "-shm", "-journal"):
            with contextlib.suppress(FileNotFoundError):
                os.replace(f"{path}{suffix}", f"{aside}{suffix}")
        os.replace(mended, path)
    except (OSError, sqlite3.Error):
        for leftover in (mended, aside):
            with contextlib.suppress(OSError):
                leftover.unlink()
        return None
    return notice


def _readable_rows(path: Path) -> tuple[list[Change], list[Change]]:
    """Yield the changes that would put the readable saves and records in a new store."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copyfile(path, Path(scratch, "copy")))
        with contextlib.suppress(FileNotFoundError, sqlite3.Error):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            with contextlib.closing(sqlite3.connect(copy)) as connection:
                connection.execute("PRAGMA writable_schema = ON")  # so a bad schema is no error
                connection.execute("PRAGMA wal_checkpoint")
        rows = list(_rows_of_leaves(copy.read_bytes(), Path(scratch, "leaves")))
    saves = [row[:4] for row in rows if _holds(row, str, str, str, (int, float), type(None))]
    records = [row for row in rows if _holds(row, str, str, str, int, int, str, str, str)]
    return [Change("put if later", r) for r in saves], [Change("add record", r) for r in records]


def _holds(row: tuple[Any, ...], *kinds: type | tuple[type, ...]) -> bool:
    return all(map(isinstance, row, kinds))


def _rows_of_leaves(data: bytes, scratch: Path) -> Iterator[tuple[Any, ...]]:
    """Each leaf is copied over page 2, which is the root of the scratch file's one table.

    Pointing the schema at the leaf instead is refused in SQLite's defensive mode, as on macOS.
    """
    with contextlib.closing(sqlite3.connect(scratch)) as connection:
        connection.execute(f"PRAGMA page_size = {_PAGE}")
        connection.execute("CREATE TABLE leaf (a, b, c, d, e, f, g, h)")
    first = bytearray(scratch.read_bytes()[:_PAGE])
    first[_PAGE_COUNT] = bytes(4)
    scratch.write_bytes(first + data[_PAGE:] + bytes(2 * _PAGE - len(data) % _PAGE))
    for start in range(_PAGE, len(data), _PAGE):
        if data[start] == _TABLE_LEAF:
            with open(scratch, "r+b") as file:
                file.seek(_PAGE)
                file.write(data[start : start + _PAGE].ljust(_PAGE, b"\0"))
            with contextlib.closing(tables.connect(scratch)) as connection:
                yield from _rows_of_leaf(connection)


def _rows_of_leaf(connection: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    """Read a leaf's rows one at a time, so that a bad row costs no other."""
    with contextlib.suppress(sqlite3.Error):
        (total,) = connection.execute("SELECT count(*) FROM leaf").fetchone()
        for index in range(total):
            with contextlib.suppress(sqlite3.Error):
                yield from connection.execute("SELECT * FROM leaf LIMIT 1 OFFSET ?", (index,))
