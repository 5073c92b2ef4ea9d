from tests.driver import playing


async def test_a_notice_shows_its_last_word_wherever_the_lines_break():
    async with playing() as user:
        for length in range(36, 46):
            user.screen.show_notice("Title", "x" * length + " end")
            await user.settle()
            assert "end" in user.dialog
            await user.press("escape")
