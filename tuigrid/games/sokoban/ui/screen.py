"""The Sokoban screen: a level within its collection, the day's level, or one on trial."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, Literal

from tuigrid.core.geometry import Direction
from tuigrid.core.text import count
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.endless import Endless, daily_job, daily_selection
from tuigrid.games.sokoban.games import Game
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.library.librarian import Librarian
from tuigrid.games.sokoban.rules import Position, TitledBoard
from tuigrid.games.sokoban.saved import solutions, standing
from tuigrid.games.sokoban.sources import Selection, Source
from tuigrid.games.sokoban.spec import SPEC
from tuigrid.games.sokoban.ui import dialogs, sidebar
from tuigrid.games.sokoban.ui.controls.coaching import Coaching
from tuigrid.games.sokoban.ui.controls.mouse import Mouse
from tuigrid.games.sokoban.ui.controls.moves import MoveTools
from tuigrid.games.sokoban.ui.controls.optimising import Optimising
from tuigrid.games.sokoban.ui.controls.reversing import Reversing
from tuigrid.games.sokoban.ui.controls.view import View
from tuigrid.games.sokoban.ui.scene import SessionScene
from tuigrid.session.events import By, Ended, Event, Moved, Restarted
from tuigrid.session.session import Session
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Choice, Prompt, whole_number
from tuigrid.ui.input.actions import (
    SHIFTED_ARROWS,
    Declared,
    action,
    actions,
    actions_of,
    directions,
    in_order,
)
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.page import Figure, Page, Status
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Need, Part, Stats, history, spaced


class SokobanScreen(GameScreen[TitledBoard, Position, str]):
    SPEC = SPEC
    ABOUT = (
        "Push every box onto a goal. You can push one box at a time, and never pull. Click a "
        "square to walk there; click or drag a box to push it anywhere it can go."
    )
    PASTE = "Paste a level to play it, or moves to replay them"
    completed = Figure(0)
    moves = Figure(0)
    pushes = Figure(0)
    solved = Figure(0)
    """How many of the collection's levels have been won."""
    selection: Selection
    scene: SessionScene
    scene_for = staticmethod(SessionScene)
    replay_sidebar = staticmethod(sidebar.for_replay)

    def __init__(
        self,
        source: Source | None = None,
        collection: Collection | None = None,
        number: int | None = None,
        *,
        day: date | None = None,
        reverse: bool = False,
    ) -> None:
        """With no source it continues the last collection; with no number, its last level."""
        super().__init__(day)
        self._asked = source, collection, number
        self._on_trial = source is sources.TRIAL
        self.tools = MoveTools(self, lambda: self.reversing.go_forward())
        self.reversing = Reversing(self, self.tools, self._open_again, reverse)
        self.optimising = Optimising(self, self.tools)
        self._mouse = Mouse(self.tools.carry_out, self.set_status)

    @classmethod
    def declared(cls) -> Sequence[Declared[Any]]:
        helpers = actions_of(
            reversing=Reversing,
            coaching=Coaching,
            optimising=Optimising,
            tools=MoveTools,
            view=View,
        )
        return in_order(helpers, super().declared())

    def start(self) -> None:
        self.endless = Endless(self.jobs, self.store)
        self.view, self.coaching = View(self), Coaching(self, self.tools, self.optimising.begin)
        self.librarian = Librarian(self.store, self.jobs, self.timers, self.open, self.set_status)
        if self.day:
            label, making = "Making the day's level", daily_job(self.day)
            self.jobs.wait_for(label, making, lambda text: self.open(daily_selection(text)))
        else:
            self.librarian.start(*self._asked)

    def cancel_work(self) -> None:
        if not (self.begun or self.day):  # the last collection was being read
            self.librarian.begin(sources.TUTORIAL)
        super().cancel_work()

    def flush(self) -> None:
        super().flush()
        self.optimising.stop_quietly()

    def leave(self) -> None:
        self.optimising.stop_quietly()
        super().leave()

    def open(self, selection: Selection) -> bool:
        """Returns whether the level had been left won."""
        start, skipped = selection.start, selection.collection.skipped
        arriving = not self.begun or selection.collection is not self.selection.collection
        if arriving:
            self._stamp = selection.source.stamp
        self.interrupt()
        self.put_down()
        self.selection = selection
        if self._on_trial:
            session = Session(SPEC, start)
        else:
            game = Game(self.store, start.board, self.reversing.on)
            session = game.session(start.title, self.timers, self.slots.daily)
        if left_won := session.over:
            session.restart()
        self.begin(session)
        self.tools.recording_from = None
        for helper in (self.view, self.coaching, self.reversing):
            helper.follow_new_session()
        self._best = sidebar.best_of(standing.records_of(self.store, start.board))
        self._remember(selection)
        self.endless.prepare(selection, self._remember)
        if arriving and skipped:
            others = f", and {len(skipped) - 1} more" if skipped[1:] else ""
            self.set_status(f"Skipped {skipped[0]}{others}", "bad")
        return left_won

    def _open_again(self) -> None:
        self.open(self.selection)

    def _remember(self, selection: Selection) -> None:
        self.selection = selection
        self._favourite = standing.is_favourite(self.store, selection.level.identity)
        self.solved = sources.solved(selection.collection, standing.won(self.store))
        if self._in_collection():
            sources.remember(self.store, selection, self.solved)

    def _in_collection(self) -> bool:
        return not (self.day or self._on_trial)

    # What is shown

    def follow(self, event: Event | None) -> None:
        position = self.session.state
        self.completed, self.moves, self.pushes = position.placed, position.moves, position.pushes
        if event is None or isinstance(event, Moved | Restarted):
            self._mouse.let_go()
        if isinstance(event, Moved):
            self.reversing.moved()

    def sidebar(self) -> Iterable[Part]:
        session, par = self.session, self.selection.level.par
        yield from sidebar.titles(self.selection, self.solved, self._favourite)
        goals = len(session.start.board.goals)
        yield from sidebar.figures(
            self.completed, goals, self.moves, self.pushes, self.reversing.on
        )
        yield self._best
        if par is not None:
            yield Stats(("Par", count(par, "push"))).needed(Need.SOME)
        yield from self.optimising.sidebar()
        yield Gap()
        coaching, reversing, rows = self.coaching, self.reversing, [self.undo_buttons()]
        if reversing.on:
            grip = Button(reversing.action_grip, lit=reversing.gripping)
            rows.append(Buttons(Button(reversing.action_reverse, "Forward"), grip))
        else:
            lost = Button(coaching.action_rescue, lit=True) if coaching.warning else None
            third = lost or coaching.action_coach
            rows.append(Buttons(coaching.action_hint, coaching.action_solve, third))
        if self._in_collection():
            rows.append(
                Buttons(Button(self.action_previous, "Prev"), self.action_go, self.action_next)
            )
            rows.append(Buttons(self.action_browse, self.action_open, self.tools.action_bookmarks))
            rows.append(Buttons(self.action_solutions, self.action_tools).needed(Need.SOME))
        elif self._on_trial:
            rows.append(Buttons(Button(self.action_back, "Back to the editor")))
        yield from spaced(*rows)
        yield from history(session)

    def show_board(self) -> None:
        self.view.show(self.coaching.marks() | self._mouse.marks())

    def draw(self) -> None:
        super().draw()
        if self.begun:
            self.view.show_rulers()

    def status(self) -> Status:
        if self.session.over:
            return "Level complete", "good"
        if self.tools.recording_from is not None:
            return "Recording. Record again to stop, and then Repeat.", "info"
        lesson = self.selection.level.notes if self.selection.source == sources.TUTORIAL else ""
        return self.reversing.status() or self.coaching.status() or (lesson, "muted")

    def ended(self, event: Ended) -> None:
        selection, again = self.selection, Choice("Again", self.action_restart, "r")
        if self._on_trial:
            choices = Choice("Editor", self.action_back, "e"), again
            self.show_dialog(dialogs.victory(event.record, None, selection, choices))
            return
        board = self.session.start.board
        solutions.undelete(self.store, board, event.record.moves, self.timers.wall())
        elsewhere = (r for r in standing.records_of(self.store, board) if r.board != board.key)
        earlier = [*event.earlier, *elsewhere]
        self._best = sidebar.best_of([*earlier, event.record])
        self._remember(selection)
        if self.day:
            onward = Choice("Done", self.action_back)
        elif selection.neighbour(1) or selection.source.kind == "endless":
            onward = Choice("Next level", self.action_next, "n")
        else:
            onward = Choice("More", partial(self._browse, "collections"), "n")
        shorten = Choice("Shorten", self.coaching.action_solve, "x")
        self.show_dialog(
            dialogs.victory(event.record, earlier, selection, (onward, shorten, again))
        )

    # Moving

    @actions(directions())
    def move(self, direction: Direction) -> None:
        self._step(direction, self.reversing.gripping)

    def _step(self, direction: Direction, pull: bool) -> None:
        letter = self.view.letter(direction)
        if self.tools.allow_move():
            self.session.play(self.session.state.spelled(letter.upper() if pull else letter))

    def _in_reverse(self) -> bool:
        return self.reversing.on

    @actions(directions("pull", "Pull", SHIFTED_ARROWS), when=_in_reverse)
    def pull(self, direction: Direction) -> None:
        self._step(direction, pull=True)

    def pointer(self, pointer: Pointer) -> None:
        if pointer.kind != "press" or self.tools.allow_move():
            square = pointer.square and self.scene.unturned(pointer.square)
            self._mouse.handle(pointer._replace(square=square), self.session.state)

    @action("", "Tools", "Reverse mode, the view, and recorded runs")
    def action_tools(self) -> None:
        view, tools = self.view, self.tools
        offered = (
            *(self.reversing.action_reverse, self.action_unsolved, self.action_favourite),
            *(view.action_turn_view, view.action_flip_view, view.action_movable),
            *(view.action_coordinates, view.action_skin, tools.action_record, tools.action_repeat),
        )
        self.show_dialog(dialogs.tools(self.key_table, self.perform, *offered))

    # Other levels

    def _turn(self, way: int) -> None:
        _, collection, level = self.selection
        if not (there := self.selection.neighbour(way)):
            end = "last" if way > 0 else "first"
            self.set_status(f"This is the {end} level that can be played.", "muted")
            return
        self.open(there)
        if error := collection.level(level.number + way).fault:
            self.set_status(f"Skipped level {level.number + way}, {error}", "bad")

    @action("n", "Next", "The next level", footer=4, when=_in_collection)
    def action_next(self) -> None:
        source, _, level = self.selection
        if source.kind == "endless" and not self.selection.neighbour(1):
            self.endless.wait_for_next(source, level.number + 1, self.open)
        else:
            self._turn(1)

    @action("p", "Previous", "The previous level", when=_in_collection)
    def action_previous(self) -> None:
        self._turn(-1)

    @action("N", "Unsolved", "The next unsolved level", when=_in_collection)
    def action_unsolved(self) -> None:
        if there := self.selection.next_unsolved(standing.won(self.store)):
            self.open(there)
        else:
            self.set_status("Every other level here is solved.", "good")

    @action("*", "Favourite", "Mark as a favourite, or unmark", when=_in_collection)
    def action_favourite(self) -> None:
        self._favourite = standing.toggle_favourite(self.store, self.selection.level.identity)

    @action("g", "Go to", "Go to a level by number", when=_in_collection)
    def action_go(self) -> None:
        def go(number: int) -> None:
            self.open(self.selection._replace(level=self.selection.collection.level(number)))

        total = len(self.selection.collection.levels)
        self.show_dialog(Prompt("Go to level", f"From 1 to {total}.", go, whole_number(1, total)))

    @action("b", "Levels", "Browse collections and levels", footer=3, when=_in_collection)
    def action_browse(self) -> None:
        self._browse("levels")

    @action("/", "Search", "Search all your levels", when=_in_collection)
    def action_search(self) -> None:
        self._browse("search")

    def _browse(self, showing: Literal["collections", "levels", "search"]) -> None:
        from tuigrid.games.sokoban.ui.browser import Browser

        def chosen(selection: Selection | None) -> None:
            self.perform(partial(self.open, selection) if selection else self.action_endless)

        self.session.flush()
        self.app.push_screen(Browser(self.selection, showing, chosen, open_editor))

    @action("o", "Open", "Open a file", footer=5, when=_in_collection)
    def action_open(self) -> None:
        title = "Open a level file, zip or folder"
        self.pick_to_open(title, lambda path: self.librarian.read(Source.file(path)), folders=True)

    def _from_a_file(self) -> bool:
        return self.selection.source.kind in ("file", "library")

    @action("ctrl+t", "Encoding", "Read this file's titles in another encoding", when=_from_a_file)
    def action_encoding(self) -> None:
        self.show_dialog(
            dialogs.encodings(self.selection.source, self.librarian.read, self.show_dialog)
        )

    @action("e", "Edit", "Edit this level", when=_in_collection)
    def action_edit(self) -> None:
        open_editor(self, self.app.push_screen, self.selection)

    def on_screen_resume(self) -> None:
        """The browser may have marked a favourite, and the editor may have changed the file."""
        if self.begun and self.is_active:
            source, _, level = self.selection
            self._favourite = standing.is_favourite(self.store, level.identity)
            if source.path and source.path.is_file() and self._stamp != source.stamp:
                self._stamp = source.stamp
                self.guarded(partial(self.librarian.read, source, level))

    @action("E", "Endless", "Endless generated levels", when=_in_collection)
    def action_endless(self) -> None:
        self.show_dialog(dialogs.endless(partial(self.endless.begin, then=self.open)))

    # In and out

    @action("ctrl+e", "Export", "Export this collection", when=_in_collection)
    def action_export(self) -> None:
        def choose_file(suffix: str, whole: bool) -> None:
            name = self.selection.collection.title.replace("/", " ")[:60] + suffix
            write = partial(self.librarian.export, self.selection, whole)
            self.pick_to_save("Export the collection", name, write)

        self.show_dialog(dialogs.export_formats(choose_file))

    @action("v", "Solutions", "Every solution of this level", when=_in_collection)
    def action_solutions(self) -> None:
        from tuigrid.games.sokoban.ui.solutions import SolutionsPanel

        def show(listed: list[solutions.Listed]) -> None:
            has_games = self._from_a_file() and any(each.games for each in collection.levels)
            import_all = partial(self.librarian.import_solutions, self.selection)
            self.show_dialog(
                SolutionsPanel(
                    self,
                    self.tools,
                    listed,
                    import_all if has_games else None,
                    self.optimising.begin,
                )
            )

        _, collection, level = self.selection
        kept = solutions.Solutions(self.store, self.session.start.board, level.games)
        self.jobs.read("Replaying the solutions", kept.listed, show, slow=kept.is_slow)

    @action("i", "Notes", "The level's notes", passive=True)
    def action_notes(self) -> None:
        _, collection, level = self.selection
        self.show_notice(level.name, level.notes or collection.notes or "This level has no notes.")

    @action("C", "Copy the level", passive=True)
    def action_copy_level(self) -> None:
        from tuigrid.games.sokoban.files.writing import level_text

        self.copy(level_text(replace(self.selection.level, notes=""), "xsb"), "the level")

    def paste(self, text: str) -> None:
        from tuigrid.games.sokoban.pasting import pasted_levels, pasted_moves

        if not self._in_collection():
            self.set_status("Nothing can be pasted into this level.", "muted")
        elif not (pasted := pasted_levels(text)):
            if (moves := pasted_moves(text)).letters:
                self.tools.play_line(moves, By.IMPORT)
        elif len(pasted) == 1:
            self.librarian.read(pasted[0])
        else:
            dialogs.add_to_library(self, self.librarian, pasted)


def trial_of(level: Level) -> Page:
    """Nothing there is saved, and a win leaves no record."""
    return SokobanScreen(sources.TRIAL, Collection((level,), "Trying a level"), 1)


def open_editor(page: Page, show: Callable[[Page], object], selection: Selection) -> None:
    from tuigrid.games.sokoban.authoring.collections import drawing_for
    from tuigrid.games.sokoban.ui.editor import LevelEditor

    page.jobs.read(
        "Opening the editor",
        partial(drawing_for, selection),
        lambda opened: show(LevelEditor(trial_of, *opened)),
        slow=selection.source.is_slow,
    )


SCREEN = SokobanScreen
