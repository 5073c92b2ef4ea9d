"""Making a maze from its size, generator, braid and seed."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from tuigrid.core.dice import Dice, fresh_seed
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.core.progress import Report
from tuigrid.games.maze.generators import GENERATORS, CellGrid, braid
from tuigrid.games.maze.grid import MAX_CELLS, Maze

DEFAULT_SIZE = (12, 10)  # cells that fit an 80x24 terminal
_BATCH = 100_000  # steps of carving between two reports


_ENOUGH_CELLS = 150  # a maze that is fitted to the window is drawn smaller until it has this many


class Recipe(NamedTuple):
    across: int
    down: int
    generator: str = "dfs"
    braid: float = 0
    seed: int = 0

    @classmethod
    def checked(cls, *values: Any) -> Recipe:
        recipe = cls(*values)
        if not all(type(side) is int and 2 <= side <= MAX_CELLS for side in recipe[:2]):
            raise InputError(Message("each side must be from 2 to {most} cells", most=MAX_CELLS))
        if recipe.generator not in GENERATORS:
            cause = Message(
                "there is no generator {name!r}; choose from {names}",
                name=recipe.generator,
                names=[*GENERATORS],
            )
            raise InputError(cause)
        if not 0 <= recipe.braid <= 1:
            raise InputError(Message("the braid must be from 0 to 1"))
        if type(recipe.seed) is not int:
            raise InputError(Message("the seed must be a whole number"))
        return recipe

    @property
    def short_title(self) -> Message:
        """The title without the braid, as in `Prim 12x10`."""
        generator, size = GENERATORS[self.generator].title, f"{self.across}x{self.down}"
        return Message("{generator} {size}", generator=generator, size=size)

    @property
    def title(self) -> Message:
        if self.braid:
            return Message("{maze}, {braid:.0%} braid", maze=self.short_title, braid=self.braid)
        return self.short_title

    @property
    def kind(self) -> str:
        """Mazes of one kind share their bests."""
        return f"{self.generator} {self.across}x{self.down} {self.braid:g}"

    def fitted(self, width: int, height: int, plain: bool) -> Recipe:
        """Resize the recipe to fill that many pixels, at the largest scale with enough cells."""
        for side in (2,) if plain else (4, 3, 2):
            across, down = (
                min(max((room // side - 1) // 2, 2), MAX_CELLS) for room in (width, height)
            )
            if across * down >= _ENOUGH_CELLS:
                break
        return self._replace(across=across, down=down)

    def carve(self, grid: CellGrid) -> Iterator[int]:
        yield from GENERATORS[self.generator].carve(grid, Dice(self.seed, "maze").random)
        if self.braid:
            yield from braid(grid, Dice(self.seed, "braid").random, self.braid)

    def make(self, report: Report | None = None) -> Maze:
        """Carve the maze, telling `report` the share that is done a few times a second."""
        grid = CellGrid(self.across, self.down)
        carving, cells, share = self.carve(grid), self.across * self.down, 0.0
        while deque(islice(carving, _BATCH), 1):
            if report and 4 * cells > _BATCH:
                passages = grid.passages() / (2 * cells)  # division starts from all open
                done = 2 - passages if self.generator == "division" else passages
                report(share := min(max(done, share), 1))
        return Maze(grid, (1, 1), [(grid.width - 2, grid.height - 2)])


def generate(
    width: int, height: int, *, generator: str = "dfs", braid: float = 0, seed: int | None = None
) -> Maze:
    """Make a maze of `width` by `height` cells, which runs from top left to bottom right."""
    chosen = fresh_seed() if seed is None else seed
    return Recipe.checked(width, height, generator, braid, chosen).make()


def daily_recipe(day: date) -> Recipe:
    """Never change this: players compare their results for a date."""
    generators = ("dfs", "wilson", "hunt-and-kill", "kruskal", "growing-tree", "division", "dfs")
    return Recipe(21, 17, generators[day.weekday()], 0, day.toordinal())
