"""The options that the maze's commands share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from tuigrid.cli.options import (
    Number,
    Size,
    seed_option,
)
from tuigrid.core.dice import fresh_seed
from tuigrid.core.message import Message
from tuigrid.core.text import narrow
from tuigrid.games.maze.files.plan import Reading
from tuigrid.games.maze.generators import GENERATORS
from tuigrid.games.maze.grid import MAX_CELLS
from tuigrid.games.maze.recipe import USUAL_SIZE, Recipe
from tuigrid.games.maze.solvers import MAX_WEIGHT, SOLVERS, Method
from tuigrid.games.maze.solvers.ranking import HEURISTICS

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
    "dijkstras": "dijkstra",
    "ucs": "dijkstra",
    "uniformcost": "dijkstra",
    "wall": "wall-follower",
    "deadendfilling": "dead-end",
}


class _Name(click.Choice[str]):
    """Takes a name however it is hyphenated or capitalised, or as the screen gives it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        names = {name.replace("-", ""): name for name in self.choices} | _OTHER_NAMES
        name = names.get(re.sub("[-_ ]", "", str(value).lower()))
        return super().convert(name if name in self.choices else value, param, ctx)


def usage_error(message: Message) -> click.UsageError:
    return click.UsageError(str(message))


def _point(ctx: click.Context, param: click.Parameter, text: str | None) -> Pair:
    if text is None:
        return None
    found = re.fullmatch(r"[\s(]*(-?[0-9]{1,9})\s*[, ]\s*(-?[0-9]{1,9})[\s)]*", narrow(text))
    if not found:
        cause = Message("{text!r} is not a block; write it like 3,0", text=text)
        raise click.BadParameter(str(cause))
    return int(found[1]), int(found[2])


def _with(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def recipe_options(command: Command) -> Command:
    return _with(
        command,
        click.option(
            "--size", type=Size(2, MAX_CELLS), help="In cells; the grid is 2W+1 by 2H+1 blocks."
        ),
        click.option(
            "--generator",
            type=_Name(list(GENERATORS)),
            metavar="G",
            help=f"{', '.join(GENERATORS)}. Default: dfs.",
        ),
        click.option(
            "--braid", type=Number(0, 1), metavar="F", help="The share of dead ends made loops."
        ),
        seed_option,
    )


def file_options(command: Command) -> Command:
    """The command gets them as one `Reading`, named `reading`."""

    @wraps(command)
    def gathered(**values: Any) -> None:
        reading = Reading(*map(values.pop, Reading._fields))
        command(reading=reading, **values)

    return _with(
        gathered,
        click.option(
            "--from",
            "start",
            metavar="X,Y",
            callback=_point,
            help="The start, in blocks from 0,0 at the top left.",
        ),
        click.option("--to", "end", metavar="X,Y", callback=_point, help="The exit."),
        click.option("--invert", is_flag=True, help="Swap the file's walls and passages."),
        click.option("--wall", metavar="CHARS", help="The characters that are walls, in text."),
        click.option(
            "--format",
            type=click.Choice(["blocks"]),
            help="Take each character, value or pixel as one block.",
        ),
    )


centre_option = click.option(
    "--centre",
    "--center",
    is_flag=True,
    help="Put the program's goal at the centre, where mms has it.",
)


def guess_options(command: Command) -> Command:
    return _with(
        command,
        click.option(
            "--heuristic",
            type=_Name(list(HEURISTICS)),
            metavar="H",
            help=f"For astar and greedy: {', '.join(HEURISTICS)}. Default: manhattan.",
        ),
        click.option(
            "--weight",
            type=Number(0, MAX_WEIGHT),
            metavar="W",
            help="For astar, which ranks by g + W * h. Default: 1.",
        ),
    )


def method_of(solver: str, heuristic: str | None, weight: float | None) -> Method:
    method = Method(solver, heuristic or "manhattan", 1 if weight is None else weight)
    if (heuristic and not method.guesses) or (weight is not None and solver != "astar"):
        raise usage_error(Message("--heuristic is for astar and greedy, and --weight for astar."))
    return method


def method_options(command: Command) -> Command:
    """The command gets them as one `Method`, named `method`."""

    @wraps(command)
    def gathered(
        solver: str | None, heuristic: str | None, weight: float | None, **others: Any
    ) -> None:
        usual = "bfs" if heuristic is None and weight is None else "astar"
        command(method=method_of(solver or usual, heuristic, weight), **others)

    about = f"{', '.join(SOLVERS)}. Default: bfs, or astar with either of the next two."
    option = click.option("--solver", type=_Name(list(SOLVERS)), metavar="S", help=about)
    return option(guess_options(gathered))


def recipe_of(size: Pair, generator: str | None, braid: float | None, seed: int | None) -> Recipe:
    chosen = fresh_seed() if seed is None else seed
    return Recipe(*(size or USUAL_SIZE), generator or "dfs", braid or 0, chosen)


def need_file(file: str | None, reading: Reading) -> None:
    if file is None and any(reading):
        raise usage_error(Message("--from, --to, --invert, --wall and --format need a FILE."))
