"""Which game is being played, and which comes next. A screen has one, and forwards input to it."""

from collections.abc import Callable
from datetime import date
from typing import Any, Generic, TypeVar

from tuigrid.core.clock import Clock
from tuigrid.core.dice import Dice, fresh_seed
from tuigrid.core.jobs import Jobs
from tuigrid.core.message import Words
from tuigrid.session.events import Began, Event, Remarked, Tone
from tuigrid.session.keeper import Keeper
from tuigrid.session.rules import Move, Start, State
from tuigrid.session.saves import Kept, Shelf
from tuigrid.session.session import Session
from tuigrid.session.spec import GameSpec
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store

T = TypeVar("T")


class Setting(Generic[T]):
    """An attribute of a Play that the store remembers under its name: `fog = Setting(False)`."""

    def __init__(self, default: T, key: str = "") -> None:
        self._default, self._name = default, key

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = self._name or name

    def __get__(self, play: "Play[Any, Any, Any]", owner: object = None) -> T:
        if self._name not in (known := vars(play)):
            known[self._name] = play.store.setting(play.spec.name, self._name, self._default)
        value: T = known[self._name]
        return value

    def __set__(self, play: "Play[Any, Any, Any]", value: T) -> None:
        vars(play)[self._name] = value
        play.store.save(play.spec.name, self._name, value)


class Play(Generic[Start, State, Move]):
    """The default Play serves any game whose spec has a `deal`. Other games subclass it."""

    session: Session[Start, State, Move]

    def __init__(
        self,
        spec: GameSpec[Start, State, Move],
        store: Store,
        clock: Clock,
        jobs: Jobs,
        day: date | None = None,
    ) -> None:
        """With a `day` it is the daily game of that date."""
        self.spec, self.store, self.clock, self.jobs, self.day = spec, store, clock, jobs, day
        self.keeper = Keeper(spec, store, clock)
        self.begun = False
        """Whether there is a session. Until there is, it is waiting for a job."""
        self._listeners: list[Callable[[Event], object]] = []
        self.prepare()

    def prepare(self) -> None:
        """For a subclass, to make whatever it needs before the first game."""

    def subscribe(self, listener: Callable[[Event], object]) -> None:
        """The listener hears the Play's own events, and those of whichever session it has."""
        self._listeners.append(listener)

    def start(self) -> None:
        """Begin the day's game; or else the one that was left unfinished, or a new one."""
        if self.day:
            self.begin(self.keeper.of_the_day(self.day))
        elif not ((current := self.keeper.current()) and self.resume_saved(current)):
            self.new_game()

    def new_game(self) -> None:
        assert self.spec.deal, "a game with no `deal` in its spec needs its own `new_game`"
        self.begin(self.keeper.new(self.spec.deal(Dice(fresh_seed()))))

    def resume_saved(self, kept: Kept) -> bool:
        """Play on from a save. Returns False if the save turns out to be damaged."""
        if session := self.keeper.resume(kept):
            self.begin(session)
        return session is not None

    def resume_previous(self) -> bool:
        """Go back to the latest unfinished game but this one, if there is any."""
        self.flush()
        times = self.keeper.times(Shelf.OPEN)
        times.pop(self.session.ancestry.key, None)
        return any(map(self.switch_to, self.keeper.read(times)))

    def switch_to(self, kept: Kept) -> bool:
        """Resume a saved game, and make it the one that opens next time."""
        if resumed := self.resume_saved(kept):
            self.keeper.prefer(kept)
        return resumed

    def begin(self, session: Session[Start, State, Move]) -> None:
        """Save and close the present game, and play this one."""
        self.close_game()
        self.session, self.begun = session, True
        session.subscribe(lambda event: self.emit(event) if session is self.session else None)
        session.resume()
        self.emit(Began())

    def close_game(self) -> None:
        """Stop the present game's clock and foreground job, and save the game."""
        if self.begun:
            self.jobs.cancel_foreground()
            self.session.pause()

    def flush(self) -> None:
        """Save now whatever was to be saved soon."""
        if self.begun:
            self.session.flush()

    def records(self, board: str | None = None) -> list[Record]:
        """Return the game's records, or those of one board, from the oldest."""
        return self.store.records(self.spec.name, board)

    def follow(self, event: Event) -> None:
        """For a subclass, which hears of each event of a game before the listeners do."""

    def remark(self, message: Words, tone: Tone = "muted") -> None:
        self.emit(Remarked(message, tone))

    def emit(self, event: Event) -> None:
        if not isinstance(event, Remarked):
            self.follow(event)
        for listener in self._listeners:
            listener(event)
