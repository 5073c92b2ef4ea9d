"""The maze's entry in the catalog."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from tuigrid.core.text import count, duration
from tuigrid.games.maze import grid
from tuigrid.games.maze.recent import recent
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.entry import Game, Measure, Progress, Reel
from tuigrid.ui.terminal import palette

if TYPE_CHECKING:
    from tuigrid.ui.screens.game_screen import GameScreen


def _art() -> Scene:
    from tuigrid.games.maze.ui.scene import CardScene

    return CardScene()


def _progress(store: Store) -> Progress:
    for latest in recent(store)[:1]:
        if latest.under_way:
            return Progress(count(latest.steps, "step") + " in", latest.progress, latest.title)
    finished = store.setting(grid.GAME, "finished", 0)
    return Progress(f"{finished:,} finished", 1) if finished else Progress("Not begun", 0)


def _open() -> GameScreen:
    from tuigrid.games.maze.ui.screen import MazeScreen

    return MazeScreen()


def _reel(record: Record) -> Reel:
    from tuigrid.games.maze.ui.reel import MazeReel

    return MazeReel(record)


def _daily(day: date) -> GameScreen:
    from tuigrid.games.maze.ui.daily import DailyScreen

    return DailyScreen(day)


GAME = Game(
    name=grid.GAME,
    title="Maze",
    blurb="Find the way out, or draw one",
    colour=palette.TEAL,
    rules=grid.RULES_VERSION,
    measure=Measure("seconds", "Time", show=duration),
    art=_art,
    progress=_progress,
    open=_open,
    reel=_reel,
    daily=_daily,
)
