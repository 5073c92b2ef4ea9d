"""`tuigrid maze` and its commands."""

import click

from tuigrid.cli.options import GameGroup, example
from tuigrid.games.maze.cli.making import draw, generate, play
from tuigrid.games.maze.cli.running import run
from tuigrid.games.maze.cli.solving import compare, solve, verify


@click.group(
    "maze",
    cls=GameGroup,
    commands=[play, draw, generate, solve, compare, verify, run],
    epilog=example("tuigrid maze", "tuigrid maze draw"),
)
def group() -> None:
    """Find the way out, or watch a search find it.

    FILE is # text, a grid of 0 and 1, a micromouse maze, a Pacman layout, a MovingAI map or a
    picture; - is standard input.
    """
