"""The user's own keys, from the `[keys]` tables of settings.toml."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from tuigrid.core import paths
from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.files import MEGABYTE, read_text
from tuigrid.core.message import Message, Words
from tuigrid.ui.input.actions import KEY

_SHORT = {"esc": "escape", "pgup": "pageup", "pgdn": "pagedown", "return": "enter", "del": "delete"}
_TWINS = {"ctrl+m": "enter", "ctrl+i": "tab", "ctrl+h": "backspace", "ctrl+[": "escape"}
MAX_SETTINGS = MEGABYTE // 10
MOST_DOTS = 100


class Keymap:
    """`problems` says what in the file was passed over; the rest of it still applies."""

    def __init__(self) -> None:
        self.path = paths.home() / "settings.toml"
        self.problems: list[str] = []
        self.chosen: dict[tuple[str, str], tuple[str, ...]] = {}  # by game ("" for all), action

    @classmethod
    def load(cls) -> Keymap:
        keymap = cls()
        if os.path.exists(keymap.path):
            import tomllib

            try:
                keymap._read(tomllib.loads(_checked_text(keymap.path)))
            except InputError as error:
                keymap.problems.append(str(error))
            except (ValueError, RecursionError) as error:
                keymap._complain(str(error))
        return keymap

    def keys(self, game: str, action: str) -> Sequence[str] | None:
        """Return the keys that the user has chosen for an action, if any."""
        return self.chosen.get((game, action), self.chosen.get(("", action)))

    def check_names(self, known: Mapping[str, Collection[str]]) -> None:
        """Complain of games and actions that do not exist. `known[""]` holds every action."""
        from difflib import get_close_matches

        for game, name in self.chosen:
            word, names = (name, known[game]) if game in known else (game, known)
            if word not in names:
                cause = _unknown(word, get_close_matches(word, names, 1), is_action=game in known)
                self._complain(cause, _place(game, name))

    def _complain(self, cause: Words, place: str = "") -> None:
        located = InputError(cause, place).located
        self.problems.append(str(InputError(located, self.path)))

    def _read(self, settings: dict[str, Any]) -> None:
        tables = settings.pop("keys", {})
        for name in settings:
            self._complain(
                Message("{name!r} is not a setting; keys belong under [keys]", name=name)
            )
        if not isinstance(tables, dict):
            self._complain(Message("'keys' must be a table: start it with the line [keys]"))
            return
        for name, value in tables.items():
            if isinstance(value, dict):
                for action, keys in value.items():
                    self._choose(name, action, keys)
            else:
                self._choose("", name, value)

    def _choose(self, game: str, action: str, value: object) -> None:
        keys = []
        for key in value if isinstance(value, list) else [value]:
            name = _spelled(key) if isinstance(key, str) else ""
            rival = next(
                (a for (g, a), own in self.chosen.items() if g == game and name in own), ""
            )
            if name in _TWINS:
                cause = Message("terminals send {key!r} as {twin}", key=str(key), twin=_TWINS[name])
            elif not KEY.fullmatch(name):
                cause = Message('{key} is not a key, such as "z" or "ctrl+z"', key=repr(key))
            elif rival:
                cause = Message(
                    "{key!r} is already the key for {action}", key=str(key), action=rival
                )
            else:
                keys.append(name)
                continue
            self._complain(cause, _place(game, action))
            return
        self.chosen[game, action] = tuple(keys)


def _unknown(word: str, guesses: Sequence[str], *, is_action: bool) -> Message:
    if is_action:
        cause = Message("there is no action {word!r}", word=word)
    else:
        cause = Message("there is no game {word!r}", word=word)
    if guesses:
        return Message("{cause}; did you mean {guess!r}?", cause=cause, guess=guesses[0])
    return cause


def _checked_text(path: Path) -> str:
    """tomllib's time and memory grow with the square of a dotted key's length."""
    text = read_text(path, limit=MAX_SETTINGS)
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS and not line.lstrip().startswith("#"):
            cause = Message("more dots in a line than the limit of {limit}", limit=MOST_DOTS)
            raise LimitError(cause, path, number)
    return text


def _spelled(key: str) -> str:
    """Textual's name for a key, which may be written as the footer shows it."""
    if len(key) == 1:
        return key
    name = re.sub(r"^\^", "ctrl+", key.lower())
    if re.fullmatch(r"shift\+[a-z]", name):
        return name[-1].upper()
    return _SHORT.get(name, name)


def _place(game: str, action: str) -> str:
    return ".".join(filter(None, ["keys", game, action]))
