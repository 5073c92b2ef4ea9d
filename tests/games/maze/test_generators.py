import datetime

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tuigrid.core.errors import InputError
from tuigrid.games.maze import generate, solve
from tuigrid.games.maze.generators import GENERATORS
from tuigrid.games.maze.notation import encode, key_of
from tuigrid.games.maze.recipe import Recipe, daily_recipe

sides, seeds = st.integers(2, 14), st.integers(0, 10**6)


def graph_of(maze):
    graph = nx.grid_2d_graph(maze.width, maze.height)
    return graph.subgraph([point for point in graph if maze.is_open(point)]).copy()


@pytest.mark.parametrize("generator", GENERATORS)
@settings(max_examples=25)
@given(sides, sides, seeds)
def test_every_generator_gives_a_spanning_tree(generator, across, down, seed):
    maze = generate(across, down, generator=generator, seed=seed)
    assert (maze.width, maze.height) == (2 * across + 1, 2 * down + 1)
    assert maze.is_lattice() and nx.is_tree(graph_of(maze))
    assert maze.passages() == 2 * across * down - 1  # so none of them is in the border
    assert set(maze.blocks) == {0, 1}
    assert (maze.start, maze.exits) == ((1, 1), ((2 * across - 1, 2 * down - 1),))


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("size", [(2, 2), (2, 700), (700, 2)])
def test_thin_mazes_are_trees_with_a_way_through(generator, size):
    maze = generate(*size, generator=generator, seed=1)
    assert maze.passages() == 2 * size[0] * size[1] - 1
    assert solve(maze).status == "solved"


@given(st.sampled_from(list(GENERATORS)), sides, sides, seeds)
@settings(max_examples=30)
def test_a_full_braid_only_adds_passages_and_leaves_no_dead_end(generator, across, down, seed):
    plain, braided = (
        graph_of(generate(across, down, generator=generator, braid=braid, seed=seed))
        for braid in (0, 1)
    )
    assert set(plain) < set(braided)
    assert min(degree for _, degree in braided.degree) == 2


def test_a_seed_gives_the_same_maze_in_every_release():
    keys = {
        name: key_of(encode(generate(9, 7, generator=name, braid=0.2, seed=5)))[:6]
        for name in GENERATORS
    }
    assert keys == {
        "dfs": "d2eff2",
        "prim": "6a59ba",
        "kruskal": "ea5dd7",
        "wilson": "a7fcb8",
        "eller": "d0b553",
        "hunt-and-kill": "506326",
        "growing-tree": "61a473",
        "sidewinder": "44ba9b",
        "binary-tree": "cc73f8",
        "division": "9c30cc",
    }
    assert generate(9, 7, seed=5).rows() != generate(9, 7, seed=6).rows()


def test_the_daily_maze_never_changes():
    assert key_of(encode(daily_recipe(datetime.date(2026, 3, 14)).make())) == "1f0d241a5287e4d763de"


@pytest.mark.parametrize("generator", ["dfs", "division"])
def test_a_large_maze_reports_rising_progress(generator):
    shares = []
    Recipe(260, 260, generator).make(shares.append)
    assert 0.3 < shares[0] < shares[-1] <= 1


@pytest.mark.parametrize(
    "options", [{"width": 1}, {"height": 2001}, {"generator": "x"}, {"braid": float("nan")}]
)
def test_an_impossible_recipe_is_refused(options):
    with pytest.raises(InputError):
        generate(**{"width": 3, "height": 3} | options)
