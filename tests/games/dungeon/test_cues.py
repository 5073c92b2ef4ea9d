"""Each move says what it did, in the order in which that happened."""

import pytest

from tests.games.dungeon.arena import Scripted, arena, at, session_of
from tests.games.dungeon.deep.scenes import Fixed, play, scene, wounds
from tuigrid.games.dungeon.spec import SPEC
from tuigrid.session.cues import Cue
from tuigrid.session.events import Cued


def cues(run, *moves):
    """Play the moves, and name the cues of the last one."""
    play(run, *moves)
    return " ".join(cue.name for cue in SPEC.rules[-1].cues(run, run.moves[-1]))


@pytest.mark.parametrize(
    ("row", "moves", "expected"),
    [
        ("@.", ["r"], "STEP"),
        ("@.", ["r."], ""),
        ("@$", ["r"], "STEP BONUS"),
        ("@_", ["rA"], "BONUS"),
        ("@", [">"], "STAIRS"),
        ("@", ["n"], "STAIRS"),
        ("@:", ["r"], "STEP STAIRS HURT"),
        ("@0.", ["r"], "PUSH STEP"),
        ("@{.", ["r"], "PUSH"),
        ("@O", ["r"], "HIT"),
        ("@r", ["r"], "KILL"),
        ("@g:", [("c", 1)], "PUSH KILL"),
        ("@..r", [("k", 3)], "SHOT KILL"),
        ("j@j", ["."], "HURT"),
        (".@O", [".l"], "STEP MISS"),
        ("@..a", [".."], "SHOT HURT"),
    ],
)
def test_the_deep_rules(row, moves, expected):
    assert cues(scene(row), *moves) == expected


def test_a_level_a_dodge_and_the_plume():
    assert cues(scene("@r", experience=10), "r") == "KILL LEVEL_UP"
    assert cues(scene("@j", health=1, relics=["phoenix_plume"]), ".").startswith("LIFE_LOST")
    run = scene("@j")
    run.dice = Fixed(lucky=True)
    assert cues(run, ".") == "MISS"


def test_harm_to_a_monster_out_of_sight_has_no_cue():
    for row, expected in (("@.O", "HIT"), ("@#O", "")):
        run = scene(row, state="asleep")
        run.floor.terrain.ignite(1 << at(2))
        assert (cues(run, "."), wounds(run)) == (expected, [3])


@pytest.mark.parametrize(
    ("row", "moves", "expected"),
    [
        ("@.", "r", "STEP"),
        ("@!", "r", "STEP BONUS"),
        ("@", ">", "STAIRS"),
        ("@...a", ".", "SHOT HURT"),
        (".@O", ".l", "STEP MISS"),
    ],
)
def test_the_classic_rules(row, moves, expected):
    assert cues(arena(row), moves) == expected


def test_rolled_blows_and_a_purchase():
    run = arena("@G", strength=1, dexterity=99)
    run.dice = Scripted((20, 1), (20, 1))
    assert cues(run, "r") == "MISS"
    run.dice = Scripted((20, 19), (8, 1), (20, 1))
    assert cues(run, "r") == "HIT MISS"
    assert cues(arena("@G", strength=99, experience=1), "r") == "KILL LEVEL_UP"
    run = arena("@&", gold=50)
    run.floor.stock = ["potion"]
    assert cues(run, "A") == "BONUS"


def test_a_session_passes_the_cues_on_and_adds_its_own():
    session, events = session_of(arena("@*")), []
    session.subscribe(events.append)
    session.play("l")
    session.play("r")
    expected = [Cued((Cue.BLOCKED,)), Cued((Cue.STEP, Cue.BONUS)), Cued((Cue.WON,))]
    assert [event for event in events if isinstance(event, Cued)] == expected
