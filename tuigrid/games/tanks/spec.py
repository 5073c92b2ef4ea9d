"""What the tank battle tells the rest of tuigrid."""

from typing import Any

from tuigrid.games.tanks.campaign import CLEARED, SLOT
from tuigrid.games.tanks.files import bundled_stage
from tuigrid.games.tanks.measures import GAME, STAGES
from tuigrid.games.tanks.rules import Mission, TanksRules, WrittenRun
from tuigrid.session.merging import Merging
from tuigrid.session.saves import SavedGame, load_save
from tuigrid.session.spec import GameSpec, Progress
from tuigrid.storage.declared import checked, parsed
from tuigrid.storage.statistics import Measure
from tuigrid.storage.store import Store
from tuigrid.ui.terminal import palette


def _run_becomes_battle(save: dict[str, Any]) -> dict[str, Any]:
    """Format 1 held only the run, between two stages."""
    run = checked(save, WrittenRun).run
    start = TanksRules().write_start(Mission(run, bundled_stage(run.number)))
    return {"start": start, "moves": ".", "cursor": 0}


def _progress(store: Store) -> Progress:
    run = load_save(
        store, GAME, SLOT, SPEC.migrations, lambda saved: checked(parsed(saved.start), WrittenRun)
    )
    if run is None:
        return Progress("Not begun", 0)
    cleared = min(max(store.setting(GAME, CLEARED, 0), 0), STAGES)
    resume = f"Stage {run.stage}, {run.difficulty}"
    return Progress(f"{cleared}/{STAGES} stages clear", cleared / STAGES, resume)


def _distance(saved: SavedGame) -> tuple[int, int]:
    return checked(parsed(saved.start), WrittenRun).stage, saved.cursor


def _more_cleared(later: object, earlier: object) -> int:
    return max(checked((later, earlier), tuple[int, int]))


SPEC = GameSpec(
    name=GAME,
    title="Tanks",
    blurb="Defend your base",
    colour=palette.RED,
    rules=[TanksRules()],
    measure=Measure("score", "Score", highest=True, wins_only=False),
    progress=_progress,
    migrations=[_run_becomes_battle],
    merging=Merging(_distance, lists={CLEARED: _more_cleared}),
)
