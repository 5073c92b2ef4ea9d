"""Reverse mode on the screen: changing direction, and joining the two games when they meet."""

from tuigrid.games.sokoban.reverse import Meeting
from tuigrid.games.sokoban.ui.controls import LevelScreen
from tuigrid.games.sokoban.ui.controls.moves import MoveTools
from tuigrid.ui.input.actions import action
from tuigrid.ui.screens.page import Status


class Reversing:
    def __init__(self, screen: LevelScreen, tools: MoveTools) -> None:
        self._screen, self._tools = screen, tools
        self.gripping = False
        self._meeting: Meeting | None = None

    @property
    def on(self) -> bool:
        return self._screen.play.pulling

    def follow_new_session(self) -> None:
        """Start watching the screen's new session for a meeting with the other game."""
        self._meeting, board = None, self._screen.session.start.board
        if self._offered() and ((line := self._screen.play.other_direction()) or self.on):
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
            by = screen.play.close_reverse_game()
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
        return self._screen.play.in_collection

    def _is_on(self) -> bool:
        return self.on

    @action("R", "Reverse", "Reverse mode, or back to forward", when=_offered)
    def action_reverse(self) -> None:
        self.gripping = False
        self._screen.play.toggle_reverse()

    @action("space", "Grip", "Pull whenever a box is behind you, or stop", footer=2, when=_is_on)
    def action_grip(self) -> None:
        self.gripping = not self.gripping
