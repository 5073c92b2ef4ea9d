"""One catalog line gives the example the whole platform. The stepped clock's date is 2026-03-14."""

from datetime import date
from itertools import count
from pathlib import Path

import pytest

from examples import lights_out
from examples.lights_out import spec
from examples.lights_out.rules import LightsOut, shuffle
from tests.driver import playing
from tuigrid import catalog
from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.core.geometry import Point
from tuigrid.session import play


@pytest.fixture(autouse=True)
def listed_and_seeded(monkeypatch):
    monkeypatch.setitem(catalog.GAMES, "lights_out", "examples.lights_out")
    monkeypatch.setattr(play, "fresh_seed", count(1).__next__)


def game(**options):
    return playing(catalog.screen("lights_out"), **options)


async def win_by_mouse(user):
    for square in user.screen.session.start:
        await user.drag(square)


def test_a_press_switches_a_light_and_the_neighbours_that_it_has():
    rules = LightsOut()
    assert rules.apply(set(), Point(2, 2)) == {(2, 2), (1, 2), (3, 2), (2, 1), (2, 3)}
    assert rules.apply({Point(1, 0)}, Point(0, 0)) == {(0, 0), (0, 1)}


def test_a_shuffle_is_never_dark_and_can_always_be_solved():
    rules = LightsOut()
    for seed in range(200):
        start = shuffle(Dice(seed))
        state = rules.begin(start)
        assert state
        for square in start:
            state = rules.apply(state, square)
        assert not state


@pytest.mark.parametrize("text", ["5,0", "0,0 x", "1"])
def test_text_that_is_not_squares_is_refused(text):
    with pytest.raises(InputError):
        LightsOut().read_start(text)


@pytest.mark.parametrize("key", ["space", "enter"])
async def test_the_keys_win_a_game(key):
    async with game() as user:
        at = Point(2, 2)
        for square in user.screen.session.start:
            await user.walk("r" * ((square.x - at.x) % 5) + "u" * ((at.y - square.y) % 5))
            await user.press(key)
            at = square
        assert user.shows("Solved in 9 moves")


async def test_the_mouse_wins_a_game():
    async with game() as user:
        await win_by_mouse(user)
        assert user.shows("Solved in 9 moves")


async def test_undo_takes_back_a_press():
    async with game() as user:
        before = set(user.screen.session.state)
        await user.press("space")
        assert user.shows("Moves 1") and user.screen.session.state != before
        await user.press("u")
        assert user.shows("Moves 0") and user.screen.session.state == before


async def test_n_deals_another_shuffle():
    async with game() as user:
        first = user.screen.session.start
        await user.press("space", "n")
        assert user.shows("Moves 0") and user.screen.session.start != first


async def test_a_game_outlasts_a_restart_of_the_app():
    async with game() as user:
        await user.press("space", "left", "space")
        await user.advance(4)
        lit = set(user.screen.session.state)
    async with game() as user:
        assert (
            user.shows("Moves 2") and user.shows("Time 0:04") and user.screen.session.state == lit
        )


async def test_a_game_that_is_left_for_another_is_among_the_saved_games():
    async with game() as user:
        first = user.screen.session.start
        await user.press("space", "left", "space", "n", "space", "ctrl+l")
        assert user.shows("Saved games: 2")
        await user.press("down", "enter")
        assert user.shows("Moves 2") and user.screen.session.start == first


async def test_the_clock_runs_from_the_first_press_to_the_last():
    async with game() as user:
        await user.advance(5)
        assert user.shows("Time 0:00")
        await user.press("space", "space")
        await user.advance(3)
        assert user.shows("Time 0:03")
        await win_by_mouse(user)
        await user.advance(5)
        assert user.screen.session.seconds == pytest.approx(3)


async def test_a_win_is_on_the_card_and_in_the_records_and_can_be_watched():
    async with playing() as user:
        assert not user.shows("1 win")
        await user.click("Lights Out")
        lit = set(user.screen.session.state)
        await win_by_mouse(user)
        await user.press("escape")
        assert user.shows("1 win") and user.shows("Go dark")
        await user.click("Records")
        assert user.shows("Won 1 of 1")
        await user.click("Solved in 9 moves")
        assert user.shows("Lights Out replay") and user.shows("Step 0/9")
        assert user.screen.scene.session.state == lit
        await user.click("End")
        assert user.shows("Step 9/9") and not user.screen.scene.session.state


async def test_the_daily_game_is_settled_by_its_date_and_cannot_be_dealt_again():
    async with playing() as user:
        await user.click("Daily")
        await user.click("Lights Out")
        await user.press("n")
        start = user.screen.session.start
        assert start == spec.SPEC.daily(date(2026, 3, 14)) != spec.SPEC.daily(date(2026, 3, 15))
        await win_by_mouse(user)
        await user.press("escape")
        await user.click("Copy results")
        assert user.app.clipboard == "tuigrid daily 2026-03-14 Lights Out: Solved in 9 moves"


async def test_the_lights_and_the_cursor_can_be_read_in_ascii():
    async with playing() as user:
        await user.click("Settings")
        await user.click("ASCII only")
    async with game() as user:
        assert user.text.isascii()
        assert user.text.count("##") == len(user.screen.session.state)
        x, y = user.cell_of((1, 2))
        unmarked = user.paper_at(x, y)
        await user.press("left")
        assert user.paper_at(x, y) != unmarked
        await win_by_mouse(user)
        assert "#" not in user.text


def test_the_game_has_a_command(command):
    ran = command("lights_out", "--help")
    assert ran.status == 0 and "tuigrid lights_out" in ran.out and "Go dark" in ran.out


def test_the_whole_game_is_at_most_114_lines():
    files = list(Path(lights_out.__file__).parent.rglob("*.py"))
    assert len(files) == 5
    assert sum(file.read_text().count("\n") for file in files) <= 114
