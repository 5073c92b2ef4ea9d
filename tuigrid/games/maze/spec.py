"""What the maze tells the rest of tuigrid."""

from datetime import date

from msgspec.structs import replace

from tuigrid.core.message import Message, plural
from tuigrid.core.text import duration
from tuigrid.games.maze.grid import GAME
from tuigrid.games.maze.recipe import daily_recipe
from tuigrid.games.maze.rules import Course, MazeRules, Walk
from tuigrid.session.saves import OldSaves, SavedGame, Summary
from tuigrid.session.spec import GameSpec
from tuigrid.storage.declared import checked
from tuigrid.storage.statistics import Measure
from tuigrid.ui.terminal import palette


def _daily(day: date) -> Course:
    return Course(daily_recipe(day).make(), Message("Daily {day}", day=day.isoformat()))


def _summary(course: Course, walk: Walk, steps: int) -> Summary:
    progress = plural("{count} step in", "{count:,} steps in", steps)
    return Summary(course.title, progress, walk.progress)


class _OldSaves(OldSaves):
    """A walk's maze was in a save of its own, and a list said which were the latest."""

    PREFIXES = "walk:", "daily:"
    OBSOLETE = "maze:", "recent"

    def convert(self, key: str, saved: SavedGame) -> SavedGame:
        kind, _, name = key.partition(":")
        if kind == "daily":
            return replace(saved, start=_daily(checked(name, date)).saved_text)
        return replace(saved, start=self.store.text(GAME, f"maze:{name}") or "{}")


SPEC = GameSpec(
    name=GAME,
    title=Message("Maze"),
    blurb=Message("Find the way out, or draw one"),
    colour=palette.TEAL,
    rules=[MazeRules()],
    measure=Measure("seconds", Message("Time"), show=duration),
    daily=_daily,
    summary=_summary,
    slot=lambda course: course.key,
    old_saves=_OldSaves,
)
