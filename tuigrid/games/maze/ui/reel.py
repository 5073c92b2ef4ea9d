"""Replaying a maze record."""

from collections.abc import Iterable

from tuigrid.games.maze.code import decode
from tuigrid.games.maze.ui.play import ARROWS
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.games.maze.ui.watching import WALK_RATE
from tuigrid.games.maze.walk import Walk
from tuigrid.storage.records import Record
from tuigrid.ui.entry import Reel
from tuigrid.ui.sidebar.parts import Gap, Heading, History, Part, Stats


class MazeReel(Reel):
    rate = WALK_RATE
    scene: MazeScene

    def __init__(self, record: Record) -> None:
        self._walk = walk = Walk(decode(record.start))
        walk.load(record.moves)
        self._shortest = record.stats.get("shortest", "unknown")
        self.length, self.scene = len(record.moves), MazeScene(walk.maze)
        self.scene.trail = walk.trail

    def seek(self, step: int) -> None:
        self._walk.seek(step)
        self.scene.walker = self._walk.square

    def sidebar(self) -> Iterable[Part]:
        timeline = self._walk.timeline
        yield Stats(("Steps", timeline.cursor), ("Shortest", self._shortest))
        yield Gap()
        yield Heading("History")
        yield History(timeline.moves, timeline.cursor, ARROWS.__getitem__, action="seek")
