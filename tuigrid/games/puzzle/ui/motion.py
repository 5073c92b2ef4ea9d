"""Tiles in motion. The board has already changed; this is only how the change is drawn."""

import math
from collections.abc import Iterator, Sequence

from tuigrid.core.clock import Clock
from tuigrid.core.geometry import Direction
from tuigrid.games.puzzle.rules import Board
from tuigrid.games.puzzle.ui.scene import BoardScene, Slide
from tuigrid.ui.screens.playback import Playback

FRAMES_A_SECOND = 30
_SLIDE_FRAMES = (0.4, 0.7, 0.9)  # how far a tile has gone in each frame
_HURRY_SECONDS = 0.15  # seconds; a move that follows another sooner than this is shown at once
_JOIN_FRAMES = (0.25, 0.5, 0.75)


class Motion:
    """Animates slides. It has its own playback, since the solver's goes on while tiles slide."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._playback: Playback | None = None
        self._moved_at = -math.inf

    def show(self, scene: BoardScene, board: Board, *, moving: bool, slides: bool = True) -> None:
        """Bring the scene to this board: by a slide, if one run of tiles leads there."""
        before, scene.board = scene.board, board
        if before != board:
            self.stop()
            now, joins = self._clock.now(), moving and not before.solved
            scene.snaps = not (slides and joins) or now - self._moved_at < _HURRY_SECONDS
            self._moved_at = now
            tiles = [] if scene.snaps else before.run(board.find(0))
            tiles = tiles if tiles and before.after(tiles) == board else []
            if tiles or (joins and board.solved):
                way = before.way(tiles[0]) if tiles else Direction.UP
                frames = _frames(scene, tiles, way, joins)
                next(frames)
                self._playback = Playback(self._clock, frames, FRAMES_A_SECOND, self.stop)
                self._playback.resume()
        if self._playback is None:
            scene.slide, scene.join = None, float(board.solved)

    def stop(self) -> None:
        if self._playback:
            self._playback.stop()
        self._playback = None


def _frames(
    scene: BoardScene, tiles: Sequence[int], way: Direction, joins: bool
) -> Iterator[float | None]:
    scene.join = 0
    for done in _SLIDE_FRAMES if tiles else ():
        scene.slide = Slide(tiles, way, done)
        yield None
    scene.slide = None
    for join in _JOIN_FRAMES if joins and scene.board.solved else ():
        scene.join = join
        yield FRAMES_A_SECOND / 3  # each of these repaints the whole board
