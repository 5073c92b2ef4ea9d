"""The dungeon's entry in the catalog."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from tuigrid.core.text import count
from tuigrid.games.dungeon import shelf
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.entry import Game, Measure, Progress, Reel
from tuigrid.ui.terminal import palette

if TYPE_CHECKING:
    from tuigrid.ui.screens.game_screen import GameScreen


def _art() -> Scene:
    from tuigrid.games.dungeon.ui.card import CardScene

    return CardScene()


def _progress(store: Store) -> Progress:
    for run in shelf.runs(store, 1):
        return Progress(f"Floor {run.depth}/10", run.depth / 10, f"{run.name}, floor {run.depth}")
    if not (records := store.records(shelf.GAME)):
        return Progress("Not begun", 0)
    if wins := sum(record.won for record in records):
        return Progress(count(wins, "win"), 1)
    deepest = max(record.stats.get("floor", 1) for record in records)
    return Progress(f"Best floor {deepest:.0f}", deepest / 11)


def _open() -> GameScreen:
    from tuigrid.games.dungeon.ui.screen import DungeonScreen

    return DungeonScreen()


def _reel(record: Record) -> Reel:
    from tuigrid.games.dungeon.ui.reel import DungeonReel

    return DungeonReel(record)


def _daily(day: date) -> GameScreen:
    from tuigrid.games.dungeon.ui.screen import DungeonScreen

    screen = DungeonScreen(day.year * 10_000 + day.month * 100 + day.day, "normal")
    screen.daily = day.isoformat()
    return screen


GAME = Game(
    name=shelf.GAME,
    title="Dungeon",
    blurb="Ten floors, one life",
    colour=palette.ORANGE,
    rules=shelf.RULES_VERSION,
    measure=Measure("score", "Score", highest=True, wins_only=False),
    art=_art,
    progress=_progress,
    open=_open,
    reel=_reel,
    daily=_daily,
)
