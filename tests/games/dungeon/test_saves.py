import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.dungeon.arena import damaged, play, session_of
from tuigrid.core.errors import InputError
from tuigrid.games.dungeon import Run, simulate
from tuigrid.games.dungeon.rules import Setup
from tuigrid.games.dungeon.spec import SPEC, run_asked_for
from tuigrid.games.dungeon.ui.story import story_of
from tuigrid.session.replay import Replay
from tuigrid.storage.declared import plain
from tuigrid.storage.store import Store


def written(run):
    return json.loads(json.dumps(plain(SPEC.rules[-1].write_state(run))))


def restored(value, moves):
    return SPEC.rules[-1].read_state(Setup("normal", 1), moves, value)


@pytest.fixture(scope="module")
def finished():
    return simulate(1, "normal")


def test_a_resumed_run_is_the_same_as_one_never_stopped(finished):
    run = Run(1, "normal")
    for start in range(0, finished.turn, 97):
        run = restored(written(run), run.moves)
        play(run, finished.moves[start : start + 97])
    assert (run.hero, run.floors, run.fate) == (finished.hero, finished.floors, finished.fate)
    assert run.dice.state() == finished.dice.state()


@given(st.data())
def test_a_damaged_save_is_refused_or_plays(data):
    value = damaged(written(Run(1, "normal")), data)
    try:
        run = restored(value, [])
    except InputError:
        return
    assert run.act(".") and story_of(run, session_of(run).as_record())


def test_a_save_from_before_a_monster_gained_a_field_resumes():
    value = written(Run(1, "normal"))
    for monster in value["floors"][0]["monsters"]:
        del monster["potions"]
    assert restored(value, []).floors == Run(1, "normal").floors


def test_a_record_replays_to_any_step(finished):
    replay = Replay(SPEC, session_of(finished).as_record())
    replay.seek(replay.length)
    assert (replay.state.hero, replay.state.fate) == (finished.hero, finished.fate)
    replay.seek(450)
    assert replay.state.floors == play(Run(1, "normal"), finished.moves[:450]).floors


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
        Replay(SPEC, replace(session_of(finished).as_record(), **damage))


def test_a_seed_finds_its_run_however_many_were_saved_since():
    with Store() as store:
        for seed in range(25):
            session = session_of(Run(seed, "normal"), store)
            session.play(".")
            session.flush()
        assert {run_asked_for(store, seed, None).rule_set for seed in range(25)} == {"normal"}
