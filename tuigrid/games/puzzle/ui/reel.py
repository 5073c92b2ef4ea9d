"""Replaying a puzzle record."""

from collections.abc import Iterable

from tuigrid.games.puzzle import pictures
from tuigrid.games.puzzle.attempt import Attempt, tiles_of
from tuigrid.games.puzzle.rules import parse_board, playable
from tuigrid.games.puzzle.ui.advice import watch_rate
from tuigrid.games.puzzle.ui.play import in_place
from tuigrid.games.puzzle.ui.scene import BoardScene
from tuigrid.session.timeline import Timeline
from tuigrid.storage.records import Record
from tuigrid.ui.entry import Reel
from tuigrid.ui.sidebar.parts import Gap, Heading, History, Part, Stats


class PuzzleReel(Reel):
    """A record carries no picture of the user's own, so such a game is shown in numbers."""

    scene: BoardScene

    def __init__(self, record: Record) -> None:
        text, _, name = record.start.partition(";")
        start = playable(parse_board(text))
        self._attempt = Attempt(start)
        self._attempt.timeline = Timeline(tiles_of(start, record.moves))
        self.length, self.rate = len(record.moves), watch_rate(len(record.moves))
        picture = pictures.built_in(name) if name in pictures.BUILT_IN else None
        self.scene = BoardScene(start, picture)

    def seek(self, step: int) -> None:
        self._attempt.seek(step)
        self.scene.board = self._attempt.board
        self.scene.join = float(self._attempt.board.solved)

    def sidebar(self) -> Iterable[Part]:
        timeline = self._attempt.timeline
        yield in_place(self._attempt.board)
        yield Stats(("Moves", timeline.cursor))
        yield Gap()
        yield Heading("History")
        yield History(timeline.moves, timeline.cursor, cells=3, action="seek")
