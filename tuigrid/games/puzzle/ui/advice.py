"""The solver's part of the screen: hints, playing a solution, the optimum, and building tables."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from typing import Any

from tuigrid.core import kernels
from tuigrid.core.text import count
from tuigrid.games.puzzle import GAME
from tuigrid.games.puzzle.ui.play import PlayScreen
from tuigrid.ui.terminal.palette import Colour

_SOLVER = "tuigrid.games.puzzle.solver.solving"
_OPTIMUM_SECONDS = 4
_SLOW = (
    "tuigrid was installed without a C compiler, so its solver runs about fifty times slower."
    " Hints still come at once, but above 3x3 they are often not the shortest way. To mend that,"
    " install a C compiler and then install tuigrid again."
)


def watch_rate(moves: int) -> float:
    """Moves a second: slow enough to follow, unless that would take over half a minute."""
    return max(5, moves / 30)


class AdvisedScreen(PlayScreen):
    def __init__(self) -> None:
        super().__init__()
        self.building: float | None = None
        """How much of the solver's tables is built, while they are being built."""
        self.good_length: int | None = None
        """After a win, the solver's best from the start, if that is not known to be the fewest."""
        self._hinting = self._thinking = False
        # Not `work`: these two neither hold up the player, nor give way to a hint or to escape.
        self._builder: asyncio.Task[None] | None = None
        self._measurer: asyncio.Task[None] | None = None
        self._built: set[tuple[int, int]] = set()

    def draw(self) -> None:
        self.scene.hint = self.attempt.plan[-1] if self._hinting and self.attempt.plan else 0
        super().draw()

    def interrupt(self) -> None:
        super().interrupt()
        if self._thinking:
            self.stop_work()
        self._hinting = self._thinking = False

    def come_to_rest(self) -> None:
        super().come_to_rest()
        self.good_length = None
        if self._measurer is not None:
            self._measurer.cancel()

    def on_unmount(self) -> None:
        for task in filter(None, (self._builder, self._measurer)):
            task.cancel()

    def advice(self) -> tuple[str, Colour] | None:
        """The status line during a hint or a solution."""
        attempt = self.attempt
        if not attempt.plan or not (self._hinting or self.playback):
            return None
        kind = "the fewest possible" if attempt.plan_is == "shortest" else "may not be the shortest"
        way = attempt.board.way(attempt.plan[-1])
        first = f"Slide the marked tile {way.name.lower()}." if self._hinting else "Solving."
        if self._hinting and self.inverted:
            first = f"Move the gap {way.opposite.name.lower()}."
        return f"{first} {count(len(attempt.plan), 'move')} to go ({kind}).", "info"

    def action_hint(self) -> None:
        def show() -> None:
            self._hinting = True

        self._with_plan(show)

    def action_solve(self) -> None:
        def steps() -> Iterator[None]:
            while self.attempt.plan:
                self.slide(self.attempt.plan[-1:])
                if self.attempt.plan:
                    yield None

        self._with_plan(lambda: self.play(steps(), watch_rate(len(self.attempt.plan))))

    def _with_plan(self, then: Callable[[], None]) -> None:
        """The plan is kept while it is followed, and so only the first hint takes a search."""
        attempt, board = self.attempt, self.attempt.board

        def use() -> None:
            attempt.assisted, self.showing_goal = True, False
            self.changed()
            then()

        def found(answer: dict[str, Any]) -> None:
            self._thinking = False
            if self.attempt is attempt and attempt.board == board:
                attempt.offer(answer["tiles"], answer["optimal"])
                use()
                self._heed(answer)

        # As the end comes nearer, another search can often prove or better the plan.
        provable = attempt.plan_is == "good" and len(attempt.plan) in range(10, 70, 10)
        if attempt.plan and attempt.plan_is != "stale" and not provable:
            use()
        else:
            self.work("Thinking", f"{_SOLVER}:solve_job", {"board": str(board)}, found)
            self._thinking = True

    def find_optimum(self) -> None:
        if self.attempt.shortest is None:
            if self._measurer is not None:
                self._measurer.cancel()
            self._measurer = self.shell.spawn(self._measure())

    async def _measure(self) -> None:
        from tuigrid.core.jobs import JobError, run_job

        attempt, start = self.attempt, self.attempt.start
        seconds = _OPTIMUM_SECONDS if max(start.width, start.height) <= 4 else 1
        try:
            answer = await run_job(
                f"{_SOLVER}:solve_job", {"board": str(start), "seconds": seconds}
            )
        except JobError as error:
            self.say(f"Finding the fewest moves failed: {error}.", "bad")
            return
        if answer["optimal"]:
            attempt.shortest = len(answer["tiles"])
        else:
            self.good_length = min(len(answer["tiles"]), attempt.moves)
        self.changed()
        self._heed(answer)

    def _heed(self, answer: dict[str, Any]) -> None:
        if answer["waiting"]:
            self.build_tables()
        told = self.store.setting(GAME, "told why slow", False)
        if not answer["optimal"] and not told and self.is_active and not kernels.compiled():
            self.store.save(GAME, "told why slow", True)
            self.tell("Why the shortest way is slow to find", _SLOW)

    def build_tables(self) -> None:
        """Check this size's tables, and build what is missing, while the game goes on."""
        size = self.attempt.start.width, self.attempt.start.height
        if self._builder is None and size not in self._built:
            self._builder = self.shell.spawn(self._build(*size))

    async def _build(self, width: int, height: int) -> None:
        from tuigrid.core.jobs import JobError, run_job

        def progress(share: float) -> None:
            self.building = share
            self.redraw()

        arguments = {"width": width, "height": height}
        try:
            trouble = await run_job(f"{_SOLVER}:prepare_job", arguments, on_progress=progress)
        except JobError as error:
            trouble = str(error)
        new, self.building, self._builder = self.building is not None, None, None
        self._built.add((width, height))
        if trouble:
            self.say(f"Hints may not be the shortest. The solver's tables: {trouble}.", "bad")
        elif new and self.attempt.board.solved:
            self.find_optimum()
        elif new and self.attempt.plan_is == "good":
            self.attempt.plan_is = "stale"
        self.redraw()
