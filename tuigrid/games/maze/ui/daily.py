"""The maze of the day."""

from datetime import date

from tuigrid.games.maze import saved_games
from tuigrid.games.maze.grid import GAME
from tuigrid.games.maze.recipe import daily_recipe
from tuigrid.games.maze.saved_games import Course
from tuigrid.games.maze.ui.play import PLAYING, PlayScreen


class DailyScreen(PlayScreen):
    ACTIONS = PLAYING

    def __init__(self, day: date) -> None:
        super().__init__()
        self.day, self.daily = day, day.isoformat()
        self.slot = f"daily:{self.daily}"

    def start(self) -> None:
        course = Course(daily_recipe(self.day).make(), f"Daily {self.daily}")
        self.begin(course, saved_games.load_walk(self.store, course, self.slot))
        for old in self.store.keys(GAME, "daily:")[7:]:
            self.store.forget(GAME, old)

    def action_restart(self) -> None:
        """Everyone has the same maze today, so help is not forgotten by starting again."""
        assisted = self.walk.assisted
        super().action_restart()
        self.walk.assisted = assisted

    def save(self) -> None:
        self.store.save(GAME, self.slot, self.walk.to_json())
