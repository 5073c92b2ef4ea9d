"""The screen of a game being played. It gives a Session its clock, its store and its keys."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any, ClassVar, Generic

from textual import events

from tuigrid.core.dice import Dice, fresh_seed
from tuigrid.core.text import duration
from tuigrid.session.events import By, Cued, Ended, Event, Moved, Refused
from tuigrid.session.rules import Move, Start, State
from tuigrid.session.session import Session
from tuigrid.session.slots import Slots
from tuigrid.session.spec import GameSpec
from tuigrid.storage.store import APP
from tuigrid.ui.board.scene import Curtain, Scene
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.input.actions import Declared, Section, action
from tuigrid.ui.input.key_table import KeyTable
from tuigrid.ui.screens.board_screen import BoardScreen
from tuigrid.ui.screens.page import Page
from tuigrid.ui.sidebar.footer import Footer
from tuigrid.ui.sidebar.parts import Buttons, Gap, Heading, Part, Stats


class GameScreen(BoardScreen, Generic[Start, State, Move]):
    """A game names its `SPEC`, and sets its figures in `follow`."""

    SPEC: ClassVar[GameSpec[Any, Any, Any]]
    session: Session[Start, State, Move]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.GAME, cls.NAME = cls.SPEC.name, str(cls.SPEC.title)

    def __init__(self, day: date | None = None) -> None:
        """With a `day` it is the daily game of that date."""
        super().__init__()
        self.day = day
        self._curtain = Curtain("Paused")
        self.begun = False
        """Whether there is a session yet. Until then the screen only waits for a job."""
        self.scene = Curtain()

    # What a game provides

    def start(self) -> None:
        """The day's game; or else the unfinished one, or a new deal."""
        saved = self.slots.of_the_day() if self.day else self.slots.load("game")
        if saved and (self.day or not saved.over):
            self.begin(saved)
        else:
            self._deal()

    def _deal(self) -> None:
        assert self.SPEC.deal, "a game with no `deal` in its spec needs its own `start`"
        self.begin(self.slots.new("game", self.SPEC.deal(Dice(fresh_seed()))))
        self.session.touch()

    @staticmethod
    def scene_for(session: Session[Start, State, Move]) -> Scene:
        """A live view of a session. A replay is drawn by it too."""
        raise NotImplementedError

    @staticmethod
    def replay_sidebar(session: Session[Start, State, Move]) -> Iterable[Part]:
        """The figures to show beside a replay."""
        return ()

    @staticmethod
    def replay_rate(moves: int) -> float:
        """Moves a second, for watching that many."""
        return 10

    def sidebar(self) -> Iterable[Part]:
        """Enough for a simple game."""
        session = self.session
        yield from (Heading(self.NAME, "accent"), Gap(), Stats(("Moves", session.moves)))
        if session.rules.timed:
            yield Stats(("Time", duration(session.seconds)))
        own = (each for each in self.key_table.actions if each.binding.section is Section.OWN)
        yield from (Gap(), Buttons(*own))

    def follow(self, event: Event | None) -> None:
        """Set the figures from the session. There is no event when it has just begun."""

    def ended(self, event: Ended) -> None:
        self.set_status(f"{event.record.result}.", "good" if event.record.won else "bad")

    # What a game uses

    @cached_property
    def slots(self) -> Slots[Start, State, Move]:
        return Slots(self.SPEC, self.store, self.timers, self.day.isoformat() if self.day else "")

    def begin(self, session: Session[Start, State, Move]) -> None:
        """Put the present game down, saved, and take up this one."""
        self.put_down()
        self.session, self.begun = session, True
        self.scene = self.scene_for(session)
        session.subscribe(self._session_changed)
        session.resume()
        self.follow(None)

    def put_down(self) -> None:
        if self.begun:
            self.stop_playback()
            self.jobs.cancel_foreground()
            self.session.close()

    def clear_board(self) -> None:
        """After `put_down`: show no game, and only wait for the job that begins the next."""
        self.begun, self.scene = False, Curtain()

    def steps(self, moves: Sequence[Move], by: By, *, joined: bool) -> Iterator[None]:
        """Moves for `play_back` or `glide`, until one is refused. `joined` makes one undo step."""
        for index, move in enumerate(moves):
            if index:
                yield None
            if not self.session.play(move, by, joined=joined and index > 0) or self.session.over:
                return

    def before_giving_up(self, then: Callable[[], object]) -> None:
        """Ask first, if it would be a loss."""
        if self.session.at_stake:
            text = "This game will end here, and be recorded as a loss."
            self.confirm("Give up this game?", text, "Give up", then)
        else:
            then()

    def before_helping(self, title: str, verb: str, then: Callable[[], object]) -> None:
        """Mark the game as helped. It asks first, so that no stray key spoils a long run."""

        def accept() -> None:
            self.session.mark_helped()
            then()

        if self.session.assisted or self.session.over:
            then()
        else:
            text = "This marks the run as assisted, so it will set no record."
            self.confirm(title, text, verb, accept)

    def undo_buttons(self) -> Part:
        return Buttons(self.action_undo, self.action_redo, self.action_restart)

    def is_free_play(self) -> bool:
        """For the `when` of actions that would leave the daily game."""
        return self.day is None

    # The platform's side

    @classmethod
    def declared(cls) -> Sequence[Declared[Any]]:
        missing = [] if cls.SPEC.rules[-1].undoable else [cls.action_undo, cls.action_redo]
        if not cls.SPEC.deal:
            missing.append(GameScreen.action_new)
        unwanted = [each.binding for each in missing]
        return [each for each in super().declared() if all(each.binding is not u for u in unwanted)]

    def _session_changed(self, event: Event) -> None:
        self.follow(event)
        if isinstance(event, Moved):
            self.panel.rewind()
        elif isinstance(event, Refused) and event.reason:
            self.set_status(event.reason, "muted")
        elif isinstance(event, Ended) and not event.given_up:
            self.ended(event)
        elif isinstance(event, Cued):
            self.app.sound(event.cues)

    @property
    def key_table(self) -> KeyTable:
        return super().key_table if self.begun else self._waiting_keys

    @cached_property
    def _waiting_keys(self) -> KeyTable:
        return KeyTable(self, Page.declared(), self.app.keymap, self.GAME)

    async def handle_input(self, event: events.Key | events.Paste) -> bool:
        if self.begun or isinstance(event, events.Key):
            await super().handle_input(event)
        return True

    def handle_pointer(self, pointer: Pointer) -> None:
        if self.begun:
            super().handle_pointer(pointer)

    def draw(self) -> None:
        if self.begun:
            super().draw()
        else:
            self.panel.show((Gap(), Heading(self.NAME, "accent")))
            self.footer.show((self.status_line(("", "muted")), Footer(self.key_table)))

    def shown_scene(self) -> Scene:
        return self._curtain if self.session.hidden else self.scene

    def cancel_work(self) -> None:
        super().cancel_work()
        if not self.begun:
            self.leave()

    def leave(self) -> None:
        self.put_down()  # before the screen underneath reads the store
        super().leave()

    def on_screen_suspend(self) -> None:
        if self.begun and not self.is_active:
            self.session.pause()

    def on_screen_resume(self) -> None:
        if self.begun and self.is_active:
            self.session.resume()
        if not self.day and self.store.setting(APP, "last", "") != self.GAME:
            self.store.save(APP, "last", self.GAME)

    def flush(self) -> None:
        if self.begun:
            self.session.flush()

    def on_unmount(self) -> None:
        if self.begun:
            self.session.close()

    def may_take_back(self) -> bool:
        """A game may withdraw undo and redo, as the puzzle does once it is solved."""
        return True

    def _offers_undo(self) -> bool:
        return self.may_take_back()

    def _has_moves(self) -> bool:
        return self.session.moves > 0

    def _has_redo(self) -> bool:
        return self.session.timeline.can_redo

    @action("u ctrl+z", "Undo", footer=2, when=_offers_undo, ready=_has_moves)
    def action_undo(self) -> None:
        self.session.undo()

    @action("y ctrl+y", "Redo", footer=5, when=_offers_undo, ready=_has_redo)
    def action_redo(self) -> None:
        self.session.redo()

    @action("r", "Restart", footer=4)
    def action_restart(self) -> None:
        self.before_giving_up(self.session.restart)
        if self.session.timeline.can_redo:
            self.set_status("Restarted. Your moves are still there to redo.", "muted")

    @action("n", "New", "A new game", footer=3, when=is_free_play)
    def action_new(self) -> None:
        def give_up() -> None:
            self.session.give_up()
            self._deal()

        self.before_giving_up(give_up)
