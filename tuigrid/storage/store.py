"""Everything that tuigrid remembers: settings, games in progress, and records."""

from __future__ import annotations

import contextlib
import json
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

from msgspec import Meta

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.storage.database import ADD_RECORD, GET, NEWS, PUT, Database
from tuigrid.storage.declared import checked, parsed, plain
from tuigrid.storage.records import Record

T = TypeVar("T")
U = TypeVar("U")
APP = "app"  # the `game` under which the app keeps its own values

_BY_DATE = "ORDER BY julianday(date), rowid"
LOCAL = {(APP, "folder"), NEWS}
"""The saves that mean nothing on another machine."""


@dataclass(frozen=True)
class Save:
    game: str
    key: str
    value: Any
    saved: Annotated[float, Meta(ge=-1e15, le=1e15)]


class Joined(NamedTuple):
    """What is made of two saves with one key."""

    value: Any
    left_out: Any = None
    """A game in progress that `value` does not hold."""
    spare: str = ""
    """A key under which the game can still be reached."""


Join = Callable[[str, str, Any, Any], Joined]
"""Given a game, a key, the later value and the earlier."""


class Store:
    """Saves are JSON values filed by game and key; the later one wins. Records only accumulate."""

    def __init__(self, folder: Path | None = None, join: Join | None = None) -> None:
        """`join` settles a save that another copy changed while this one could not write."""

        def join_texts(game: str, key: str, ours: str, theirs: str) -> str:
            with contextlib.suppress(InputError):
                if join:
                    return json.dumps(join(game, key, parsed(ours), _stored(theirs)).value)
            return ours

        self._database = Database((folder or paths.home()) / "tuigrid.db", join_texts)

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

    @property
    def not_read(self) -> str:
        """Why some of what is on the disk could not be read; empty when all could."""
        return self._database.not_read

    @property
    def unsaved(self) -> bool:
        """Whether the disk has missed anything but the app's own settings."""
        return any(not (isinstance(s, tuple) and s[0] == APP) for s in self._database.missed)

    def catch_up(self) -> bool:
        """Try again to write what the disk has missed. True if nothing is left unsaved."""
        self._database.catch_up()
        return not self.unsaved

    @property
    def kept_notices(self) -> list[str]:
        return self.load(*NEWS, list[str]) or []

    def keep_notices(self, notices: list[str]) -> None:
        """A command's news is told again when the app next starts."""
        if notices:
            self.save(*NEWS, list(dict.fromkeys([*self.kept_notices, *notices])))

    def recall_notices(self) -> None:
        if kept := self.kept_notices:
            self._database.notices = list(dict.fromkeys([*kept, *self.notices]))
            self.forget(*NEWS)

    @property
    def notices(self) -> list[str]:
        return self._database.notices

    def take_notices(self) -> list[str]:
        """News that the user should be told once."""
        notices, self._database.notices = self._database.notices, []
        return notices

    def save(self, game: str, key: str, value: object) -> None:
        row = game, key, json.dumps(plain(value)), time.time()
        self._database.write((game, key), PUT, row)

    def save_all(self, game: str, values: Mapping[str, object]) -> None:
        """Several saves by key, in one change."""
        if values:
            self.put_saves(Save(game, key, plain(v), time.time()) for key, v in values.items())

    def forget(self, game: str, key: str) -> None:
        statement = "DELETE FROM saves WHERE game = ? AND key = ?"
        self._database.write((game, key), statement, (game, key))

    def text(self, game: str, key: str) -> str | None:
        """A save as it is stored. It changes when another copy of the app writes there."""
        return next((str(text) for (text,) in self._database.read(GET, game, key)), None)

    def load(self, game: str, key: str, kind: type[T]) -> T | None:
        """A saved value as the declared type, or None."""
        return self.restore(game, key, kind, lambda value: value)

    def restore(self, game: str, key: str, kind: type[T], build: Callable[[T], U]) -> U | None:
        """As `load`, passed through `build`. A value that is not of its type, or for which
        `build` raises InputError, is set aside. Any other error is the code's, not the data's."""
        if (text := self.text(game, key)) is not None:
            try:
                return build(checked(_stored(text), kind))
            except InputError:
                self._set_aside("save", game, key, text)
                self.forget(game, key)
        return None

    def _set_aside(self, what: str, game: str, key: str, text: object) -> None:
        self.save("damaged", f"{game}/{key}/{time.time_ns()}", str(text))
        self._database.notices.append(f"A damaged {what} ({game}: {key}) was set aside.")

    def setting(self, game: str, key: str, default: T) -> T:
        """A saved value of the same type as `default`, else `default`."""
        value = self.load(game, key, type(default))
        return default if value is None else value

    def keys(self, game: str, prefix: str) -> list[str]:
        """The keys that begin with `prefix`, latest saved first."""
        query = "SELECT key FROM saves WHERE game = ? AND key BETWEEN ? AND ? ORDER BY saved DESC"
        return [key for (key,) in self._database.read(query, game, prefix, prefix + "\U0010ffff")]

    def saves(self) -> list[Save]:
        found = []
        for game, key, text, saved in self._database.read("SELECT * FROM saves ORDER BY game, key"):
            try:
                save = {"game": game, "key": key, "value": _stored(text), "saved": saved}
                found.append(checked(save, Save))
            except InputError:
                self._set_aside("save", game, key, text)
                self.forget(game, key)
        return found

    def put_saves(self, saves: Iterable[Save]) -> None:
        """All in one change, each with its own time."""
        rows = [(s.game, s.key, json.dumps(s.value), s.saved) for s in saves]
        self._database.write(object(), PUT, *rows)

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
        self._database.write(object(), ADD_RECORD, *rows)

    def records(
        self, game: str | None = None, board: str | None = None, *, daily: str | None = None
    ) -> list[Record]:
        """All, or those of a game, a board or a daily game's date. Oldest first."""
        asked = {"game = ?": game, "board = ?": board, "daily = ?": daily}
        values = [value for value in asked.values() if value is not None]
        where = " AND ".join(test for test, value in asked.items() if value is not None) or "1"
        query = f"SELECT identity, game, date, value FROM records WHERE {where}"
        found = []
        for identity, of_game, date, text in self._database.read(f"{query} {_BY_DATE}", *values):
            try:
                record = Record.from_json(_stored(text))
                if not values and record.identity != identity:  # too slow for every reading
                    raise InputError("it does not match its hash")
                found.append(record)
            except InputError:
                self._set_aside("record", of_game, date, text)
                # Without the row, an import can bring back a sound copy.
                self._database.write(identity, "DELETE FROM records WHERE identity = ?", [identity])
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


def _stored(text: object) -> Any:
    """The store writes JSON in ASCII, so a replacement character marks a spoilt byte."""
    if not isinstance(text, str) or "\ufffd" in text:
        raise InputError("it is not text")
    return parsed(text)
