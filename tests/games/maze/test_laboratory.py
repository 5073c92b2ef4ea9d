import random

import networkx as nx
import pytest

from tuigrid.core.errors import InputError
from tuigrid.games.maze import Maze, Solution, flood, generate, read_maze, solve, write_maze
from tuigrid.games.maze.gallery import LESSONS
from tuigrid.games.maze.laboratory import recording as module
from tuigrid.games.maze.laboratory.recording import END, Recording
from tuigrid.games.maze.solvers import SOLVERS, Method

FORD = ["S99E", " 3  "]


def marsh(dice, most=9):
    width, height = dice.randint(2, most), dice.randint(2, most)
    blocks = dice.choices("#   2359", k=width * height)
    for at, letter in zip(dice.sample(range(len(blocks)), 3), "SEE", strict=True):
        blocks[at] = letter
    return ["".join(blocks[n : n + width]) for n in range(0, len(blocks), width)]


def least_cost(rows):
    """By networkx, from the text alone."""
    blocks = {(x, y): b for y, row in enumerate(rows) for x, b in enumerate(row) if b != "#"}
    graph = nx.grid_2d_graph(len(rows[0]), len(rows)).subgraph(blocks).to_directed()
    start = next(point for point in blocks if blocks[point] == "S")
    costs = nx.single_source_dijkstra_path_length(
        graph, start, weight=lambda _, to, __: int(blocks[to]) if blocks[to].isdigit() else 1
    )
    return min((cost for point, cost in costs.items() if blocks[point] == "E"), default=None)


def test_dijkstra_and_a_star_cost_what_networkx_says():
    dice = random.Random(1)
    for _ in range(250):
        maze = Maze.from_rows(rows := marsh(dice))
        least = least_cost(rows)
        assert flood.least_cost(maze, maze.origin) == least
        found = [solve(maze, "astar", heuristic=h) for h in ("manhattan", "euclidean", "chebyshev")]
        for each in (solve(maze, "dijkstra"), *found):
            assert (each.cost if each.status == "solved" else None) == least, rows
        assert (least or 0) <= solve(maze, "astar", weight=2).cost <= 2 * (least or 0)


def state(search):
    waiting = [(square, search.numbers(square)) for square in search.waiting(999)]
    return search.explanation(), bytes(search.marks), bytes(search.parents), waiting, search.visited


@pytest.mark.parametrize("solver", SOLVERS)
def test_any_moment_is_the_search_as_it_was_then(solver, monkeypatch):
    monkeypatch.setattr(module, "_LEAST_SPACING", 7)
    monkeypatch.setattr(module, "_STEPS_A_SLICE", 5)
    maze, dice = generate(6, 5, braid=0.6, seed=2), random.Random(3)
    search = Method(solver).begin(maze)
    states = [state(search), *(state(search) for _ in search.run()), state(search)]
    recording = Recording(Method(solver).begin(maze))
    for _ in range(9):  # ahead of the scout
        recording.forward()
    for moment in (8, 30, END, *dice.sample(range(len(states)), 20)):
        recording.seek(moment)
        while recording.seeking:
            recording.work()
        assert state(recording.now) == states[min(moment, len(states) - 1)]
        recording.forward()
        assert state(recording.now) == states[min(moment + 1, len(states) - 1)]
    assert recording.length == len(states) - 1


@pytest.mark.parametrize("solver", ["bfs", "two-way", "astar", "greedy", "dijkstra"])
def test_the_square_listed_first_is_the_one_taken_next(solver):
    search = Method(solver).begin(read_maze(LESSONS[2].path))
    while not search.over:
        (first,) = search.waiting(1)
        search.step()
        assert search.head == first and f"Took {search.maze.name(first)}" in str(
            search.explanation()
        )


def test_a_square_tells_its_numbers_and_its_parent():
    search = Method("astar", weight=2).begin(maze := Maze.from_rows(FORD))
    search.step()
    told = [str(search.describe(maze.square(point))) for point in ((0, 0), (1, 0), (2, 0))]
    assert told == [
        "0,0 is visited: g 0, h 3, f 6, no parent, costs 1.",
        "1,0 is waiting: g 9, h 2, f 13, parent 0,0, costs 9.",
        "2,0 is not reached yet: costs 9.",
    ]
    assert str(search.explanation()) == "Took 0,0: its f of 6 is the lowest. Added 2."


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path.stem)
def test_each_lesson_makes_its_point(lesson):
    maze = read_maze(lesson.path)
    shown, best = lesson.method.finish(maze), solve(maze, "dijkstra")
    if lesson.path.stem == "a-guess-saves-work":
        assert shown.cost == best.cost and 4 * shown.visited < best.visited
    else:
        assert shown.cost > 1.3 * best.cost == 1.3 * solve(maze, "astar").cost


@pytest.mark.parametrize("name", ["ford.txt", "ford.png"])
def test_costs_are_saved_with_the_maze(tmp_path, name):
    rows = ["S2345", "#6789", "   #E"]
    write_maze(Maze.from_rows(rows), tmp_path / name)
    assert read_maze(tmp_path / name).rows() == rows


def test_a_mazes_rows_make_the_same_maze_with_its_costs():
    maze = Maze.from_rows(Maze.from_rows(FORD).rows())
    assert solve(maze, "dijkstra") == Solution("solved", "drrru", 6, 7)
    assert solve(maze, "dijkstra") != Solution("solved", "drrru", 6, 5)


def test_a_weight_must_be_a_number():
    with pytest.raises(InputError, match="weight"):
        solve(Maze.from_rows(FORD), "astar", weight=float("nan"))


@pytest.fixture
def ford(tmp_path):
    write_maze(Maze.from_rows(FORD), tmp_path / "ford.txt")
    return tmp_path / "ford.txt"


def test_solve_and_compare_give_the_cost(command, ford):
    def cost(*options):
        return command("maze", "solve", ford, "--json", *options).rows[0]["cost"]

    assert (cost(), cost("--solver", "dijkstra"), cost("--weight", 50)) == (19, 7, 19)
    assert command("maze", "solve", ford, "--solver", "bfs", "--weight", 2).status == 2
    rows = command("maze", "compare", ford, "--json").rows
    assert [row["solver"] for row in rows] == list(SOLVERS)
    assert rows[-1].items() >= {"steps": 5, "cost": 7, "visited": 6, "frontier": 3}.items()


@pytest.mark.parametrize(
    ("moves", "status", "verdict"),
    [
        ("RRR", 0, ("solved", 3, 19, True, False, None)),
        ("d r r r u", 0, ("solved", 5, 7, False, True, None)),
        ("['East', 'East', 'East']", 0, ("solved", 3, 19, True, False, None)),
        ("S,E", 1, ("unfinished", 2, 4, False, False, "it ends at 1,1")),
        ("rrrl", 1, ("unfinished", 4, 28, False, False, "it ends at 2,0")),
        ("rur", 1, ("illegal", 1, 9, False, False, "move 2, u, goes from 1,0 off the grid")),
    ],
)
def test_verify_marks_a_route(command, ford, moves, status, verdict):
    result = command("maze", "verify", ford, "--moves", moves, "--json")
    keys = ("status", "steps", "cost", "shortest", "cheapest", "error")
    assert (result.status, tuple(map(result.rows[0].get, keys))) == (status, verdict)


def test_verify_names_a_letter_that_is_no_move(command, ford):
    result = command("maze", "verify", ford, "--moves", "rrx")
    assert result.status == 2 and "--moves: move 3 is 'x'" in result.err
