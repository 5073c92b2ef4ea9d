"""Which battle is fought and saved, as a run goes from stage to stage; and the high scores."""

from collections.abc import Iterable

from tuigrid.core.dice import fresh_seed
from tuigrid.games.tanks.fight.battle import Battle
from tuigrid.games.tanks.fight.units import Crew
from tuigrid.games.tanks.files import bundled_stage
from tuigrid.games.tanks.measures import GAME, STAGES
from tuigrid.games.tanks.rules import Mission, Orders, Run, TanksSession
from tuigrid.games.tanks.stage import Stage
from tuigrid.session.slots import Slots
from tuigrid.storage.records import Record

SLOT = "run"
CLEARED = "cleared"  # how many stages have been won, so that the home card reads no records


def new_run(number: int, players: int, difficulty: str, seed: int | None = None) -> Run:
    """With full lives and no score."""
    seed = fresh_seed() if seed is None else seed
    return Run(number, seed, difficulty, (Crew(),) * players, fresh_seed())


def afresh(run: Run) -> Run:
    return new_run(run.number, len(run.crews), run.difficulty)


class Campaign:
    """One run is saved. Another, begun beside it, is not saved until it wins a stage as far on."""

    def __init__(self, slots: Slots[Mission, Battle, Orders]) -> None:
        self._slots = slots
        self.protected = 0
        """The stage of the saved run that this one was begun beside."""

    def resume(
        self, number: int | None, players: int | None, difficulty: str | None, seed: int | None
    ) -> TanksSession | None:
        """The saved battle, if it is all that was asked for."""
        if saved := self._protect():
            run, asked = saved.start.run, (number, players, difficulty, seed)
            held = run.number, len(run.crews), run.difficulty, run.seed
            if all(wanted in (None, has) for wanted, has in zip(asked, held, strict=True)):
                self.protected = 0
                return saved
        return None

    def _protect(self) -> TanksSession | None:
        saved = self._slots.load(SLOT)
        if saved and (saved.start.run.number > 1 or saved.at_stake):
            self.protected = saved.start.run.number
        return saved

    def battle(self, run: Run, own: Stage | None = None) -> TanksSession:
        if own and not run.number:
            self._protect()
            return self._slots.new("", Mission(run, own))
        slot = "" if self.protected else SLOT
        return self._slots.new(slot, Mission(run, bundled_stage(run.number)))

    def go_on(self, ended: TanksSession) -> Run:
        """The run that follows a battle. It is saved at once, in that battle's place."""
        run, store = ended.start.run, self._slots.store
        if not run.number:
            return afresh(run)
        if ended.state.outcome != "won":
            run = afresh(run)
        else:
            run = run.after(ended.state) if run.number < STAGES else afresh(run._replace(number=1))
        if 0 < self.protected < run.number and ended.state.outcome == "won":
            self.protected = 0
            if overtaken := self._slots.load(SLOT):
                overtaken.give_up()
        following = self.battle(run)
        following.touch()
        following.flush()
        cleared = {r.stats.get("stage") for r in store.records(GAME) if r.won} - {0, None}
        store.save(GAME, CLEARED, len(cleared))
        return run


def high_scores(records: Iterable[Record], mission: Mission) -> list[Record]:
    """The last battle of each run like this one, highest total first."""
    board, run = mission.board, mission.run
    settings = board[board.index(":") :]
    runs: dict[float, Record] = {}
    for record in records:
        stats = record.stats
        if record.assisted or not all(name in stats for name in ("run", "total", "stage")):
            continue
        alike = stats["stage"] and record.board.endswith(settings)
        if alike if run.number else record.board == board:
            earlier = runs.setdefault(stats["run"], record)
            runs[stats["run"]] = max(record, earlier, key=lambda r: r.stats["total"])
    return sorted(runs.values(), key=lambda record: -record.stats["total"])
