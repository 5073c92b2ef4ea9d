"""Grids of 0 and 1: bare, spaced, or as a spreadsheet, NumPy or a program writes them."""

import re
from collections.abc import Sequence

from tuigrid.core import progress
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message, plural
from tuigrid.games.maze.files import blocks
from tuigrid.games.maze.files.lines import SAMPLE_LENGTH, Lines, body_of, lines_beside, plan_of
from tuigrid.games.maze.files.plan import Plan, ReadOptions, border
from tuigrid.games.maze.grid import check_size

_TRIMMINGS = str.maketrans("０１|[](){}\"'", "01" + " " * 9)
# This matches the end of 1.0 or 1.00e+00.
_ZERO_FRACTION = re.compile(r"\.0*(?![0-9])(?:[eE][+-]?0+)?|[eE][+-]0+")
_EMPTY = "_"
_KNOWN = frozenset(["0", "1", "S", "E", ""])


def _values(line: str) -> Sequence[str]:
    """Split a line into values. An empty cell between delimiters gives an empty string."""
    line = _ZERO_FRACTION.sub("", line).translate(_TRIMMINGS)
    line = line.replace(";", ",") if ";" in line or "," in line else line.replace("\t", ",")
    if "," not in line or "" not in line.replace(" ", "").split(","):
        values = line.replace(",", " ").split()
    else:
        values = [value for cell in line.split(",") for value in cell.split() or [""]]
    longest = max(values, key=len, default="") if len(values) - values.count("") == 1 else ""
    return longest if len(longest) > 1 else values


def _is_row(line: str) -> bool:
    values = [value for value in _values(line[:SAMPLE_LENGTH]) if value]
    digits = sum(value in ("0", "1") for value in values)
    return digits > 0 and 2 * (digits + sum(value in ("S", "E") for value in values)) > len(values)


def _has_only_ends(line: str) -> bool:
    values = _values(line[:SAMPLE_LENGTH])
    return len(values) > 1 and any(values) and set(values) <= {"", "S", "E"}


def read(lines: Lines, options: ReadOptions) -> Plan | None:
    body = body_of(lines, _is_row)
    walled = blocks.count_walled_rows(lines) if body else 0
    digit_rows = sum(_is_row(line) for _, line in progress.counted(body))
    if digit_rows <= walled or options.wall not in (None, "0", "1"):
        return None
    rows = _rows(body_of(lines, lambda line: _is_row(line) or _has_only_ends(line)))
    used, notes = "".join(rows), []
    if _EMPTY in used:
        absent = "0" if "1" in used else "1"
        rows = [row.replace(_EMPTY, absent) for row in rows]
        notes.append(Message("an empty cell was taken as {digit}", digit=absent))
    for number, line in lines_beside(lines, body):
        if len(values := _values(line)) == len(rows[0]) and {"0", "1"} & set(values):
            notes.append(Message("line {line} was left out", line=number))
    return _with_walls(rows, options).with_notes(*notes)


def _rows(body: Lines) -> list[str]:
    table: list[tuple[int, str]] = []
    for number, line in progress.counted(body, 20):
        if values := _values(line):
            check_size(len(values), len(table) + 1)
            if not _KNOWN.issuperset(values):
                index = next(n for n, value in enumerate(values) if value not in _KNOWN)
                cause = Message(
                    "value {place} is {text!r}, not 0, 1, S or E",
                    place=index + 1,
                    text=values[index][:20],
                )
                raise InputError(cause, line=number)
            row = "".join(values if all(values) else (value or _EMPTY for value in values))
            table.append((number, row))
    # Where 0 and 1 are both written, an empty cell is neither, and can only be margin.
    has_both_digits = all(any(digit in row for _, row in table) for digit in "01")
    filled = [(number, row) for number, row in table if row.strip(_EMPTY)]
    left = min(len(row) - len(row.lstrip(_EMPTY)) for _, row in filled)
    right = max(len(row.rstrip(_EMPTY)) for _, row in filled)
    if not has_both_digits:  # an empty cell is a passage, unless it lies beyond a border
        blanks = [sum(row[x : x + 1] == _EMPTY for _, row in filled) for x in (left, right - 1)]
        left = left if 3 * blanks[0] <= len(filled) else 0
        right = right if 3 * blanks[1] <= len(filled) else min(len(row) for _, row in filled)
    rows = [(number, row[left:right]) for number, row in (filled if has_both_digits else table)]
    for number, row in rows:
        if len(row) != len(first := rows[0][1]):
            cause = plural(
                "this row has {count} value, and the first has {first}",
                "this row has {count} values, and the first has {first}",
                len(row.rstrip(_EMPTY)),
                first=len(first.rstrip(_EMPTY)),
            )
            raise InputError(cause, line=number)
        if has_both_digits and _EMPTY in row:
            place = left + row.index(_EMPTY) + 1
            raise InputError(Message("value {place} is empty", place=place), line=number)
    return [row for _, row in rows]


def _with_walls(rows: list[str], options: ReadOptions) -> Plan:
    """Decide which digit is the wall, and make the plan.

    It is 1, unless there is a border of 0 with at most two gaps, and over a third of the inside is
    1. If that choice would wall in the ends, the other digit is taken, except within a closed
    border of 1.
    """

    def plan_with_wall(wall: str) -> Plan:
        return plan_of([row.replace(wall, "#").replace(_other_digit(wall), " ") for row in rows])

    plans = {wall: plan_with_wall(wall) for wall in "01"}
    grid = plans["0"].grid
    gaps = {wall: sum(map(plan.grid.is_open, border(grid))) for wall, plan in plans.items()}
    inside, hollow = (grid.width - 2) * (grid.height - 2), min(grid.width, grid.height) > 2
    has_zero_border = hollow and gaps["0"] <= 2 and 3 * (grid.passages() - gaps["0"]) > inside
    wall = options.wall or ("0" if has_zero_border else "1")
    if options.invert:
        wall = _other_digit(wall)
        return plans[wall].with_notes(Message("{digit} was taken as wall", digit=wall))
    note, hint = Message("{digit} was taken as wall", digit=wall), Message("--invert swaps them")
    doubtful = not options.wall and (has_zero_border or gaps["1"] > 2)
    blocking = {
        digit for digit, plan in plans.items() if _blocks_an_end(plan, options, has_zero_border)
    }
    if doubtful and blocking == {wall}:
        wall, hint = _other_digit(wall), Message("--wall {digit} takes the other", digit=wall)
        note = Message("{digit} was taken as wall, to leave the ends free", digit=wall)
    label = Message("{digit} is wall", digit=_other_digit(wall))
    other = options._replace(wall=_other_digit(wall))
    return plans[wall].with_notes(note).with_alternative(label, hint, other)


def _other_digit(digit: str) -> str:
    return "1" if digit == "0" else "0"


def _blocks_an_end(plan: Plan, options: ReadOptions, with_marked: bool) -> bool:
    """Return whether all the user's ends are in walls, or a marked end is walled in."""
    grid, given = plan.grid, [end for end in (options.start, options.end) if end]
    if given and not any(map(grid.is_open, given)):
        return True
    marked = [ends for ends in ([plan.start] if plan.start else [], plan.exits) if ends]
    return with_marked and any(not any(grid.ways(grid.square(e)) for e in ends) for ends in marked)
