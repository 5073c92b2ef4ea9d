"""The daily games. The stepped clock's date is 2026-03-14."""

from tests.driver import playing
from tuigrid.games.sokoban import solve

ROWS = (
    "#######",
    "#..   #",
    "#    ###",
    "#.#$ $@#",
    "##   $ #",
    " #   ###",
    " #####",
)


async def test_the_daily_level_never_changes_and_its_first_finish_is_the_line_to_copy():
    async with playing() as user:
        await user.press("6", "1")
        await user.finish_jobs()
        board = user.screen.session.start.board
        assert board.rows == ROWS
        best = solve(board, optimal=True)
        await user.walk(best.solution)
        await user.press("enter")
        await user.press("c")
        result = f"Solved in {best.moves} moves, {best.pushes} pushes"
        assert user.app.clipboard == f"tuigrid daily 2026-03-14 Sokoban: {result}"
        await user.press("escape")
        assert user.shows("1/4 today")
