import pytest

from tests.driver import SIZES, playing
from tuigrid.games.sokoban import sources


async def win_lessons(user, count):
    await user.press("1")
    for level in sources.TUTORIAL.read().levels[:count]:
        await user.walk(level.games[0].moves)
        await user.press("n")
    await user.press("escape")


async def test_a_finished_game_is_watched_sought_saved_and_opened_again(tmp_path):
    async with playing() as user:
        await win_lessons(user, 2)
        await user.click("Records")
        assert user.shows("Won 2 of 2") and user.shows("Days in a row 1")
        await user.click("Round the corner")
        await user.advance(0.25)
        await user.press("space", ".")
        assert user.shows("Step 3/6") and user.shows("Paused")
        await user.press("left", "left")
        assert user.shows("Moves 1")
        await user.click("End")
        assert user.shows("Completed 1/1")
        await user.pick("ctrl+s", tmp_path / "mine.replay")
        await user.press("escape")
        await user.pick("o", tmp_path / "mine.replay")
        await user.press("+")
        await user.advance(0.35)
        assert user.shows("Step 6/6")


async def test_the_daily_level_leaves_a_line_to_copy():
    async with playing() as user:
        await user.click("Daily")
        await user.click("Sokoban")
        await user.finish_jobs()
        moves = user.screen.selection.level.games[0].moves
        await user.walk(moves)
        await user.press("enter")
        await user.click("Copy results")
        assert user.app.clipboard.startswith(
            f"tuigrid daily 2026-03-14 Sokoban: Solved in {len(moves)}"
        )
        await user.press("escape")
        assert user.shows("1/4 today")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("keys", "words"),
    [(["r"], "Won 6 of 6"), (["r", "enter", "right"], "Step 1/10"), (["6"], "2026-03-14")],
    ids=["records", "replay", "daily"],
)
def test_snapshot(picture, size, keys, words):
    async def script(user):
        await win_lessons(user, 6)
        await user.press(*keys)
        assert user.shows(words)

    assert picture(None, size, script)
