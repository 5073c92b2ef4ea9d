"""Mazes with a character a block: `#` or any other wall, Pacman layouts, and mazes with costs."""

import re
from collections import Counter
from itertools import pairwise

from tuigrid.core import progress
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.games.maze.files.lines import SAMPLE_LENGTH, Lines, body_of, lines_beside, plan_of
from tuigrid.games.maze.files.plan import Plan, ReadOptions
from tuigrid.games.maze.grid import check_size

COSTS_HEADING = "costs: digits"
_HEADING = re.compile(r"\s*costs\s*:\s*digits\b", re.IGNORECASE)
_WALLS = "#█"
_OPEN = dict(zip(" .+*SsAEeBG", "    SSSEEEE", strict=True))
_COSTS = dict(zip("123456789", " 23456789", strict=True))
_PACMAN = dict(zip(" -oG1234P.", "        SE", strict=True))  # o is a capsule, G or 1-4 a ghost
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
_WORD = re.compile(r"([a-z])(?!\1\1)[a-z]{2}")
_NEVER_WALL = " \t.SsAEeBGP0123456789,;[]()\"'"


class _Legend:
    """Translates a file's characters into `#`, space, `S`, `E` and costs."""

    def __init__(self, walls: str, alternatives: dict[str, str] = _OPEN) -> None:
        self.walls, meanings = walls, alternatives | dict.fromkeys(walls, "#")
        self.table = str.maketrans(meanings)
        self.unknown = re.compile(f"[^{re.escape(''.join(meanings))}]")

    def is_row(self, line: str) -> bool:
        """A row with a few typos still counts as a row, so that they are reported."""
        row = line.strip()[:SAMPLE_LENGTH]
        typos = len(self.unknown.findall(row))
        return bool(row) and typos <= len(row) // 5 and not _WORD.search(row)

    def has_wall(self, line: str) -> bool:
        return any(wall in line for wall in self.walls)


_DEFAULT_LEGEND = _Legend(_WALLS)


def count_walled_rows(lines: Lines) -> int:
    """Count the rows that hold one of the default wall characters."""
    return sum(_DEFAULT_LEGEND.has_wall(line) for _, line in body_of(lines, _DEFAULT_LEGEND.is_row))


def read(lines: Lines, options: ReadOptions) -> Plan | None:
    lines = _without_delimiters(lines)
    legend = _Legend(options.wall) if options.wall else _DEFAULT_LEGEND
    text = "".join(line for _, line in body_of(lines, legend.is_row))
    if legend.has_wall(text) or ("S" in text and "E" in text):
        return _read(lines, legend, options)
    return None


def read_costs(lines: Lines, options: ReadOptions) -> Plan | None:
    if not (heading := next((n for n, line in lines[:20] if _HEADING.match(line)), 0)):
        return None
    lines = _without_delimiters([(n, "" if n <= heading else line) for n, line in lines])
    return _read(lines, _Legend(options.wall or _WALLS, _OPEN | _COSTS), options)


def read_bordered(lines: Lines, options: ReadOptions) -> Plan | None:
    """Read a maze whose border shows that some character other than `#` is the wall."""
    if options.wall:
        return None
    lines = _without_delimiters(lines)
    if not (walls := _border_characters(lines)):
        return None
    body = body_of(lines, _Legend(walls).is_row)
    if walls == "%" and not any("S" in line or "E" in line for _, line in body):
        return _read_pacman(lines, options)
    plan = _read(lines, _Legend(walls + _WALLS), options)
    if walls == _BOX_DRAWING:
        return plan.with_notes(Message("its border shows lines as wall"))
    plan = plan.with_notes(Message("its border shows {characters} as wall", characters=walls))
    if set(walls) <= set(_OPEN):
        label = Message("Only # is wall, and {characters} is passage", characters=walls)
        hint = Message("--wall '#' makes it passage")
        return plan.with_alternative(label, hint, options._replace(wall=_WALLS))
    return plan


def _border_characters(lines: Lines) -> str:
    """Return the characters that make three quarters of the border, if they are not `#`."""
    rows = [row for _, line in lines if len(row := line.strip()) > 2]
    sides = Counter(end for row in rows for end in (row[0], row[-1]) if end not in _NEVER_WALL)
    if not sides or (side := sides.most_common(1)[0][0]) in _WALLS:
        return ""
    width = Counter(len(row) for row in rows if side in (row[0], row[-1])).most_common(1)[0][0]
    rows = [
        row
        for above, row in pairwise(["", *rows])
        if abs(len(row) - width) <= 2
        and not _WORD.search(row[:SAMPLE_LENGTH])
        and not _underlines_title(row, above, side)
    ]
    if len(rows) < 3:
        return ""
    ring = Counter(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1]))
    walls = sorted(
        c for c in ring if c not in _NEVER_WALL + _WALLS and (c == side or not c.isalnum())
    )
    if 4 * sum(ring[wall] for wall in walls) < 3 * ring.total():
        return ""
    return _BOX_DRAWING if side in _BOX_DRAWING else "".join(walls)


def _underlines_title(row: str, above: str, wall: str) -> bool:
    """Return whether a row is a rule such as `-----` below a line of words."""
    return bool(_WORD.search(above[:SAMPLE_LENGTH])) and row[0] != wall and row == row[0] * len(row)


def _read_pacman(lines: Lines, options: ReadOptions) -> Plan:
    """Read a layout in which `P` is the start and a lone dot the exit.

    A short row is filled up with wall.
    """
    legend = _Legend("%", _PACMAN)
    walled = {n: line.rstrip() for n, line in lines if line.rstrip().endswith("%")}
    width = max(map(len, filter(legend.is_row, walled.values())), default=0)
    lines = [(n, walled[n].ljust(width, "%") if n in walled else line) for n, line in lines]
    plan = _read(lines, legend, options)
    if len(plan.exits) == 1:
        return plan.with_notes(Message("a Pacman layout, from P to its dot"))
    return plan._replace(exits=()).with_notes(
        Message("a Pacman layout, with no one dot for the exit")
    )


def _without_delimiters(lines: Lines) -> Lines:
    """Turn each row of a CSV or TSV file, such as `#,S,,#`, into a row of characters."""
    for delimiter in ",;\t":
        rows = [(n, line[:60]) for n, line in lines if _is_table_row(line[:60], delimiter)]
        walled = any(start.strip(f'{delimiter} "01SE') for _, start in rows)
        if walled and (len(rows) > 1 or sum(bool(line.strip()) for _, line in lines) == 1):
            inside = range(rows[0][0], rows[-1][0] + 1)
            return [
                (n, _join_cells(n, line, delimiter) if n in inside else line.strip(delimiter))
                for n, line in progress.counted(lines, 20)
            ]
    return lines


def _is_table_row(line: str, delimiter: str) -> bool:
    sizes = [len(cell.strip(' "')) for cell in line.split(delimiter)]
    return len(sizes) > 1 and max(sizes) == 1


def _join_cells(number: int, line: str, delimiter: str) -> str:
    cells = [cell.strip(' "') or " " for cell in line.split(delimiter)]
    if len(row := "".join(cells)) > len(cells):
        index, cell = next((n, cell) for n, cell in enumerate(cells, 1) if len(cell) > 1)
        cause = Message("cell {cell} holds {text!r}, not one character", cell=index, text=cell[:20])
        raise InputError(cause, line=number)
    return row


def _read(lines: Lines, legend: _Legend, options: ReadOptions) -> Plan:
    if not (body := body_of(lines, legend.is_row)):
        raise InputError(Message("the maze is empty"))
    widths, notes = {len(line.rstrip()) for _, line in body}, []
    for number, line in lines_beside(lines, body):
        if len(row := line.rstrip()) in widths and row and not _WORD.search(row):
            if legend.has_wall(row) or "." in row:  # a row with too many typos for `is_row`
                body = sorted([*body, (number, line)])
            elif len(set(row.strip())) > 1 or row[-1].isalpha():
                notes.append(Message("line {line} was left out", line=number))
    rows = _rows(body, legend)
    spaced = is_spaced(rows) and options.format != "blocks"
    plan = plan_of([row[::2] for row in rows] if spaced else rows, options.invert).with_notes(
        *notes
    )
    if spaced:
        label, hint = Message("Every space is a passage"), Message("--format blocks keeps them")
        plan = plan.with_notes(Message("the spaces between its blocks were left out"))
        return plan.with_alternative(label, hint, options._replace(format="blocks"))
    return plan


def is_spaced(rows: list[str]) -> bool:
    """Return whether the rows have a space between their blocks, as in `# # #`."""
    blank = not any(row[1::2].strip() for row in rows)
    return blank and len(rows) > 2 and "# # #" in rows[0]


def _rows(body: Lines, legend: _Legend) -> list[str]:
    rows = [line.rstrip() for _, line in body]
    width = max(map(len, rows))
    indent = min(len(row) - len(row.lstrip()) for row in rows if row)
    check_size(width - indent, len(rows))
    dotted = any("." in row for row in rows)

    def is_edge(x: int) -> bool:
        """White space beyond a border is margin. Where there is no border, it is passage."""
        return dotted or sum(row[x : x + 1].strip() == "" for row in rows) <= min(2, len(rows) // 3)

    lengths = {len(line) for _, line in body}
    if len(lengths) == 1 and not is_edge(width - 1):
        width = lengths.pop()
    indent *= is_edge(indent)
    for (number, line), row in zip(progress.counted(body), rows, strict=True):
        if not row and len(line) < width:
            cause = Message("a blank line splits the maze; a file holds one maze")
            raise InputError(cause, line=number)
        if unknown := legend.unknown.search(row, indent):
            cause = _unknown_character(unknown[0], unknown.start() + 1, legend.walls[0])
            raise InputError(cause, line=number)
    return [row.ljust(width)[indent:].translate(legend.table) for row in rows]


def _unknown_character(character: str, column: int, wall: str) -> Message:
    if character in _COSTS:
        return Message(
            "column {column} holds {character!r}, not {wall}, space, S or E; "
            "if it is a cost, put the line {heading!r} above the maze",
            column=column,
            character=character,
            wall=wall,
            heading=COSTS_HEADING,
        )
    return Message(
        "column {column} holds {character!r}, not {wall}, space, S or E",
        column=column,
        character=character,
        wall=wall,
    )
