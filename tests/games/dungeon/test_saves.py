import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.dungeon.arena import play
from tuigrid.core.errors import InputError
from tuigrid.games.dungeon import Run, files, saves, simulate
from tuigrid.games.dungeon.entry import GAME
from tuigrid.storage.store import MISSHAPEN


@pytest.fixture(scope="module")
def finished():
    return simulate(1)


def test_a_resumed_run_is_the_same_as_one_never_stopped(finished):
    run = Run(1)
    for start in range(0, finished.turn, 97):
        run = saves.from_json(json.loads(json.dumps(saves.to_json(run))))
        play(run, finished.moves[start : start + 97])
    assert (run.hero, run.floors, run.fate) == (finished.hero, finished.floors, finished.fate)
    assert run.dice.state() == finished.dice.state()


@given(st.data())
def test_a_damaged_save_is_refused_or_plays(data):
    value = holder = saves.to_json(Run(1))
    while True:
        key = data.draw(
            st.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
        if type(holder[key]) not in (dict, list) or not holder[key]:
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, -1, 0, 10**30, 1.5, "x", "-1", [], {}]))
    try:
        run = saves.from_json(value)
    except MISSHAPEN:
        return
    assert run.act(".") and files.story(run, "today")


def test_a_record_replays_to_any_step(finished):
    reel = GAME.reel(files.record_of(finished))
    reel.seek(reel.length)
    assert (reel.run.hero, reel.run.fate) == (finished.hero, finished.fate)
    reel.seek(450)
    assert reel.run.floors == play(Run(1), finished.moves[:450]).floors


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"start": "easy 1"}, "the start"),
        ({"start": "normal " + "9" * 5000}, "the start"),
        ({"moves": "..?"}, "move 3 is not a move"),
        ({"moves": ".>"}, "move 2 is not possible"),
        ({"moves": "999999."}, "at most 50,000"),
        ({"moves": "501n"}, "at most 500"),
    ],
)
def test_a_damaged_record_is_refused(finished, damage, cause):
    with pytest.raises(InputError, match=cause):
        GAME.reel(replace(files.record_of(finished), **damage))
