"""Being killed while saving loses nothing that had been saved, and damages nothing."""

import os
import subprocess
import sys
import time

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


def carries_on(later, save):
    """Whether it is that save, or a later state of it. A game's saves have keys of their own."""
    if "/" in save.key and isinstance(save.value, dict) and isinstance(later.value, dict):
        lineage = later.value.get("lineage", {})
        return all(lineage.get(window, 0) >= n for window, n in save.value["lineage"].items())
    return (later.game, later.key) == (save.game, save.key) and later.saved >= save.saved


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_game_killed_at_a_random_moment_has_all_that_it_had_saved(game):
    """`make soak` raises the number of kills."""
    dice, kept = Dice("kill", game), set()
    for _ in range(int(os.environ.get("TUIGRID_KILLS", 10)) // len(catalog.GAMES)):
        with Terminal([*TUIGRID, game]) as terminal, Store() as store:
            terminal.until(lambda: b"Help" in terminal.output)
            end = time.monotonic() + 0.2 + dice.random() / 2  # saves come half a second after moves
            while time.monotonic() < end:
                terminal.type(dice.pick([UP, DOWN, "a", "d"]))
                terminal.read(0.02)
            kept |= {record.identity for record in store.records()}
            saves = store.saves()
            assert terminal.process.poll() is None and b"set aside" not in terminal.output
        with Store() as store:
            now = store.saves()
            records = {record.identity for record in store.records()}
            assert not store.take_notices() and not store.keys("damaged", "") and kept <= records
            assert all(any(carries_on(later, save) for later in now) for save in saves)
