"""Driving by held keys, in a terminal that reports releases."""

import contextlib

from textual import events

from tests.driver import playing
from tuigrid.games.tanks.play import Wanted
from tuigrid.games.tanks.ui.screen import TanksScreen
from tuigrid.ui.terminal.internals import KeyRelease, Reply


@contextlib.asynccontextmanager
async def holding(players=1):
    async with playing(lambda: TanksScreen(Wanted(players=players, seed=1))) as user:
        await user.send(Reply("\x1b[?27u"))
        yield user


async def let_go(user, *keys):
    await user.send(*(KeyRelease(events.Key(key, None)) for key in keys))
    await user.advance(0.3)


def going(user, seat=0):
    tank = user.screen.session.state.players[seat].tank
    return tank.facing.letter if tank.driving else None


async def test_the_last_key_held_wins_and_the_one_before_takes_over_again():
    async with holding() as user:
        await user.press("up", "left", "left", "space")
        await let_go(user, "space")
        assert going(user) == "l"
        await let_go(user, "left")
        assert going(user) == "u"
        await let_go(user, "up")
        assert going(user) is None


async def test_letting_go_of_an_earlier_key_changes_nothing():
    async with holding() as user:
        await user.press("left", "up")
        await let_go(user, "left")
        assert going(user) == "u"


async def test_two_players_hold_keys_at_once():
    async with holding(2) as user:
        await user.press("w", "up")
        await let_go(user, "w")
        assert (going(user, 0), going(user, 1)) == (None, "u")


async def test_a_held_fire_key_goes_on_firing():
    async with holding() as user:
        await user.press("space", "up")
        await user.advance(4)
        orders = [letter for tick in user.screen.session.timeline.played for _, letter in tick]
        assert orders.count("f") > 2 and orders.count("u") == 1


async def test_losing_the_focus_lets_go_of_everything():
    async with holding() as user:
        await user.press("up")
        await user.advance(0.2)
        await user.send(events.AppBlur(), events.AppFocus())
        await user.press("p")
        await user.advance(0.3)
        assert going(user) is None


async def test_the_help_says_which_is_in_force_and_the_setting_chooses():
    async with holding() as user:
        await user.press("?")
        assert "drives while you hold a key" in user.dialog
        await user.press("escape", "f2", "end", "enter", "escape", "?")
        assert "stays on until you turn or stop, as the settings say" in user.dialog
        await user.press("escape", "p", "up")
        await let_go(user, "up")
        assert going(user) == "u"
