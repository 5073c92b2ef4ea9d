"""Sokoban's entry in the catalog."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.rules import RULES_VERSION
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.entry import Game, Measure, Progress, Reel
from tuigrid.ui.terminal import palette

if TYPE_CHECKING:
    from tuigrid.ui.screens.game_screen import GameScreen


def _art() -> Scene:
    from tuigrid.games.sokoban.ui.scene import CardScene

    return CardScene()


def _progress(store: Store) -> Progress:
    """Through the collection last played."""
    solved = len(store.boards_won(sources.GAME))
    for place in sources.places(store, 1):
        text = f"{place.solved}/{place.total}" + (
            f", {solved} in all" if solved > place.solved else " solved"
        )
        return Progress(
            text, place.solved / max(place.total, 1), f"{place.title}, level {place.number}"
        )
    return Progress(f"{solved} solved" if solved else "Not begun", 0)


def _open() -> GameScreen:
    from tuigrid.games.sokoban.ui.screen import SokobanScreen

    return SokobanScreen()


def _daily(day: date) -> GameScreen:
    from tuigrid.games.sokoban.ui.daily import DailyScreen

    return DailyScreen(day)


def _reel(record: Record) -> Reel:
    from tuigrid.games.sokoban.ui.reel import SokobanReel

    return SokobanReel(record)


GAME = Game(
    name="sokoban",
    title="Sokoban",
    blurb="Push every box onto a goal",
    colour=palette.GOLD,
    rules=RULES_VERSION,
    measure=Measure("moves", "Moves"),
    art=_art,
    progress=_progress,
    open=_open,
    reel=_reel,
    daily=_daily,
)
