"""Endless mode: a collection that grows by a generated level while the last one is played."""

from __future__ import annotations

import asyncio
import contextlib
from functools import partial
from typing import TYPE_CHECKING, Any

from tuigrid.core.dice import fresh_seed
from tuigrid.core.jobs import JobError, run_job
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.generator.grades import GRADES
from tuigrid.games.sokoban.sources import Source
from tuigrid.ui.dialogs.common import Choice, Menu

if TYPE_CHECKING:
    from tuigrid.games.sokoban.ui.screen import SokobanScreen

MAKE = "tuigrid.games.sokoban.generator.making:make_in_background"


def _order(difficulty: str, number: int) -> dict[str, Any]:
    title = f"{difficulty.title()} {number}"
    return {"seed": str(fresh_seed()), "difficulty": difficulty, "number": number, "title": title}


class Endless:
    def __init__(self, screen: SokobanScreen) -> None:
        self.screen = screen
        self._preparing: asyncio.Task[None] | None = None

    def ask(self) -> None:
        choices = [
            Choice(
                name.title(), partial(self.begin, name), detail=f"{grade.pushes[0]} pushes or more"
            )
            for name, grade in GRADES.items()
        ]
        self.screen.app.push_screen(Menu("Endless levels", choices))

    def begin(self, difficulty: str) -> None:
        source = Source("endless", difficulty, text=f"Collection: Endless {difficulty}\n")
        if place := sources.place_in(self.screen.store, source):
            self.screen.open(place.source, place.source.read())
        else:
            self.wait_for_next(source, 1)

    def wait_for_next(self, source: Source, number: int) -> None:
        def made(text: str) -> None:
            longer = source._replace(text=f"{source.text}\n{text}")
            collection = longer.read()
            self.screen.open(longer, collection, collection.levels[-1])

        self.stop()
        self.screen.work("Making a level", MAKE, _order(source.name, number), made)

    def prepare(self) -> None:
        """If the screen is on the last level of an endless collection, start on another."""
        screen = self.screen
        source, total = screen.source, len(screen.collection.levels)

        async def make() -> None:
            with contextlib.suppress(JobError):  # going on to the next level will try again
                text = await run_job(MAKE, _order(source.name, total + 1))
                screen.source = source._replace(text=f"{source.text}\n{text}")
                screen.collection = screen.source.read()
                screen.remember()
                screen.redraw()

        self.stop()
        if source.kind == "endless" and screen.level.number == total:
            self._preparing = screen.shell.spawn(make())

    def stop(self) -> None:
        if self._preparing:
            self._preparing.cancel()
            self._preparing = None
