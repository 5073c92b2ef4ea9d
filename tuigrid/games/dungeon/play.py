"""Which run is being played: a saved one that fits what was asked for, or a new one."""

from tuigrid.core.dice import fresh_seed
from tuigrid.games.dungeon.rules import Setup
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.world.rule_sets import DEFAULT_RULES
from tuigrid.session.play import Play, Setting
from tuigrid.session.saves import Kept, Shelf

_MOST_OFFERED = 20


class DungeonPlay(Play[Setup, Run, str]):
    zoom = Setting(0)
    rule_set = DEFAULT_RULES
    """The name of the rules for the next new run."""

    def start(self, seed: int | None = None, rule_set: str | None = None) -> None:
        """Resume the latest saved run that fits what is given, or else begin one."""
        self.rule_set = rule_set or DEFAULT_RULES
        if self.day:
            super().start()
            return
        for kept in self.keeper.read(self.keeper.times(Shelf.OPEN, rule_set or "")):
            setup = self.keeper.start_of(kept)
            if setup and seed in (None, setup.seed) and self._resume_as_latest(kept):
                return
        self.open(Setup(self.rule_set, fresh_seed() if seed is None else seed))

    def new_game(self, rule_set: str | None = None) -> None:
        self.rule_set = rule_set or self.rule_set
        self.open(Setup(self.rule_set, fresh_seed()))

    def open(self, setup: Setup) -> None:
        """Play on from where this dungeon was left, or else enter it."""
        self.close_game()
        kept = self.keeper.latest(self.keeper.slot_of(setup))
        if not (kept and self._resume_as_latest(kept)):
            self.begin(self.keeper.new(setup))

    def continue_run(self, kept: Kept) -> None:
        """Resume one of the `other_runs`. The next new run will have its rules."""
        if self.switch_to(kept):
            self.rule_set = self.session.start.rule_set

    def _resume_as_latest(self, kept: Kept) -> bool:
        """It is then the run that opens next time, even if no turn is taken."""
        if resumed := self.resume_saved(kept):
            self.keeper.make_latest(kept)
        return resumed

    def other_runs(self) -> list[Kept]:
        """The latest unfinished runs but this one."""
        self.flush()
        return [k for k in self.keeper.recent(_MOST_OFFERED) if k.key != self.session.ancestry.key]
