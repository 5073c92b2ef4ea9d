"""What a released version stored must open, whole, in every later one. Never edit a fixture."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from tests.driver import playing
from tuigrid import catalog
from tuigrid.storage.store import Store
from tuigrid.ui.entry import read_replay
from tuigrid.ui.screens.replay import ReplayScreen

FIRST = Path(__file__).parent / "fixtures" / "format-1"
EXPORT = json.loads((FIRST / "export.json").read_text())
IN_PROGRESS = {
    "sokoban": ["Level 2/18 1 solved", "Moves 3", "udr"],
    "maze": ["Steps 5"],
    "puzzle": ["ramp", "In place 3/8", "Moves 2"],
    "dungeon": ["Corsin LVL 1 Turn 41", "Drink 1", "Explored 20%"],
    "tanks": ["Stage 2/12", "Score 3400"],
}
AT_THE_END = {
    "sokoban": "Completed 1/1",
    "maze": "Steps 60 Shortest 60",
    "puzzle": "In place 8/8",
    "dungeon": "HP 0/",
    "tanks": "Score 3400",
}


@pytest.fixture(params=["store", "export"])
def old_data(request, home, command):
    if request.param == "store":
        home.mkdir()
        shutil.copy(FIRST / "tuigrid.db", home)
    else:
        assert command("import", FIRST / "export.json").status == 0
        assert (home / "library" / "corridor.xsb").read_text() == "######\n#@$ .#\n######\n"


def test_every_record_and_save_is_there(old_data):
    with Store() as store:
        assert [record.to_json() for record in store.records()] == EXPORT["records"]
        assert [save._asdict() for save in store.saves()] == EXPORT["saves"]


@pytest.mark.parametrize("game", catalog.NAMES)
async def test_a_game_in_progress_carries_on(old_data, game):
    async with playing(catalog.game(game).open) as user:
        await user.finish_jobs()
        assert [words for words in IN_PROGRESS[game] if not user.shows(words)] == []
        assert not user.app.store.keys("damaged", "")


@pytest.mark.parametrize("game", ["sokoban", "maze", "tanks"])
async def test_a_draft_is_still_in_the_editor(old_data, game):
    (rows,) = (
        save["value"]["rows"]
        for save in EXPORT["saves"]
        if save["game"] == game and save["key"].startswith("draft:")
    )
    async with playing(catalog.game(game).open) as user:
        await user.finish_jobs()
        await user.press("e", "b", "end", "enter")
        assert list(user.screen.drawing.rows) == rows


@pytest.mark.parametrize("game", catalog.NAMES)
async def test_a_replay_file_plays_to_the_same_end(game):
    watched = read_replay(FIRST / f"{game}.replay", catalog.games())
    async with playing(partial(ReplayScreen, *watched)) as user:
        assert not user.shows(AT_THE_END[game])
        await user.click("End")
        assert user.shows(AT_THE_END[game])
