"""Positions of a level to come back to. They are saved with the level."""

from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from tuigrid.games.sokoban.rules import Position, TitledBoard, verify
from tuigrid.session.events import By
from tuigrid.session.saves import SavedGame
from tuigrid.session.session import Session
from tuigrid.session.spec import Notes
from tuigrid.storage.declared import checked, plain

SokobanSession = Session[TitledBoard, Position, str]


class Bookmark(NamedTuple):
    moves: Annotated[str, Meta(pattern=r"\A[lurdLURD]*\Z")]
    assisted: bool


class SokobanNotes(Notes):
    bookmarks: list[Bookmark] = []


def _has_pushes_of(line: str, other: str) -> bool:
    return other.lower().startswith(line.rstrip("lurd").lower())


def with_bookmarks_of(kept: SavedGame, other: SavedGame) -> SavedGame:
    """Both games' bookmarks, and one for the other's own line if that would be lost."""
    own, theirs = (checked(game.notes, SokobanNotes).bookmarks for game in (kept, other))
    if not (other.ended or _has_pushes_of(other.moves, kept.moves)):
        theirs.append(checked((other.moves, other.assisted or other.redo_assisted), Bookmark))
    known = {mark.moves for mark in own}
    new = {mark.moves: mark for mark in theirs if mark.moves not in known}
    return replace(kept, notes=plain(SokobanNotes([*new.values(), *own]))) if new else kept


class Bookmarks:
    def __init__(self, session: SokobanSession) -> None:
        self._session = session

    @property
    def _notes(self) -> SokobanNotes:
        return self._session.notes(SokobanNotes)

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
        if (
            _has_pushes_of(line, replacement)
            or verify(session.start.board, line).status == "solved"
        ):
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
