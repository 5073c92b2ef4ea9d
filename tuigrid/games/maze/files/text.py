"""The four text formats: `#` blocks, grids of 0 and 1, micromouse and MovingAI."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.geometry import Point
from tuigrid.core.text import split_lines
from tuigrid.games.maze.files.plan import Plan, border
from tuigrid.games.maze.grid import MAX_SIDE, Grid, check_size, marked

Lines = list[tuple[int, str]]  # each with its number in the file

_MOST_LINES = 2 * MAX_SIDE + 1000
_SPACES = re.compile("[\u00a0\u2007\u202f]")
_BLOCKS = str.maketrans("█.+*sAeBG", "#   SSEEE")
_NOT_BLOCK = re.compile(r"[^#█ .+*SsAEeBG]")
_NOT_COSTED = re.compile(r"[^#█ .+*SsAEeBG1-9]")
_COSTS = re.compile(r"\s*costs\s*:\s*digits\b", re.IGNORECASE)
_SEPARATORS = str.maketrans("０１,;|[](){}\"'", "01" + " " * 11)
_WHOLE = re.compile(r"\.0*(?![0-9])(?:[eE][+-]?0+)?|[eE][+-]0+")  # the end of 1.0 or 1.00e+00
_DIGITS = frozenset("01SE")
_POSTS = re.compile(r"\s*([o+.])(?=.*-)(?:-+| +)\1[-o+. SEG]*\s*")
_HEADER = re.compile(r"\s*(type|height|width)\s+(\S+)\s*", re.IGNORECASE)
_TERRAIN = str.maketrans(".GS@OTW", "   ####")


def parse_text(text: str, invert: bool = False) -> Plan:
    if "\0" in text:
        raise InputError("not a maze: it is neither text nor a PNG picture")
    if max(text.count("\n"), text.count("\r") // 2) > _MOST_LINES:
        raise LimitError(f"it has more rows than the limit of {MAX_SIDE}")
    text = _SPACES.sub(" ", text)
    if text.lstrip().startswith("[[") and "\n" not in text.strip():  # JSON, on one line
        text = text.replace("],", "]\n", MAX_SIDE + 1)
    lines = list(enumerate(split_lines(text), 1))
    for number, line in lines:
        if len(line) > 32 * MAX_SIDE:
            raise LimitError(f"wider than the limit of {MAX_SIDE} blocks", line=number)
    if heading := next((n for n, line in lines[:20] if _COSTS.match(line)), 0):
        body = _body(lines[heading:], partial(_is_block_row, strange=_NOT_COSTED))
        return _plan(_blocks(body, _NOT_COSTED), invert)
    if sum(bool(_HEADER.fullmatch(line)) for _, line in lines[:20]) >= 2:
        return _plan(_moving_ai(lines), invert)
    if sum(bool(_POSTS.fullmatch(line)) for _, line in lines[:60]) >= 2:
        return _micromouse(lines, invert)
    blocks, digits = _body(lines, _is_block_row), _body(lines, _is_digit_row)
    walled = sum(map(_has_wall, blocks))
    if sum(_is_digit_row(line) for _, line in digits) > walled:
        return _digits(digits, invert)
    if not walled and not (blocks and "S" in text and "E" in text):
        raise InputError(
            "not a maze: expected rows of #, a grid of 0 and 1, micromouse text or a MovingAI map"
        )
    return _plan(_blocks(blocks), invert)


def _plan(rows: Sequence[str], invert: bool, note: str = "") -> Plan:
    """From rows of `#`, space, `S` and `E`."""
    if invert:
        rows = [row.translate(str.maketrans("# ", " #")) for row in rows]
    grid, starts = Grid.drawn(rows, costs=True), marked(rows, "S")
    if len(starts) > 1:
        places = " and ".join(f"{x},{y}" for x, y in starts[:2])
        raise InputError(f"there is more than one start, at {places}")
    return Plan(grid, next(iter(starts), None), tuple(marked(rows, "E")), note)


def _has_wall(line: tuple[int, str]) -> bool:
    return "#" in line[1] or "█" in line[1]


def _is_block_row(line: str, strange: re.Pattern[str] = _NOT_BLOCK) -> bool:
    """A row with a slip in it still counts, so that the slip is reported and not skipped."""
    row = line.strip()[:200]
    slips = len(strange.findall(row))
    return bool(row) and slips <= len(row) // 5 and not re.search("[a-z]{3}", row)


def _values(line: str) -> Sequence[str]:
    """A row of digits, bare or separated, as a spreadsheet, NumPy or a program would write it."""
    values = _WHOLE.sub("", line).translate(_SEPARATORS).split()
    return values[0] if len(values) == 1 else values


def _is_digit_row(line: str) -> bool:
    values = _values(line[:800])
    digits = sum(value in ("0", "1") for value in values)
    return digits > 0 and 2 * (digits + sum(value in ("S", "E") for value in values)) > len(values)


def _body(lines: Lines, is_row: Callable[[str], bool]) -> Lines:
    """From the first row to the last: a title above and notes below are left out."""
    first = next((n for n, (_, line) in enumerate(lines) if is_row(line)), len(lines))
    last = next((n for n in range(len(lines) - 1, first, -1) if is_row(lines[n][1])), first)
    body = lines[first : last + 1]
    double_spaced = len(body) > 3 and not any(line.strip() for _, line in body[1::2])
    return body[::2] if double_spaced else body


def _blocks(body: Lines, unknown: re.Pattern[str] = _NOT_BLOCK) -> list[str]:
    if not body:
        raise InputError("the maze is empty")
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
    for (number, line), row in zip(body, rows, strict=True):
        if not row and len(line) < width:
            raise InputError("a blank line splits the maze; a file holds one maze", line=number)
        if strange := unknown.search(row, indent):
            cause = f"column {strange.start() + 1} holds {strange[0]!r}, not #, space, S or E"
            raise InputError(cause, line=number)
    return [row.ljust(width)[indent:].translate(_BLOCKS) for row in rows]


def _digits(body: Lines, invert: bool) -> Plan:
    rows: list[str] = []
    for number, line in body:
        if not (values := _values(line)):
            continue
        check_size(len(values), len(rows) + 1)
        if not _DIGITS.issuperset(values):
            index = next(n for n, value in enumerate(values) if value not in _DIGITS)
            cause = f"value {index + 1} is {values[index][:20]!r}, not 0, 1, S or E"
            raise InputError(cause, line=number)
        row = "".join(values)
        if rows and len(row) != len(rows[0]):
            cause = f"this row has {len(row)} values, and the first has {len(rows[0])}"
            raise InputError(cause, line=number)
        rows.append(row)
    # 1 is the wall, unless a border of 0 with a way in and out surrounds a fair share of 1.
    grid = Grid.drawn([row.replace("0", "#") for row in rows])
    gaps, inside = sum(map(grid.is_open, border(grid))), (grid.width - 2) * (grid.height - 2)
    zeros = min(grid.width, grid.height) > 2 and gaps <= 2 and 3 * (grid.passages() - gaps) > inside
    wall, passage = "01" if zeros != invert else "10"
    note = f"{wall} was taken as wall" + "; --invert swaps them" * (not invert)
    return _plan([row.replace(wall, "#").replace(passage, " ") for row in rows], False, note)


def _micromouse(lines: Lines, invert: bool) -> Plan:
    """Posts with `---` and `|` between them. A cell and a wall each become one block."""
    body = _body(lines, lambda line: bool(_POSTS.fullmatch(line) or line.lstrip()[:1] == "|"))
    top = body[0][1].rstrip()
    if not _POSTS.fullmatch(top) or len(body) % 2 == 0:
        number = body[-1][0] if _POSTS.fullmatch(top) else body[0][0]
        raise InputError("a micromouse maze starts and ends with a row of posts", line=number)
    indent = len(top) - len(top.lstrip())
    post = top[indent]
    pitch = top.index(post, indent + 1) - indent
    across = (len(top) - indent - 1) // pitch
    check_size(2 * across + 1, len(body))
    rows = []
    for y, (number, whole) in enumerate(body):
        line = whole.rstrip()[indent:].ljust(across * pitch + 1)
        edges = line[::pitch]
        if len(line) > across * pitch + 1 or edges.strip("| SEG" if y % 2 else post):
            raise InputError("this row does not line up with the posts above it", line=number)
        spans = (line[x + 1 : x + pitch] for x in range(0, across * pitch, pitch))
        row = ["#"] * (2 * across + 1)
        row[1::2] = (
            "S" if "S" in s else "E" if "G" in s or "E" in s else " #"[y % 2 == 0 and "-" in s]
            for s in spans
        )
        if y % 2:
            row[::2] = edges.translate(str.maketrans("|G", "#E"))
        rows.append("".join(row))
    plan = _plan(rows, invert)
    contest = across == len(rows) // 2 == 16 and not any(map(plan.grid.is_open, border(plan.grid)))
    if contest and plan.start is None and not plan.exits:
        centre = tuple(Point(x, y) for x in (15, 17) for y in (15, 17))
        return Plan(plan.grid, Point(1, 31), centre, "from the bottom left to the centre")
    return plan


def _moving_ai(lines: Lines) -> list[str]:
    """`.`, `G` and `S` are ground; `@`, `O`, `T` and `W` are not."""
    size: dict[str, int] = {}
    filled = ((number, line.strip()) for number, line in lines if line.strip())
    for number, line in filled:
        if line.lower() == "map":
            break
        if (field := _HEADER.fullmatch(line)) and (name := field[1].lower()) != "type":
            if not re.fullmatch("[0-9]{1,18}", field[2]):
                raise InputError(f"the {name} is not a whole number", line=number)
            size[name] = int(field[2])
    else:
        raise InputError("the line 'map' is missing after the MovingAI header")
    if len(size) < 2:
        raise InputError("the MovingAI header needs both a height and a width")
    width, height = size["width"], size["height"]
    check_size(width, height)
    rows: list[str] = []
    for number, line in filled:
        strange = re.search(r"[^.GS@OTW]", line)
        if len(rows) == height:
            if strange:
                break
            raise InputError(f"there are more rows than the header's {height}", line=number)
        if strange:
            cause = f"column {strange.start() + 1} holds {strange[0]!r}, which is no terrain"
            raise InputError(cause, line=number)
        if len(line) != width:
            raise InputError(f"this row is {len(line)} wide, not {width}", line=number)
        rows.append(line.translate(_TERRAIN))
    if len(rows) < height:
        raise InputError(f"the map ends after {len(rows)} of its {height} rows")
    return rows
