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
from tuigrid.games.tanks.fight.units import BOSSES, KINDS
from tuigrid.games.tanks.ground import footprint
from tuigrid.games.tanks.legend import (
    OURS,
    SYMBOLS,
    Legend,
    UnknownDigitError,
    describe,
    parse_legend,
    write_legend,
)
from tuigrid.games.tanks.measures import CAMPAIGN, CLASSIC, ENEMIES, LAST, SIDE, STAGES
from tuigrid.games.tanks.stage import (
    MOST_PIECES,
    PIECE_NAMES,
    USUAL_MIX,
    Digits,
    Stage,
    corners,
    doubled,
    known_rules,
    translated,
    with_usual_pieces,
)

LONGEST_TITLE, _LONGEST_IDEA = 60, 75
_FOLDERS = {CLASSIC: "tanks", CAMPAIGN: "tanks/campaign"}
_SYMBOL_ROW = re.compile(r"[.#@%~\-BEP]{13,}")
_DIGIT_ROW = re.compile(r"[BEP]*\d[\d.BEP]{9}")
_SPACING = re.compile(r"[\s,;{}\[\]\"'\ufeff\u200b\x1a]+")
_WORD = re.compile(r"[^\W\d_BEPbep]{2}")
_FIELD = re.compile(r"([A-Za-z][A-Za-z ]{0,20}):(.*)")
_KIND_NAMES = {kind.name: n for n, kind in enumerate(KINDS)} | {"rapid-fire": 2, "armored": 3}
_LEGEND = f"# {describe(OURS)}; B base, E enemy spawn, P player spawn"


def read_stage(path: str | Path, legend: str = "") -> Stage:
    """The stage in a file; `-` is standard input. Raises InputError, naming the line and cause."""
    stage = parse_stage(read_text(path, limit=MEGABYTE), source_name(path), legend)
    name = clean(Path(path).stem)[:LONGEST_TITLE].strip() if str(path) != "-" else ""
    return stage if stage.title else replace(stage, title=name)


def read_again(path: Path, stage: Stage) -> Stage | None:
    """What a stage's file holds now, if that is different and can be played."""
    try:
        now = read_stage(path, write_legend(stage.digits.legend) if stage.digits else "")
    except InputError:
        return None
    return now if now != stage and not now.missing() else None


@cache
def bundled_stage(number: int, rules: str = CLASSIC) -> Stage:
    """One of the game's own stages, from 1. Each set of rules has its own."""
    if not 1 <= number <= (last := STAGES[known_rules(rules)]):
        raise InputError(f"there is no stage {number}; the {rules} stages run from 1 to {last}")
    return read_stage(paths.LEVELS / _FOLDERS[rules] / f"{number:02}.txt")


def parse_stage(text: str, source: str = "", legend: str = "") -> Stage:
    """The stage in some text. It may lack a piece: see `Stage.missing`.

    `legend` is like `2=stone,3=water`. It is for digits, in a text that does not state its own.
    """
    written = [raw.strip().lstrip("\ufeff") for raw in split_lines(text)]
    given, in_symbols = parse_legend(legend), _is_in_symbols(written)
    meanings = SYMBOLS if in_symbols else OURS if _LEGEND in written else given
    stage = Stage(())
    rows: list[str] = []
    lines: list[int] = []
    for number, line in enumerate(written, 1):
        try:
            if _is_comment(line, in_symbols):
                continue
            if field := _FIELD.fullmatch(line):
                stage = _with_field(stage, field[1].strip().lower(), clean(field[2]).strip())
            elif not rows and _is_heading(line):
                stage = _with_field(stage, "title", stage.title or clean(line).strip(' ,;"'))
            else:
                for piece in re.split(r"[\]}]", line):  # a list of lists may be on one line
                    if row := _row(piece, rows, meanings):
                        rows.append(row)
                        lines.append(number)
        except InputError as error:
            raise type(error)(error.cause, source, number) from None
    if not rows:
        raise InputError(f"there is no stage here: it needs a 13x13 or {SIDE}x{SIDE} grid", source)
    if len(rows) < len(rows[0]):
        cause = f"the grid ends after {count(len(rows), 'row')}; it needs {len(rows[0])}"
        raise InputError(cause, source, lines[-1])
    if len(rows) < SIDE:
        rows, lines = doubled(rows), [number for number in lines for _ in range(2)]
    _check_pieces(rows, lines, source)
    blocks = translated(rows, meanings)
    if not all(row.isdigit() for row in blocks):
        return replace(stage, rows=blocks)
    bare = Digits(tuple(rows), given) if meanings is given else None
    return replace(stage, rows=with_usual_pieces(blocks), digits=bare)


def _is_in_symbols(lines: list[str]) -> bool:
    """Not if it has a row of digits, among which a line of `#` is only a rule."""
    bare = [_SPACING.sub("", line) for line in lines]
    return any(map(_SYMBOL_ROW.fullmatch, bare)) and not any(map(_DIGIT_ROW.match, bare))


def _is_comment(line: str, in_symbols: bool) -> bool:
    """Where `#` is brick, a comment needs words in it."""
    if line.startswith("#"):
        return not in_symbols or line == "#" or _is_heading(line)
    return line.startswith(("//", "```", "sep="))


def _is_heading(line: str) -> bool:
    """Words above the grid, as opposed to a first row with a slip in it."""
    squares = max(sum(map(str.isdigit, line)), sum(map(line.count, ".#@%~")))
    return bool(_WORD.search(line)) and squares < 9


def _with_field(stage: Stage, name: str, value: str) -> Stage:
    match name:
        case "title":
            return replace(stage, title=value[:LONGEST_TITLE])
        case "idea":
            return replace(stage, idea=value[:_LONGEST_IDEA])
        case "enemies":
            return replace(stage, mix=parse_mix(value))
        case "boss" if value.lower() in BOSSES:
            return replace(stage, boss=value.lower())
        case "boss":
            raise InputError(f"a boss is one of {', '.join(BOSSES)}")
    raise InputError(f"{name!r} is not a field; a stage has 'title', 'idea', 'enemies' and 'boss'")


def _row(line: str, above: list[str], legend: Legend) -> str:
    digits = re.sub(r"(?<=[0-9])\.0+(?![0-9])", "", normalize("NFKC", line))  # as tables print them
    if not (row := _SPACING.sub("", digits)):
        return ""
    if odd := re.search(f"[^{re.escape(''.join(legend))}BEPbep]", row):
        known = " ".join(SYMBOLS) if legend is SYMBOLS else "0 to 5"
        cause = f"{odd[0]!r} in column {odd.start() + 1} is not {known}, B, E or P"
        if odd[0] in "6789" and legend is not SYMBOLS:
            raise UnknownDigitError(f"{cause}; say what it is, as with --legend {odd[0]}=road")
        raise InputError(cause)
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


def fields_of(stage: Stage) -> dict[str, str]:
    """Its fields as they are written. An empty one is left out of a file."""
    mix = write_mix(stage.mix)
    return {"title": stage.title, "idea": stage.idea, "enemies": mix, "boss": stage.boss}


def write_stage(stage: Stage) -> str:
    fields = [f"{name}: {value}" for name, value in fields_of(stage).items() if value]
    return "\n".join([*fields, _LEGEND, *stage.rows, ""])
