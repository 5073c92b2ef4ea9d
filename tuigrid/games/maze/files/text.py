"""Telling which of the text formats a maze is in."""

import re

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.message import Message
from tuigrid.core.text import split_lines
from tuigrid.games.maze.files import blocks, digits, micromouse, moving_ai
from tuigrid.games.maze.files.lines import Lines
from tuigrid.games.maze.files.plan import DEFAULT_OPTIONS, Plan, ReadOptions
from tuigrid.games.maze.grid import MAX_SIDE

_MOST_LINES = 2 * MAX_SIDE + 1000
_NO_BREAK_SPACES = re.compile("[\u00a0\u2007\u202f]")


def _numbered_lines(text: str) -> Lines:
    if "\0" in text:
        cause = Message("not a maze: it is not text, a picture or a binary micromouse maze")
        raise InputError(cause)
    if max(text.count("\n"), text.count("\r") // 2) > _MOST_LINES:
        most = micromouse.MOST_LISTED
        if not micromouse.is_listing(text[:2000]):
            raise LimitError(Message("it has more rows than the limit of {most}", most=MAX_SIDE))
        if max(text.count("\n"), text.count("\r") // 2) > most + 1000:
            raise LimitError(Message("it lists more cells than the limit of {most:,}", most=most))
    text = _NO_BREAK_SPACES.sub(" ", text)
    if text.lstrip().startswith("[[") and "\n" not in text.strip():  # JSON, on one line
        text = text.replace("],", "]\n", MAX_SIDE + 1)
    lines = list(enumerate(split_lines(text), 1))
    for number, line in lines:
        if len(line) > 32 * MAX_SIDE:
            cause = Message("wider than the limit of {most} blocks", most=MAX_SIDE)
            raise LimitError(cause, line=number)
    return lines


def parse_text(text: str, options: ReadOptions = DEFAULT_OPTIONS) -> Plan:
    """Try each text format in turn. A reader returns None if the text is not in its format."""
    lines = _numbered_lines(text)
    for read in (
        blocks.read_costs,
        moving_ai.read,
        micromouse.read_posts,
        micromouse.read_listing,
        blocks.read_bordered,
        digits.read,
        blocks.read,
    ):
        if plan := read(lines, options):
            return plan
    cause = Message(
        "not a maze: expected rows of #, a grid of 0 and 1, a micromouse maze, a Pacman layout or "
        "a MovingAI map; --wall names another wall character"
    )
    raise InputError(cause)
