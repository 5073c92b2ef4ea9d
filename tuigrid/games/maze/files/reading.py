"""Opening a maze file of any kind. The content decides which, never the name."""

from functools import partial
from pathlib import Path

from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError
from tuigrid.core.files import read_bytes, source_name
from tuigrid.core.message import Message, Words
from tuigrid.games.maze.files import micromouse
from tuigrid.games.maze.files.plan import USUAL, Plan, Reading
from tuigrid.games.maze.files.text import parse_text
from tuigrid.games.maze.grid import Maze

End = tuple[int, int] | None
PASTED_TEXT = Message("the pasted text")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")


def _parse(content: bytes | str, reading: Reading) -> Plan:
    if isinstance(content, str):
        return parse_text(content, reading)
    if content.startswith(_PICTURES) or (content.startswith(b"BM") and 0 in content[:20]):
        from tuigrid.games.maze.files.picture import parse_picture

        return parse_picture(content, reading)
    if micromouse.is_binary(content):
        return micromouse.read_binary(content, reading)
    return parse_text(decode(content), reading)


def _plan(content: bytes | str, name: Words, reading: Reading) -> Plan:
    try:
        plan = _parse(content, reading).placed(reading.start, reading.end)
    except InputError as error:
        raise error.at(name) from None
    others = plan.others
    if not any(other.reading.invert or other.reading.wall in ("0", "1") for other in others):
        swapped = reading._replace(invert=not reading.invert)
        others = plan.offering(Message("Walls and passages are swapped"), None, swapped).others
    return plan._replace(others=others, reread=partial(_plan, content, name))


def read_plan(path: str | Path, reading: Reading = USUAL) -> Plan:
    return _plan(read_bytes(path), source_name(path), reading)


def pasted_plan(text: str) -> Plan:
    return _plan(text, PASTED_TEXT, USUAL)


def completed(plan: Plan, path: str | Path) -> Maze:
    """The plan's maze, or an error that names its file."""
    try:
        return plan.maze()
    except InputError as error:
        raise error.at(source_name(path)) from None


def read_maze(
    path: str | Path,
    *,
    start: End = None,
    end: End = None,
    invert: bool = False,
    wall: str | None = None,
    format: str | None = None,
) -> Maze:
    """`start` and `end` replace the file's own. `invert` swaps walls and passages.

    `wall` holds the characters that are walls. A `format` of "blocks" takes each character, value
    or pixel as one block.
    """
    if format not in (None, "blocks"):
        cause = Message("there is no format {name!r}; the one to choose is 'blocks'", name=format)
        raise InputError(cause)
    return completed(read_plan(path, Reading(start, end, invert, wall, format)), path)
