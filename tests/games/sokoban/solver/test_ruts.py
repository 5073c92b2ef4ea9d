"""Ruts turn a search away from what it has long failed to mend."""

import pytest

from tests.games.sokoban.solver.searching import searches_of
from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.solver.strategies.strategy import Feature, Strategy, Weights

pytestmark = pytest.mark.kernels
CHAIN = Board.from_rows(
    [
        "##########",
        "#        #",
        "# $***** #",
        "# *    * #",
        "# * ## * #",
        "# *    * #",
        "# *****+ #",
        "#        #",
        "##########",
    ]
)
NUDGER = Strategy(
    Weights(regions=64, distance=32), (), (Feature.SCORE,), penalty=0, matched=True, backward=True
)


def test_a_chain_of_placed_boxes_is_shifted_sooner_with_ruts():
    def positions(ruts):
        searches = searches_of(CHAIN)
        search = searches.by_features(NUDGER._replace(ruts=ruts), searches.destinations[True])
        search.run(1 << 30)
        assert search.end >= 0
        return search.tree.count

    assert 2 * positions(24) < positions(0)


def test_the_tallies_of_ruts_count_against_the_memory_limit():
    def claimed(ruts):
        searches = searches_of(CHAIN)
        before = searches.floor.budget.memory
        search = searches.by_features(NUDGER._replace(ruts=ruts), searches.destinations[True])
        assert search.tree.count
        return before - searches.floor.budget.memory

    assert claimed(24) - claimed(0) >= 128 << 10


@pytest.mark.parametrize(
    ("row", "kind"),
    [("#@$.**     #", "settled"), ("#@$.$.*    #", "scattered"), ("#@$$     ..#", "haulage")],
)
def test_a_level_is_sorted_by_how_far_most_boxes_start_from_a_goal(row, kind):
    assert searches_of(Board.from_rows(["#" * 12, row, "#" * 12])).kind == kind
