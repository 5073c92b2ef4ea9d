"""Which maze is walked, with no screen."""

import asyncio
from datetime import date

import pytest

from tests.clock import SteppedClock
from tuigrid.core.jobs import Jobs
from tuigrid.games.maze import Maze, solve
from tuigrid.games.maze.play import MazePlay
from tuigrid.games.maze.recipe import Recipe
from tuigrid.games.maze.rules import Course
from tuigrid.games.maze.spec import SPEC
from tuigrid.storage.store import Store


@pytest.fixture
def store():
    with Store() as store:
        yield store


def started(store, day=None):
    play = MazePlay(SPEC, store, SteppedClock(), Jobs(), day)
    play.start()
    return play


def walk(play, steps=None, seed=None):
    """Take so many steps of the shortest way, or all. A `seed` makes a small maze first."""
    if seed is not None:
        play.make(Recipe(4, 3, "prim", seed=seed), False)
    path = solve(play.session.start.maze).path[play.session.moves :]
    assert all(map(play.session.play, path[:steps]))
    return play


def place(play):
    return play.session.start.recipe.seed, play.session.moves


def test_a_maze_is_saved_from_its_first_step_and_is_then_resumed(store):
    play = walk(started(store), 0, seed=1)
    play.close_game()
    assert not store.keys("maze", "")
    walk(play, 3, seed=2).close_game()
    assert place(started(store)) == (2, 3)


def test_after_a_finished_maze_comes_a_new_one_of_its_kind(store):
    play = walk(started(store), seed=1)
    following = started(store).session
    assert following.start.recipe.kind == play.session.start.recipe.kind
    assert following.start.recipe.seed != 1 and not following.moves


def test_only_a_fitted_maze_follows_the_window(store):
    play = started(store)
    play.fit_to_window = lambda recipe: recipe._replace(across=5, down=6)
    for fitted, size in ((True, (5, 6)), (False, (4, 3))):
        play.make(Recipe(4, 3), fitted)
        play.new_game()
        assert play.session.start.recipe[:2] == size


def test_every_unfinished_maze_is_kept_and_the_latest_are_listed(store):
    play = started(store)
    for seed in range(25):
        walk(play, 2, seed)
    assert [play.keeper.start_of(kept).recipe.seed for kept in play.recent()] == [*range(24, 4, -1)]
    assert all(place(walk(play, 0, seed)) == (seed, 2) for seed in range(25))


def test_a_finished_maze_begins_again_and_is_then_ranked_against_itself(store):
    play = walk(started(store), seed=1)
    (first,) = play.ranked
    assert place(walk(play, 0, seed=1)) == (1, 0) and not play.ranked
    (second,) = walk(play).ranked
    course = play.session.start
    assert (first.board, second.board) == (course.recipe.kind, course.key)


def test_the_previous_maze_needs_no_step(store):
    play = started(store)
    assert not play.resume_previous()
    walk(walk(play, 0, seed=1), 2, seed=2)
    for previous in ((1, 0), (2, 2)):
        assert play.resume_previous() and place(play) == previous


def test_at_a_later_start_the_previous_maze_may_be_a_finished_one(store):
    walk(walk(started(store), seed=1), 2, seed=2).close_game()
    play = started(store)
    for previous in ((1, 0), (2, 2)):
        assert play.resume_previous() and place(play) == previous


@pytest.mark.parametrize("way", ["previous", "the list", "its seed"])
def test_a_maze_that_is_gone_back_to_opens_next_time_though_no_step_is_added(store, way):
    play = walk(walk(started(store), 1, seed=1), 2, seed=2)
    if way == "previous":
        play.resume_previous()
    elif way == "the list":
        play.reopen(play.recent()[1])
    else:
        walk(play, 0, seed=1)
    play.close_game()
    assert place(started(store)) == (1, 1)


def test_a_saved_maze_keeps_its_title_and_its_costs(store):
    play, maze = started(store), Maze.from_rows(["S 9 3E"])
    play.open(Course(maze, "Marsh"))
    walk(play, 1).close_game()
    course = started(store).session.start
    assert course.title == "Marsh" and course.maze.costs and course.maze.costs == maze.costs


@pytest.mark.parametrize(("steps", "helped"), [(1, True), (None, False)])
def test_studying_a_maze_is_help_until_its_exit_is_reached(store, steps, helped):
    play = walk(started(store), steps, seed=1)
    play.mark_helped()
    assert play.session.assisted == helped


def test_the_daily_maze_is_saved_apart_and_the_fog_is_shared(store):
    day = date(2026, 3, 14)
    daily = walk(started(store, day), 3)
    daily.fog = True
    daily.close_game()
    free = started(store)
    assert free.fog and not free.recent() and not free.session.moves
    assert started(store, day).session.moves == 3


async def test_a_large_maze_takes_over_once_a_job_has_carved_it(store):
    play, large = walk(started(store), 2, seed=1), Recipe(100, 100, seed=5)
    play.make(large, False)
    assert play.carving == large and place(play) == (1, 2)
    await asyncio.wait([play.jobs.foreground.task])
    assert not play.carving and place(play) == (5, 0)
    assert play.session.state.distance == len(solve(large.make()).path)
