"""Showing a solver or a generator at work, and choosing a solver."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from tuigrid.games.maze.generators import Quarry
from tuigrid.games.maze.grid import Grid
from tuigrid.games.maze.recipe import Recipe
from tuigrid.games.maze.search import FADED, Search
from tuigrid.games.maze.solvers import SOLVERS, Solver
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.sidebar.parts import Part, Stats

WALK_RATE = 10
_FADE = bytes(mark and mark | FADED for mark in range(256))


def search_rate(grid: Grid) -> float:
    """Steps a second that cover a small maze in a few seconds, and keep a large one in sight."""
    return min(max(grid.passages() / 4, 14), 20_000)


def spread(search: Search, solver: Solver, scene: MazeScene) -> Iterator[None]:
    scene.marks, scene.route = search.marks, None
    for _ in solver.run(search):
        scene.head = search.head
        yield None
    scene.head = -1


def reveal(search: Search, scene: MazeScene) -> Iterator[float]:
    """The route, dot by dot, in about a second."""
    if search.route:
        scene.marks = search.marks.translate(_FADE)
    scene.route = dots = bytearray(len(search.marks))
    for square in search.route[1:]:
        dots[square] = 1
        yield max(len(search.route), 30)


def carving(recipe: Recipe, whole: bool) -> tuple[MazeScene, Iterator[None]]:
    """A scene of solid rock, and the steps that carve the maze out of it."""
    quarry = Quarry(recipe.across, recipe.down)
    scene = MazeScene(quarry, thin=True)
    scene.marks, scene.whole = quarry.blocks, whole
    return scene, (None for scene.head in recipe.carve(quarry))


def outcome(search: Search) -> str:
    words = {"searching": "?", "no-route": "none", "gave-up": "gave up"}
    return words.get(search.status) or str(len(search.route) - 1)


def search_figures(search: Search) -> Iterable[Part]:
    yield Stats(("Visited", search.visited), ("Route", outcome(search)), ink="info")


def solver_menu(title: str, current: str, then: Callable[[str], object]) -> Menu:
    choices = [
        Choice(solver.title, partial(then, name), str(number))
        for number, (name, solver) in enumerate(SOLVERS.items(), 1)
    ]
    about = [solver.about for solver in SOLVERS.values()]
    return Menu(title, choices, list(SOLVERS).index(current), about)
