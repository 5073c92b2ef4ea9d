"""The entry of Tanks in the catalog."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tuigrid.games.tanks import measures
from tuigrid.games.tanks.campaign import CLEARED_KEY, SAVE_KEY, Run
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.entry import Game, Measure, Progress, Reel
from tuigrid.ui.terminal import palette

if TYPE_CHECKING:
    from tuigrid.ui.screens.game_screen import GameScreen


def _art() -> Scene:
    from tuigrid.games.tanks.ui.card import CardScene

    return CardScene()


def _progress(store: Store) -> Progress:
    run = store.load(measures.GAME, SAVE_KEY, Run.from_json)
    cleared = store.setting(measures.GAME, CLEARED_KEY, 0)
    if run is None:
        return Progress("Not begun", 0)
    cleared = min(max(cleared, 0), measures.STAGES)
    text = f"{cleared}/{measures.STAGES} stages clear"
    return Progress(text, cleared / measures.STAGES, f"Stage {run.number}, {run.difficulty}")


def _open() -> GameScreen:
    from tuigrid.games.tanks.ui.screen import TanksScreen

    return TanksScreen()


def _reel(record: Record) -> Reel:
    from tuigrid.games.tanks.ui.reel import TanksReel

    return TanksReel(record)


GAME = Game(
    name=measures.GAME,
    title="Tanks",
    blurb="Defend your base",
    colour=palette.RED,
    rules=measures.RULES_VERSION,
    measure=Measure("score", "Score", highest=True, wins_only=False),
    art=_art,
    progress=_progress,
    open=_open,
    reel=_reel,
)
