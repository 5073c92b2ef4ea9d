"""Everything that tuigrid remembers: settings, games in progress, and records."""

from __future__ import annotations

import contextlib
import json
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.storage.database import Database
from tuigrid.storage.declared import checked, parsed, plain
from tuigrid.storage.records import Record

T = TypeVar("T")
U = TypeVar("U")
APP = "app"  # the `game` under which the app keeps its own values

_PUT = "INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?)"
_PUT_IF_LATER = (
    "INSERT INTO saves VALUES (?, ?, ?, ?) ON CONFLICT (game, key) DO UPDATE"
    " SET value = excluded.value, saved = excluded.saved WHERE excluded.saved > saves.saved"
)


@dataclass(frozen=True)
class Save:
    game: str
    key: str
    value: Any
    saved: Annotated[float, Meta(ge=-1e15, le=1e15)]


class Store:
    """Saves are JSON values filed by game and key; the later one wins. Records only accumulate."""

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or paths.home()) / "tuigrid.db")

    def __enter__(self) -> Store:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def not_saving(self) -> str:
        """Why changes are not reaching the disk; empty when they are."""
        return self._database.not_saving

    def take_notices(self) -> list[str]:
        """News that the user should be told once."""
        notices, self._database.notices = self._database.notices, []
        return notices

    def save(self, game: str, key: str, value: object) -> None:
        row = game, key, json.dumps(plain(value)), time.time()
        self._database.write((game, key), _PUT, row)

    def forget(self, game: str, key: str) -> None:
        statement = "DELETE FROM saves WHERE game = ? AND key = ?"
        self._database.write((game, key), statement, (game, key))

    def load(self, game: str, key: str, kind: type[T]) -> T | None:
        """A saved value as the declared type, or None."""
        return self.restore(game, key, kind, lambda value: value)

    def restore(self, game: str, key: str, kind: type[T], build: Callable[[T], U]) -> U | None:
        """As `load`, passed through `build`. A value that is not of its type, or for which
        `build` raises InputError, is set aside. Any other error is the code's, not the data's."""
        query = "SELECT value FROM saves WHERE game = ? AND key = ?"
        for (text,) in self._database.read(query, game, key):
            try:
                return build(checked(parsed(text), kind))
            except InputError:
                self.save("damaged", f"{game}/{key}/{time.time_ns()}", str(text))
                self.forget(game, key)
                self._database.notices.append(f"A damaged save ({game}: {key}) was set aside.")
        return None

    def setting(self, game: str, key: str, default: T) -> T:
        """A saved value of the same type as `default`, else `default`."""
        value = self.load(game, key, type(default))
        return default if value is None else value

    def keys(self, game: str, prefix: str) -> list[str]:
        """The keys that begin with `prefix`, latest saved first."""
        query = "SELECT key FROM saves WHERE game = ? AND instr(key, ?) = 1 ORDER BY saved DESC"
        return [key for (key,) in self._database.read(query, game, prefix)]

    def saves(self) -> list[Save]:
        found = []
        for game, key, text, saved in self._database.read("SELECT * FROM saves ORDER BY game, key"):
            with contextlib.suppress(InputError):
                found.append(Save(game, key, parsed(text), saved))
        return found

    def merge_saves(self, saves: Iterable[Save]) -> None:
        rows = [(s.game, s.key, json.dumps(s.value), s.saved) for s in saves]
        self._database.write(object(), _PUT_IF_LATER, *rows)

    def add_records(self, *records: Record) -> None:
        rows = [
            (
                r.identity,
                r.game,
                r.board,
                r.won,
                r.assisted,
                r.date,
                r.daily,
                json.dumps(r.to_json()),
            )
            for r in records
        ]
        statement = "INSERT OR IGNORE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self._database.write(object(), statement, *rows)

    def records(self, game: str | None = None, board: str | None = None) -> list[Record]:
        """Of one board, one game, or all. Oldest first."""
        values = [value for value in (game, board) if value is not None]
        where = ("1", "game = ?", "game = ? AND board = ?")[len(values)]
        query = f"SELECT value FROM records WHERE {where} ORDER BY julianday(date), rowid"
        found = []
        for (text,) in self._database.read(query, *values):
            with contextlib.suppress(InputError):
                found.append(Record.from_json(parsed(text)))
        return found

    def dailies_done(self, day: str) -> list[str]:
        """The games whose daily for a date has been finished."""
        query = "SELECT DISTINCT game FROM records WHERE daily = ?"
        return [game for (game,) in self._database.read(query, day)]

    def wins(self, game: str) -> int:
        counted = self._database.read("SELECT count(*) FROM records WHERE game = ? AND won", game)
        return sum(wins for (wins,) in counted)

    def boards_won(self, game: str) -> dict[str, bool]:
        """Each board that has been won, and whether it was ever won without help."""
        query = "SELECT board, min(assisted) FROM records WHERE game = ? AND won GROUP BY board"
        return {board: not assisted for board, assisted in self._database.read(query, game)}
