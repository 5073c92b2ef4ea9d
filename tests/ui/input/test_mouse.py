"""What a player with only a mouse needs from every screen."""

from tests.driver import playing
from tuigrid import catalog

SOKOBAN = catalog.game("sokoban").open


def cell_of(user, words):
    return next(
        (row.index(words), y) for y, row in enumerate(user.text.split("\n")) if words in row
    )


async def test_a_scroll_bar_can_be_clicked_and_dragged():
    async with playing(SOKOBAN) as user:
        await user.press("?")
        x, y = cell_of(user, "┃")
        await user.drag_cells((x, y + 12))
        assert user.shows("Copy the level") and not user.shows("Move up")
        await user.drag_cells((x, y + 5), (x, y))
        assert user.shows("Move up")


async def test_a_double_click_opens_a_dialog_and_leaves_it_open():
    async with playing(SOKOBAN) as user:
        cell = cell_of(user, "Go to")
        for pause in (0.1, 1):
            await user.drag_cells(cell)
            await user.advance(pause)
            assert user.shows("From 1 to 18")
        await user.drag_cells(cell)
        assert not user.shows("From 1 to 18")


async def test_a_long_notice_scrolls():
    async with playing(SOKOBAN) as user:
        user.screen.tell("Notes", "\n".join(f"note {n}" for n in range(60)))
        await user.press("end")
        assert user.shows("note 59")
