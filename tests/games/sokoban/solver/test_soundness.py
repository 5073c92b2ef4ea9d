"""The solver against plain breadth-first search, and against known solutions."""

from itertools import islice, repeat
from random import Random

import pytest

from tuigrid.games.sokoban.files.reading import read_collection
from tuigrid.games.sokoban.notation import parse_moves
from tuigrid.games.sokoban.rules import Board, Position, verify
from tuigrid.games.sokoban.solver import portfolio, runners, solve
from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import Budget
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace
from tuigrid.games.sokoban.solver.search.bitboard import pack
from tuigrid.games.sokoban.solver.strategies.mutations import mutated
from tuigrid.games.sokoban.solver.strategies.odds import draw, strategy_of
from tuigrid.games.sokoban.solver.strategies.repertoire import OPENERS, PROVER
from tuigrid.games.sokoban.solver.strategies.specialists import SPECIALISTS
from tuigrid.games.sokoban.solver.strategies.tables import MEETERS, PACKERS
from tuigrid.games.sokoban.solver.strategies.variations import chaser, strategies_for

pytestmark = pytest.mark.kernels
NAMED = [*OPENERS, *(each for kind in SPECIALISTS.values() for each in kind)]


def workspaces(board):
    budget = Budget(1 << 30, 1 << 30, lambda nodes: None)
    floor = Floor(board.width, board.height, board.floor, budget)
    return Workspace(Destination(floor, -1, board.goals)), Workspace(
        Destination(floor, 1, board.boxes)
    )


def is_dead(workspace, boxes, player):
    workspace.layout.arrange(sorted(boxes), player)
    workspace.layout.walk()
    return workspace.is_dead()


def check(truth, **options):
    result = solve(truth.board, time_limit=None, **options)
    picture = "\n".join(truth.board.rows)
    assert result.status == ("solved" if truth.fewest else "unsolvable"), picture
    if truth.fewest:
        assert verify(truth.board, result.solution).status == "solved", picture
    return result


def test_the_random_levels_are_of_every_kind(truths):
    solvable = [truth for truth in truths if truth.fewest]
    assert 0.25 < len(solvable) / len(truths) < 0.75
    assert any(truth.board.boxes == truth.board.goals for truth in solvable)
    assert max(truth.fewest for truth in solvable) >= 8


def test_optimal_finds_the_fewest_pushes_or_proves_there_is_no_way(truths):
    for truth in truths:
        assert check(truth, optimal=True).pushes == (truth.fewest or 0), truth.board.rows


def test_unsolvable_is_said_exactly_when_it_is_true(truths):
    for truth in truths:
        check(truth)


@pytest.fixture
def leading(monkeypatch):
    """One strategy goes first, and a plain one joins later, to finish any proof."""

    def lead(strategy):
        plain = PROVER._replace(scout=None)
        monkeypatch.setattr(portfolio, "PROVER", strategy)
        monkeypatch.setattr(portfolio, "strategies_for", lambda *given: iter([plain]))

    monkeypatch.setattr(portfolio, "_LARGEST_FLOOR_FOR_OPTIMAL", 0)
    return lead


@pytest.mark.parametrize("number", range(len(NAMED)), ids=[each.name for each in NAMED])
def test_each_strategy_is_right_when_it_leads(truths, leading, number):
    leading(NAMED[number].strategy)
    for truth in truths[number % 10 :: 10]:
        check(truth)


def test_each_strategy_has_a_name_of_its_own():
    assert len({each.name for each in NAMED}) == len({each.suits for each in NAMED}) == len(NAMED)


def test_variations_are_right_when_they_lead(truths, leading):
    for seed, truth in enumerate(truths):
        dice = Random(seed)
        drawn = strategy_of(draw(dice.choice([MEETERS, PACKERS]), dice))
        leading(drawn if seed % 2 else mutated(dice.choice(NAMED).strategy, dice, 9))
        check(truth)


def test_the_dash_is_right_when_it_leads(truths, monkeypatch):
    monkeypatch.setattr(portfolio, "_FEWEST_BOXES_FOR_DASH", 0)
    for truth in truths[::3]:
        check(truth)


@pytest.mark.parametrize("size", [100, 10_000])
@pytest.mark.parametrize("kind", SPECIALISTS)
def test_strategies_differ_and_take_in_the_specialists(kind, size):
    strategies = set(islice(strategies_for(kind, Random(0), True, size), 100))
    assert len(strategies) == 100
    assert {each.strategy for each in SPECIALISTS[kind]} < strategies
    assert all(each.scout.backward != each.backward for each in strategies if each.scout)


def test_a_drawn_strategy_has_every_setting_of_its_table():
    for odds, meets in ((MEETERS, True), (PACKERS, False)):
        settings = draw(odds, Random(0))
        strategy = strategy_of(settings)
        assert strategy.rendezvous == meets
        for name, value in settings.items():
            owner = strategy.scout if name.startswith("scout ") else strategy
            fields = owner._asdict() | owner.weights._asdict()
            assert fields[name.removeprefix("scout ")] == value


@pytest.fixture
def sweeps_alone(monkeypatch):
    """The feature searches only file their roots."""
    monkeypatch.setattr(portfolio, "_LARGEST_FLOOR_FOR_OPTIMAL", 0)
    monkeypatch.setattr(runners, "_TURNS_BEFORE_SWEEPS", 1)
    monkeypatch.setattr(runners, "_while_improving", lambda search, patience: repeat(None))


@pytest.mark.parametrize("turn", [6, 50_000])
def test_the_sweeps_are_right_on_their_own(truths, sweeps_alone, monkeypatch, turn):
    monkeypatch.setattr(runners, "_TURN", turn)
    for truth in truths:
        check(truth)


def test_a_sweep_is_right_in_the_upper_half_of_its_bits(truths, sweeps_alone):
    """A long shaft above the level takes the first bits."""
    beyond = 0
    for truth in truths[::3]:
        rows = [row.ljust(truth.board.width) for row in truth.board.rows]
        door = rows[1].find(" ", rows[1].find("#"))
        if door < 0 or truth.board.width + door not in truth.board.floor:
            continue
        shaft = "#" * door + " " + "#" * (truth.board.width - door - 1)
        tall = Board.from_rows(["#" * len(shaft), *[shaft] * 12, *rows[1:]])
        packing = pack(workspaces(tall)[0].destination.floor)
        if packing and max(packing[1]) > 63 and len(tall.boxes) < 3:
            beyond += 1
            check(type(truth)(tall))
    assert beyond >= 5


def test_searches_that_give_way_early_still_meet_correctly(truths, monkeypatch):
    monkeypatch.setattr(portfolio, "_LARGEST_FLOOR_FOR_OPTIMAL", 0)
    monkeypatch.setattr(portfolio, "_ROUNDS_BETWEEN_STARTS", 1)
    monkeypatch.setattr(runners, "_TURN", 1)
    monkeypatch.setattr(runners, "_patience", lambda _, s: s.patience if s is PROVER else 2)
    chases = []
    monkeypatch.setattr(runners, "chaser", lambda *given: chases.append(1) or chaser(*given))
    for truth in truths[::2]:
        check(truth)
    assert chases


def test_searches_that_take_short_turns_meet_correctly(truths, monkeypatch):
    monkeypatch.setattr(runners, "_TURN", 50)
    monkeypatch.setattr(portfolio, "_LARGEST_FLOOR_FOR_OPTIMAL", 0)
    for truth in truths[::2]:
        check(truth)


def test_no_deadlock_test_condemns_a_position_on_the_way_to_a_win(truths):
    lost = caught = 0
    for truth in truths:
        pushing, pulling = workspaces(truth.board)
        winnable = truth.winnable()
        for position in truth.children:
            dead = is_dead(pushing, *position)
            if position in winnable:
                assert not dead, (truth.board.rows, position)
            else:
                lost += 1
                caught += dead
            # Pushes led here, so pulls lead back.
            assert not is_dead(pulling, *position), (truth.board.rows, position)
    assert caught > 0.9 * lost


def test_patterns_learned_from_lost_positions_condemn_none_that_can_be_won(truths):
    learned = 0
    for truth in truths[::4]:
        pushing, winnable = workspaces(truth.board)[0], truth.winnable()
        for position in list(truth.children)[:150]:
            for _ in range(33):  # often enough for the longer and wider proofs
                is_dead(pushing, *position)
        learned += pushing.corrals.patterns.count
        assert not any(is_dead(pushing, *position) for position in winnable), truth.board.rows
    assert learned >= 5


def test_no_position_of_a_known_solution_is_called_dead(corpus, compiled):
    levels = read_collection(corpus / "sokoban/original_extra_solutions.sok").levels
    pushes = 0
    for level in levels if compiled else levels[::12]:
        board = level.board()
        pushing, pulling = workspaces(board)
        for game in level.games:
            letters = parse_moves(game.moves).letters
            if verify(board, letters).status != "solved":
                continue
            position = Position(board)
            for letter in letters:
                if position.move(letter).isupper():
                    pushes += 1
                    assert not is_dead(pushing, position.boxes, position.player), level.name
                    assert not is_dead(pulling, position.boxes, position.player), level.name
    assert pushes > 1000
