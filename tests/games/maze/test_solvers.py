from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.clock import SteppedClock
from tuigrid.games.maze import Maze, generate, solve
from tuigrid.games.maze.flood import ExitDistances
from tuigrid.games.maze.grid import Grid
from tuigrid.games.maze.rules import Course, Walk
from tuigrid.games.maze.solvers import SOLVERS, Method
from tuigrid.games.maze.spec import SPEC
from tuigrid.session.cues import Cue
from tuigrid.session.events import Cued
from tuigrid.session.session import Session

SHORTEST = ("bfs", "astar", "two-way", "dead-end", "dijkstra")


@st.composite
def fields(draw):
    """Any scatter of walls, with no border, and up to three exits."""
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    points = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    ends = draw(st.lists(points, min_size=2, max_size=4))
    row = st.lists(st.sampled_from("#  "), min_size=width, max_size=width)
    rows = draw(st.lists(row, min_size=height, max_size=height))
    for x, y in ends:
        rows[y][x] = " "
    return Maze(Grid.drawn(list(map("".join, rows))), ends[0], ends[1:])


def distances(maze):
    graph = nx.grid_2d_graph(maze.width, maze.height)
    graph = graph.subgraph(filter(maze.is_open, graph))
    return nx.multi_source_dijkstra_path_length(graph, set(maze.exits))


def watched(maze, solver):
    search = Method(solver).begin(maze)
    heads = [maze.point(search.head) for _ in search.run()]
    return search, [*heads, maze.point(search.head)]


@given(fields())
@settings(max_examples=300)
def test_routes_are_legal_and_the_shortest_agree_with_networkx(maze):
    shortest = distances(maze).get(maze.start)
    for name in SOLVERS:
        found = solve(maze, name)
        if found.status == "gave-up":
            assert name == "wall-follower"
        elif shortest is None:
            assert (found.status, found.path) == ("no-route", "")
        else:
            walk = Walk(maze)
            assert all(map(walk.move, found.path)) and walk.won, name
            assert len(found.path) == shortest or name not in SHORTEST, name
        assert 0 < found.visited <= maze.passages()


@given(fields())
def test_the_quick_search_is_the_watched_one(maze):
    search, _ = watched(maze, "bfs")
    found = solve(maze)
    assert (found.status, found.visited) == (search.status, search.visited)


@given(fields(), st.text("udlr", max_size=30), st.integers(0, 30))
def test_a_walk_always_knows_its_distance_from_the_exit(maze, letters, cursor):
    walk, truth = Walk(maze), distances(maze)
    made = [(letter, walk.square) for letter in letters if walk.move(letter)]
    visited = [maze.origin, *(square for _, square in made)]
    walk.set_exit_distances(ExitDistances.of(maze), (letter for letter, _ in made))
    for letter, _ in reversed(made[cursor:]):
        walk.take_back(letter)
    assert walk.distance == truth.get(maze.point(walk.square), -1)
    assert len(walk.ahead(99)) == max(walk.distance, 0)
    assert {n for n, mark in enumerate(walk.trail) if mark} == set(visited[: cursor + 1])


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_finds_the_one_route_through_a_tree(solver):
    maze = generate(15, 11, generator="wilson", seed=2)
    assert solve(maze, solver).path == solve(maze).path


def test_the_cat_tries_up_down_left_right_and_walks_back():
    maze = Maze.from_rows(["# #", " SE", "# #"])
    _, heads = watched(maze, "dfs")
    assert heads == [(1, 1), (1, 0), (1, 1), (1, 2), (1, 1), (0, 1), (1, 1), (2, 1)]


@pytest.mark.parametrize("solver", SOLVERS)
def test_no_solver_wraps_round_an_edge(solver):
    assert solve(Maze.from_rows([" #S", "E# "]), solver).status != "solved"


@pytest.mark.parametrize("solver", ["dfs", "tremaux"])
def test_a_walker_moves_one_square_at_a_time(solver):
    _, heads = watched(generate(8, 8, braid=0.7, seed=1), solver)
    assert {one.distance(other) for one, other in pairwise(heads)} == {1}


def test_a_wall_follower_gives_up_on_an_island():
    maze = Maze.from_rows(["S    ", "     ", "  E  ", "     ", "     "])
    found = solve(maze, "wall-follower")
    assert (found.status, found.visited) == ("gave-up", 16)


def test_a_run_follows_bends_and_stops_at_a_junction():
    walk = Walk(Maze.from_rows(["S  ##", "## ##", "#   E"]))
    assert (walk.run("r"), walk.run("d")) == ("rrdd", "")
    assert Walk(Maze.from_rows(["S  #E", " # ##", "   ##"])).run("r") == "rrddlluu"


@pytest.mark.parametrize(
    ("moves", "cues"),
    [("r", [Cue.STEP]), ("l", [Cue.BLOCKED]), ("rr", [Cue.STEP, Cue.STEP, Cue.WON])],
)
def test_a_walk_cues_its_steps(moves, cues):
    session, told = Session(SPEC, Course(Maze.from_rows(["#S E#"])), clock=SteppedClock()), []
    session.subscribe(told.append)
    for move in moves:
        session.play(move)
    assert [cue for event in told if isinstance(event, Cued) for cue in event.cues] == cues
