"""`tuigrid maze run`."""

import signal
import sys

import click

from tuigrid.cli.options import Number, example, json_option
from tuigrid.cli.report import Report
from tuigrid.core.files import source_name
from tuigrid.core.message import Message
from tuigrid.games.maze.cli.options import centre_option, file_options, usage_error
from tuigrid.games.maze.cli.solving import file_argument, open_maze
from tuigrid.games.maze.files.plan import ReadOptions


@click.command(
    epilog=example(
        "tuigrid maze run apec.maz -- python mouse.py",
        "tuigrid maze generate --size 16x16 | tuigrid maze run - --centre --example",
    )
)
@file_argument
@click.argument("command", nargs=-1, metavar="-- COMMAND...")
@click.option(
    "--time-limit",
    type=Number(0, min_open=True),
    default=10,
    metavar="S",
    help="Seconds before the program is ended. Default: 10.",
)
@click.option("--example", is_flag=True, help="Run the flood-fill example, in place of a COMMAND.")
@centre_option
@file_options
@json_option
def run(
    file: str,
    command: tuple[str, ...],
    time_limit: float,
    example: bool,
    centre: bool,
    read_options: ReadOptions,
    as_json: bool,
) -> None:
    """Run a micromouse program that is written for the mms simulator."""
    from tuigrid.games.maze.mouse.arena import Arena
    from tuigrid.games.maze.mouse.process import EXAMPLE
    from tuigrid.games.maze.mouse.run import Run

    if bool(command) == example:
        raise usage_error(Message("Give either a COMMAND after --, or --example."))
    columns = {"status": -7, "distance": 8, "turns": 6, "crashes": 7, "score": 8}
    with Report(as_json, columns) as report:
        maze, note = open_maze(file, read_options, report)
        arena = Arena(maze, centre)
        if arena.notes:
            report.note(f"{source_name(file)}: {'; '.join(map(str, arena.notes))}")
        signals = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
        # These signals are treated as ctrl+c, so that they end the user's program too.
        old_handlers = {each: signal.signal(each, signal.default_int_handler) for each in signals}
        try:
            ending = (running := Run(arena, command or EXAMPLE)).wait(time_limit)
        finally:
            for each, handler in old_handlers.items():
                signal.signal(each, handler)
        if dropped := running.remarked - len(running.remarks):
            report.note(f"({dropped:,} earlier lines of the program's are left out)")
        for text, ignored in list(running.remarks):
            report.note(f"no command: {text}" if ignored else text)
        mouse, statistics = running.mouse, running.mouse.statistics
        if ending.fault:
            report.note(ending.message)
        if not mouse.reached and not arena.is_centred:
            report.note("The exit is not at the centre. If the program looks there, add --centre.")
        distance = statistics.total.distance
        report.row(
            {
                "status": "solved" if mouse.reached else "gave-up",
                "distance": distance if distance % 1 else int(distance),
                "turns": statistics.total.turns,
                "crashes": mouse.crashes,
                "score": statistics.score,
                "statistics": statistics.named(),
                "commands": running.commands,
                "error": ending.message if ending.fault else None,
                "note": note,
            }
        )
    sys.exit(0 if mouse.reached else 1)
