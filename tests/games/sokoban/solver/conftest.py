"""Small random levels, and plain breadth-first search to judge the solver by."""

import random
from collections import deque

import pytest

from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.solver.basics import layout


def pytest_collection_modifyitems(items):
    # An IndexError in a compiled function that cannot raise is only printed.
    for item in items:
        if "solver" in item.path.parts:
            item.add_marker(
                pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
            )


def region(board, boxes, player):
    seen, frontier = {player}, [player]
    for square in frontier:
        for near in (square - 1, square + 1, square - board.width, square + board.width):
            if near in board.floor and near not in boxes and near not in seen:
                seen.add(near)
                frontier.append(near)
    return seen


class Truth:
    """Every position that pushes can reach: its boxes, and the player's least square."""

    def __init__(self, board):
        self.board = board
        self.start = (board.boxes, min(region(board, board.boxes, board.player)))
        self.children = {}
        self.fewest = None
        depth, queue = {self.start: 0}, deque([self.start])
        while queue:
            position = queue.popleft()
            self.children[position] = list(self.pushes(*position))
            for child in self.children[position]:
                if child[0] == board.goals and self.fewest is None:
                    self.fewest = depth[position] + 1
                if child not in depth:
                    depth[child] = depth[position] + 1
                    queue.append(child)

    def pushes(self, boxes, player):
        board = self.board
        reached = region(board, boxes, player)
        for box in sorted(boxes):
            for step in (-1, 1, -board.width, board.width):
                if box - step in reached and box + step in board.floor and box + step not in boxes:
                    after = boxes - {box} | {box + step}
                    yield after, min(region(board, after, box))

    def winnable(self):
        parents = {position: [] for position in self.children}
        for position, children in self.children.items():
            for child in children:
                parents[child].append(position)
        found = [position for position in parents if position[0] == self.board.goals]
        known = set(found)
        for position in found:
            fresh = set(parents[position]) - known
            known |= fresh
            found += fresh
        return known


def random_board(dice):
    """Half have their boxes pulled off the goals, so that many can be won."""
    width, height = dice.randint(5, 8), dice.randint(5, 7)
    inner = [y * width + x for y in range(1, height - 1) for x in range(1, width - 1)]
    floor = [square for square in inner if dice.random() > 0.17]
    count = dice.randint(1, 3 if len(floor) > 17 else 4)
    if len(floor) < count + 3:
        return None
    player, *goals = dice.sample(floor, count + 1)
    boxes = set(goals)
    for _ in range(dice.choice([0, 60, 200, 200])):
        step = dice.choice([-1, 1, -width, width])
        if player + step in floor and player + step not in boxes:
            if player - step in boxes:
                boxes = boxes - {player - step} | {player}
            player += step
    if dice.random() < 0.5:
        boxes.remove(dice.choice(sorted(boxes)))
        boxes.add(dice.choice([s for s in floor if s not in boxes and s != player]))
    squares = ["#"] * (width * height)
    for square in floor:
        squares[square] = (".*+" if square in goals else " $@")[
            2 if square == player else square in boxes
        ]
    try:
        return Board.from_rows("".join(squares[y * width : (y + 1) * width]) for y in range(height))
    except InputError:
        return None


@pytest.fixture(scope="session")
def compiled():
    return not layout.__file__.endswith(".py")


@pytest.fixture(scope="session")
def truths(compiled):
    def truth(seed):
        dice = random.Random(seed)
        while not (board := random_board(dice)):
            pass
        return Truth(board)

    return [truth(seed) for seed in range(2000 if compiled else 400)]
