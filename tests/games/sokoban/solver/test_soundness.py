"""The solver against plain breadth-first search, and against known solutions."""

from itertools import product, repeat, takewhile
from random import Random

import pytest

from tests.games.sokoban.solver.searching import searches_of
from tuigrid.games.sokoban.files.reading import read_collection
from tuigrid.games.sokoban.notation import parse_moves
from tuigrid.games.sokoban.rules import Board, Position, verify
from tuigrid.games.sokoban.solver import portfolio, runners, solve
from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import Budget
from tuigrid.games.sokoban.solver.notebook import Notebook
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace
from tuigrid.games.sokoban.solver.search.bitboard import pack
from tuigrid.games.sokoban.solver.solving import position_after
from tuigrid.games.sokoban.solver.strategies.odds import TABLES, Lottery, strategy_of

pytestmark = pytest.mark.kernels
LEADERS = sorted({name for table in TABLES.values() for name in table.get("table", ())})


def workspaces(board):
    budget = Budget(1 << 30, 1 << 30, lambda nodes: None)
    floor = Floor(board.width, board.height, board.floor, budget)
    return Workspace(Destination(floor, -1, board.goals)), Workspace(
        Destination(floor, 1, board.boxes, board.player)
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
def attempts_alone(monkeypatch):
    """Attempts that soon give way go first, and the prover joins later, to finish any proof."""

    def lanes(searches, lottery, seat):
        prover = lottery.strategy("prover")._replace(patience=1 << 40, scout=None)
        return [
            portfolio.Lane(runners.attempts(searches, lottery), lambda round_: round_ < 60),
            portfolio.Lane(runners.attempt(searches, prover, lottery), lambda round_: round_ >= 60),
        ]

    monkeypatch.setattr(portfolio, "_lanes", lanes)
    monkeypatch.setattr(runners, "_TURN", 200)
    patiently = runners._while_improving
    monkeypatch.setattr(
        runners, "_while_improving", lambda search, turns: patiently(search, max(turns / 999, 1))
    )


@pytest.mark.parametrize("table", LEADERS)
def test_each_table_of_strategies_is_right_when_it_leads(
    truths, attempts_alone, monkeypatch, table
):
    monkeypatch.setattr(portfolio.Searches, "kind", table)
    lines = 0
    for seed, truth in enumerate(truths[LEADERS.index(table) :: 2]):
        monkeypatch.setattr(portfolio, "Lottery", lambda _, seed=seed: Lottery(str(seed)))
        check(truth, notebook=(notebook := Notebook()))
        lines += sum(bool(note.hauls) for note in notebook.notes)
    assert lines


def test_a_search_that_begins_along_a_lost_line_proves_nothing(truths):
    dropped = 0
    for truth in (truth for truth in truths if truth.fewest):
        board = truth.board
        boxes = sorted(board.boxes)
        for box, side in product(boxes, range(4)):
            searches = searches_of(board)
            search = searches.by_features(Lottery("").strategy("dash"), searches.destinations[0])
            haul = box, box - searches.floor.step[side], side
            if (node := search.follow(boxes, board.player, [haul])) > 0:
                search.commit(node)
                search.run(1 << 30)
                dropped += search.is_spent
                assert searches.settles(search, False) == (search.end >= 0)
    assert dropped


def test_notes_from_other_positions_of_a_level_mislead_no_search(
    truths, attempts_alone, compiled, monkeypatch
):
    """One notebook serves positions that are lost and others that are not, in any order."""
    kinds = set()
    for seed, truth in enumerate(truths[::3]):
        dice, notebook = Random(seed), Notebook()
        monkeypatch.setattr(portfolio.Searches, "kind", LEADERS[seed % len(LEADERS)])
        for _ in range(4):
            position = Position(truth.board)
            steps = (position.move(dice.choice("lurd")) for _ in range(dice.randrange(25)))
            after = "".join(filter(None, takewhile(lambda _, at=position: not at.won, steps)))
            if not (position := position_after(truth.board, after)).pushes:
                continue
            result = solve(truth.board, after, time_limit=None, notebook=notebook)
            can_win = type(truth)(Board.from_rows(position.rows())).fewest
            assert result.status == ("solved" if can_win else "unsolvable"), (seed, after)
            if can_win and dice.random() < 0.5:
                notebook.add_win(truth.board, after + result.solution)
        kinds |= {(note.backward, bool(note.hauls)) for note in notebook.notes}
    assert {(False, True), (True, True)} <= kinds and (len(kinds) == 4 or not compiled)


def test_the_dash_is_right_when_it_leads(truths, monkeypatch):
    monkeypatch.setattr(portfolio, "_FEWEST_BOXES_FOR_DASH", 0)
    for truth in truths[::3]:
        check(truth)


@pytest.mark.parametrize("table", [*LEADERS, "chasers"])
def test_a_drawn_strategy_has_every_setting_of_its_table(table):
    settings = Lottery("").settings(table)
    strategy = strategy_of(settings)
    assert not strategy.scout or strategy.scout.backward != strategy.backward
    for name, value in settings.items():
        owner = strategy.scout if name.startswith("scout ") else strategy
        held = (owner._asdict() | owner.weights._asdict())[name.removeprefix("scout ")]
        if isinstance(held, tuple):
            assert [feature.name.lower() for feature in held] == value.split()
        else:
            assert held == int(value)


@pytest.fixture
def sweeps_alone(monkeypatch):
    """The feature searches only file their roots."""
    monkeypatch.setattr(portfolio, "_LARGEST_FLOOR_FOR_OPTIMAL", 0)
    monkeypatch.setattr(portfolio, "_ROUNDS_BEFORE_SWEEPS", 0)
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
        learned += pushing.patterns.count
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
