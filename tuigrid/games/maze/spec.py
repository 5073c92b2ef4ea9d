"""What the maze tells the rest of tuigrid."""

from datetime import date

from tuigrid.core.message import Message, plural
from tuigrid.core.text import duration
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
    return Course(daily_recipe(day).make(), Message("Daily {day}", day=day.isoformat()))


def _progress(store: Store) -> Progress:
    for latest in recent(store)[:1]:
        if latest.under_way:
            text = plural("{count} step in", "{count:,} steps in", latest.steps)
            return Progress(text, latest.progress, latest.title)
    if finished := store.wins(GAME):
        return Progress(Message("{number:,} finished", number=finished), 1)
    return Progress(Message("Not begun"), 0)


SPEC = GameSpec(
    name=GAME,
    title=Message("Maze"),
    blurb=Message("Find the way out, or draw one"),
    colour=palette.TEAL,
    rules=[MazeRules()],
    measure=Measure("seconds", Message("Time"), show=duration),
    daily=_daily,
    progress=_progress,
    merging=Merging(lists={"recent": joined_recent}),
    slot_names_start=True,
)
