"""Which level is resumed, which comes next, and what is kept. No screen is involved."""

import os
import sys

import pytest

from tests.games.sokoban.plays import bookmarks, play_of, played, walk
from tuigrid.games.sokoban import Board, sources
from tuigrid.games.sokoban.level import Collection, Level, SavedGame
from tuigrid.games.sokoban.saved.standing import Standing
from tuigrid.games.sokoban.sources import Source
from tuigrid.session.events import By, Remarked
from tuigrid.session.saves import Shelf
from tuigrid.storage.store import Store

ROOM = "#######\n#     #\n# $   #\n#@  . #\n#######"
ROOM_MIRRORED = "#######\n#     #\n#   $ #\n# .  @#\n#######"
HALL = "######\n#@$ .#\n######"
BROKEN = "#######\n#@$ $.#\n#######"


@pytest.fixture
def store():
    with Store() as store:
        yield store


def started(store, *asked):
    (play := play_of(store)).start(*asked)
    return play


def resumed(store, kept):
    play = play_of(store)
    assert play.resume_saved(kept)
    return play


def unfinished(play):
    """The saved games, the latest first."""
    play.flush()
    return list(play.keeper.read(play.keeper.unfinished()))


def remarks_of(play):
    said = []
    play.subscribe(lambda event: isinstance(event, Remarked) and said.append(str(event.message)))
    return said


def test_it_begins_at_the_tutorial_and_saves_no_game_until_there_is_a_move(store):
    play = started(store)
    assert (play.selection.source, play.selection.level.number) == (sources.TUTORIAL, 1)
    play.turn(1)
    play.close_game()
    assert unfinished(play) == [] and Standing.of(store).begun == set()
    assert started(store).selection.level.number == 2


def test_each_level_keeps_its_game_and_the_last_one_is_resumed(store):
    walk(play := play_of(store, HALL, ROOM), "r")
    play.turn(1)
    walk(play, "ur")
    play.close_game()
    play = started(store)
    assert played(play) == "uR" and play.keeper.current().game.moves == "uR"
    play.turn(-1)
    assert played(play) == "R" and len(Standing.of(store).begun) == 2


def test_a_win_is_no_longer_unfinished_and_the_next_start_is_at_the_next_level(store):
    walk(play := play_of(store, HALL, ROOM), "rr")
    assert (play.solved, len(play.wins), play.earlier_wins, unfinished(play)) == (1, 1, [], [])
    play = started(store)
    assert play.selection.level.number == 2
    play.turn(-1)
    assert played(play) == "" and play.session.timeline.can_redo and unfinished(play) == []


def test_turning_passes_over_a_broken_level_and_stops_at_either_end(store):
    said = remarks_of(play := play_of(store, HALL, BROKEN, ROOM))
    for way in (-1, 1, 1):
        play.turn(way)
    assert play.selection.level.number == 3
    assert said == [
        "This is the first level that can be played.",
        "Skipped level 2, line 5: 2 boxes but 1 goal",
        "This is the last level that can be played.",
    ]


def test_the_next_unsolved_level_skips_every_copy_of_a_solved_one(store):
    walk(play := play_of(store, ROOM, ROOM_MIRRORED, HALL), "urrurd")
    play.next_unsolved()
    assert play.selection.level.number == 3


def test_a_second_windows_line_is_a_saved_game_and_either_can_be_resumed(store):
    walk(first := play_of(store, HALL + "\nTitle: Hall", ROOM), "r")
    first.turn(1)
    walk(first, "r")
    first.flush()
    second = started(store)
    for play, letters in ((first, "u"), (second, "rr")):
        walk(play, letters)
        play.close_game()
    games = unfinished(first)
    assert [kept.game.moves for kept in games] == ["rrr", "rU", "R"] and bookmarks(first) == []
    assert [str(kept.title) for kept in games[1:]] == ["Pasted: Level 2", "Pasted 1: Hall"]
    for kept, number in zip(games, (2, 2, 1), strict=True):
        play = resumed(store, kept)
        assert (played(play), play.selection.level.number) == (kept.game.moves, number)


def test_a_saved_game_finds_its_level_in_a_renumbered_file_or_opens_without_it(store, tmp_path):
    (path := tmp_path / "set.xsb").write_text(f"{ROOM}\nTitle: Room")
    walk(play := started(store, Source.file(path)), "ur")
    (kept,) = unfinished(play)
    for text, kind, number in ((f"{HALL}\n\n{ROOM}", "file", 2), (HALL, "pasted", 1)):
        path.write_text(text)
        play = resumed(store, kept)
        assert played(play) == "uR"
        assert (play.selection.source.kind, play.selection.level.number) == (kind, number)
    path.unlink()
    play = resumed(store, kept)
    assert played(play) == "uR"
    assert play.selection.level.title == "Room"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_game_from_a_file_whose_name_is_not_utf_8_is_resumed(store, tmp_path):
    (path := tmp_path / os.fsdecode(b"caf\xe9.xsb")).write_text(ROOM)
    walk(play := started(store, Source.file(path)), "ur")
    (kept,) = unfinished(play)
    play = resumed(store, kept)
    assert played(play) == "uR"
    assert play.selection.source.path == path and not store.notices


def test_an_old_game_whose_level_is_not_known_says_so_and_waits_for_the_level(store):
    key = Board.from_rows(ROOM.split("\n")).key
    store.save("sokoban", f"level:{key}", {"format": 2, "moves": "uR", "cursor": 2})
    (kept,) = unfinished(play := play_of(store))
    assert not play.resume_saved(kept) and "was not found" in str(store.take_notices()[0])
    play = play_of(store, ROOM)
    (kept,) = unfinished(play)
    assert played(play) == "uR" and str(kept.title) == "Pasted: Level 1"


def test_a_reverse_game_is_kept_apart_and_is_resumed_in_reverse(store):
    walk(play := play_of(store, ROOM), "u")
    play.toggle_reverse()
    walk(play, "rr")
    backward, forward = unfinished(play)
    assert str(backward.title).endswith("(reverse)") and forward.game.moves == "u"
    play = resumed(store, backward)
    assert play.pulling and played(play) == "rr"
    play.go_forward()
    assert played(play) == "u"


@pytest.mark.parametrize("helped", [False, True])
def test_games_that_meet_are_joined_with_any_help_that_the_reverse_one_had(store, helped):
    walk(play := play_of(store, ROOM, pulling=True), "rrruU")
    if helped:
        play.session.mark_helped()
    play.go_forward()
    walk(play, "uR")
    assert play.find_meeting() is None
    walk(play, "R")
    play.join(play.find_meeting())
    assert [(r.moves, r.assisted) for r in play.records()] == [("uRRurD", helped)]
    play.toggle_reverse()
    assert played(play) == "" and "".join(play.session.timeline.moves) == "rrruU"


def test_a_bookmark_is_kept_once_and_is_not_an_unfinished_game(store):
    play = play_of(store, ROOM)
    for letters in ("u", "r", ""):
        walk(play, letters)
        play.add_bookmark()
    play.session.undo()
    play.add_bookmark()
    assert bookmarks(play) == ["uR", "u"] and len(unfinished(play)) == 1
    play.toggle_reverse()
    assert bookmarks(play) == []


def test_going_to_a_bookmark_keeps_a_line_only_if_its_pushes_would_be_lost(store):
    walk(play := play_of(store, ROOM), "ur")
    play.add_bookmark()
    (mark,) = play.saved_level.on(Shelf.BOOKMARKS)
    for letters, kept in (("urr", []), ("rr", []), ("ru", ["rU"])):
        play.session.restart()
        walk(play, letters)
        play.return_to(mark)
        assert played(play) == "uR" and bookmarks(play) == ["uR", *kept]


def test_a_bookmark_that_was_set_with_help_is_help_in_a_later_game(store):
    (play := play_of(store, HALL)).load_line("R", 1, By.SOLVER)
    play.add_bookmark()
    walk(play, "r")
    play.session.restart()
    assert not play.session.assisted
    play.return_to(next(play.saved_level.on(Shelf.BOOKMARKS)))
    assert played(play) == "R" and play.session.assisted


def test_a_files_games_are_kept_beside_the_players_and_the_furthest_opens(store):
    walk(play := play_of(store, ROOM), "rrr")
    play.close_game()
    games = [SavedGame("", "uRRu"), SavedGame("", "rr"), SavedGame("", "rU")]
    for _ in range(2):
        play.saved_level.add_from_file([*games, SavedGame("Bookmark", "u")])
        assert [kept.game.moves for kept in unfinished(play)] == ["uRRu", "rU", "rrr"]
    assert played(started(store)) == "uRRu" and bookmarks(play) == ["u"]


def test_a_trial_from_the_editor_leaves_nothing(store):
    collection = Collection((Level(tuple(ROOM.split("\n")), 1),), "Trying a level")
    walk(play := started(store, sources.TRIAL, collection, 1), "ru")
    play.load_line("uRRurD", 6, By.PLAYER)
    play.close_game()
    assert play.session.over and store.saves() == [] and store.records() == []
