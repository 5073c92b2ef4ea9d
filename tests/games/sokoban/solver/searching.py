"""A level's searches, for tests that run them one at a time."""

from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.limits import budget_for
from tuigrid.games.sokoban.solver.notebook import Notebook
from tuigrid.games.sokoban.solver.searches import Searches


def searches_of(board):
    floor = Floor(board.width, board.height, board.floor, budget_for())
    return Searches(floor, sorted(board.boxes), board.player, sorted(board.goals), Notebook())
