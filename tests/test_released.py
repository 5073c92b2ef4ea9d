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
from tuigrid.games.dungeon.rules import Setup
from tuigrid.session.keeper import Keeper
from tuigrid.session.replay import read_replay
from tuigrid.session.saves import Shelf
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


def is_of_a_game_in_progress(save):
    old = catalog.spec(save["game"]).old_saves if save["game"] in catalog.GAMES else None
    return old and save["key"].startswith((*old.PREFIXES, *old.OBSOLETE))


def test_every_record_and_setting_is_there(old_data):
    with Store() as store:
        assert [record.to_json() for record in store.records()] == EXPORT["records"]
        saves = [vars(save) for save in store.saves()]
    settings = (save for save in EXPORT["saves"] if not is_of_a_game_in_progress(save))
    assert [save for save in settings if save not in saves] == []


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
        session = Keeper(catalog.spec("dungeon"), store, SteppedClock()).open(Setup("classic", 4))
        assert session.moves == 150
        assert all(map(session.play, whole.moves[150:]))
    assert (session.state.hero, session.state.fate) == (whole.hero, whole.fate)


# A data folder written by commit 7fc5991 itself. These are the games that it left unfinished.
SECOND = FIRST.with_name("7fc5991")
LEFT = {
    "sokoban": {
        ("Tutorial 2: Round the corner", 3),
        ("Tutorial 3: No pulling (reverse)", 2),
        ("Pasted 1: 仓库 [b]", 10),
        ("Untitled", 3),
    },
    "maze": {("Kruskal 8x6, 25% braid", 4), ("Kruskal 8x6, 25% braid", 9), ("Daily 2026-03-14", 3)},
    "puzzle": {
        ("4x3 Lighthouse", 6),
        ("3x3 Lighthouse", 4),
        ("3x3 Lighthouse", 3),
        ("Daily 2026-03-14", 3),
    },
    "dungeon": {
        ("Gardric, normal rules, seed 4", 90),
        ("Fenold, deep rules, seed 5", 260),
        ("Daily 2026-03-14", 3),
    },
    "tanks": {("Stage 36: Forest Rings (normal)", 360), ("Stage 2: Heart (easy)", 270)},
}
RESUMED = {
    "sokoban": ["仓库 [b]", "Moves 10", "urrrdulddr", "with help"],
    "maze": ["Seed 3, 25% braid", "Steps 9 Shortest 32", "Time 0:03"],
    "puzzle": ["3x3 Seed 7", "Moves 3 Time 0:03", "Best 24 moves, 11.50"],
    "dungeon": ["Fenold LVL 2 Turn 260", "Oil 189", "WPN Flail", "The Rat is killed by gas."],
    "tanks": ["Stage 2/35", "Gun ★··", "Score 3700 Time 0:09", "Easy"],
}
SECOND_DAILIES = {
    "sokoban": "Moves 3 Pushes 1",
    "maze": "Time 0:05",
    "puzzle": "Moves 3 Time 0:03",
    "dungeon": "Garwyn LVL 1 Turn 3",
}


@pytest.fixture(params=["folder", "export", "folder and export"])
def second_data(request, home, command):
    if "folder" in request.param:
        shutil.copytree(SECOND / "home", home, copy_function=shutil.copy)
    if "export" in request.param:
        imported = command("import", SECOND / "export.json", "--json")
        assert imported.status == 0
        assert (sum(imported.rows[0].values()) == 0) == ("folder" in request.param)


def test_every_game_that_format_2_left_unfinished_is_listed_once(second_data, command):
    rows = command("saves", "--json").rows
    for game, left in LEFT.items():
        own = [row for row in rows if row["game"] == game]
        assert sorted((row["title"], row["moves"]) for row in own) == sorted(left)
        assert sum(row["current"] for row in own) == 1
    with Store() as store:
        exported = json.loads((SECOND / "export.json").read_text())
        assert [record.to_json() for record in store.records()] == exported["records"]
        assert not any(is_of_a_game_in_progress(vars(save)) for save in store.saves())


@pytest.mark.parametrize("game", catalog.GAMES)
async def test_a_game_of_format_2_carries_on(second_data, game):
    async with playing(catalog.screen(game)) as user:
        assert [words for words in RESUMED[game] if not user.shows(words)] == []
    if game in SECOND_DAILIES:
        async with playing(partial(catalog.screen(game), day=date(2026, 3, 14))) as user:
            await user.finish_jobs()
            assert user.shows(SECOND_DAILIES[game])


async def test_each_save_of_format_2_is_resumed_from_the_list(home):
    shutil.copytree(SECOND / "home", home, copy_function=shutil.copy)
    resumed = set()
    async with playing() as user:
        for _ in range(total := sum(map(len, LEFT.values()))):
            await user.press("g")
            while user.screen.chosen.key in resumed:
                await user.press("down")
            kept = user.screen.chosen
            await user.press("enter")
            await user.finish_jobs()
            assert user.screen.session.moves == kept.game.cursor
            resumed.add(kept.key)
            await user.press("escape")
    assert len(resumed) == total


async def test_format_2s_bookmarks_and_timing_session_are_still_there(second_data):
    async with playing(catalog.screen("sokoban")) as user:
        await user.press("ctrl+l")
        await user.click("Round the corner")
        await user.click("Resume")
        bookmarks = user.screen.play.saved_level.on(Shelf.BOOKMARKS)
        assert [kept.game.moves for kept in bookmarks] == ["udud", "ud"]
    async with playing(catalog.screen("puzzle")) as user:
        assert [len(solves) for solves in user.screen.play.series.sessions()] == [3, 0]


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


@pytest.mark.parametrize("commit", ["943b78d", "7fc5991"])
def test_every_released_action_keeps_its_name_in_settings(commit):
    names = catalog.action_names()
    for game, released in json.loads(
        (FIRST.with_name(commit) / "actions.json").read_text()
    ).items():
        assert set(released) - names[game] == set(), game


@pytest.mark.parametrize(
    ("line", "digest"), json.loads((RELEASED / "seeds.json").read_text()).items()
)
def test_a_seed_gives_what_it_gave(command, line, digest):
    if line.startswith(("tanks", "dungeon")) and "--rules" not in line:  # as CHANGELOG.md says
        line += " --rules classic" if line.startswith("tanks") else " --rules normal"
    assert hashlib.sha256(command(*line.split()).out.encode()).hexdigest()[:16] == digest
