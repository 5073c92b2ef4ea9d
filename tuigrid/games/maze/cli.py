"""`tuigrid maze`: playing, drawing, generating and solving."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tuigrid.cli.options import (
    GameGroup,
    Number,
    Size,
    example,
    force_option,
    json_option,
    launch,
    refuse_to_replace,
    seed_option,
)
from tuigrid.cli.report import Report
from tuigrid.core.dice import fresh_seed
from tuigrid.core.errors import InputError
from tuigrid.core.files import source_name
from tuigrid.games.maze.generators import GENERATORS
from tuigrid.games.maze.grid import MAX_CELLS
from tuigrid.games.maze.recipe import USUAL_SIZE, Recipe
from tuigrid.games.maze.solvers import SOLVERS

Pair = tuple[int, int] | None
Command = Callable[..., None]

_OTHER_NAMES = {
    "depthfirst": "dfs",
    "backtracker": "dfs",
    "recursivedivision": "division",
    "breadthfirst": "bfs",
    "a*": "astar",
    "bidirectional": "two-way",
    "twowaybfs": "two-way",
    "greedybestfirst": "greedy",
    "wall": "wall-follower",
    "deadendfilling": "dead-end",
}


class _Name(click.Choice[str]):
    """Takes a name however it is hyphenated or capitalised, or as the screen gives it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        names = {name.replace("-", ""): name for name in self.choices} | _OTHER_NAMES
        name = names.get(re.sub("[-_ ]", "", str(value).lower()))
        return super().convert(name if name in self.choices else value, param, ctx)


def _point(ctx: click.Context, param: click.Parameter, text: str | None) -> Pair:
    if text is None:
        return None
    if not (found := re.fullmatch(r"[\s(]*(-?[0-9]{1,9})\s*[, ]\s*(-?[0-9]{1,9})[\s)]*", text)):
        raise click.BadParameter(f"{text!r} is not a block; write it like 3,0")
    return int(found[1]), int(found[2])


def _recipe_options(command: Command) -> Command:
    for option in (
        seed_option,
        click.option(
            "--braid", type=Number(0, 1), metavar="F", help="The share of dead ends made loops."
        ),
        click.option(
            "--generator",
            type=_Name(list(GENERATORS)),
            metavar="G",
            help=f"{', '.join(GENERATORS)}. Default: dfs.",
        ),
        click.option(
            "--size", type=Size(2, MAX_CELLS), help="In cells; the grid is 2W+1 by 2H+1 blocks."
        ),
    ):
        command = option(command)
    return command


def _file_options(command: Command) -> Command:
    for option in (
        click.option("--invert", is_flag=True, help="Swap the file's walls and passages."),
        click.option("--to", "end", metavar="X,Y", callback=_point, help="The exit."),
        click.option(
            "--from",
            "start",
            metavar="X,Y",
            callback=_point,
            help="The start, in blocks from 0,0 at the top left.",
        ),
    ):
        command = option(command)
    return command


_solver_option = click.option(
    "--solver", type=_Name(list(SOLVERS)), metavar="S", help=f"{', '.join(SOLVERS)}. Default: bfs."
)


def _recipe(size: Pair, generator: str | None, braid: float | None, seed: int | None) -> Recipe:
    chosen = fresh_seed() if seed is None else seed
    return Recipe(*(size or USUAL_SIZE), generator or "dfs", braid or 0, chosen)


def _need_file(file: str | None, *options: object) -> None:
    if file is None and any(options):
        raise click.UsageError("--from, --to and --invert need a FILE.")


@click.group("maze", cls=GameGroup, epilog=example("tuigrid maze", "tuigrid maze draw"))
def group() -> None:
    """Find the way out, or watch a search find it.

    FILE is # text, a grid of 0 and 1, micromouse text, a MovingAI map or a PNG picture;
    - is standard input.
    """


@group.command(
    epilog=example("tuigrid maze play --size 30x20 --generator wilson", "tuigrid maze maze.png")
)
@click.argument("file", type=click.Path(), required=False)
@_recipe_options
@_file_options
@_solver_option
def play(
    file: str | None, start: Pair, end: Pair, invert: bool, solver: str | None, **wanted: Any
) -> None:
    """Play a file or a new maze, or carry on where you were."""
    generating = any(value is not None for value in wanted.values())
    if file is not None and generating:
        raise click.UsageError("--size, --generator, --braid and --seed do not apply to a FILE.")
    _need_file(file, start, end, invert)
    plan = None
    if file is not None:
        from tuigrid.games.maze.files.reading import read_plan

        plan = read_plan(file, start, end, invert)

    def screen() -> object:
        from tuigrid.games.maze.ui.screen import MazeScreen

        return MazeScreen(
            plan or (_recipe(**wanted) if generating else None),
            title=Path(source_name(file or "")).name,
            fitted=wanted["size"] is None and wanted["seed"] is None,
            solver=solver,
        )

    launch(screen)


@group.command(epilog=example("tuigrid maze draw", "tuigrid maze draw garden.txt"))
@click.argument("file", type=click.Path(), required=False)
@_file_options
def draw(file: str | None, start: Pair, end: Pair, invert: bool) -> None:
    """Draw a maze for the cat. A FILE that does not exist yet starts blank."""
    from tuigrid.games.maze import sketch
    from tuigrid.games.maze.files.reading import read_plan

    _need_file(file, start, end, invert)
    path = None if file in (None, "-") else Path(file or "").absolute()
    drawing, note = None, ""
    if path and path.parent.is_dir() and not path.exists():
        drawing = sketch.blank(*sketch.BLANK_SIZE)
    elif file is not None:
        plan = read_plan(file, start, end, invert)
        try:
            drawing, note = sketch.drawing_of(plan), plan.note
        except InputError as error:
            raise error.at(source_name(file)) from None

    def screen() -> object:
        from tuigrid.games.maze.ui.draw import DrawScreen

        return DrawScreen(drawing, path, note)

    launch(screen)


@group.command(
    epilog=example(
        "tuigrid maze generate --size 30x10 --seed 7",
        "tuigrid maze generate --generator prim --braid 0.3 --output maze.svg",
    )
)
@_recipe_options
@click.option(
    "--output", type=click.Path(allow_dash=True), metavar="FILE", help="Text, .png or .svg."
)
@force_option
def generate(output: str | None, force: bool, **wanted: Any) -> None:
    """Print a new maze in #, space, S and E. The usual size is 12x10."""
    from tuigrid.games.maze.files.writing import suffix_of, text, write_maze

    if path := None if output == "-" else output:
        suffix_of(path)
        refuse_to_replace(path, force)
    recipe = _recipe(**wanted)
    with Report(False, {}) as report:
        maze = recipe.make(lambda share: report.progress(share, "carving"))
        if wanted["seed"] is None and sys.stderr.isatty():
            report.note(f"seed {recipe.seed}")
        if path:
            write_maze(maze, path)
        else:
            report.text(text(maze).rstrip("\n"))


@group.command(
    epilog=example(
        "tuigrid maze solve maze.png",
        "tuigrid maze solve arena.map --from 17,21 --to 15,16 --solver astar --json",
    )
)
@click.argument("file", type=click.Path(allow_dash=True))
@_file_options
@_solver_option
@json_option
def solve(
    file: str, start: Pair, end: Pair, invert: bool, solver: str | None, as_json: bool
) -> None:
    """Find a route from the start to the exit."""
    from tuigrid.games.maze import solvers
    from tuigrid.games.maze.files.reading import completed, read_plan

    plan = read_plan(file, start, end, invert)
    maze = completed(plan, file)
    with Report(as_json, {"status": -8, "steps": 7, "visited": 8, "path": -1}) as report:
        if plan.note:
            report.note(f"{source_name(file)}: {plan.note}")
        found = solvers.solve(maze, solver or "bfs", lambda done: report.progress(done, "solving"))
        solved = found.status == "solved"
        report.row(
            {
                "status": found.status,
                "steps": len(found.path) if solved else None,
                "path": found.path if solved else None,
                "visited": found.visited,
                "solver": solver or "bfs",
                "note": plan.note or None,
            }
        )
    sys.exit(0 if solved else 1)
