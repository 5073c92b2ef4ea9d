"""The Sokoban screen: a level within its collection, the day's level, or one on trial."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from tuigrid.core.errors import InputError
from tuigrid.core.files import QUICK_TO_READ
from tuigrid.core.geometry import Direction
from tuigrid.core.text import count
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.bookmarks import Bookmark, Bookmarks
from tuigrid.games.sokoban.coach import coach
from tuigrid.games.sokoban.endless import Endless, daily_job, daily_selection
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.librarian import Librarian
from tuigrid.games.sokoban.notation import Moves, parse_moves
from tuigrid.games.sokoban.rules import Position, TitledBoard
from tuigrid.games.sokoban.sources import GAME, Selection, Source
from tuigrid.games.sokoban.spec import SPEC
from tuigrid.games.sokoban.ui import dialogs, sidebar
from tuigrid.games.sokoban.ui.mouse import Mouse
from tuigrid.games.sokoban.ui.scene import Mark, SessionScene
from tuigrid.games.sokoban.ui.skins import SKINS, chosen_skin
from tuigrid.session.events import By, Ended, Event, Moved, Restarted
from tuigrid.session.session import Session
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt, whole_number
from tuigrid.ui.input.actions import action, actions, directions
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
    ) -> None:
        """With no source it continues the last collection; with no number, its last level."""
        super().__init__(day)
        self._asked = source, collection, number
        self._on_trial = source is sources.TRIAL
        self._mouse = Mouse(self._carry_out, self.set_status)

    def start(self) -> None:
        self.endless = Endless(self.jobs, self.store)
        self._warns = self.store.setting(GAME, "warnings", True)
        self._shades = self.store.setting(GAME, "shading", False)
        tell, complain = partial(self.set_status, ink="good"), partial(self.set_status, ink="bad")
        self.librarian = Librarian(self.store, self.jobs, self.timers, self.open, tell, complain)
        source, collection, number = self._asked
        if self.day:
            label, making = "Making the day's level", daily_job(self.day)
            self.jobs.wait_for(label, making, lambda text: self.open(daily_selection(text)))
        elif source:
            self.librarian.begin(source, collection, number)
        else:
            self.librarian.carry_on(number)

    def cancel_work(self) -> None:
        if not (self.begun or self.day):  # the last collection was being read
            self.librarian.begin(sources.TUTORIAL)
        super().cancel_work()

    def open(self, selection: Selection) -> bool:
        """Returns whether the level had been left won."""
        start, skipped = selection.start, selection.collection.skipped
        arriving = not self.begun or selection.collection is not self.selection.collection
        self.interrupt()
        self.put_down()
        self.selection, self._best = selection, sidebar.best_of(self.store.records(GAME, start.key))
        slot = f"level:{start.key}"
        session = Session(SPEC, start) if self._on_trial else self.slots.open(slot, start)
        if left_won := session.over:
            session.restart()
        self.coach = coach.Coach(session, self.jobs, self._advised)
        self.bookmarks = Bookmarks(session)
        self.begin(session)
        self.scene.skin = chosen_skin(self.store)
        self._remember(selection)
        self.endless.prepare(selection, self._remember)
        if arriving and skipped:
            others = f", and {len(skipped) - 1} more" if skipped[1:] else ""
            self.set_status(f"Skipped {skipped[0]}{others}", "bad")
        return left_won

    def _remember(self, selection: Selection) -> None:
        self.selection = selection
        self.solved = sources.solved(selection.collection, self.store.boards_won(GAME))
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

    def sidebar(self) -> Iterable[Part]:
        session, par = self.session, self.selection.level.par
        yield from sidebar.titles(self.selection, self.solved)
        goals = len(session.start.board.goals)
        yield from sidebar.figures(self.completed, goals, self.moves, self.pushes)
        yield self._best
        if par is not None:
            yield Stats(("Par", count(par, "push"))).needed(Need.SOME)
        yield Gap()
        lost = self._warns and self.coach.deadlock
        third = Button(self.action_rescue, lit=True) if lost else self.action_coach
        rows = [self.undo_buttons(), Buttons(self.action_hint, self.action_solve, third)]
        if self._in_collection():
            rows.append(
                Buttons(Button(self.action_previous, "Prev"), self.action_go, self.action_next)
            )
            rows.append(Buttons(self.action_browse, self.action_open, self.action_bookmarks))
        elif self._on_trial:
            rows.append(Buttons(Button(self.action_back, "Back to the editor")))
        yield from spaced(*rows)
        yield from history(session)

    def show_board(self) -> None:
        marks: dict[int, Mark] = dict.fromkeys(
            self.coach.detector.dead if self._shades else (), "dead"
        )
        if self._warns and (deadlock := self.coach.deadlock):
            marks |= dict.fromkeys(deadlock.boxes, "fault")
        if hint := self.coach.hint:
            if self.coach.told_where:
                marks |= dict.fromkeys(hint.path, "path")
                marks[hint.path[-1]] = "hint"
            marks[hint.box] = "hint"
        self.scene.marks = marks | self._mouse.marks()

    def status(self) -> Status:
        if self.session.over:
            return "Level complete", "good"
        if self._warns and (deadlock := self.coach.deadlock):
            return f"Deadlock: {deadlock.reason}. Undo, or Rescue.", "bad"
        if self.coach.hint and self.coach.told_where:
            return (
                "Hint: push it along the trail to the marked square. Hint again to do it.",
                "info",
            )
        if self.coach.hint:
            return "Hint: move the marked box next. Hint again to see where.", "info"
        is_lesson = self.selection.source == sources.TUTORIAL
        return self.selection.level.notes if is_lesson else "", "muted"

    def ended(self, event: Ended) -> None:
        selection, again = self.selection, Choice("Again", self.action_restart, "r")
        if self._on_trial:
            choices = Choice("Editor", self.action_back, "e"), again
            self.show_dialog(dialogs.victory(event.record, None, selection, choices))
            return
        self._best = sidebar.best_of([*event.earlier, event.record])
        self._remember(selection)
        if self.day:
            onward = Choice("Done", self.action_back)
        elif selection.neighbour(1) or selection.source.kind == "endless":
            onward = Choice("Next level", self.action_next, "n")
        else:
            onward = Choice("More", partial(self._browse, collections=True), "n")
        shorten = Choice("Shorten", self.action_solve, "x")
        self.show_dialog(
            dialogs.victory(event.record, event.earlier, selection, (onward, shorten, again))
        )

    # Moving

    def _may_move(self) -> bool:
        if self.session.over:
            self.set_status("Level complete. Undo, restart, or go on to the next.", "good")
        return not self.session.over

    @actions(directions())
    def move(self, direction: Direction) -> None:
        if self._may_move():
            self.session.play(self.session.state.spelled(direction.letter))

    def pointer(self, pointer: Pointer) -> None:
        if pointer.kind != "press" or self._may_move():
            self._mouse.handle(pointer, self.session.state)

    def _carry_out(self, letters: str, by: By = By.PLAYER) -> None:
        """Animate moves as one undo step, in about a second at most."""
        self.glide(self.steps(letters, by, joined=True), max(28, len(letters)))

    def _play_line(self, moves: Moves, by: By, after: str = "") -> None:
        """Play a line that the player did not just make, from the start or `after` their moves."""
        from tuigrid.games.sokoban.pasting import line_from

        checking = partial(line_from, self.session.start.board, after, moves)
        slow = len(moves.letters) > QUICK_TO_READ // 4
        self.jobs.read("Checking the moves", checking, partial(self._watch, by), slow=slow)

    def _watch(self, by: By, line: tuple[Moves, int]) -> None:
        session, (moves, start) = self.session, line
        letters = moves.letters
        if self.bookmarks.keep_line(letters):
            self.set_status("Your own moves are kept as a bookmark.", "muted")
        session.load(letters, start, by, legal=True)

        def steps() -> Iterator[None]:
            while session.moves < moves.cursor:
                session.seek(session.moves + 1)
                if session.over:
                    return
                yield None

        self.play_back(steps(), self.replay_rate(len(letters)))

    @action("U pageup", "Undo a push")
    def action_undo_push(self) -> None:
        moves, earlier = self.session.timeline.moves, range(self.moves - 1, -1, -1)
        self.session.seek(next((index for index in earlier if moves[index].isupper()), 0))

    @action("Y pagedown", "Redo a push")
    def action_redo_push(self) -> None:
        moves = self.session.timeline.moves
        later = range(self.moves, len(moves))
        self.session.seek(next((n + 1 for n in later if moves[n].isupper()), len(moves)))

    @action("m", "Bookmark", "Bookmark this position")
    def action_bookmark(self) -> None:
        self.bookmarks.mark_position()
        self.set_status(f"Bookmarked move {self.moves}.", "good")

    @action("M '", "Marks", "Go back to a bookmark")
    def action_bookmarks(self) -> None:
        def go(mark: Bookmark) -> None:
            if self.bookmarks.return_to(mark):
                self.set_status("The moves that you left are kept as a bookmark.", "muted")

        self.show_dialog(dialogs.bookmarks(self.bookmarks.all, self.action_bookmark, go))

    @action("z", "Skin", "The next skin", passive=True)
    def action_skin(self) -> None:
        skin = SKINS[(SKINS.index(self.scene.skin) + 1) % len(SKINS)]
        self.store.save(GAME, "skin", skin.name)
        self.scene = SessionScene(self.session, skin)
        self.set_status(f"Skin: {skin.name}")

    # The coach

    @action("t", "Hint", "Hint: which box, then where, then do it", footer=2)
    def action_hint(self) -> None:
        if self._may_move():
            self.coach.give_hint()

    @action("x", "Solve", "Solve from here, or shorten a win", footer=3)
    def action_solve(self) -> None:
        if self.session.over:
            self.coach.shorten()
        else:
            self.coach.solve()

    @action("f", "Rescue", "Find the last moment when the level could be won")
    def action_rescue(self) -> None:
        if self._may_move():
            self.coach.rescue()

    @action("!", "Warnings", "Deadlock warnings on or off", passive=True)
    def action_warnings(self) -> None:
        self._warns = not self._warns
        self.store.save(GAME, "warnings", self._warns)
        self.set_status(f"Warnings are {'on' if self._warns else 'off'}.")

    @action(";", "Shading", "Shade the squares that a box can never leave", passive=True)
    def action_shading(self) -> None:
        self._shades = not self._shades
        self.store.save(GAME, "shading", self._shades)
        on = "A box on a shaded square can never reach a goal."
        self.set_status(on if self._shades else "Shading is off.")

    @action("", "Coach", "The coach's rescue and warnings")
    def action_coach(self) -> None:
        choices = [
            Choice("Can I still win? If not, rescue me", self.action_rescue, "f"),
            Choice(f"Turn warnings {'off' if self._warns else 'on'}", self.action_warnings, "!"),
            Choice(
                f"{'Unshade' if self._shades else 'Shade'} dead squares", self.action_shading, ";"
            ),
        ]
        self.show_dialog(Menu("Coach", choices))

    def _advised(self, advice: coach.Advice) -> None:
        session, played = self.session, "".join(self.session.timeline.played)
        match advice:
            case coach.Moves(letters, whole=False):
                self._carry_out(letters, By.SOLVER)
            case coach.Moves(letters):
                self.bookmarks.keep_line(played + letters)
                self.play_back(
                    self.steps(letters, By.SOLVER, joined=False), self.replay_rate(len(letters))
                )
            case coach.GaveUp():
                self.show_dialog(dialogs.gave_up(advice, self.coach.rescue))
            case coach.WayBack(moment=None):
                self.show_notice("No way to win", "This level cannot be won, even from the start.")
            case coach.WayBack(int(moment), proved) if moment < len(played):
                rows = min(self.app.size.height - 12, 20)
                self.show_dialog(dialogs.way_back(session, moment, proved, self.scene.skin, rows))
            case coach.WayBack():
                self.set_status("Nothing is lost: the level can still be won from here.", "good")
            case _:
                self.show_dialog(
                    dialogs.improvement(played, advice, partial(self._watch_text, by=By.SOLVER))
                )

    def _watch_text(self, text: str, by: By) -> None:
        self._play_line(parse_moves(text), by)

    # Other levels

    def _turn(self, way: int) -> None:
        _, collection, level = self.selection
        if not (there := self.selection.neighbour(way)):
            end = "last" if way > 0 else "first"
            self.set_status(f"This is the {end} level that can be played.", "muted")
            return
        self.open(there)
        if error := collection.level(level.number + way).error:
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

    @action("g", "Go to", "Go to a level by number", when=_in_collection)
    def action_go(self) -> None:
        def go(number: int) -> None:
            self.open(self.selection._replace(level=self.selection.collection.level(number)))

        total = len(self.selection.collection.levels)
        self.show_dialog(Prompt("Go to level", f"From 1 to {total}.", go, whole_number(1, total)))

    @action("b", "Levels", "Browse collections and levels", footer=3, when=_in_collection)
    def action_browse(self) -> None:
        self._browse(collections=False)

    def _browse(self, collections: bool) -> None:
        from tuigrid.games.sokoban.ui.browser import Browser

        def chosen(selection: Selection | None) -> None:
            self.perform(partial(self.open, selection) if selection else self.action_endless)

        self.session.flush()
        self.app.push_screen(Browser(self.selection, collections, chosen, editor_of))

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
        self.app.push_screen(editor_of(self.selection))

    def on_screen_resume(self) -> None:
        """The editor may have changed the user's own collection."""
        if self.begun and self.is_active and self.selection.source.key == sources.OWN.key:
            source, collection, level = self.selection
            with contextlib.suppress(InputError):
                if (mine := source.read()) != collection:
                    self.open(Selection(source, mine, mine.level(level.number)))

    @action("E", "Endless", "Endless generated levels", when=_in_collection)
    def action_endless(self) -> None:
        self.show_dialog(dialogs.endless(partial(self.endless.begin, then=self.open)))

    # In and out

    @action("ctrl+e", "Export", "Export this collection", when=_in_collection)
    def action_export(self) -> None:
        def choose_file(suffix: str, mine: bool) -> None:
            name = self.selection.collection.title.replace("/", " ")[:60] + suffix
            write = partial(self.librarian.export, self.selection, mine)
            self.pick_to_save("Export the collection", name, write)

        self.show_dialog(dialogs.export_formats(choose_file))

    @action("v", "Solutions", "Watch your bests, or the file's solutions", when=_in_collection)
    def action_solutions(self) -> None:
        from tuigrid.games.sokoban import library

        import_all = partial(self.librarian.import_solutions, self.selection)
        own = library.own_solutions(self.store, self.selection.level)
        if choices := dialogs.solution_choices(self.selection, own, self._watch_text, import_all):
            self.show_dialog(Menu("Solutions", choices))
        else:
            words = "The file has no solution for this level, and you have no best yet."
            self.set_status(words, "muted")

    @action("i", "Notes", "The level's notes", passive=True)
    def action_notes(self) -> None:
        _, collection, level = self.selection
        self.show_notice(level.name, level.notes or collection.notes or "This level has no notes.")

    @action("c", "Copy the moves", passive=True)
    def action_copy_moves(self) -> None:
        self.copy("".join(self.session.timeline.played), count(self.moves, "move"))

    @action("C", "Copy the level", passive=True)
    def action_copy_level(self) -> None:
        from tuigrid.games.sokoban.files.writing import level_text

        self.copy(level_text(replace(self.selection.level, notes=""), "xsb"), "the level")

    def paste(self, text: str) -> None:
        from tuigrid.games.sokoban.pasting import read_paste

        if not self._in_collection():
            self.set_status("Nothing can be pasted into this level.", "muted")
        elif isinstance(pasted := read_paste(text), Source):
            self.librarian.read(pasted)
        elif pasted.letters:
            self._play_line(pasted, By.IMPORT, "".join(self.session.timeline.played))


def trial_of(level: Level) -> Page:
    """Nothing there is saved, and a win leaves no record."""
    return SokobanScreen(sources.TRIAL, Collection((level,), "Trying a level"), 1)


def editor_of(selection: Selection) -> Page:
    from tuigrid.games.sokoban.authoring import drawing_of
    from tuigrid.games.sokoban.ui.editor import LevelEditor

    drawing = drawing_of(selection.level)
    if selection.source.key == sources.OWN.key:
        drawing = drawing.with_fields(own=selection.level.key)
    return LevelEditor(trial_of, drawing)


SCREEN = SokobanScreen
