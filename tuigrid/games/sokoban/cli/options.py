"""The options that several Sokoban commands share."""

import re

import click

from tuigrid.cli.options import Number
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.core.text import narrow
from tuigrid.games.sokoban.level import Collection, Level

MEBIBYTE = 1 << 20

level_option = click.option(
    "--level", "number", type=click.IntRange(1), metavar="N", help="A level, by position from 1."
)
span_option = click.option("--level", "span", metavar="N|A-B", help="Only this level, or these.")
time_option = click.option(
    "--time-limit",
    type=Number(min=0, min_open=True),
    default=10,
    show_default=True,
    metavar="S",
    help="Seconds for each level.",
)
memory_option = click.option(
    "--memory-limit",
    type=click.IntRange(1, 1 << 24),
    default=1024,
    show_default=True,
    metavar="MB",
    help="Megabytes for each level.",
)


def levels_in(collection: Collection, span: str | None) -> tuple[Level, ...]:
    collection.first_playable()
    if span is None:
        return collection.levels
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", narrow(span))
    if not found or int(found[1]) > int(found[2] or found[1]):
        cause = Message("{span!r} is not a level or a range; write it like 7 or 1-20", span=span)
        raise InputError(cause, "--level")
    first, last = collection.level(int(found[1])), collection.level(int(found[2] or found[1]))
    return collection.levels[first.number - 1 : last.number]


def given_moves(text: str) -> str:
    """`--moves` as plain LURD. A dash reads them from standard input."""
    from tuigrid.core.files import read_text
    from tuigrid.games.sokoban.notation import parse_moves

    try:
        return parse_moves(read_text("-") if text == "-" else text).played
    except InputError as error:
        raise error.at("--moves") from None
