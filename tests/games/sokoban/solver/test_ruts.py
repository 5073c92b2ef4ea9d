"""Ruts turn a search away from what it has long failed to mend."""

import pytest

from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.limits import budget_for
from tuigrid.games.sokoban.solver.notebook import Notebook
from tuigrid.games.sokoban.solver.searches import Searches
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


def searches_of(board):
    floor = Floor(board.width, board.height, board.floor, budget_for())
    return Searches(floor, sorted(board.boxes), board.player, sorted(board.goals), Notebook())


def test_a_chain_of_placed_boxes_is_shifted_sooner_with_ruts():
    def positions(ruts):
        searches = searches_of(CHAIN)
        search = searches.by_features(NUDGER._replace(ruts=ruts), searches.destinations[True])
        search.run(1 << 30)
        assert search.end >= 0
        return search.tree.count

    assert 2 * positions(24) < positions(0)


@pytest.mark.parametrize(
    ("row", "kind"),
    [("#@$.**     #", "settled"), ("#@$.$.*    #", "scattered"), ("#@$$     ..#", "haulage")],
)
def test_a_level_is_sorted_by_how_far_most_boxes_start_from_a_goal(row, kind):
    assert searches_of(Board.from_rows(["#" * 12, row, "#" * 12])).kind == kind
