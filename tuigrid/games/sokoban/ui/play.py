"""Playing one level: moves by key and by mouse, undo, and bookmarks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from tuigrid.core.errors import InputError
from tuigrid.core.geometry import Direction
from tuigrid.core.text import count
from tuigrid.games.sokoban.attempt import Attempt
from tuigrid.games.sokoban.notation import Moves
from tuigrid.games.sokoban.rules import Position
from tuigrid.games.sokoban.sources import GAME
from tuigrid.games.sokoban.steering import BoxRoutes, walk
from tuigrid.games.sokoban.ui.scene import BoardScene, Mark
from tuigrid.games.sokoban.ui.skins import SKINS, Skin
from tuigrid.storage.store import Store
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.input.actions import MOVES, REDO, RESTART, UNDO, Action
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Meter, Part, Stats

PLAYING = (
    *MOVES,
    UNDO,
    REDO,
    Action("undo_push", "U pageup", "Undo a push"),
    Action("redo_push", "Y pagedown", "Redo a push"),
    RESTART,
    Action("bookmark", "m", "Bookmark", "Bookmark this position"),
    Action("bookmarks", "M '", "Bookmarks", "Go back to a bookmark"),
    Action("skin", "z", "Skin", "The next skin", passive=True),
)
WATCH_RATE = 10


def chosen_skin(store: Store) -> Skin:
    name = store.setting(GAME, "skin", "")
    return next((skin for skin in SKINS if skin.name == name), SKINS[0])


def figures(position: Position) -> Iterable[Part]:
    placed, goals = position.placed, len(position.board.goals)
    yield Meter("Completed", f"{placed}/{goals}", placed / goals)
    yield Stats(("Moves", position.moves), ("Pushes", position.pushes))


class PlayScreen(GameScreen):
    GAME = GAME
    NAME = "Sokoban"
    attempt: Attempt
    scene: BoardScene

    def __init__(self) -> None:
        super().__init__()
        self._routes: BoxRoutes | None = None
        self._aimed = -1
        self._put_down = False  # whether releasing the button here lets go of the chosen box

    @property
    def skin(self) -> Skin:
        return chosen_skin(self.store)

    def begin(self, attempt: Attempt) -> None:
        self.stop_playback()
        self.attempt, self._routes = attempt, None
        self.scene = BoardScene(attempt.board.rows, self.skin)

    def moved(self, *, walked: bool = False) -> None:
        """The position has changed: if `walked`, by one step that pushed nothing."""
        self._routes = None
        self.changed()

    def won(self) -> None:
        raise NotImplementedError

    def settle(self) -> None:
        """A move, or a run of them, has come to rest."""
        if self.attempt.position.won:
            self.won()

    def marks(self) -> dict[int, Mark]:
        if self._routes is None:
            return {}
        marks: dict[int, Mark] = dict.fromkeys(self._routes.targets, "target")
        if self._aimed in marks:
            marks[self._aimed] = "aimed"
        return marks | {self._routes.box: "chosen"}

    def undo_buttons(self) -> Iterable[Part]:
        timeline = self.attempt.timeline
        yield Buttons(
            Button("Undo", "undo", enabled=timeline.cursor > 0),
            Button("Redo", "redo", enabled=timeline.cursor < len(timeline.moves)),
            Button("Restart", "restart"),
        )
        yield Gap().optional(6)

    def draw(self) -> None:
        self.scene.follow(self.attempt)
        self.scene.marks = self.marks()
        super().draw()

    def steps(self, letters: str, *, joined: bool) -> Iterator[None]:
        """Make moves for playback, stopping at a win."""
        for index, letter in enumerate(letters):
            if self.attempt.position.won:
                return
            made = self.attempt.move(letter, joined=joined and index > 0)
            self.moved(walked=bool(made and made.islower()))
            if index + 1 < len(letters):
                yield None

    def carry_out(self, letters: str) -> None:
        """Animate moves as one undo step, in about a second at most."""
        self._routes = None
        self.glide(self.steps(letters, joined=True), max(28, len(letters)), self.settle)

    def replay(self, moves: Moves, start: int = 0) -> None:
        """Play a line that the player did not just make. Their own is bookmarked first."""
        attempt = self.attempt
        legal = len(Position(attempt.board).play(moves.letters))
        if legal < len(moves.letters):
            raise InputError(
                f"move {legal + 1} ({moves.letters[legal]}) is not possible on this level"
            )
        if attempt.keep_line(moves.letters):
            self.say("Your own moves are kept as a bookmark.", "muted")
        attempt.follow(moves.letters, start)
        attempt.assisted = True

        def steps() -> Iterator[None]:
            for cursor in range(start, moves.cursor):
                attempt.seek(cursor + 1)
                self.moved()
                yield None

        self.moved()
        self.play(steps(), WATCH_RATE, self.settle)

    def pointer(self, pointer: Pointer) -> None:
        position, routes = self.attempt.position, self._routes
        square = position.board.square(pointer.square) if pointer.square else -1
        if pointer.kind in ("hover", "drag"):
            self._aimed = square
        elif pointer.right:
            self._routes = None
        elif pointer.kind == "release":
            if routes and square in routes.targets:
                self.carry_out(routes.moves_to(square))
            elif routes and (square != routes.box or self._put_down):
                self._routes = None
        elif not self.may_move():
            return
        elif square in position.boxes:
            self._put_down = routes is not None and routes.box == square
            self._choose(square)
        elif routes and square in routes.targets:
            self.carry_out(routes.moves_to(square))
        elif routes:
            self._routes = None
            self.say("That box cannot be pushed there.", "muted")
        elif letters := walk(position.board, position.boxes, position.player, square):
            self.carry_out(letters)
        elif letters is None and square in position.board.floor:
            self.say("A box is in the way. Click a box to push it.", "muted")

    def _choose(self, box: int) -> None:
        routes = BoxRoutes(self.attempt.position, box)
        self._routes, self._aimed = routes if routes.targets else None, -1
        if routes.targets:
            self.say("Click a marked square, or drag the box there.", "info")
        else:
            self.say("That box cannot be pushed from here.", "muted")

    def may_move(self) -> bool:
        if self.attempt.position.won:
            self.say("Level complete. Undo, restart, or go on to the next.", "good")
        return not self.attempt.position.won

    def action_move(self, direction: Direction) -> None:
        if self.may_move() and (made := self.attempt.move(direction.letter)):
            self.moved(walked=made.islower())
            self.settle()

    def action_jump(self, cursor: int) -> None:
        if cursor != self.attempt.timeline.cursor:
            self.attempt.seek(cursor)
            self.moved()
            self.settle()

    def action_undo(self) -> None:
        self.action_jump(self.attempt.timeline.undo_target())

    def action_redo(self) -> None:
        self.action_jump(self.attempt.timeline.redo_target())

    def action_undo_push(self) -> None:
        self.action_jump(self.attempt.before_last_push())

    def action_redo_push(self) -> None:
        self.action_jump(self.attempt.after_next_push())

    def action_restart(self) -> None:
        self.attempt.restart()
        self.moved()
        if self.attempt.timeline.moves:
            self.say("Restarted. Your moves are still there to redo.", "muted")

    def action_bookmark(self) -> None:
        self.attempt.bookmark()
        self.changed()
        self.say(f"Bookmarked move {self.attempt.position.moves}.", "good")

    def action_bookmarks(self) -> None:
        def go(index: int) -> None:
            before = self.attempt.bookmarks
            self.attempt.return_to(before[index])
            if self.attempt.bookmarks != before:
                self.say("The moves that you left are kept as a bookmark.", "muted")
            self.moved()

        choices = [Choice("Bookmark this position", self.action_bookmark, "m")]
        for index, mark in enumerate(self.attempt.bookmarks):
            pushes = count(sum(map(str.isupper, mark.moves)), "push")
            choices.insert(1, Choice(f"Move {len(mark.moves)}", partial(go, index), detail=pushes))
        self.app.push_screen(Menu("Bookmarks", choices, min(len(choices) - 1, 1)))

    def action_skin(self) -> None:
        skin = SKINS[(SKINS.index(self.skin) + 1) % len(SKINS)]
        self.store.save(GAME, "skin", skin.name)
        self.scene = BoardScene(self.attempt.board.rows, skin)
        self.say(f"Skin: {skin.name}")
