"""What the maze tells the rest of tuigrid."""

from datetime import date

from tuigrid.core.text import count, duration
from tuigrid.games.maze.grid import GAME
from tuigrid.games.maze.recipe import daily_recipe
from tuigrid.games.maze.rules import Course, MazeRules
from tuigrid.games.maze.saved_games import joined_recent, recent
from tuigrid.session.merging import Merging
from tuigrid.session.spec import GameSpec, Progress
from tuigrid.storage.statistics import Measure
from tuigrid.storage.store import Store
from tuigrid.ui.terminal import palette


def _daily(day: date) -> Course:
    return Course(daily_recipe(day).make(), f"Daily {day}")


def _progress(store: Store) -> Progress:
    for latest in recent(store)[:1]:
        if latest.under_way:
            return Progress(count(latest.steps, "step") + " in", latest.progress, latest.title)
    finished = store.wins(GAME)
    return Progress(f"{finished:,} finished", 1) if finished else Progress("Not begun", 0)


SPEC = GameSpec(
    name=GAME,
    title="Maze",
    blurb="Find the way out, or draw one",
    colour=palette.TEAL,
    rules=[MazeRules()],
    measure=Measure("seconds", "Time", show=duration),
    daily=_daily,
    progress=_progress,
    merging=Merging(lists={"recent": joined_recent}),
    slot_names_start=True,
)
