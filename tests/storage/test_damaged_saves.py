"""A save with any one value of the wrong kind is used or set aside. It never crashes a game."""

import copy
import json
import os
from pathlib import Path

import pytest

from tests.driver import playing
from tuigrid import catalog
from tuigrid.core.dice import Dice
from tuigrid.storage.records import Record
from tuigrid.storage.store import Save, Store

EXPORT = json.loads((Path(__file__).parents[1] / "fixtures/format-1/export.json").read_text())
WRONG = [None, -1, 0, 10**12, 1.5, float("nan"), True, "", "x", [], {}, [[]], ["x"], [-5, 999]]
TRIES = int(os.environ.get("TUIGRID_TRIES", 2))


def spoil(holder, key, dice):
    """Replace one value, somewhere within `holder[key]`. Returns the way to it, and what it is."""
    value = holder[key]
    if isinstance(value, dict | list) and value and dice.chance(0.9):
        inner = dice.pick(list(value)) if isinstance(value, dict) else dice.below(len(value))
        return [key, *spoil(value, inner, dice)]
    holder[key] = copy.deepcopy(dice.pick(WRONG))
    return [key, holder[key]]


@pytest.mark.parametrize("attempt", range(TRIES))
@pytest.mark.parametrize("game", catalog.GAMES)
async def test_a_game_opens_on_a_spoiled_save(game, attempt):
    dice, saves = Dice("spoil", game, attempt), copy.deepcopy(EXPORT["saves"])
    records = [copy.deepcopy(record) for record in EXPORT["records"] if record["game"] == game]
    own = [save for save in saves if save["game"] == game]
    victim = dice.pick(own + [save for save in own if isinstance(save["value"], dict)] * 2)
    print(victim["key"], spoil(victim, "value", dice))
    records[0]["stats"][dice.pick(list(records[0]["stats"]))] = dice.pick([-1, 0, 0.5, 1e14])
    with Store() as store:
        store.put_saves(Save(**save) for save in saves)
        store.add_records(*map(Record.from_json, records))
    async with playing() as user:
        for keys in (
            ["enter", "escape", "escape", str(list(catalog.GAMES).index(game) + 1)],
            ["enter", *"wasdu.y", "b", "escape"],
            ["e", "space", "b", "end", "enter"],
            ["escape"] * 5 + ["r"],
        ):
            await user.press(*keys)
            await user.advance(0.5)
        assert user.app.return_code is None and user.shows("Wins in a row")
