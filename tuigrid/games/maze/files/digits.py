"""Grids of 0 and 1: bare, spaced, or as a spreadsheet, NumPy or a program writes them."""

import re
from collections.abc import Sequence

from tuigrid.core import progress
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message, plural
from tuigrid.games.maze.files import blocks
from tuigrid.games.maze.files.lines import Lines, beside, body_of, plan_of
from tuigrid.games.maze.files.plan import Plan, Reading, border
from tuigrid.games.maze.grid import check_size

_TRIMMINGS = str.maketrans("０１|[](){}\"'", "01" + " " * 9)
_WHOLE = re.compile(r"\.0*(?![0-9])(?:[eE][+-]?0+)?|[eE][+-]0+")  # the end of 1.0 or 1.00e+00
_EMPTY = "_"
_KNOWN = frozenset(["0", "1", "S", "E", ""])


def _values(line: str) -> Sequence[str]:
    """An empty cell, between commas, semicolons or tabs, is an empty string."""
    line = _WHOLE.sub("", line).translate(_TRIMMINGS)
    line = line.replace(";", ",") if ";" in line or "," in line else line.replace("\t", ",")
    if "," not in line or "" not in line.replace(" ", "").split(","):
        values = line.replace(",", " ").split()
    else:
        values = [value for cell in line.split(",") for value in cell.split() or [""]]
    longest = max(values, key=len, default="") if len(values) - values.count("") == 1 else ""
    return longest if len(longest) > 1 else values


def _is_row(line: str) -> bool:
    values = [value for value in _values(line[:200]) if value]
    digits = sum(value in ("0", "1") for value in values)
    return digits > 0 and 2 * (digits + sum(value in ("S", "E") for value in values)) > len(values)


def _has_only_ends(line: str) -> bool:
    return {"", "S", "E"} >= set(values := _values(line[:200])) and any(values) and len(values) > 1


def read(lines: Lines, reading: Reading) -> Plan | None:
    body = body_of(lines, _is_row)
    walled = blocks.walled_rows(lines) if body else 0
    if sum(_is_row(line) for _, line in progress.counted(body)) <= walled or reading.wall not in (
        None,
        "0",
        "1",
    ):
        return None
    rows = _rows(body_of(lines, lambda line: _is_row(line) or _has_only_ends(line)))
    used, notes = "".join(rows), []
    if _EMPTY in used:
        absent = "0" if "1" in used else "1"
        rows = [row.replace(_EMPTY, absent) for row in rows]
        notes.append(Message("an empty cell was taken as {digit}", digit=absent))
    for number, line in beside(lines, body):
        if len(values := _values(line)) == len(rows[0]) and {"0", "1"} & set(values):
            notes.append(Message("line {line} was left out", line=number))
    return _with_walls(rows, reading).noting(*notes)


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
    both = all(any(digit in row for _, row in table) for digit in "01")
    filled = [(number, row) for number, row in table if row.strip(_EMPTY)]
    left = min(len(row) - len(row.lstrip(_EMPTY)) for _, row in filled)
    right = max(len(row.rstrip(_EMPTY)) for _, row in filled)
    if not both:  # then it is a passage, and margin only beyond a border
        blanks = [sum(row[x : x + 1] == _EMPTY for _, row in filled) for x in (left, right - 1)]
        left = left if 3 * blanks[0] <= len(filled) else 0
        right = right if 3 * blanks[1] <= len(filled) else min(len(row) for _, row in filled)
    rows = [(number, row[left:right]) for number, row in (filled if both else table)]
    for number, row in rows:
        if len(row) != len(first := rows[0][1]):
            cause = plural(
                "this row has {count} value, and the first has {first}",
                "this row has {count} values, and the first has {first}",
                len(row.rstrip(_EMPTY)),
                first=len(first.rstrip(_EMPTY)),
            )
            raise InputError(cause, line=number)
        if both and _EMPTY in row:
            place = left + row.index(_EMPTY) + 1
            raise InputError(Message("value {place} is empty", place=place), line=number)
    return [row for _, row in rows]


def _with_walls(rows: list[str], reading: Reading) -> Plan:
    """1 is the wall, unless a border of 0 with a way in and out surrounds a fair share of 1.

    Ends that the border's reading would bury overrule it, unless it is a closed border of 1.
    """

    def taking(wall: str) -> Plan:
        return plan_of([row.replace(wall, "#").replace(_other(wall), " ") for row in rows])

    plans = {wall: taking(wall) for wall in "01"}
    grid = plans["0"].grid
    gaps = {wall: sum(map(plan.grid.is_open, border(grid))) for wall, plan in plans.items()}
    inside, hollow = (grid.width - 2) * (grid.height - 2), min(grid.width, grid.height) > 2
    zeros = hollow and gaps["0"] <= 2 and 3 * (grid.passages() - gaps["0"]) > inside
    wall = reading.wall or ("0" if zeros else "1")
    if reading.invert:
        wall = _other(wall)
        return plans[wall].noting(Message("{digit} was taken as wall", digit=wall))
    note, hint = Message("{digit} was taken as wall", digit=wall), Message("--invert swaps them")
    doubtful = not reading.wall and (zeros or gaps["1"] > 2)
    buried = {digit for digit, plan in plans.items() if _buries(plan, reading, zeros)}
    if doubtful and buried == {wall}:
        wall, hint = _other(wall), Message("--wall {digit} takes the other", digit=wall)
        note = Message("{digit} was taken as wall, to leave the ends free", digit=wall)
    label, other = (
        Message("{digit} is wall", digit=_other(wall)),
        reading._replace(wall=_other(wall)),
    )
    return plans[wall].noting(note).offering(label, hint, other)


def _other(digit: str) -> str:
    return "1" if digit == "0" else "0"


def _buries(plan: Plan, reading: Reading, with_marked: bool) -> bool:
    """Whether all the given ends are in walls, or else an end that is marked is walled in."""
    grid, given = plan.grid, [end for end in (reading.start, reading.end) if end]
    if given and not any(map(grid.is_open, given)):
        return True
    marked = [ends for ends in ([plan.start] if plan.start else [], plan.exits) if ends]
    return with_marked and any(not any(grid.ways(grid.square(e)) for e in ends) for ends in marked)
