import pytest

from tests.driver import playing
from tuigrid.games.sokoban.ui.screen import SokobanScreen
from tuigrid.ui.input.keymap import Keymap


@pytest.fixture
def settings(home):
    home.mkdir()
    return home / "settings.toml"


async def test_a_chosen_key_replaces_the_usual_one_everywhere_it_shows(settings):
    settings.write_text(
        '[keys]\nundo = "z"\n[keys.sokoban]\nmove_right = ["Ctrl+F", "."]', "utf-8-sig"
    )
    async with playing(SokobanScreen) as user:
        await user.press("ctrl+f", ".", "right", "u")
        assert user.shows("Moves 2") and user.shows("z Undo")
        await user.press("z")  # which used to change the skin
        assert user.shows("Moves 1") and not user.shows("Skin")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[keys\n", "line 1"),
        ('[keys]\nundoo = "z"', "did you mean 'undo'?"),
        ('[keys.sokobon]\nundo = "z"', "no game 'sokobon'"),
        ("[keys]\nundo = 3", "3 is not a key"),
        ('[keys]\nundo = "control-z"', "is not a key"),
        ('undo = "z"', "keys belong under [keys]"),
        ('[keys]\nundo = "ctrl+m"', "as enter"),
        ('[keys]\nhint = "shift+z"\nundo = "Z"', "already the key for hint"),
        ("keys = 1", "must be a table"),
    ],
)
async def test_a_mistake_gets_a_message_and_the_usual_keys(settings, text, words):
    settings.write_text(text)
    async with playing(SokobanScreen) as user:
        await user.settle()
        assert words in user.dialog
        await user.press("enter", "d", "d", "u")
        assert user.shows("Moves 1")


async def test_reduced_motion_lands_a_walk_at_once():
    async with playing(SokobanScreen) as user:
        await user.press("n", "f2")
        await user.click("Reduced motion")
        await user.press("escape")
        await user.drag((4, 1))
        assert user.shows("Moves 5")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a." * 20_000 + "a=1", "line 1: more dots"), ("#" * 100_001, "0.1 MB")],
    ids=["dots", "size"],
)
def test_settings_beyond_a_limit_are_refused(home, text, cause):
    home.mkdir()
    (home / "settings.toml").write_text(text)
    assert cause in Keymap.load().problems[0]
