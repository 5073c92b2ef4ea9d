"""Which battle is fought and saved, as a run goes from stage to stage; and the high scores."""

from collections.abc import Callable, Iterable
from functools import partial

from tuigrid.core.dice import fresh_seed
from tuigrid.core.jobs import Jobs, job
from tuigrid.core.message import Message
from tuigrid.core.progress import Report
from tuigrid.games.tanks.constants import CAMPAIGN, CLASSIC, ENDLESS, GAME, STAGES
from tuigrid.games.tanks.fight.battle import Battle
from tuigrid.games.tanks.fight.units import Crew
from tuigrid.games.tanks.files import bundled_stage
from tuigrid.games.tanks.generator import generate
from tuigrid.games.tanks.rules import RULES, Mission, Orders, Run, TanksSession
from tuigrid.games.tanks.stage import Stage
from tuigrid.session.session import Session
from tuigrid.session.slots import Slots
from tuigrid.storage.records import Record

SLOT, ENDLESS_SLOT = "run", "endless"
CLEARED = "cleared"  # how many stages have been won, so that the home card reads no records


def cleared_key(rules: str) -> str:
    return CLEARED if rules == CLASSIC else f"{CLEARED}:{rules}"


def new_run(number: int, players: int, difficulty: str, rules: str, seed: int | None = None) -> Run:
    """With full lives and no score. Endless mode always begins at its first wave."""
    seed = fresh_seed() if seed is None else seed
    return Run(min(number, ENDLESS), seed, difficulty, (Crew(),) * players, fresh_seed(), rules)


def afresh(run: Run) -> Run:
    return new_run(run.number, len(run.crews), run.difficulty, run.rules)


def _slot_of(run: Run) -> str:
    return ENDLESS_SLOT if run.wave else SLOT if run.number else ""


Recipe = tuple[int, str, int]


def _recipe(run: Run) -> Recipe:
    return run.seed, run.difficulty, run.wave


def make_stage(report: Report, seed: int, difficulty: str, wave: int) -> Stage:
    return generate(seed, difficulty, wave)


class Campaign:
    """One run is saved. Another, begun beside it, is not saved until it wins a stage as far on.

    Endless mode has a save of its own, which is kept in the same way.
    """

    def __init__(self, slots: Slots[Mission, Battle, Orders], rules: str | None = None) -> None:
        """Unless `rules` are asked for, a saved run keeps its own, and new runs get the newest."""
        self._slots, self._asked_rules, self.rules = slots, rules, rules or CAMPAIGN
        self._protected: dict[str, int] = {}
        self._made: dict[Recipe, Stage] = {}

    def kept_beside(self, run: Run) -> int:
        """The stage of the saved run that this one was begun beside, or 0."""
        return self._protected.get(_slot_of(run), 0)

    def resume(
        self, number: int | None, players: int | None, difficulty: str | None, seed: int | None
    ) -> TanksSession | None:
        """The saved battle, if it is all that was asked for."""
        saved = self._protect(SLOT)
        if number == ENDLESS or not saved:
            saved = self._protect(ENDLESS_SLOT)
        if saved:
            run, asked = saved.start.run, (number, players, difficulty, seed, self._asked_rules)
            held = min(run.number, ENDLESS), len(run.crews), run.difficulty, run.seed, run.rules
            if all(wanted in (None, has) for wanted, has in zip(asked, held, strict=True)):
                self._protected.pop(_slot_of(run), None)
                return saved
        return None

    def _protect(self, slot: str) -> TanksSession | None:
        saved = self._slots.load(slot)
        if saved and (saved.start.run.number not in (1, ENDLESS) or saved.at_stake):
            self._protected[slot] = saved.start.run.number
        return saved

    def battle(self, run: Run, own: Stage | None = None) -> TanksSession:
        if own and not run.number:
            self._protect(SLOT)
            stage = own
        elif run.wave:
            self._protect(SLOT)
            if not self.has_stage_for(run):
                self._keep(run, generate(*_recipe(run)))
            stage = self._made[_recipe(run)]
        else:
            stage = bundled_stage(run.number, run.rules)
        slot = "" if self.kept_beside(run) else _slot_of(run)
        slots, mission, rules = self._slots, Mission(run, stage), RULES[run.rules]
        return Session(slots.spec, mission, slots.store, slots.clock, slot=slot, rules=rules)

    def has_stage_for(self, run: Run) -> bool:
        """An endless stage has to be made, which can take most of a second."""
        return not run.wave or _recipe(run) in self._made

    def make_stage_for(self, run: Run, jobs: Jobs, then: Callable[[], object]) -> None:
        def made(stage: Stage) -> None:
            self._keep(run, stage)
            then()

        jobs.wait_for(Message("Making the stage"), job(make_stage, *_recipe(run)), made)

    def look_ahead(self, run: Run, jobs: Jobs) -> None:
        """Make the next endless stage during this battle."""
        following = run._replace(number=run.number + 1)
        if run.rules != CLASSIC and not self.has_stage_for(following):
            making, keep = job(make_stage, *_recipe(following)), partial(self._keep, following)
            jobs.start(Message("Making the next stage"), making, keep, lambda why: None)

    def _keep(self, run: Run, stage: Stage) -> None:
        """Beside the one before it, which a restart needs."""
        self._made = dict([*self._made.items(), (_recipe(run), stage)][-2:])

    def go_on(self, ended: TanksSession) -> Run:
        """The run that follows a battle. It is saved at once, in that battle's place."""
        run, store = ended.start.run, self._slots.store
        if not run.number:
            return afresh(run)
        if ended.state.outcome != "won":
            run = afresh(run)
        elif run.at_last_stage and run.rules == CLASSIC:  # which has no endless mode
            run = afresh(run._replace(number=1, rules=self.rules))
        else:
            run = run.after(ended.state)
        if ended.state.outcome == "won" and 0 < self.kept_beside(ended.start.run) < run.number:
            del self._protected[slot := _slot_of(ended.start.run)]
            if overtaken := self._slots.load(slot):
                overtaken.give_up()
        if run.wave and not ended.start.run.wave:
            self._protect(ENDLESS_SLOT)
        if ended.state.outcome == "won" or self.has_stage_for(run):  # else it has nothing to keep
            following = self.battle(run)
            following.touch()
            following.flush()
        version, rules = ended.rules.version, ended.start.run.rules
        won = {r.stats.get("stage") for r in store.records(GAME) if r.won and r.rules == version}
        store.save(GAME, cleared_key(rules), len(won.intersection(range(1, STAGES[rules] + 1))))
        return run


def was_helped(records: Iterable[Record], run: Run) -> bool:
    """In any of its battles so far."""
    return any(record.assisted and record.stats.get("run") == run.name for record in records)


def high_scores(records: Iterable[Record], mission: Mission) -> list[Record]:
    """The last battle of each run like this one, before any help, highest total first."""
    board, run = mission.board, mission.run
    settings = board[board.index(":") :]
    runs: dict[float, Record] = {}
    helped: set[float] = set()
    for record in records:
        stats = record.stats
        if not all(name in stats for name in ("run", "total", "stage")):
            continue
        if record.assisted:
            helped.add(stats["run"])
        if stats["run"] in helped:
            continue
        alike = stats["stage"] and record.board.endswith(settings)
        if alike if run.number else record.board == board:
            earlier = runs.setdefault(stats["run"], record)
            runs[stats["run"]] = max(record, earlier, key=lambda r: r.stats["total"])
    return sorted(runs.values(), key=lambda record: -record.stats["total"])
