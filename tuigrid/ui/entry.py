"""What a game tells the rest of the app about itself. Nothing here imports Textual."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tuigrid.core.errors import InputError
from tuigrid.storage.records import Record
from tuigrid.storage.statistics import Measure as Measure
from tuigrid.storage.store import MISSHAPEN, Store
from tuigrid.ui.board.scene import Scene

if TYPE_CHECKING:
    from tuigrid.ui.screens.game_screen import GameScreen
    from tuigrid.ui.sidebar.parts import Part


class Progress(NamedTuple):
    """For the home card, about 22 characters each. `resume` names the game in progress, if any."""

    text: str
    share: float
    resume: str = ""


class Reel(ABC):
    """A record being watched. It starts at step 0, and can be wound to any step up to `length`."""

    scene: Scene
    length: int
    rate: float = 8
    """Steps a second at normal speed."""

    @abstractmethod
    def seek(self, step: int) -> None:
        """Usually one step on; make that quick."""

    @abstractmethod
    def sidebar(self) -> Iterable[Part]:
        """A few rows of figures for this moment."""


class Game(NamedTuple):
    """A game's `entry.py` holds one of these as `GAME`.

    The home screen imports every entry at start-up, so each function imports what it needs
    when it is called.
    """

    name: str
    title: str
    blurb: str
    colour: int
    rules: int
    """The version of the rules that new records carry, and that `reel` can replay."""
    measure: Measure
    art: Callable[[], Scene]
    """A small scene for the card, which gives it from 23x10 to about 50x30 pixels."""
    progress: Callable[[Store], Progress]
    open: Callable[[], GameScreen]
    """The game, continued from where it was left."""
    reel: Callable[[Record], Reel]
    """Raises InputError if the record's start or moves are damaged."""
    daily: Callable[[date], GameScreen] | None = None
    """The game for a date. It sets the screen's `daily`, and leaves other saved games alone."""

    def replay(self, record: Record) -> Reel:
        """A record's reel, or an InputError that says why there can be none."""
        if record.rules != self.rules:
            versions = f"version {record.rules} of the rules of {self.title}, not {self.rules}"
            raise InputError(f"this game was played under {versions}, so it cannot be replayed")
        try:
            return self.reel(record)
        except MISSHAPEN as error:
            raise InputError(f"the replay is damaged: {error}") from None


def read_replay(path: str | Path, games: Sequence[Game]) -> tuple[Game, Record, Reel]:
    from tuigrid.core.files import read_text, source_name
    from tuigrid.storage.replay_file import parse_replay

    record = parse_replay(read_text(path), source_name(path))
    for game in games:
        if game.name == record.game:
            try:
                return game, record, game.replay(record)
            except InputError as error:
                raise error.at(source_name(path)) from None
    raise InputError(f"it is a replay of {record.game!r}, which is no game here", source_name(path))
