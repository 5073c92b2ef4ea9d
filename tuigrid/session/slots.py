"""Beginning a game in a named slot of the store, or carrying on with the one that is there."""

from dataclasses import dataclass
from datetime import date
from typing import Generic

from tuigrid.core.clock import Clock
from tuigrid.session.rules import Move, Start, State
from tuigrid.session.saves import SavedGame, load_save
from tuigrid.session.session import Session
from tuigrid.session.spec import GameSpec
from tuigrid.storage.store import Store


@dataclass(frozen=True)
class Slots(Generic[Start, State, Move]):
    """One game's saves. With a `daily` date, the sessions that it makes are that day's game."""

    spec: GameSpec[Start, State, Move]
    store: Store
    clock: Clock
    daily: str = ""

    def new(self, slot: str, start: Start) -> Session[Start, State, Move]:
        """It replaces what the slot holds, once it has something to save."""
        return Session(self.spec, start, self.store, self.clock, slot=slot, daily=self.daily)

    def load(self, slot: str, start: Start | None = None) -> Session[Start, State, Move] | None:
        """The saved game. Give its `start` if the spec says that the slot names it."""

        def restore(saved: SavedGame) -> Session[Start, State, Move]:
            rules = self.spec.rules_of(saved.rules)
            begun = rules.read_start(saved.start) if saved.start or start is None else start
            session = Session(
                self.spec, begun, self.store, self.clock, slot=slot, daily=self.daily, rules=rules
            )
            session.restore(saved)
            return session

        return load_save(self.store, self.spec.name, slot, self.spec.migrations, restore)

    def open(self, slot: str, start: Start) -> Session[Start, State, Move]:
        """The saved game if it has this start, else a new one."""
        saved = self.load(slot, start)
        return saved if saved and saved.start == start else self.new(slot, start)

    def of_the_day(self) -> Session[Start, State, Move]:
        assert self.spec.daily
        return self.open(f"daily:{self.daily}", self.spec.daily(date.fromisoformat(self.daily)))
