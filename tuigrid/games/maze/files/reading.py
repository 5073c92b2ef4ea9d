"""Opening a maze file of any kind. The content decides which, never the name."""

from pathlib import Path

from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError
from tuigrid.core.files import read_bytes, source_name
from tuigrid.games.maze.files.plan import Plan, Reading
from tuigrid.games.maze.files.text import parse_text
from tuigrid.games.maze.grid import Maze

End = tuple[int, int] | None
_USUAL = Reading()


def read_plan(path: str | Path, reading: Reading = _USUAL) -> Plan:
    data, (start, end, invert) = read_bytes(path), reading
    try:
        if data.startswith(b"\x89PNG"):
            from tuigrid.games.maze.files.picture import parse_png

            return parse_png(data, invert).placed(start, end)
        return parse_text(decode(data), invert).placed(start, end)
    except InputError as error:
        raise error.at(source_name(path)) from None


def pasted_plan(text: str) -> Plan:
    try:
        return parse_text(text).placed(None, None)
    except InputError as error:
        raise error.at("the pasted text") from None


def completed(plan: Plan, path: str | Path) -> Maze:
    """The plan's maze, or an error that names its file."""
    try:
        return plan.maze()
    except InputError as error:
        raise error.at(source_name(path)) from None


def read_maze(
    path: str | Path, *, start: End = None, end: End = None, invert: bool = False
) -> Maze:
    """`start` and `end` replace the file's own. `invert` swaps walls and passages."""
    return completed(read_plan(path, Reading(start, end, invert)), path)
