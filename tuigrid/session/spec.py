"""What a game tells the rest of tuigrid about itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Generic, NamedTuple

from msgspec import Struct

from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.core.message import Words
from tuigrid.core.text import count
from tuigrid.session.merging import Merging
from tuigrid.session.rules import Move, Rules, Start, State
from tuigrid.session.saves import Migration
from tuigrid.storage.statistics import Measure
from tuigrid.storage.store import Store


class Progress(NamedTuple):
    """For the home card, about 22 characters each. `resume` names the game in progress, if any."""

    text: Words
    share: float
    resume: Words = ""


class Notes(Struct):
    """A game's own additions to its saves, such as bookmarks. Every field needs a default."""


@dataclass(frozen=True)
class GameSpec(Generic[Start, State, Move]):
    """A game's `spec.py` holds one of these as `SPEC`."""

    name: str
    title: Words
    blurb: Words
    colour: int
    rules: Sequence[Rules[Start, State, Move]]
    """Every released version. New games use the last."""
    measure: Measure
    deal: Callable[[Dice], Start] | None = None
    """A new start, for a game whose screen does not choose its own."""
    daily: Callable[[date], Start] | None = None
    progress: Callable[[Store], Progress] | None = None
    """Without one, the home card counts wins."""
    notes: type[Notes] = Notes
    migrations: Sequence[Migration] = ()
    """Step n takes a save from this game's format n to n + 1. Released steps never change."""
    merging: Merging = field(default_factory=Merging)
    slot_names_start: bool = False
    """Whether a save's slot settles its start, so that a large one need not be written again."""

    def rules_of(self, version: int) -> Rules[Start, State, Move]:
        for rules in self.rules:
            if rules.version == version:
                return rules
        raise InputError(f"version {version} of the rules of {self.title} needs a newer tuigrid")

    def progress_in(self, store: Store) -> Progress:
        if self.progress:
            return self.progress(store)
        wins = store.wins(self.name)
        return Progress(count(wins, "win"), 1) if wins else Progress("Not begun", 0)
