"""The menus that choose what kind of maze to make. Each choice makes one at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tuigrid.core.dice import fresh_seed
from tuigrid.core.sizes import Sizes
from tuigrid.games.maze.generators import GENERATORS
from tuigrid.games.maze.grid import MAX_CELLS
from tuigrid.games.maze.recipe import Recipe
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt, whole_number
from tuigrid.ui.dialogs.dialog import Dialog

_SIZES = {"Small": (7, 5), "Large": (30, 20), "Huge": (100, 100), "Vast": (500, 500)}
_BRAIDS = {"None: one way only": 0, "A few loops": 0.25, "Many loops": 0.6, "No dead ends": 1}


class Options:
    """The menus of options for a new maze.

    `make` gets the recipe, whether to fit it to the window, and whether to show its carving.
    """

    def __init__(
        self,
        recipe: Recipe,
        fitted: bool,
        make: Callable[[Recipe, bool, bool], None],
        show_dialog: Callable[[Dialog[Any]], None],
    ) -> None:
        self.recipe, self.fitted, self.make, self.show_dialog = recipe, fitted, make, show_dialog

    def show(self, watch_carving: Callable[[], None]) -> None:
        recipe = self.recipe
        size = "fits the window" if self.fitted else f"{recipe.across}x{recipe.down}"
        choices = [
            Choice("Generator", self._generators, detail=GENERATORS[recipe.generator].title),
            Choice("Size", self._sizes, detail=size),
            Choice("Braid", self._braids, detail=f"{recipe.braid:.0%}"),
            Choice("Seed", self._seed, detail=str(recipe.seed)),
            Choice("Watch this maze being made", watch_carving),
        ]
        self.show_dialog(Menu("Options for a new maze", choices))

    def _make(self, fitted: bool | None = None, **changes: Any) -> None:
        recipe = self.recipe._replace(**{"seed": fresh_seed(), **changes})
        fitted = self.fitted if fitted is None else fitted
        self.make(recipe, fitted, "generator" in changes)

    def _generators(self) -> None:
        choices = [
            Choice(generator.title, partial(self._make, generator=name))
            for name, generator in GENERATORS.items()
        ]
        about = [generator.about for generator in GENERATORS.values()]
        self.show_dialog(
            Menu("Generator", choices, list(GENERATORS).index(self.recipe.generator), about)
        )

    def _resize(self, size: tuple[int, int]) -> None:
        self._make(False, across=size[0], down=size[1])

    def _sizes(self) -> None:
        about = f"Cells across x down, each from 2 to {MAX_CELLS}."
        now = f"{self.recipe.across}x{self.recipe.down}"

        def ask() -> None:
            self.show_dialog(Prompt("Size", about, self._resize, Sizes(2, MAX_CELLS).parse, now))

        choices = [Choice("Fit the window", partial(self._make, True))]
        for name, size in _SIZES.items():
            choices.append(Choice(name, partial(self._resize, size), detail="{}x{}".format(*size)))
        self.show_dialog(Menu("Size", [*choices, Choice("Another size…", ask)]))

    def _braids(self) -> None:
        choices = [
            Choice(name, partial(self._make, braid=share), detail=f"{share:.0%}")
            for name, share in _BRAIDS.items()
        ]
        self.show_dialog(Menu("Braid: dead ends made into loops", choices))

    def _seed(self) -> None:
        def make(seed: int) -> None:
            self._make(seed=seed)

        about = "The same seed, size, generator and braid give the same maze."
        self.show_dialog(
            Prompt("Seed", about, make, whole_number(0, 10**12), str(self.recipe.seed))
        )
