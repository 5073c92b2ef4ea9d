"""The clipboard, and the variables that say which colours a terminal has."""

import pyperclip
import pytest

from tests.driver import playing
from tests.terminal import TUIGRID, Terminal
from tuigrid import catalog


@pytest.mark.parametrize("variables", [{"TERM": "alacritty", "COLORTERM": ""}, {"NO_COLOR": ""}])
def test_these_get_full_colour(variables):
    with Terminal(TUIGRID, **variables) as terminal:
        terminal.expect("Help")
        assert b"38;2;" in terminal.output and "▀" in terminal.text


async def test_a_copy_reaches_the_system_or_is_shown(monkeypatch):
    def absent(text):
        raise pyperclip.PyperclipException

    monkeypatch.setattr(pyperclip, "copy", (copied := []).append)
    async with playing(catalog.screen("sokoban")) as user:
        await user.press("right", "c")
        assert copied == ["r"] and user.shows("Copied 1 move")
        monkeypatch.setattr(pyperclip, "copy", absent)
        await user.press("left", "C")
        assert "#@ $ .#" in user.text and "no clipboard" in user.dialog and not user.shows("Copied")
