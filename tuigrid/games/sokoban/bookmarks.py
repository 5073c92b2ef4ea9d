"""Positions of a level to come back to. They are saved with the level."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from tuigrid.games.sokoban.rules import Position, TitledBoard, verify
from tuigrid.session.events import By
from tuigrid.session.session import Session
from tuigrid.session.spec import Notes

SokobanSession = Session[TitledBoard, Position, str]


class Bookmark(NamedTuple):
    moves: Annotated[str, Meta(pattern=r"\A[lurdLURD]*\Z")]
    assisted: bool


class SokobanNotes(Notes):
    bookmarks: list[Bookmark] = []


class Bookmarks:
    def __init__(self, session: SokobanSession) -> None:
        self._session, self._notes = session, session.notes(SokobanNotes)

    @property
    def all(self) -> list[Bookmark]:
        """Oldest first."""
        return self._notes.bookmarks

    def mark_position(self) -> None:
        self._add(Bookmark("".join(self._session.timeline.played), self._session.assisted))

    def keep_line(self, replacement: str) -> bool:
        """Bookmark the history, redo and all, if `replacement` would lose any of its pushes."""
        session = self._session
        line = "".join(session.timeline.moves)
        kept_anyway = replacement.lower().startswith(line.rstrip("lurd").lower())
        if kept_anyway or verify(session.start.board, line).status == "solved":
            return False
        self._add(Bookmark(line, session.line_assisted))
        return True

    def return_to(self, mark: Bookmark) -> bool:
        """Returns whether the line that was left has been bookmarked."""
        if mark.assisted:
            self._session.mark_helped()
        if "".join(self._session.timeline.moves).startswith(mark.moves):
            self._session.seek(len(mark.moves))
            return False
        kept = self.keep_line(mark.moves)
        self._session.load(mark.moves, len(mark.moves), By.PLAYER)
        return kept

    def _add(self, mark: Bookmark) -> None:
        self._notes.bookmarks = [*(old for old in self.all if old.moves != mark.moves), mark]
        self._session.touch()
