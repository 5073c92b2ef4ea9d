"""Later searches keep what went well in earlier ones, and forget what went far wrong."""

from random import Random

import pytest

from tests.games.sokoban.solver.searching import searches_of
from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.solver.rally import Rally
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy, Weights

pytestmark = pytest.mark.kernels
BOARD = Board.from_rows(
    [
        "##########################",
        "#@                       #",
        "# $.                  $. #",
        "# $.                     #",
        "# $.                     #",
        "# $.                     #",
        "#                        #",
        "##########################",
    ]
)
FAR_BOX = 2 * BOARD.width + 22
NEAR_HAULS = [(box, box + 1, 0) for box in sorted(BOARD.boxes - {FAR_BOX})]
PUSHER = Strategy(Weights(misplaced=8), (), ())
PULLER = PUSHER._replace(backward=True)


def stalled_rally(seed):
    """The pushes have placed all but the far box, and the pulls have not begun."""
    searches = searches_of(BOARD)
    leader = searches.by_features(PUSHER, searches.destinations[False])
    leader.follow(sorted(BOARD.boxes), BOARD.player, NEAR_HAULS)
    rally = Rally(searches, leader, False, Random(seed))
    rally.stalled(rally.chase(PULLER), True)
    return searches, rally


def best(search):
    return set(search.tree.boxes(search.best))


@pytest.mark.parametrize("seed", range(5))
def test_a_chaser_starts_with_the_hauls_far_from_the_gap_made(seed):
    _, rally = stalled_rally(seed)
    assert best(rally.chase(PUSHER)) - BOARD.goals == {FAR_BOX}


def test_a_chaser_that_widens_the_gap_far_is_a_miss_and_is_forgotten():
    searches, rally = stalled_rally(0)
    assert rally.misses == 0
    rally.stalled(searches.by_features(PUSHER, searches.destinations[False]), False)
    assert rally.misses == 1
    assert best(rally.chase(PUSHER)) - BOARD.goals == {FAR_BOX}


def test_an_opening_is_its_share_of_an_earlier_line_in_the_same_direction():
    searches, rally = stalled_rally(0)
    half = PUSHER._replace(head_start=50)
    assert searches.opening(half, Random(0)) is None
    rally.note_lines()
    searches.share()
    assert len(searches.opening(half, Random(0)).last_boxes() & BOARD.goals) == 2
    assert searches.opening(PUSHER, Random(0)) is None


def test_a_scout_that_ends_at_an_opening_plans_only_for_the_boxes_still_to_place():
    searches, _ = stalled_rally(0)
    placed = BOARD.goals - {FAR_BOX + 1}
    scout = Strategy(Weights(steps=8), (), (), penalty=0, backward=True, sink_distance=1)
    for end, left in ((), set()), (placed | {FAR_BOX}, placed):
        search = searches.by_features(scout, searches.destinations[False], end=end)
        search.run(1 << 20)
        assert search.end >= 0 and best(search) - {0} == left
