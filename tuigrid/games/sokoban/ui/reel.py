"""Replaying a Sokoban record."""

from collections.abc import Iterable

from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.attempt import Attempt
from tuigrid.games.sokoban.notation import parse_moves
from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.ui.play import WATCH_RATE, figures
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.storage.records import Record
from tuigrid.ui.entry import Reel
from tuigrid.ui.sidebar.parts import Gap, Heading, History, Part


class SokobanReel(Reel):
    rate = WATCH_RATE
    scene: BoardScene

    def __init__(self, record: Record) -> None:
        self._attempt = Attempt(Board.from_rows(record.start.split("\n")))
        letters = parse_moves(record.moves).letters
        self.length = self._attempt.follow(letters, 0)
        if self.length < len(letters):
            raise InputError(f"move {self.length + 1} is not possible")
        self.scene = BoardScene(self._attempt.board.rows)

    def seek(self, step: int) -> None:
        self._attempt.seek(step)
        self.scene.follow(self._attempt)

    def sidebar(self) -> Iterable[Part]:
        timeline = self._attempt.timeline
        yield from figures(self._attempt.position)
        yield Gap()
        yield Heading("History")
        yield History(timeline.moves, timeline.cursor, action="seek")
