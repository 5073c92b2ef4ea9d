"""What the tank battle tells the rest of tuigrid."""

from typing import Any

from tuigrid.core.message import Message
from tuigrid.games.tanks.campaign import CLEARED, ENDLESS_SLOT, SLOT, cleared_key
from tuigrid.games.tanks.constants import CLASSIC, GAME, STAGES
from tuigrid.games.tanks.fight.battle import Battle
from tuigrid.games.tanks.fight.units import DIFFICULTIES
from tuigrid.games.tanks.files import bundled_stage
from tuigrid.games.tanks.rules import RULES, Mission, Orders, Run, WrittenRun
from tuigrid.session.merging import Merging
from tuigrid.session.saves import SavedGame, load_save
from tuigrid.session.spec import GameSpec, Progress
from tuigrid.storage.declared import checked, parsed
from tuigrid.storage.statistics import Measure
from tuigrid.storage.store import Store
from tuigrid.ui.terminal import palette


def _run_becomes_battle(save: dict[str, Any]) -> dict[str, Any]:
    """Format 1 held only the run, between two stages."""
    run = checked(save, WrittenRun).run(CLASSIC)
    start = RULES[CLASSIC].write_start(Mission(run, bundled_stage(run.number, CLASSIC)))
    return {"start": start, "moves": ".", "cursor": 0}


def _run_in(saved: SavedGame) -> Run:
    return SPEC.rules_of(saved.rules).read_start(saved.start).run


def _progress(store: Store) -> Progress:
    runs = (load_save(store, GAME, slot, SPEC.migrations, _run_in) for slot in (SLOT, ENDLESS_SLOT))
    if (run := next(filter(None, runs), None)) is None:
        return Progress(Message("Not begun"), 0)
    stages = STAGES[run.rules]
    cleared = min(max(store.setting(GAME, cleared_key(run.rules), 0), 0), stages)
    difficulty = DIFFICULTIES[run.difficulty].adjective
    resume = Message("Stage {number}, {difficulty}", number=run.number, difficulty=difficulty)
    text = Message("{cleared}/{stages} stages clear", cleared=cleared, stages=stages)
    return Progress(text, cleared / stages, resume)


def _distance(saved: SavedGame) -> tuple[int, int]:
    return checked(parsed(saved.start), WrittenRun).stage, saved.cursor


def _more_cleared(later: object, earlier: object) -> int:
    return max(checked((later, earlier), tuple[int, int]))


SPEC: GameSpec[Mission, Battle, Orders] = GameSpec(
    name=GAME,
    title=Message("Tanks"),
    blurb=Message("Defend your base"),
    colour=palette.RED,
    rules=list(RULES.values()),
    measure=Measure("score", Message("Score"), highest=True, wins_only=False),
    progress=_progress,
    migrations=[_run_becomes_battle],
    merging=Merging(_distance, lists={CLEARED: _more_cleared}),
)
