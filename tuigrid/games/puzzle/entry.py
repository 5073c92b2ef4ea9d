"""The puzzle's entry in the catalog."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING, Any

from tuigrid.games.puzzle import GAME as NAME
from tuigrid.games.puzzle import RULES_VERSION
from tuigrid.games.puzzle.ui.card import CardScene
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store
from tuigrid.ui.entry import Game, Measure, Progress, Reel
from tuigrid.ui.terminal import palette

if TYPE_CHECKING:
    from tuigrid.ui.screens.game_screen import GameScreen


def _progress(store: Store) -> Progress:
    def read(value: Any) -> Progress:
        placed, tiles = int(value["placed"]), int(value["width"] * value["height"]) - 1
        if placed >= tiles:
            return Progress("Solved", 1)
        name = f"{int(value['width'])}x{int(value['height'])} {value['title']}"
        return Progress(f"{placed}/{tiles} in place", placed / tiles, name)

    return store.load(NAME, "latest", read) or Progress("Not begun", 0)


def _open() -> GameScreen:
    from tuigrid.games.puzzle.ui.screen import PuzzleScreen

    return PuzzleScreen()


def _daily(day: date) -> GameScreen:
    from tuigrid.games.puzzle.ui.screen import PuzzleScreen

    return PuzzleScreen.of_the_day(day)


def _reel(record: Record) -> Reel:
    from tuigrid.games.puzzle.ui.reel import PuzzleReel

    return PuzzleReel(record)


GAME = Game(
    name=NAME,
    title="Puzzle",
    blurb="Slide the picture together",
    colour=palette.PINK,
    rules=RULES_VERSION,
    measure=Measure("moves", "Moves"),
    art=CardScene,
    progress=_progress,
    open=_open,
    reel=_reel,
    daily=_daily,
)
