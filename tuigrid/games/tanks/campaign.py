"""Which battle is fought and saved, as a run goes from stage to stage; and the high scores."""

from collections.abc import Iterable

from tuigrid.core.dice import fresh_seed
from tuigrid.games.tanks.fight.battle import Battle
from tuigrid.games.tanks.fight.units import Crew
from tuigrid.games.tanks.files import bundled_stage
from tuigrid.games.tanks.generator import generate
from tuigrid.games.tanks.measures import CAMPAIGN, CLASSIC, ENDLESS, GAME, STAGES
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


class Campaign:
    """One run is saved. Another, begun beside it, is not saved until it wins a stage as far on.

    Endless mode has a save of its own.
    """

    def __init__(self, slots: Slots[Mission, Battle, Orders], rules: str | None = None) -> None:
        """Unless `rules` are asked for, a saved run keeps its own, and new runs get the newest."""
        self._slots, self._asked_rules, self.rules = slots, rules, rules or CAMPAIGN
        self.protected = 0
        """The stage of the saved run that this one was begun beside."""

    def resume(
        self, number: int | None, players: int | None, difficulty: str | None, seed: int | None
    ) -> TanksSession | None:
        """The saved battle, if it is all that was asked for."""
        saved = self._protect()
        if number == ENDLESS or not saved:
            saved = self._slots.load(ENDLESS_SLOT)
        if saved:
            run, asked = saved.start.run, (number, players, difficulty, seed, self._asked_rules)
            held = min(run.number, ENDLESS), len(run.crews), run.difficulty, run.seed, run.rules
            if all(wanted in (None, has) for wanted, has in zip(asked, held, strict=True)):
                self.protected = self.protected if run.wave else 0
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
            stage = own
        elif run.wave:
            self._protect()
            stage = generate(run.seed, run.difficulty, run.wave)
        else:
            stage = bundled_stage(run.number, run.rules)
        slot = ENDLESS_SLOT if run.wave else SLOT if run.number and not self.protected else ""
        slots, mission, rules = self._slots, Mission(run, stage), RULES[run.rules]
        return Session(slots.spec, mission, slots.store, slots.clock, slot=slot, rules=rules)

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
        overtakes = ended.state.outcome == "won" and not ended.start.run.wave
        if overtakes and 0 < self.protected < run.number:
            self.protected = 0
            if overtaken := self._slots.load(SLOT):
                overtaken.give_up()
        following = self.battle(run)
        following.touch()
        following.flush()
        version, rules = ended.rules.version, ended.start.run.rules
        won = {r.stats.get("stage") for r in store.records(GAME) if r.won and r.rules == version}
        store.save(GAME, cleared_key(rules), len(won.intersection(range(1, STAGES[rules] + 1))))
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
