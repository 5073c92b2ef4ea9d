"""Each kind of deadlock test catches what no other does, and spares all that can be won."""

from random import Random

import pytest

from tests.games.sokoban.exhaustive import Truth
from tests.games.sokoban.solver.test_soundness import check, is_dead, workspaces
from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.rules import Board

pytestmark = pytest.mark.kernels
LOOKS = 70  # enough for a corral to have its longer and wider trials
CELLAR = ["#######", "#  @  #", "# $ $ #", "#     #", "### ###", "##   ##", "##. .##", "#######"]


def is_ever_dead(workspace, boxes, player):
    return any(is_dead(workspace, boxes, player) for _ in range(LOOKS))


@pytest.mark.parametrize(("goals", "lost"), [("##. .##", True), ("##.. ##", False)])
def test_two_goals_that_each_have_to_be_filled_first_are_lost_at_a_glance(goals, lost):
    board = Board.from_rows([*CELLAR[:-2], goals, CELLAR[-1]])
    assert is_dead(workspaces(board)[0], board.boxes, board.player) == lost
    assert (Truth(board).fewest is None) == lost


def test_pulls_that_restore_the_boxes_but_leave_the_player_beyond_them_are_lost():
    board = Board.from_rows(["#######", "#@$  .#", "#######"])
    assert is_dead(workspaces(board)[1], board.boxes, board.player + 2)
    assert not is_dead(workspaces(board)[1], board.boxes, board.player)


def test_patterns_learned_by_pulls_condemn_no_position_that_pushes_can_reach(truths):
    learned = 0
    for seed, truth in enumerate(truths[::4]):
        dice, pulling = Random(seed), workspaces(truth.board)[1]
        for _ in range(36):
            player, *boxes = dice.sample(sorted(truth.board.floor), len(truth.board.boxes) + 1)
            is_ever_dead(pulling, boxes, player)
        learned += pulling.patterns.count
        assert not any(is_dead(pulling, *position) for position in truth.children), truth.board.rows
    assert learned >= 20


def goal_room(dice):
    """Four or five goals side by side, whose boxes were pulled off them, or all but one."""
    width, height = 7, 7
    inner = [y * width + x for y in range(1, height - 1) for x in range(1, width - 1)]
    floor, steps = [square for square in inner if dice.random() > 0.15], [-1, 1, -width, width]
    goals, count = {dice.choice(floor)}, dice.randint(4, 5)
    for _ in range(100):
        if (
            len(goals) < count
            and (near := dice.choice(sorted(goals)) + dice.choice(steps)) in floor
        ):
            goals.add(near)
    boxes, player = set(goals), dice.choice([square for square in floor if square not in goals])
    for step in dice.choices(steps, k=400):
        if player + step in floor and player + step not in boxes:
            if player - step in boxes and dice.random() < 0.7:
                boxes ^= {player - step, player}
            player += step
    if dice.random() < 0.3:
        boxes ^= {max(boxes), dice.choice([s for s in floor if s not in boxes and s != player])}
    squares = [
        (".*+" if square in goals else " $@")[2 if square == player else square in boxes]
        if square in floor
        else "#"
        for square in range(width * height)
    ]
    return ["".join(squares[y * width : (y + 1) * width]) for y in range(height)]


def test_no_test_condemns_a_position_that_can_be_won_in_a_crowded_goal_room(compiled):
    won = 0
    for seed in range(100 if compiled else 25):
        try:
            truth = Truth(Board.from_rows(goal_room(Random(seed))))
        except InputError:
            continue
        won += check(truth).status == "solved"
        pushing, winnable = workspaces(truth.board)[0], truth.winnable()
        for position in list(truth.children)[:300]:
            assert not (is_dead(pushing, *position) and position in winnable), truth.board.rows
        assert not any(is_dead(pushing, *position) for position in winnable), truth.board.rows
    assert won >= 10
