"""Playing one board: slides by key and by mouse, undo, and the timer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.puzzle import GAME
from tuigrid.games.puzzle.attempt import Attempt
from tuigrid.games.puzzle.rules import Board
from tuigrid.games.puzzle.ui.scene import BoardScene, Slide
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.clock import Alarm
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.playback import Playback
from tuigrid.ui.sidebar.parts import Meter

_SLIDE = (0.4, 0.7, 0.9)  # how far a tile has gone in each frame
_JOIN = (0.25, 0.5, 0.75)
_FRAMES_A_SECOND = 30
_IN_PLAY = ("move_", "undo", "redo", "jump", "hint", "solve", "goal")


def in_place(board: Board) -> Meter:
    placed, tiles = board.placed, len(board.tiles) - 1
    return Meter("In place", f"{placed}/{tiles}", placed / tiles)


class PlayScreen(GameScreen):
    GAME = GAME
    NAME = "Puzzle"
    attempt: Attempt
    scene: BoardScene

    def __init__(self) -> None:
        super().__init__()
        self.inverted = False
        self.showing_goal = False
        self._hovered: Point | None = None
        # Not `glide`: that would stop the solver's playback, whose tiles slide too.
        self._motion: Playback | None = None
        self._counted_to = 0.0
        self._tick: Alarm | None = None
        self._paused = False

    def won(self) -> None:
        raise NotImplementedError

    def available(self, name: str) -> bool:
        if name.startswith(_IN_PLAY):
            return not self.attempt.board.solved
        return super().available(name)

    def draw(self) -> None:
        scene, board = self.scene, self.attempt.board
        self.count_time()
        scene.board = Board.goal(board.width, board.height) if self.showing_goal else board
        scene.lit = board.run(self._hovered) if self._hovered else ()
        if self._motion is None or self._motion.over:
            scene.slide, scene.join = None, float(board.solved or self.showing_goal)
        super().draw()

    # The timer

    def count_time(self) -> None:
        now = self.shell.clock.now()
        if self._tick is not None:
            self.attempt.seconds += now - self._counted_to
        self._counted_to = now

    def run_timer(self) -> None:
        """Draw again as the next second begins."""
        self.stop_timer()
        wait = 1.001 - self.attempt.seconds % 1
        self._tick = self.shell.clock.after(self, wait, self._next_second)

    def _next_second(self) -> None:
        if self._tick is not None:
            self.run_timer()
            self.redraw()

    def stop_timer(self) -> bool:
        """Returns whether it was running."""
        self.count_time()
        tick, self._tick = self._tick, None
        if tick is not None:
            tick.stop()
        return tick is not None

    def on_screen_suspend(self) -> None:
        if self.stop_timer():
            self._paused = True
            self.save()

    def on_screen_resume(self) -> None:
        if self._paused and self.is_active:
            self._paused = False
            self.run_timer()

    def on_unmount(self) -> None:
        if self.stop_timer():
            self.save()

    def come_to_rest(self) -> None:
        """Before another board, or the same one afresh, takes this one's place."""
        self.stop_timer()
        self._stop_motion()
        self._paused = self.showing_goal = False

    # Moving

    def slide(self, tiles: Sequence[int]) -> None:
        before = self.attempt.board
        self.attempt.slide(tiles)
        self.moved(before, tiles)

    def moved(self, before: Board, tiles: Sequence[int]) -> None:
        self._stop_motion()
        self.showing_goal = False
        board = self.attempt.board
        straight = bool(tiles) and before.run(before.find(tiles[-1])) == list(tiles)
        hurried = self.playback and self.playback.rate * self.playback.speed > _FRAMES_A_SECOND / 3
        if not self.appearance.still and ((straight and not hurried) or board.solved):
            frames = self._frames(tiles if straight else (), before.way(tiles[0]))
            next(frames)
            clock, redraw = self.shell.clock, self.redraw
            self._motion = Playback(clock, self, frames, _FRAMES_A_SECOND, redraw, redraw)
            self._motion.resume()
        self.changed()
        if board.solved:
            self.stop_timer()
            self.won()
        elif self._tick is None:
            self.run_timer()

    def _frames(self, tiles: Sequence[int], way: Direction) -> Iterator[float | None]:
        for done in _SLIDE:
            self.scene.slide = Slide(tiles, way, done)
            yield None
        self.scene.slide = None
        for join in _JOIN if self.attempt.board.solved else ():
            self.scene.join = join
            yield _FRAMES_A_SECOND / 3  # each of these repaints the whole board

    def _stop_motion(self) -> None:
        if self._motion is not None:
            self._motion.stop()
        self._motion, self.scene.slide, self.scene.join = None, None, 0

    def pointer(self, pointer: Pointer) -> None:
        self._hovered = pointer.square if pointer.kind == "hover" else None
        if pointer.kind != "press" or pointer.right or pointer.square is None:
            return
        if self.showing_goal:
            self.showing_goal = False
        elif not self.attempt.board.solved and (tiles := self.attempt.board.run(pointer.square)):
            self.slide(tiles)

    def action_move(self, direction: Direction) -> None:
        self.showing_goal, self._hovered = False, None
        if tile := self.attempt.board.mover(direction.opposite if self.inverted else direction):
            self.slide([tile])

    def action_jump(self, cursor: int) -> None:
        before = self.attempt.board
        if tiles := self.attempt.seek(cursor):
            self.moved(before, tiles)

    def action_undo(self) -> None:
        self.action_jump(self.attempt.timeline.undo_target())

    def action_redo(self) -> None:
        self.action_jump(self.attempt.timeline.redo_target())

    def action_restart(self) -> None:
        self.come_to_rest()
        self.attempt.restart()
        self.changed()
        if self.attempt.timeline.moves:
            self.say("Restarted. Your moves are still there to redo.", "muted")

    def action_goal(self) -> None:
        self._stop_motion()
        self.showing_goal = not self.showing_goal
