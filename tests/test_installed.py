"""The command as installed: TUIGRID_INSTALLED names it, else the checkout's is used."""

import os

import pytest

from tests.terminal import QUIT, RIGHT, TUIGRID, Terminal
from tuigrid import catalog

COMMAND = [os.environ["TUIGRID_INSTALLED"]] if "TUIGRID_INSTALLED" in os.environ else TUIGRID


def test_a_bundled_level_is_won_from_another_folder(tmp_path):
    with Terminal(COMMAND, cwd=tmp_path) as terminal:
        terminal.expect("Sokoban")
        terminal.type("\r" + RIGHT * 3)
        terminal.expect("Level complete")
        terminal.type(QUIT)
        assert terminal.exit_status() == 0


@pytest.mark.parametrize("game", catalog.GAMES)
def test_every_game_finds_its_data(tmp_path, game):
    with Terminal([*COMMAND, game], cwd=tmp_path) as terminal:
        terminal.expect("Help")
        terminal.type(QUIT)
        assert terminal.exit_status() == 0
