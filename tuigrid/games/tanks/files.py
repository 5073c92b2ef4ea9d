"""Stages as text: a few `name: value` lines and a grid. docs/tanks.md describes the format."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from unicodedata import normalize

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.core.files import MEGABYTE, read_text, source_name
from tuigrid.core.text import clean, count, split_lines
from tuigrid.games.tanks.fight.units import KINDS
from tuigrid.games.tanks.ground import footprint
from tuigrid.games.tanks.measures import ENEMIES, LAST, SIDE, STAGES
from tuigrid.games.tanks.stage import (
    MOST_PIECES,
    PIECE_NAMES,
    USUAL_MIX,
    Stage,
    corners,
    with_usual_pieces,
)

LONGEST_TITLE = 60
_SPACING = re.compile(r"[\s,;{}\[\]\"'\ufeff\u200b\x1a]+")
_WORD = re.compile(r"[^\W\d_BEPbep]{2}")
_FIELD = re.compile(r"([A-Za-z][A-Za-z ]{0,20}):(.*)")
_KIND_NAMES = {kind.name: n for n, kind in enumerate(KINDS)} | {"rapid-fire": 2, "armored": 3}
_LEGEND = (
    "# 0 road, 1 brick, 2 grass, 3 stone, 4 water, 5 ice; B base, E enemy spawn, P player spawn"
)


def read_stage(path: str | Path) -> Stage:
    """The stage in a file; `-` is standard input. Raises InputError, naming the line and cause."""
    stage = parse_stage(read_text(path, limit=MEGABYTE), source_name(path))
    name = clean(Path(path).stem)[:LONGEST_TITLE].strip() if str(path) != "-" else ""
    return stage if stage.title else replace(stage, title=name)


@cache
def bundled_stage(number: int) -> Stage:
    """One of the game's own stages, from 1."""
    if not 1 <= number <= STAGES:
        raise InputError(f"there is no stage {number}; they run from 1 to {STAGES}")
    return read_stage(paths.LEVELS / "tanks" / f"{number:02}.txt")


def parse_stage(text: str, source: str = "") -> Stage:
    """The stage in some text. It may lack a piece: see `Stage.missing`."""
    title, mix = "", tuple(USUAL_MIX)
    rows: list[str] = []
    lines: list[int] = []
    for number, raw in enumerate(split_lines(text), 1):
        line = raw.strip().lstrip("\ufeff")
        try:
            if line.startswith(("#", "//", "```", "sep=")):
                continue
            field = _FIELD.fullmatch(line)
            if not field and not rows and _is_heading(line):
                title = title or clean(line).strip(' ,;"')[:LONGEST_TITLE]
            elif not field:
                for piece in re.split(r"[\]}]", line):  # a list of lists may be on one line
                    if row := _row(piece, rows):
                        rows.append(row)
                        lines.append(number)
            elif (name := field[1].strip().lower()) == "title":
                title = clean(field[2]).strip()[:LONGEST_TITLE]
            elif name == "enemies":
                mix = parse_mix(field[2])
            else:
                raise InputError(f"{name!r} is not a field; a stage has 'title' and 'enemies'")
        except InputError as error:
            raise InputError(error.cause, source, number) from None
    if not rows:
        raise InputError(f"there is no stage here: it needs a 13x13 or {SIDE}x{SIDE} grid", source)
    if len(rows) < len(rows[0]):
        cause = f"the grid ends after {count(len(rows), 'row')}; it needs {len(rows[0])}"
        raise InputError(cause, source, lines[-1])
    if len(rows) < SIDE:
        rows = ["".join(block * 2 for block in row) for row in rows for _ in range(2)]
        lines = [number for number in lines for _ in range(2)]
    _check_pieces(rows, lines, source)
    plain = all(row.isdigit() for row in rows)
    return Stage(with_usual_pieces(rows) if plain else tuple(rows), title, mix)


def _is_heading(line: str) -> bool:
    """Words above the grid, as opposed to a first row with a slip in it."""
    return bool(_WORD.search(line)) and sum(map(str.isdigit, line)) < 9


def _row(line: str, above: list[str]) -> str:
    digits = re.sub(r"(?<=[0-9])\.0+(?![0-9])", "", normalize("NFKC", line))  # as tables print them
    if not (row := _SPACING.sub("", digits)):
        return ""
    if odd := re.search("[^0-5BEPbep]", row):
        raise InputError(f"{odd[0]!r} in column {odd.start() + 1} is not 0 to 5, B, E or P")
    widths = [len(above[0])] if above else [SIDE // 2, SIDE]
    if len(row) not in widths:
        wanted = " or ".join(map(str, widths))
        raise InputError(f"this row has {count(len(row), 'square')}; it needs {wanted}")
    if len(above) == len(row):
        raise InputError(f"one row too many: a grid {len(row)} wide has {len(row)} rows")
    return row.upper()


def _check_pieces(rows: list[str], lines: list[int], source: str) -> None:
    for symbol, most in MOST_PIECES.items():
        name = PIECE_NAMES[symbol]
        for number, at in enumerate(corners(rows, symbol), 1):
            if max(at) > LAST or any(rows[y][x] != symbol for x, y in footprint(at)):
                cause = f"the {name} in column {at.x + 1} must be two by two {symbol}s"
                raise InputError(cause, source, lines[at.y])
            if number > most:
                cause = f"a stage can have no more than {count(most, name)}"
                raise InputError(cause, source, lines[at.y])


def parse_mix(text: str) -> tuple[int, ...]:
    """`12 basic, 8 fast`, or four bare numbers in the order of the kinds."""
    mix = [0] * len(KINDS)
    words = text.lower().replace(",", " ").split()
    if len(words) == len(KINDS) and all(word.isdecimal() for word in words):
        words = [word for pair in zip(words, _KIND_NAMES, strict=False) for word in pair]
    for number, name in zip(words[::2], [*words[1::2], ""], strict=False):
        if not re.fullmatch("[0-9]{1,4}", number) or name not in _KIND_NAMES:
            raise InputError(f"write the enemies like this: {write_mix(USUAL_MIX)}")
        mix[_KIND_NAMES[name]] += int(number)
    if sum(mix) != ENEMIES:
        raise InputError(f"the enemies add up to {sum(mix)}; a stage has {ENEMIES}")
    return tuple(mix)


def write_mix(mix: tuple[int, ...]) -> str:
    return ", ".join(f"{number} {kind.name}" for number, kind in zip(mix, KINDS, strict=True))


def write_stage(stage: Stage) -> str:
    title = [f"title: {stage.title}"] if stage.title else []
    return "\n".join([*title, f"enemies: {write_mix(stage.mix)}", _LEGEND, *stage.rows, ""])
