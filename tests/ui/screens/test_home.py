import pytest

from tests.driver import SIZES, playing
from tuigrid import catalog


@pytest.mark.parametrize("game", catalog.specs(), ids=lambda game: game.name)
async def test_a_click_opens_a_game_and_one_key_continues_it(game):
    async with playing() as user:
        await user.click(str(game.title))
        assert game.name == user.screen.GAME
    async with playing() as user:
        await user.press("c")
        assert game.name == user.screen.GAME


async def test_a_card_shows_the_progress_just_made():
    async with playing() as user:
        await user.press("1", "d", "d", "d", "escape", "escape")
        assert user.shows("1/18 solved") and user.shows("Tutorial, level 1")


async def test_settings_are_remembered():
    async with playing() as user:
        await user.click("Settings")
        await user.click("Theme")
        await user.click("ASCII only")
    async with playing() as user:
        assert user.app.theme == "light" and user.text.isascii()


async def test_a_damaged_store_is_announced(home):
    home.mkdir()
    (home / "tuigrid.db").write_text("not a database, but long enough to be read as one")
    async with playing() as user:
        assert "set aside" in user.dialog


async def test_a_game_that_cannot_be_saved_says_so_and_plays_on(home):
    home.write_text("a file where the folder should be")
    async with playing() as user:
        await user.press("1", "d")
        await user.advance(1)
        assert user.shows("Not saving") and user.shows("Moves 1")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("keys", [[], ["f2"]], ids=["cards", "settings"])
def test_snapshot(picture, size, keys):
    async def script(user):
        assert all(user.shows(str(game.title)) for game in catalog.specs())
        await user.press(*keys)

    assert picture(None, size, script)
