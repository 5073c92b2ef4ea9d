"""A level is the same level however it is drawn, and its progress follows it."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.driver import playing
from tests.games.sokoban.plays import bookmarks, play_of, played, walk
from tuigrid.core.errors import InputError
from tuigrid.games.sokoban import Board, Position, sources, verify
from tuigrid.games.sokoban.identity import TURNS, form_of
from tuigrid.games.sokoban.saved import copies
from tuigrid.games.sokoban.steering import walks
from tuigrid.storage.store import Store

FIXTURES = Path(__file__).parents[2] / "fixtures"
LEVELS = sources.TUTORIAL.read().levels
ROOM = "#######\n#     #\n# $   #\n#@  . #\n#######"
ROOM_MIRRORED = "* #######\n  #@    #\n  #   $ #\n  # .   #\n  #######"


def board(drawn):
    return Board.from_rows(drawn.replace("|", "\n").split("\n"))


def disguised(original, turn, choice):
    position, region = Position(original), sorted(walks(original, original.boxes, original.player))
    position.player = region[choice % len(region)]
    return Board.from_rows(["$ . ###", *(f"  #{row}" for row in turn.rows(position.rows()))])


@given(st.sampled_from(LEVELS), st.sampled_from(TURNS), st.integers(0, 99))
def test_a_turned_padded_level_is_recognised_and_its_solution_fits(level, turn, choice):
    copy = disguised(original := level.board(), turn, choice)
    moves = copies.fitted(Position(original).play(level.games[0].moves), original, copy)
    assert copy.identity == original.identity and copy.key != original.key
    assert Position(copy).play(moves) == moves and verify(copy, moves).status == "solved"


def test_a_wall_a_goal_a_box_or_the_players_region_makes_another_level():
    drawn = [
        "#######|#@ $ .#|#######",
        "#######|#  $@.#|#######",
        "#######|#@$  .#|#######",
        "#######|#@ $. #|#######",
        "#######|#@ $ .#|## ####|#######",
    ]
    assert len({board(each).identity for each in drawn}) == len(drawn)


@given(st.lists(st.text("#  .$*@+x", max_size=4), max_size=3), st.sampled_from(["#", ""]))
def test_exactly_the_playable_levels_have_a_form(inner, side):
    rows = ["#" * 8, f"#$.{side}", *(f"#{row:6}#" for row in inner), "#" * 8]
    try:
        playable = bool(Board.from_rows(rows))
    except InputError:
        playable = False
    assert (form_of(rows) is not None) == playable


def test_turns_undo_and_follow_each_other():
    for first in TURNS:
        assert first.inverse.rows(first.rows(["ab", "cd", "ef"])) == ("ab", "cd", "ef")
        for second in TURNS:
            assert first.then(second).rows(["ab", "cd"]) == second.rows(first.rows(["ab", "cd"]))


def test_a_game_its_redo_and_its_bookmarks_move_to_the_copy_that_is_opened():
    with Store() as store:
        walk(play := play_of(store, ROOM), "uR")
        play.add_bookmark()
        walk(play, "Ru")
        play.session.undo()
        play.close_game()
        session = (play := play_of(store, ROOM_MIRRORED)).session
        assert "".join(session.timeline.moves) == "rrrrdLLu" and session.moves == 7
        assert bookmarks(play) == ["rrrrdL"]
        session.restart()
        play.close_game()
        assert play_of(store, ROOM).session.moves == 0
        assert len(play.keeper.unfinished()) == 1


async def test_a_win_counts_on_every_copy(levels):
    async with playing(levels(ROOM, ROOM_MIRRORED)) as user:
        await user.walk("uRRurD")
        await user.press("n")
        assert user.shows("2 solved") and user.shows("Best 10 moves, 3 pushes")
        await user.walk("rlrrrrdLLulD")
        assert "your best is 10" in user.dialog
        assert sources.places(user.app.store)[0].solved == 2


@pytest.fixture(params=["folder", "export"])
def stored_by(request, home, command):
    def bring(version):
        if request.param == "folder":
            shutil.copytree(FIXTURES / version / "home", home, copy_function=shutil.copy)
        else:
            assert command("import", FIXTURES / version / "export.json").status == 0

    return bring


async def test_released_progress_follows_into_turned_copies(stored_by, levels):
    stored_by("943b78d")
    turned = ("\n".join(TURNS[2].rows(level.rows)) for level in (LEVELS[1], LEVELS[0]))
    async with playing(levels(*turned)) as user:
        assert user.shows("1 solved") and user.shows("udl")
        assert bookmarks(user.screen.play) == ["udl"]
        assert user.screen.session.line_assisted


def test_an_unfinished_game_of_format_2_is_resumed_within_its_collection(stored_by):
    stored_by("format-2")
    with Store() as store:
        play = play_of(store)
        assert play.resume_saved(play.keeper.current()) and not store.notices
        assert (play.selection.collection.title, played(play)) == ("Yard", "rRR")
        assert str(play.keeper.current().title) == "Yard: Level 2"


async def test_progress_of_format_2_follows_into_turned_copies(
    stored_by, levels, command, tmp_path
):
    stored_by("format-2")
    begun = "########\n#.  $ @#\n# # $  #\n#   .  #\n########"
    async with playing(levels(begun, ROOM_MIRRORED, "######\n#.   #\n#  $@#\n######")) as user:
        assert user.played == "lLL" and user.shows("lLLL") and user.shows("1 solved")
        assert bookmarks(user.screen.play) == ["lL"]
    rows = command("sokoban", "solutions", tmp_path / "set.xsb", "--json").rows
    assert [(row["number"], row["solution"], row["by"]) for row in rows] == [
        (2, "rrrrdLLulD", "you")
    ]
