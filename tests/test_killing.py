"""Being killed while saving loses nothing that had been saved, and damages nothing."""

import subprocess
import sys

import pytest

from tests.terminal import DOWN, TUIGRID, UP, Terminal
from tuigrid import catalog
from tuigrid.core.dice import Dice
from tuigrid.storage.store import Store

WRITER = """
import itertools
from tuigrid.storage.store import Store
store = Store()
for n in itertools.count():
    store.save("game", "key", [n, "x" * 30_000])
    print(n, flush=True)
"""


def test_a_writer_killed_in_mid_save_leaves_the_last_whole_save():
    dice = Dice("kill")
    for _ in range(8):
        with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
            confirmed = [int(writer.stdout.readline()) for _ in range(dice.between(1, 300))]
            writer.kill()
        with Store() as store:
            number, padding = store.load("game", "key", tuple)
            assert number >= confirmed[-1] and len(padding) == 30_000 and not store.take_notices()


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_game_killed_at_a_random_moment_opens_again(game):
    dice = Dice("kill", game)
    for _ in range(2):
        with Terminal([*TUIGRID, game]) as terminal:
            terminal.expect("Help")
            for _ in range(dice.between(5, 25)):
                terminal.type(dice.pick([UP, DOWN, "a", "d"]))
                terminal.drain(0.02) if game != "tanks" else terminal.read()
            assert "set aside" not in terminal.text
    with Store() as store:
        assert not store.take_notices() and not store.keys("damaged", "")
