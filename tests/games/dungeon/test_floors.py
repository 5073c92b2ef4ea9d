import hashlib

import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.dungeon.arena import arena, at
from tuigrid.core.dice import Dice
from tuigrid.games.dungeon import floor_rows, simulate
from tuigrid.games.dungeon.classic.digging import dig, plan_rooms
from tuigrid.games.dungeon.world.rule_sets import RULE_SETS
from tuigrid.games.dungeon.world.sight import in_sight
from tuigrid.games.dungeon.world.squares import members

FLOORS = st.integers(), st.integers(1, 10)


@settings(max_examples=60)
@given(*FLOORS)
def test_every_floor_is_connected(seed, depth):
    rows = floor_rows(seed, depth, "normal")
    assert [len(row) for row in rows] == [80] * 45
    assert ["".join(rows).count(stairs) for stairs in "<>"] == [1, 1]
    ground = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c not in "#^&"}
    sides = (((x, y), near) for x, y in ground for near in ((x + 1, y), (x, y + 1)))
    graph = networkx.Graph(side for side in sides if side[1] in ground)
    assert set(graph) == ground and networkx.is_connected(graph)


@given(*FLOORS, st.integers(0, 3))
def test_a_floor_has_the_classic_rooms_and_contents_with_nothing_stacked(seed, depth, layout):
    floor = dig(seed, depth, RULE_SETS["classic"], layout)
    rooms = plan_rooms(Dice(seed, "floor", depth, layout))
    for sector, room in enumerate(rooms):
        assert 5 <= room.width <= 14 and 5 <= room.height <= 14 and not room.squares & ~floor.ground
        for x, y in ((room.x, room.y), (room.x + room.width - 1, room.y + room.height - 1)):
            assert x // 20 + y // 22 * 4 == sector
    assert len({floor.up, floor.down} & {room.centre for room in rooms}) == 2
    kinds = [item.kind for item in floor.items.values()]
    assert 4 <= kinds.count("gold") <= 19 and 5 <= len(floor.monsters) <= 10
    assert [kinds.count(kind) for kind in ("weapon", "armour", "potion")] == [1, 1, 2]
    assert all(1 <= item.amount <= depth for item in floor.items.values() if item.kind == "gold")
    assert bool(floor.guardian) == ("prize" in kinds) == (depth == 10)
    taken = [floor.up, floor.down, *floor.items, *floor.traps, *(m.square for m in floor.monsters)]
    assert all(floor.ground >> square & 1 for square in taken)
    assert len({*taken, floor.merchant}) == len(taken) + 1


def test_a_seed_gives_the_same_floors_however_they_are_played():
    run = simulate(1, "normal")
    assert len(run.floors) > 3
    assert [f.ground for f in run.floors] == [
        dig(1, f.depth, run.rule_set).ground for f in run.floors
    ]


def test_a_seed_gives_the_same_run_in_every_release():
    """If this changes, old replays no longer play: add rules with the next `version`."""
    run = simulate(1, "normal")
    released_fields = repr(run.hero).partition(", relics=")[0] + ")"
    story = "".join(run.moves) + "".join(run.floor.rows()) + released_fields
    assert hashlib.sha256(story.encode()).hexdigest()[:12] == "08f0046141da"


@settings(max_examples=8)
@given(*FLOORS)
def test_sight_is_symmetric(seed, depth):
    ground = dig(seed, depth, RULE_SETS["normal"]).ground
    views = {square: in_sight(ground, square) & ground for square in members(ground)}
    assert all(views[far] >> near & 1 for near, view in views.items() for far in members(view))


def test_the_hero_sees_six_squares_and_not_round_corners():
    run = arena("@.......", "##.#####", "##.#####")
    assert [run.visible >> at(x) & 1 for x in (6, 7)] == [1, 0]
    assert not run.visible >> at(2, 2) & 1
