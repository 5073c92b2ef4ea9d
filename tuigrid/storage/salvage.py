"""Getting the rows out of a damaged store.

Every leaf page of a table is a valid table by itself. So SQLite is pointed at each in turn, in a
scratch copy, and no damage to the header, the schema or the pages above can hide a sound row.
"""

import contextlib
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_PAGE = 4096
_TABLE_LEAF = 0x0D
_PAGE_COUNT = slice(28, 32)  # in the header; zero means "as many as the file has"


def lenient_text(data: bytes) -> str:
    """For `text_factory`: one bad byte should spoil its own row, not the whole query."""
    return data.decode(errors="replace")


def readable_rows(path: Path) -> tuple[list[Any], list[Any]]:
    """The rows of `saves` and of `records`. The file is not changed."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copyfile(path, Path(scratch, "copy")))
        with contextlib.suppress(FileNotFoundError, sqlite3.Error):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            with contextlib.closing(sqlite3.connect(copy)) as connection:
                connection.execute("PRAGMA writable_schema = ON")  # so a bad schema is no error
                connection.execute("PRAGMA wal_checkpoint")
        rows = list(_rows_of_leaves(copy.read_bytes(), Path(scratch, "leaves")))
    saves = [row[:4] for row in rows if _holds(row, str, str, str, (int, float), type(None))]
    return saves, [row for row in rows if _holds(row, str, str, str, int, int, str, str, str)]


def _holds(row: tuple[Any, ...], *kinds: type | tuple[type, ...]) -> bool:
    return all(map(isinstance, row, kinds))


def _rows_of_leaves(data: bytes, scratch: Path) -> Iterator[tuple[Any, ...]]:
    with contextlib.closing(sqlite3.connect(scratch)) as connection:
        connection.execute(f"PRAGMA page_size = {_PAGE}")
        connection.execute("CREATE TABLE leaf (a, b, c, d, e, f, g, h)")
    first = bytearray(scratch.read_bytes()[:_PAGE])
    first[_PAGE_COUNT] = bytes(4)
    scratch.write_bytes(first + data[_PAGE:] + bytes(2 * _PAGE - len(data) % _PAGE))
    with contextlib.closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
        connection.text_factory = lenient_text
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("PRAGMA synchronous = OFF")
        for number, kind in enumerate(data[_PAGE::_PAGE], 2):
            if kind == _TABLE_LEAF:
                connection.execute("PRAGMA writable_schema = ON")
                connection.execute("UPDATE sqlite_master SET rootpage = ?", (number,))
                connection.execute("PRAGMA writable_schema = RESET")
                yield from _rows_of_leaf(connection)


def _rows_of_leaf(connection: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    """One at a time, so that a bad row costs no other."""
    with contextlib.suppress(sqlite3.Error):
        (total,) = connection.execute("SELECT count(*) FROM leaf").fetchone()
        for index in range(total):
            with contextlib.suppress(sqlite3.Error):
                yield from connection.execute("SELECT * FROM leaf LIMIT 1 OFFSET ?", (index,))
