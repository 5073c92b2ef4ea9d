"""What a released version stored must open, whole, in every later one. Never edit a fixture."""

import hashlib
import json
import shutil
from datetime import date
from functools import partial
from pathlib import Path

import pytest

from tests.clock import SteppedClock
from tests.driver import playing
from tuigrid import catalog
from tuigrid.games.dungeon import simulate
from tuigrid.session.replay import read_replay
from tuigrid.session.slots import Slots
from tuigrid.storage.store import Store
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
        assert [vars(save) for save in store.saves()] == EXPORT["saves"]


@pytest.mark.parametrize("game", catalog.GAMES)
async def test_a_game_in_progress_carries_on(old_data, game):
    async with playing(catalog.screen(game)) as user:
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
    async with playing(catalog.screen(game)) as user:
        await user.finish_jobs()
        await user.press("e", "b", "end", "enter")
        assert list(user.screen.drawing.rows) == rows


@pytest.mark.parametrize("game", catalog.GAMES)
async def test_a_replay_file_plays_to_the_same_end(game):
    watched = read_replay(FIRST / f"{game}.replay", catalog.specs())
    async with playing(partial(ReplayScreen, watched, catalog.screen(game))) as user:
        assert not user.shows(AT_THE_END[game])
        await user.click("End")
        assert user.shows(AT_THE_END[game])


# A data folder with games in every kind of progress, written by commit 943b78d itself.
RELEASED = FIRST.with_name("943b78d")
UNDER_WAY = {
    "sokoban": ["Level 3/18 2 solved", "Moves 0", "History (with help)", "urrdLL"],
    "maze": ["Steps 7 Shortest 26", "Time 0:04", "History (with help)"],
    "puzzle": ["Seed 7", "Moves 0 Time 0:07", "Best with help", "History (with help)"],
    "dungeon": ["Gardric LVL 2 Turn 150", "HP 18/18", "EXP 70/101", "Messages (with help)"],
    "tanks": ["Stage 2/12", "Lives 4", "Gun ★··", "Score 3900", "Easy"],
}
DAILIES = {
    "sokoban": "Moves 2 Pushes 1",
    "maze": "Time 0:05",
    "puzzle": "Moves 4 Time 0:05",
    "dungeon": "Garwyn LVL 1 Turn 4",
}


@pytest.fixture(params=["folder", "export"])
def released_data(request, home, command):
    if request.param == "folder":
        shutil.copytree(RELEASED / "home", home, copy_function=shutil.copy)  # Wine lacks copy2
    else:
        assert command("import", RELEASED / "export.json").status == 0


@pytest.mark.parametrize("game", catalog.GAMES)
async def test_a_released_game_carries_on_and_again_once_it_is_saved_anew(released_data, game):
    for _ in range(2):
        async with playing(catalog.screen(game)) as user:
            assert [words for words in UNDER_WAY[game] if not user.shows(words)] == []
            user.screen.session.touch()


@pytest.mark.parametrize("game", DAILIES)
async def test_a_released_daily_game_carries_on(released_data, game):
    async with playing(partial(catalog.screen(game), day=date(2026, 3, 14))) as user:
        await user.finish_jobs()
        assert user.shows(DAILIES[game])


async def test_bookmarks_plans_replaced_games_and_chosen_keys_are_still_there(released_data):
    async with playing(catalog.screen("sokoban")) as user:
        await user.press("p", "M", "enter", "backspace")
        assert user.played == "ud" and user.shows("with help")
    async with playing(catalog.screen("puzzle")) as user:
        session, plan = user.screen.session, user.screen.advisor.notes.plan
        assert len(plan) == 22 and session.state.after(reversed(plan)).solved
        await user.press("p")
        assert user.shows("Seed 6") and user.shows("Moves 4 Time 0:02")


def test_a_released_run_goes_on_as_if_it_had_never_stopped(released_data):
    whole = simulate(4, "classic")
    with Store() as store:
        session = Slots(catalog.spec("dungeon"), store, SteppedClock()).load("run:classic:4")
        assert all(map(session.play, whole.moves[150:]))
    assert (session.state.hero, session.state.fate) == (whole.hero, whole.fate)


@pytest.mark.parametrize(
    "path", sorted(FIRST.parent.glob("*/*.replay")), ids=lambda p: f"{p.parent.name}-{p.stem}"
)
def test_a_released_replay_gives_the_result_that_it_recorded(path):
    replay = read_replay(path, catalog.specs())
    replay.seek(replay.length)
    again, record = replay.as_record(), replay.record
    assert (again.won, again.moves) == (record.won, record.moves)
    untimed = again.stats.keys() - ({"seconds"} if replay.rules.timed else set())
    assert untimed and all(again.stats[name] == record.stats[name] for name in untimed)


def test_every_released_action_keeps_its_name_in_settings():
    names = catalog.action_names()
    for game, released in json.loads((RELEASED / "actions.json").read_text()).items():
        assert set(released) - names[game] == set(), game


@pytest.mark.parametrize(
    ("line", "digest"), json.loads((RELEASED / "seeds.json").read_text()).items()
)
def test_a_seed_gives_what_it_gave(command, line, digest):
    assert hashlib.sha256(command(*line.split()).out.encode()).hexdigest()[:16] == digest
