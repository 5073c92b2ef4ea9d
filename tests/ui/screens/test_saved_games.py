"""The Saved games screen: every unfinished game, with its picture, by keys and by mouse."""

import os
import random
from datetime import UTC, datetime

import pytest

from tests.driver import SIZES, playing
from tests.session.windows import Window, line_of, unfinished
from tuigrid import catalog
from tuigrid.storage.store import Store


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(3).randbytes)


def two_games(game):
    """The lines of the earlier and the later."""
    window = Window(game).move(4)
    return window.line, window.begin_another().move(2).quit().line


@pytest.mark.parametrize("game", catalog.GAMES)
@pytest.mark.parametrize("start", ["home", "game"])
async def test_an_earlier_game_is_resumed_and_is_then_the_one_that_opens(game, start):
    earlier, _ = two_games(game)
    async with playing(catalog.screen(game) if start == "game" else None) as user:
        await user.press("ctrl+l", "down", "enter")
        assert line_of(user.screen.session) == earlier and len(user.app.screen_stack) == 2
    async with playing(catalog.screen(game)) as user:
        assert line_of(user.screen.session) == earlier
    assert len(unfinished(game)) == 2


@pytest.mark.parametrize("game", catalog.GAMES)
async def test_the_picture_is_that_of_the_chosen_position(game):
    two_games(game)
    async with playing(size=(120, 40)) as user:
        await user.press("g")
        pictures = []
        for key in ("home", "down", "up"):
            await user.press(key)
            pictures.append([row[60:] for row in user.app.cells[2:-8]])
        assert pictures[0] == pictures[2] != pictures[1]
        assert len({cell.bg for row in pictures[0] for cell in row}) > 3


async def test_renaming_deleting_and_resuming_by_mouse_alone():
    earlier, _ = two_games("sokoban")
    Window("puzzle").wait(60).move().quit()
    async with playing() as user:
        await user.click("Saved games")
        await user.click("Vault 2")
        assert user.shows("2 moves") and user.shows("Saved games: 3")
        await user.click("Rename")
        await user.press(*"[b]仓库")
        await user.click("OK")
        assert user.shows("Sokoban [b]仓库") and user.shows("Vault 2")
        await user.click("Delete")
        assert "[b]仓库 cannot be brought back" in user.dialog
        await user.click("Cancel")
        await user.click("Delete")
        await user.click("Delete (y)")
        assert user.shows("Saved games: 2") and not user.shows("仓库")
        await user.click("Resume")
        assert line_of(user.screen.session) == earlier
    assert unfinished("sokoban") == [earlier]


async def test_the_game_on_the_board_can_be_renamed_and_played_on():
    async with playing(catalog.screen("puzzle")) as user:
        await user.press("up", "left", "down", "ctrl+l", "r", *"mine", "enter", "escape")
        await user.press("right", "up", "ctrl+l")
        assert user.shows("Saved games: 1") and user.shows("mine")


async def test_a_name_that_is_too_long_is_refused():
    Window("maze").move().quit()
    async with playing() as user:
        await user.press("g", "r")
        await user.paste("x" * 81)
        await user.press("enter")
        assert "at most 80 characters" in user.dialog


async def test_a_level_whose_file_has_gone_is_played_by_itself(tmp_path):
    (file := tmp_path / "set.xsb").write_text("#######\n#@  $.#\n#######\nTitle: Lane\n")
    async with playing(catalog.screen("sokoban")) as user:
        await user.pick("o", file)
        await user.press("right")
    file.unlink()
    async with playing() as user:
        await user.press("g", "enter")
        assert user.shows("Lane") and user.played == "r"


async def test_a_save_from_a_newer_release_is_listed_and_left():
    Window("maze").move().quit()
    with Store() as store:
        (key,) = store.keys("maze", "open/")
        store.amend("maze", key, store.load("maze", key, dict) | {"format": 99})
    async with playing() as user:
        assert "needs a newer tuigrid" in user.dialog
        await user.press("enter", "g", "enter", "r")
        assert user.shows("Cannot be opened here") and user.app.store.has("maze", key)


async def test_with_nothing_saved_it_says_so():
    async with playing() as user:
        await user.press("g", "enter", "r", "delete", "down")
        assert user.shows("No game is unfinished.")


@pytest.mark.parametrize("size", SIZES)
def test_snapshot(picture, size, monkeypatch):
    monkeypatch.setattr("tuigrid.ui.screens.saved_games.local_time", utc)
    for game in catalog.GAMES:
        two_games(game)

    async def script(user):
        await user.press("g")
        await user.click("Vault 1")
        assert user.shows("Saved games: 10")

    assert picture(None, size, script)


def utc(seconds):
    return datetime.fromtimestamp(seconds, UTC)
