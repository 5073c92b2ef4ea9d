"""The daily level: one generated from the date."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date

from tuigrid.games.sokoban.sources import GAME, Source
from tuigrid.games.sokoban.ui.endless import MAKE
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.games.sokoban.ui.screen import SokobanScreen
from tuigrid.ui.dialogs.common import Choice
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.sidebar.parts import Heading, Part

_ELSEWHERE = {"next", "previous", "go", "browse", "open", "endless", "paste", "solutions"}


def daily_order(day: date) -> dict[str, object]:
    return {"seed": f"daily {day}", "difficulty": "medium", "number": 1, "title": f"Daily {day}"}


class DailyLevel(SokobanScreen):
    def available(self, name: str) -> bool:
        return name not in _ELSEWHERE and super().available(name)

    def collection_buttons(self) -> Iterable[Part]:
        return ()

    def paste(self, text: str) -> None:
        self.say("Nothing can be pasted into the daily level.", "muted")

    def onward(self) -> Choice:
        return Choice("Done", self.action_back)


class DailyScreen(GameScreen):
    """Shown for as long as the level takes to make, and then replaced."""

    GAME = GAME
    NAME = "Sokoban"

    def __init__(self, day: date) -> None:
        super().__init__()
        self.day, self.daily = day, day.isoformat()

    def start(self) -> None:
        self.scene = BoardScene(())
        self.work("Making the day's level", MAKE, daily_order(self.day), self._made)

    def sidebar(self) -> Iterable[Part]:
        yield Heading("Daily", "accent")

    def _made(self, text: str) -> None:
        level = DailyLevel(Source("daily", "daily", text=text), number=1)
        level.daily = self.daily
        self.app.switch_screen(level)

    def action_cancel(self) -> None:
        self.action_back()
