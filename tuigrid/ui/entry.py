"""What a game tells the rest of the app about itself. Nothing here imports Textual."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from tuigrid.core.record import Record
from tuigrid.core.store import Store
from tuigrid.ui.scene import Scene

if TYPE_CHECKING:
    from tuigrid.ui.game_screen import GameScreen
    from tuigrid.ui.parts import Part


class Progress(NamedTuple):
    """For the home card, about 22 characters each. `resume` names the game in progress, if any."""

    text: str
    share: float
    resume: str = ""


class Measure(NamedTuple):
    """The entry of `Record.stats` that ranks games of one board, and that the trend plots."""

    stat: str
    label: str
    highest: bool = False
    show: Callable[[float], str] = "{:,.0f}".format
    wins_only: bool = True
    """False where a lost game still makes the score table."""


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
