"""What `solve` promises its callers."""

import itertools
import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from tests.processes import children_of
from tuigrid.core import inbox
from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.files.reading import read_collection
from tuigrid.games.sokoban.rules import Board, verify
from tuigrid.games.sokoban.solver import limits, other_cores, portfolio, runners, solve, solving
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import Budget
from tuigrid.games.sokoban.solver.notebook import Note, Notebook
from tuigrid.games.sokoban.solver.route import Route

pytestmark = pytest.mark.kernels


def board(picture):
    return Board.from_rows(picture.split("|"))


CORRIDOR = board("#######|#@$  .#|#######")
WAREHOUSE = board(
    "###############|"
    "#.... #       #|"
    "#....  $ $ $  #|"
    "#### #  ##  # #|"
    "#    # $  $   #|"
    "# $    #  # $ #|"
    "#   ## $  @   #|"
    "#             #|"
    "###############"
)
_AISLE = "#" + " " * 17 + "#"
_CHECKS = ["#  $.$.$.$.$.$.$  #", "#  .$.$.$.$.$.$.  #"] * 6
CHECKERED = Board.from_rows(
    ["#" * 19, "#@" + _AISLE[2:], _AISLE, *_CHECKS, _AISLE, _AISLE, "#" * 19]
)


def hall(side, boxes):
    """An open square room, with each box two pushes from a goal."""
    rows = [list("#" + " " * (side - 2) + "#") for _ in range(side)]
    rows[0] = rows[-1] = ["#"] * side
    places = itertools.product(range(2, side - 2, 2), range(2, side - 4, 4))
    for y, x in itertools.islice(places, boxes):
        rows[y][x], rows[y][x + 2] = "$", "."
    rows[1][1] = "@"
    return Board.from_rows(map("".join, rows))


@pytest.fixture
def ticking(monkeypatch):
    """A clock that gains a twentieth of a second each time it is read."""
    monkeypatch.setattr(limits, "monotonic", itertools.count(step=0.05).__next__)


def test_a_solution_comes_with_its_counts():
    result = solve(board("########|#@ $  .#|########"))
    assert (result.status, result.solution) == ("solved", "rRRR")
    assert (result.moves, result.pushes) == (4, 3)


def test_the_solution_starts_after_the_moves_already_made():
    assert solve(CORRIDOR, "Rl").solution == "rRR"


def test_a_level_already_won_needs_no_moves():
    result = solve(CORRIDOR, "RRR")
    assert (result.status, result.solution) == ("solved", "")


@pytest.mark.parametrize("after", ["Ru", "Rx"])
def test_a_move_that_cannot_be_made_is_named(after):
    with pytest.raises(InputError, match=f"move 2, '{after[1]}'"):
        solve(CORRIDOR, after)


def test_a_box_pushed_past_its_goal_is_unsolvable():
    assert solve(board("######|#@$. #|######"), "RR").status == "unsolvable"


@pytest.mark.parametrize("optimal", [False, True])
def test_a_level_that_starts_placed_takes_a_push_and_a_push_back(optimal):
    room = board("#######|#     #|#@ *  #|#     #|#######")
    assert solve(room, optimal=optimal).pushes == 2
    assert solve(room, "r", optimal=optimal).pushes == 2
    assert solve(board("#####|#@* #|#####"), optimal=optimal).status == "unsolvable"


def test_a_goal_room_is_packed_from_the_back():
    assert verify(WAREHOUSE, solve(WAREHOUSE, time_limit=None).solution).status == "solved"


def test_more_boxes_than_a_number_has_bits():
    assert solve(hall(27, 65), time_limit=None, node_limit=300).status == "solved"


def test_the_largest_board(compiled):
    assert solve(hall(255 if compiled else 70, 2), time_limit=None).status == "solved"


def test_it_gives_up_at_the_node_limit():
    result = solve(WAREHOUSE, optimal=True, node_limit=7, time_limit=None)
    assert (result.status, result.nodes, result.solution) == ("gave-up", 7, "")


@pytest.mark.parametrize("optimal", [False, True])
def test_it_gives_up_on_time_even_while_setting_up(ticking, optimal):
    result = solve(hall(120, 1500), time_limit=0.5, optimal=optimal)
    assert result.status == "gave-up"
    assert result.seconds < 0.7


def test_it_gives_up_at_the_memory_limit():
    tracemalloc.start()
    try:
        result = solve(WAREHOUSE, optimal=True, memory_limit=300_000, time_limit=None)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.status == "gave-up"
    assert peak < 750_000


def test_a_full_memory_is_emptied_and_the_search_goes_on(monkeypatch):
    made, searches = [], solving.Searches
    monkeypatch.setattr(solving, "Searches", lambda *given: made.append(1) or searches(*given))
    monkeypatch.setattr(searches, "settles", lambda *given: False)
    monkeypatch.setattr(portfolio, "_FEWEST_NODES_TO_GO_ON", 1)
    result = solve(WAREHOUSE, memory_limit=1_500_000, node_limit=4000, time_limit=None)
    assert (result.status, result.nodes) == ("gave-up", 4000) and len(made) > 1
    made.clear()
    # With no other limit, nothing else would end it.
    assert solve(WAREHOUSE, memory_limit=1_500_000, time_limit=None).status == "gave-up"
    assert len(made) == 1


@pytest.fixture
def idle_first_core(monkeypatch):
    def idle(position, budget, *given):
        while True:
            watch(0)

    def budget_for(memory, nodes, check):
        nonlocal watch
        watch = check
        shares.append(memory)
        return limits.budget_for(memory, nodes, check)

    watch, shares = None, []
    monkeypatch.setattr(solving, "budget_for", budget_for)
    monkeypatch.setattr(solving, "_search", idle)
    monkeypatch.setattr(other_cores, "_SECONDS_ALONE", 0)
    return shares


def test_another_core_can_win_within_its_share_of_the_memory(idle_first_core):
    result = solve(WAREHOUSE, "l", cores=2, time_limit=100, memory_limit=1 << 28)
    assert verify(WAREHOUSE, "l" + result.solution).status == "solved"
    assert idle_first_core == [1 << 27]


def test_another_core_can_prove_a_level_lost(idle_first_core):
    assert solve(board("######|#@$. #|######"), "RR", cores=3).status == "unsolvable"


def test_a_helper_passes_notes_both_ways_and_sends_none_back():
    notebook, reported = Notebook(), []
    exchange = other_cores.Exchange(notebook, reported.append)
    own, others = Note(1, False, [8], 9, []), Note(1, True, [7], 6, [])
    notebook.notes.append(own)
    inbox.messages.put(json.loads(json.dumps([others])))
    exchange(0)
    exchange(0)
    assert (notebook.notes, reported) == ([own, others], [[own]])


def test_what_another_core_learns_reaches_this_one(idle_first_core):
    """The level is far too hard for the helper to end before its first notes have arrived."""
    notebook = Notebook()

    def progress(nodes):
        if notebook.notes:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(CHECKERED, cores=2, time_limit=300, notebook=notebook, progress=progress)
    assert set(notebook.notes[0].boxes) <= CHECKERED.floor


def test_a_known_win_is_rejoined_at_once():
    first, notebook = solve(WAREHOUSE, time_limit=None), Notebook()
    notebook.add_win(WAREHOUSE, first.solution)
    again = solve(WAREHOUSE, "lL", time_limit=None, notebook=notebook)
    assert again.status == "solved"
    assert again.nodes < solve(WAREHOUSE, "lL", time_limit=None).nodes / 2


def test_more_time_goes_on_from_where_the_search_stopped(ticking):
    whole, asked = solve(WAREHOUSE, optimal=True, time_limit=None, node_limit=3000), []
    in_parts = solve(
        WAREHOUSE,
        optimal=True,
        time_limit=0.2,
        node_limit=3000,
        more_time=lambda: asked.append(1) or 0.2,
    )
    assert len(asked) > 2 and (in_parts.nodes, in_parts.solution) == (whole.nodes, whole.solution)
    assert solve(WAREHOUSE, optimal=True, time_limit=0.2, more_time=lambda: 0).nodes < whole.nodes


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_helpers_end_with_the_search(monkeypatch):
    before, during = set(children_of(os.getpid())), set()

    def progress(nodes):
        during.update(set(children_of(os.getpid())) - before)
        if len(during) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(portfolio.Searches, "settles", lambda *given: False)
    with pytest.raises(KeyboardInterrupt):
        solve(hall(120, 1500), cores=3, time_limit=100, progress=progress)
    assert set(children_of(os.getpid())) <= before


def test_progress_is_reported_and_can_stop_the_search(ticking):
    seen = []

    def progress(nodes):
        seen.append(nodes)
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(WAREHOUSE, optimal=True, time_limit=None, progress=progress)
    assert 0 < seen[0] < seen[1] < seen[2]


def test_a_box_is_not_parked_for_nothing():
    room = board("#######|#     #|#@$  .#|# $  .#|#     #|#######")
    floor = Floor(7, 6, room.floor, Budget(1 << 20, 0, lambda nodes: None))
    route = Route(floor, room.boxes, room.player)
    hauls = route.without_detours([(16, 17, 0), (23, 26, 0), (17, 19, 0)], 1 << 20)
    assert sorted(hauls) == [(16, 19, 0), (23, 26, 0)]
    assert verify(room, route.letters(hauls)).status == "solved"


INTERPRETED = """
import json, sys
from tuigrid.core import kernels
kernels.compiled = lambda: False
from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.solver import portfolio, runners, solve
from tuigrid.games.sokoban.solver.basics import layout
assert layout.__file__.endswith(".py")
runners._TURN, portfolio._ROUNDS_BEFORE_SWEEPS = 1500, 1
for rows, optimal in json.load(sys.stdin):
    r = solve(Board.from_rows(rows), optimal=optimal, node_limit=1500, time_limit=None)
    print(r.status, r.solution, r.nodes)
"""


def test_compiled_and_interpreted_give_the_same_answers(compiled, truths, monkeypatch):
    if not compiled:
        pytest.skip("there is no compiled build to compare with")
    monkeypatch.setattr(runners, "_TURN", 1500)
    monkeypatch.setattr(portfolio, "_ROUNDS_BEFORE_SWEEPS", 1)
    hardest = sorted(truths, key=lambda truth: -(truth.fewest or 0))[:15]
    boards = [WAREHOUSE, *(truth.board for truth in hardest + truths[:15])]
    cases = list(itertools.product(boards, [False, True]))
    printed = subprocess.run(
        [sys.executable, "-c", INTERPRETED],
        input=json.dumps([(level.rows, optimal) for level, optimal in cases]),
        cwd=Path(solving.__file__).parents[4],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    results = [solve(b, optimal=o, node_limit=1500, time_limit=None) for b, o in cases]
    assert printed.splitlines() == [f"{r.status} {r.solution} {r.nodes}" for r in results]


@pytest.mark.parametrize("name", ["microban1.txt", "BoxWorld.xsb", "xsokoban90.xsb"])
def test_the_first_levels_of_the_classic_sets(corpus, compiled, name):
    for level in read_collection(corpus / "sokoban" / name).levels[: 8 if compiled else 1]:
        assert solve(level.board(), time_limit=None, node_limit=200_000).status == "solved"
