"""Reverse mode on the screen: changing direction, and joining the two games when they meet."""

from collections.abc import Callable

from tuigrid.games.sokoban.games import Game
from tuigrid.games.sokoban.reverse import Meeting
from tuigrid.games.sokoban.ui.controls import LevelScreen
from tuigrid.games.sokoban.ui.controls.moves import MoveTools
from tuigrid.session.events import By
from tuigrid.ui.input.actions import action
from tuigrid.ui.screens.page import Status


class Reversing:
    """Reverse mode. `reopen` makes the screen open the forward or reverse game, as `on` says."""

    def __init__(
        self, screen: LevelScreen, tools: MoveTools, reopen: Callable[[], None], on: bool
    ) -> None:
        self._screen, self._tools, self._reopen = screen, tools, reopen
        self.on, self.gripping = on, False
        self._meeting: Meeting | None = None

    def follow_new_session(self) -> None:
        """Start watching the screen's new session for a meeting with the other game."""
        self._meeting, board = None, self._screen.session.start.board
        if self._offered():
            other = Game(self._screen.store, board, not self.on).saved()
            # A game that was won would meet the other at once.
            line = other.moves[: other.cursor] if other and not other.ended else ""
            if line or self.on:
                self._meeting = Meeting(board, self._tools.played, line, pulling=self.on)

    def moved(self) -> None:
        """The session is still notifying its listeners of the move, so joining must wait."""
        if self._meeting:
            self._screen.call_later(self._screen.guarded, self._join)

    def _join(self) -> None:
        screen = self._screen
        if not (self._meeting and screen.is_active) or screen.session.over or self._tools.watching:
            return
        if solution := self._meeting.check(self._tools.played):
            self._meeting = None
            screen.stop_playback()
            if screen.session.over:
                return
            self.go_forward()
            board, title = screen.session.start
            backward = Game(screen.store, board, pulling=True).session(title, screen.timers)
            by = By.IMPORT if backward.assisted else By.PLAYER
            backward.restart()
            backward.close()
            self._meeting = None
            self._tools.load(solution, len(solution), by)
            screen.set_status("The forward and reverse games met, and are joined.", "good")

    def go_forward(self) -> None:
        if self.on:
            self.action_reverse()

    def status(self) -> Status | None:
        if not self.on:
            return None
        position = self._screen.session.state
        if not position.pushes:
            return "Start anywhere: walk over boxes. Pull with shift, Grip, or the mouse.", "info"
        if position.placed == len(position.boxes):
            return "The boxes are home, but you are cut off from the marked start.", "bad"
        return "Pull the boxes to the goals shown, or until you meet your forward game.", "muted"

    def _offered(self) -> bool:
        return bool(self._screen.session.slot) and self._screen.is_free_play()

    def _is_on(self) -> bool:
        return self.on

    @action("R", "Reverse", "Reverse mode, or back to forward", when=_offered)
    def action_reverse(self) -> None:
        self.on, self.gripping = not self.on, False
        self._reopen()

    @action("space", "Grip", "Pull whenever a box is behind you, or stop", footer=2, when=_is_on)
    def action_grip(self) -> None:
        self.gripping = not self.gripping
