"""`tuigrid dungeon`: playing, printing floors, and letting the bot play."""

import click

from tuigrid.cli.options import GameGroup, example, json_option, launch, seed_option
from tuigrid.cli.report import Report
from tuigrid.core.dice import fresh_seed
from tuigrid.core.errors import LimitError
from tuigrid.games.dungeon.world.tables import FLOORS, MAX_SEED, RULES

_RULES = click.Choice(list(RULES), case_sensitive=False)


@click.group("dungeon", cls=GameGroup, epilog=example("tuigrid dungeon --rules hard"))
def group() -> None:
    """Fight down ten floors to the Sunstone."""


@group.command(epilog=example("tuigrid dungeon play --seed 7 --rules hard"))
@seed_option
@click.option("--rules", type=_RULES, help="The table of numbers.  [default: normal]")
def play(seed: int | None, rules: str | None) -> None:
    """Start a run, or carry on with one. Each seed keeps its own saved run."""
    if seed is not None and abs(seed) > MAX_SEED:
        raise LimitError("a seed has at most 20 digits", "--seed")

    def screen() -> object:
        from tuigrid.games.dungeon.ui.screen import DungeonScreen

        return DungeonScreen(seed, rules)

    launch(screen)


def _seeds(first: int | None, count: int) -> range:
    first = fresh_seed() if first is None else first
    return range(first, first + count)


@group.command("map", epilog=example("tuigrid dungeon map --seed 7 --floor 3"))
@seed_option
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="Seeds S, S+1, ...")
@click.option("--floor", type=click.IntRange(1, FLOORS), default=1, metavar="F", help="The depth.")
@json_option
def print_maps(seed: int | None, count: int, floor: int, as_json: bool) -> None:
    """Print floors: # is rock, < and > are stairs, and all else is walkable."""
    from tuigrid.games.dungeon.classic.digging import floor_rows

    with Report(as_json, {}, count) as report:
        for each in _seeds(seed, count):
            rows = floor_rows(each, floor)
            if as_json:
                report.row({"seed": each, "floor": floor, "rows": rows})
            else:
                report.text("\n".join([f"Seed {each}, floor {floor}", *rows, ""]))


@group.command(epilog=example("tuigrid dungeon simulate --runs 300 --seed 0 --rules hard"))
@click.option("--runs", type=click.IntRange(1), default=10, metavar="N", help="Seeds S, S+1, ...")
@seed_option
@click.option("--rules", type=_RULES, default="normal", show_default=True, help="The numbers.")
@json_option
def simulate(runs: int, seed: int | None, rules: str, as_json: bool) -> None:
    """Let a bot play. It sees what a player sees, and has the same moves."""
    from tuigrid.games.dungeon import bot
    from tuigrid.games.dungeon.rules import score

    columns = {"seed": 7, "won": 3, "floor": 5, "turns": 6, "level": 5, "score": 6, "fate": -1}
    wins = 0
    with Report(as_json, columns, runs) as report:
        for each in _seeds(seed, runs):
            run = bot.simulate(each, rules)
            wins += run.won
            values = each, run.won, run.depth, run.turn, run.hero.level, score(run), run.fate
            report.row(dict(zip(columns, values, strict=True)))
        if not as_json:
            report.note(f"Won {wins} of {runs} ({wins / runs:.0%}).")
