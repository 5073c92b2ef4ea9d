"""One level being played: the position, its history, bookmarks, and whether help was taken."""

from __future__ import annotations

from typing import Any, NamedTuple

from tuigrid.core.text import count
from tuigrid.games.sokoban.rules import RULES_VERSION, Board, Position, verify
from tuigrid.games.sokoban.sources import GAME
from tuigrid.session.timeline import Timeline
from tuigrid.storage.records import Record


class Bookmark(NamedTuple):
    moves: str
    assisted: bool


class Attempt:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.position = Position(board)
        self.timeline: Timeline[str] = Timeline()
        self.bookmarks: list[Bookmark] = []
        self.assisted = False
        # A restart begins an unassisted game, but its redo may still hold moves made with help.
        self._redo_assisted = False

    @property
    def played(self) -> str:
        return "".join(self.timeline.played)

    @property
    def facing(self) -> str:
        cursor = self.timeline.cursor
        return self.timeline.moves[cursor - 1].lower() if cursor else "d"

    def move(self, letter: str, *, joined: bool = False) -> str | None:
        """As `Position.move`. A `joined` move is undone together with the one before."""
        if made := self.position.move(letter):
            self.timeline.add(made, joined=joined)
            self._redo_assisted &= self.timeline.cursor < len(self.timeline.moves)
        return made

    def seek(self, cursor: int) -> None:
        """Undo or redo to any moment."""
        timeline = self.timeline
        cursor = min(max(cursor, 0), len(timeline.moves))
        self.assisted |= self._redo_assisted and cursor > timeline.cursor
        for letter in reversed(timeline.moves[cursor : timeline.cursor]):
            self.position.take_back(letter)
        self.position.play(timeline.moves[timeline.cursor : cursor])
        timeline.cursor = cursor

    def before_last_push(self) -> int:
        earlier = range(self.timeline.cursor - 1, -1, -1)
        return next((index for index in earlier if self.timeline.moves[index].isupper()), 0)

    def after_next_push(self) -> int:
        moves = self.timeline.moves
        later = range(self.timeline.cursor, len(moves))
        return next((index + 1 for index in later if moves[index].isupper()), len(moves))

    def restart(self) -> None:
        self.seek(0)
        self._redo_assisted |= self.assisted
        self.assisted = False

    def follow(self, letters: str, cursor: int | None = None) -> int:
        """Replace the history with a line from the start. Returns how much of it was legal."""
        legal = Position(self.board).play(letters)
        self.position, self.timeline = Position(self.board), Timeline(legal)
        self._redo_assisted = False
        self.seek(len(legal) if cursor is None else cursor)
        return len(legal)

    def bookmark(self) -> None:
        self._keep(Bookmark(self.played, self.assisted))

    def keep_line(self, replacement: str) -> bool:
        """Bookmark the history, redo and all, if `replacement` would lose any of its pushes."""
        line = "".join(self.timeline.moves)
        pushes = line.rstrip("lurd")
        if (
            replacement.lower().startswith(pushes.lower())
            or verify(self.board, line).status == "solved"
        ):
            return False
        self._keep(Bookmark(line, self.assisted or self._redo_assisted))
        return True

    def _keep(self, mark: Bookmark) -> None:
        self.bookmarks = [*(old for old in self.bookmarks if old.moves != mark.moves), mark]

    def return_to(self, mark: Bookmark) -> None:
        if "".join(self.timeline.moves).startswith(mark.moves):
            self.seek(len(mark.moves))
        else:
            self.keep_line(mark.moves)
            self.follow(mark.moves)
        self.assisted |= mark.assisted

    def record(self, title: str) -> Record:
        moves, pushes = self.position.moves, self.position.pushes
        return Record(
            game=GAME,
            board=self.board.key,
            title=title,
            start="\n".join(self.board.rows),
            moves=self.played,
            rules=RULES_VERSION,
            won=self.position.won,
            result=f"Solved in {count(moves, 'move')}, {count(pushes, 'push')}",
            assisted=self.assisted,
            stats={"moves": moves, "pushes": pushes},
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "moves": "".join(self.timeline.moves),
            "cursor": self.timeline.cursor,
            "joined": sorted(self.timeline.joined),
            "bookmarks": self.bookmarks,
            "assisted": self.assisted,
            "redo_assisted": self._redo_assisted,
        }

    @classmethod
    def from_json(cls, board: Board, value: Any) -> Attempt:
        attempt = cls(board)
        if attempt.follow(value["moves"], int(value["cursor"])) != len(value["moves"]):
            raise ValueError("the saved moves do not fit the board")
        attempt.timeline.joined = set(map(int, value["joined"]))
        attempt.bookmarks = [
            Bookmark(Position(board).play(moves), bool(assisted))
            for moves, assisted in value["bookmarks"]
        ]
        attempt.assisted = bool(value["assisted"])
        attempt._redo_assisted = bool(value["redo_assisted"])
        return attempt
