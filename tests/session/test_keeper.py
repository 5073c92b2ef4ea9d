"""No game in progress is ever lost, in any of the five games, with no screen in sight."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.session.windows import Window, carry_over, comparable, unfinished
from tuigrid import catalog
from tuigrid.games.maze.flood import ExitDistances
from tuigrid.games.maze.recipe import Recipe
from tuigrid.games.maze.rules import Course
from tuigrid.session.keeper import Keeper
from tuigrid.session.saves import Shelf
from tuigrid.storage import tables
from tuigrid.storage.store import Save, Store

every_game = pytest.mark.parametrize("game", catalog.GAMES)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(3).randbytes)


@every_game
def test_a_window_that_has_made_no_move_writes_no_position(game):
    Window(game).wait(5).quit()
    assert unfinished(game) == []


@every_game
def test_one_window_keeps_one_save_however_often_it_saves_and_is_opened(game):
    for _ in range(2):
        window = Window(game).move().wait().move().wait().quit()
    assert unfinished(game) == [window.line] and window.session.moves == 4


@every_game
def test_quitting_an_idle_window_leaves_the_progress_of_a_later_one(game):
    idle = Window(game).move().wait()
    further = Window(game).move(3).quit()
    idle.wait(30).quit()
    assert unfinished(game) == [further.line] and Window(game).quit().session.moves == 4


@every_game
def test_a_move_in_an_older_window_keeps_both_games(game):
    older = Window(game).move().wait()
    further = Window(game).move(3).quit()
    older.move(seed=1).quit()
    assert unfinished(game) == [older.line, further.line]


@every_game
def test_beginning_another_game_keeps_the_last(game):
    window, lines = Window(game), []
    for _ in range(3):
        lines.insert(0, window.move(2).line)
        window.begin_another()
    window.quit()
    assert unfinished(game) == lines


@every_game
def test_an_import_keeps_two_ways_on_from_one_save_and_replaces_a_save_that_was_carried_on(
    game, tmp_path
):
    here, there = tmp_path / "here", tmp_path / "there"
    Window(game, here).move().quit()
    carry_over(here, there)
    onward = Window(game, there).move(2).quit()
    assert carry_over(here, there) == 0
    carry_over(there, here)
    assert unfinished(game, here) == [onward.line]
    ours, theirs = Window(game, here).move(1, 1).quit(), Window(game, there).move(2, 2).quit()
    carry_over(there, here)
    assert set(unfinished(game, here)) == {ours.line, theirs.line}
    assert carry_over(there, here) == 0


@pytest.mark.parametrize("game", ["sokoban", "maze", "puzzle"])
def test_an_import_brings_back_moves_that_have_since_been_undone_and_replaced(game, tmp_path):
    first = Window(game, tmp_path / "here").move(4).quit()
    carry_over(tmp_path / "here", tmp_path / "backup")
    window = Window(game, tmp_path / "here")
    window.session.undo()
    seed = next(s for s in range(99) if _next_move(window, s) != first.line[2][-1])
    window.move(seed=seed).quit()
    carry_over(tmp_path / "backup", tmp_path / "here")
    assert set(unfinished(game, tmp_path / "here")) == {first.line, window.line}


def _next_move(window, seed):
    move = window.move(seed=seed).line[2][-1]
    window.session.undo()
    return move


def test_a_run_that_has_ended_is_not_brought_back_by_an_earlier_export(tmp_path):
    Window("dungeon", tmp_path / "here").move(2).quit()
    carry_over(tmp_path / "here", tmp_path / "backup")
    (window := Window("dungeon", tmp_path / "here")).session.give_up()
    window.quit()
    carry_over(tmp_path / "backup", tmp_path / "here")
    assert unfinished("dungeon", tmp_path / "here") == []


@every_game
def test_a_name_stays_with_its_game_even_if_it_is_given_in_another_window(game):
    window = Window(game).move().wait()
    with Store() as store:
        keeper = Keeper(catalog.spec(game), store)
        keeper.rename(keeper.current(), "周五 [b]")
        window.move().wait(3).quit()
        assert [kept.title for kept in keeper.read(keeper.unfinished())] == ["周五 [b]"]


def test_the_clock_of_a_game_is_kept_though_no_move_is_made():
    Window("puzzle").move().quit()
    Window("puzzle").wait(7).quit()
    assert Window("puzzle").quit().session.seconds == 7


@every_game
def test_help_is_remembered_though_no_move_is_made(game):
    (window := Window(game)).session.mark_helped()
    window.quit()
    assert Window(game).quit().session.assisted


@every_game
@pytest.mark.parametrize("field", ["format", "rules"])
def test_a_save_of_a_later_release_is_left_as_it_is_and_named_as_newer(game, field, command):
    Window(game).move().quit()
    with Store() as store:
        (key,) = store.keys(game, Shelf.OPEN.prefix())
        store.amend(game, key, store.load(game, key, dict) | {field: 99})
        before = store.text(game, key)
    window = Window(game)
    assert window.session.moves == 0 and "needs a newer tuigrid" in str(window.store.notices[0])
    window.move().quit()
    assert "needs a newer tuigrid" in command("saves").err
    with Store() as store:
        assert store.text(game, key) == before and not store.keys("damaged", "")


def test_a_save_is_the_latest_even_if_the_clock_has_been_put_back():
    first = Window("puzzle").wait(3600).move().quit()
    second = Window("puzzle").begin_another().move().quit()
    assert unfinished("puzzle") == [second.line, first.line]


def test_a_long_start_is_written_once_and_goes_with_its_last_save():
    window = Window("maze")
    window.play.open(course := _large_course())
    window.move().wait()
    (stored,) = window.store.times("maze", "start/").items()
    window.move().quit()
    with Store() as store:
        keeper = Keeper(catalog.spec("maze"), store)
        assert list(store.times("maze", "start/").items()) == [stored]
        assert len(store.text("maze", keeper.current().key)) < 1000
        assert keeper.resume(keeper.current()).start.key == course.key
        keeper.delete(keeper.current().key)
        assert store.keys("maze", "") == []


def test_a_long_start_that_is_opened_under_another_title_is_still_whole():
    window = Window("maze")
    window.play.open(_large_course("first"))
    line = window.move().wait().line
    window.play.open(_large_course("second"))
    window.wait(5).quit()
    assert [each[2] for each in unfinished("maze")] == [line[2]]
    with Store() as store:
        (keeper := Keeper(catalog.spec("maze"), store)).delete(keeper.current().key)
        assert store.keys("maze", "") == []


def _large_course(title=""):
    maze = Recipe(300, 300, "binary-tree").make()
    return Course(maze, title, exit_distances=ExitDistances.of(maze))


def test_thousands_of_saves_are_all_kept(command):
    window = Window("puzzle").move().quit()
    with Store() as store:
        (save,) = (save for save in store.saves() if save.key.startswith(Shelf.OPEN.prefix()))
        store.put_saves(Save("puzzle", f"{save.key}{n}", save.value, n) for n in range(3000))
    Window("puzzle").begin_another().move().quit()
    rows = command("saves", "--json").rows
    assert len(rows) == 3002 and [row["current"] for row in rows].count(True) == 1
    assert unfinished("puzzle")[1] == window.line


def test_the_command_lists_every_game_and_marks_those_that_resume(command):
    for game in catalog.GAMES:
        Window(game).move(2).begin_another().move().quit()
    rows = command("saves", "--json").rows
    for game in catalog.GAMES:
        own = [(row["moves"], row["current"]) for row in rows if row["game"] == game]
        assert own == [(1, True), (2, False)]
    assert all(row["title"] and row["saved"].startswith("2026-03-1") for row in rows)
    assert command("saves", "maze").out.count("maze ") == 2


def test_no_play_loads_textual():
    imports = "".join(f"import {package}.play;" for package in catalog.GAMES.values())
    program = f"import sys, json; {imports} print(json.dumps('textual' in sys.modules))"
    assert json.loads(subprocess.check_output([sys.executable, "-c", program])) is False


class SharedFolders(RuleBasedStateMachine):
    """Windows on two machines play, quit and are killed, between imports and locked stores."""

    windows = some.integers(0, 11)

    def __init__(self):
        super().__init__()
        self.scratch = Path(tempfile.mkdtemp())
        self.folders = self.scratch / "a", self.scratch / "b"
        self.open, self.saved, self.locked = [], {folder: set() for folder in self.folders}, False
        self.patches = [
            patch("os.urandom", random.Random(0).randbytes),
            patch.object(tables, "apply", self.apply),
        ]
        for each in self.patches:
            each.start()

    def apply(self, connection, *arguments, real=tables.apply):
        if self.locked and connection.execute("PRAGMA database_list").fetchone()[2]:
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise error
        return real(connection, *arguments)

    def pick(self, number):
        return self.open[number % len(self.open)]

    def note_saved(self, folder, window):
        if window.session.moves:
            self.saved[folder].add(window.line)

    @initialize(game=some.sampled_from(list(catalog.GAMES)))
    def begin(self, game):
        """Most windows are of one game, so that they meet."""
        self.game = game
        self.open_window(0, None)
        self.move(0, 2, 0, saves=True)
        self.open_window(0, None)

    @rule(side=some.integers(0, 1), game=some.sampled_from([*[None] * 10, *catalog.GAMES]))
    def open_window(self, side, game):
        self.open.append((self.folders[side], Window(game or self.game, self.folders[side])))

    @precondition(lambda self: self.open)
    @rule(
        number=windows, count=some.integers(1, 4), seed=some.integers(0, 9), saves=some.booleans()
    )
    def move(self, number, count, seed, saves):
        folder, window = self.pick(number)
        window.move(count, seed)
        if saves:
            self.note_saved(folder, window.wait())

    @precondition(lambda self: self.open)
    @rule(number=windows)
    def begin_another(self, number):
        folder, window = self.pick(number)
        window.play.flush()
        self.note_saved(folder, window)
        window.begin_another()

    @precondition(lambda self: self.open)
    @rule(number=windows, which=some.integers(0, 9))
    def resume_from_the_list(self, number, which):
        folder, window = self.pick(number)
        window.play.flush()
        self.note_saved(folder, window)
        if listed := list(window.play.keeper.read(window.play.keeper.unfinished())):
            window.play.keeper.prefer(kept := listed[which % len(listed)])
            assert window.play.resume_saved(kept)

    @precondition(lambda self: self.open)
    @rule(number=windows, killed=some.booleans())
    def end(self, number, killed):
        folder, window = self.open.pop(number % len(self.open))
        if killed:
            window.kill()
        else:
            self.note_saved(folder, window.quit())

    @rule()
    def lock_or_unlock(self):
        self.locked = not self.locked

    @precondition(lambda self: not self.locked)
    @rule(side=some.integers(0, 1))
    def carry_over(self, side):
        source, target = self.folders[side], self.folders[1 - side]
        carry_over(source, target)
        self.saved[target] |= self.saved[source]

    def teardown(self):
        self.locked = False
        try:
            for _, window in self.open:
                window.kill()
            for folder, saved in self.saved.items():
                kept = [
                    line for game in {line[0] for line in saved} for line in _kept(game, folder)
                ]
                for game, start, moves in saved:
                    assert any(
                        line[:2] == (game, start) and line[2][: len(moves)] == moves
                        for line in kept
                    )
        finally:
            for each in self.patches:
                each.stop()
            shutil.rmtree(self.scratch)


def _kept(game, folder):
    """The lines that can be resumed, and those that were played to their end."""
    yield from unfinished(game, folder)
    with Store(folder) as store:
        for record in store.records(game):
            if record.won or game != "puzzle":  # a DNF is recorded, but must still be resumable
                rules = catalog.spec(game).rules_of(record.rules)
                moves = rules.read_moves(rules.read_start(record.start), record.moves)
                yield game, record.start.partition(";")[0], tuple(map(comparable, moves))


TestEverySavedLineCanBeResumed = SharedFolders.TestCase
TestEverySavedLineCanBeResumed.settings = settings(
    max_examples=int(os.environ.get("TUIGRID_TRIES", 60)),
    stateful_step_count=30,
    phases=[Phase.generate],
)
