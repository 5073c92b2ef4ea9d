"""Finding the boards among the lines of a text file."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tuigrid.core import progress
from tuigrid.core.errors import InputError, LimitError
from tuigrid.games.sokoban.level import plain_rows

COMMENT_START = re.compile(r"\s*comment\s*:", re.IGNORECASE)
COMMENT_END = re.compile(r"\s*comment[-_ ]?end\b", re.IGNORECASE)

_FLOOR = " \t\xa0-_"
_PLAIN = re.compile(r"[#W@p+P$b*B. \t\xa0_-]+")
_ENCODED = re.compile(r"[#W@p+P$b*B. \t\xa0_|()0-9-]+")
_STRAY_COUNT = re.compile(r"[0-9](?:\)|\s*$)|[0-9]{4}\s")
_FOREIGN = re.compile(r"[^#W@p+P$b*B.\s_-]")
_WORD = re.compile(r"[^\W\d_]{3}")
_PLAYER = re.compile(r"[@p+P]")
_PIECE = re.compile(r"[@p+P$b*B]")
_ROW_WITH_REMARK = re.compile(r"\s*#+[@$*.+ _-][#@$*.+ _-]*#\s")
_WALL = re.compile(r"[#W]")


def find_boards(lines: Sequence[str]) -> Iterator[range]:
    """Yield the range of lines of each board, in order. A broken board is still one board."""
    index = 0
    while index < len(lines):
        line = lines[index]
        if COMMENT_START.match(line):
            index = comment_end(lines, index) + 1
        elif line and _opens_board(line):
            progress.report(index / len(lines))
            end = index + 1
            while end < len(lines) and _continues_board(lines[end]):
                end += 1
            for board in _split_at_dashes(lines, range(index, end)):
                if _is_level(lines[board.start : board.stop]):
                    yield board
            index = end
        else:
            index += 1


def comment_end(lines: Sequence[str], start: int) -> int:
    """Return the line that closes the comment opened at `start`, or `start` if none does."""
    for index in range(start + 1, len(lines)):
        if COMMENT_END.match(lines[index]):
            return index
        if COMMENT_START.match(lines[index]):
            break
    return start


def _is_encoded(line: str) -> bool:
    return bool(_ENCODED.fullmatch(line)) and not _STRAY_COUNT.search(line)


def _opens_board(line: str) -> bool:
    if _PLAIN.fullmatch(line):
        if line.rstrip() in ("B", "W"):  # levels are sometimes titled by letter
            return False
        squares = line.strip(_FLOOR)
        return "#" in line or (squares != "" and squares[0] in "W*B" and squares[-1] in "W*B")
    if _is_encoded(line):
        return bool(re.search(r"[#W]|[0-9]\*", line))
    return _is_misprint(line) and line.count("#") >= max(3, 2 * len(_FOREIGN.findall(line)))


def _continues_board(line: str) -> bool:
    if not line.strip():
        return False
    if _PLAIN.fullmatch(line):
        return True
    if _is_encoded(line):
        return bool(re.search(r"[#W*B|]|^[0-9]+[-_]\s*$", line))
    return _is_misprint(line) or bool(_ROW_WITH_REMARK.match(line))


def _is_misprint(line: str) -> bool:
    """Whether a line is a row with a stray character, and not prose that holds a `#`."""
    squares = line.strip(_FLOOR)
    if squares.count("#") < 2 or squares.startswith((";", "//", "::")):
        return False
    ends = squares.startswith("#") + squares.endswith("#")
    if _WORD.search(squares):
        return ends == 2 and ("$" in squares or "@" in squares)
    return ends == 2 or (ends == 1 and 2 * len(_FOREIGN.findall(squares)) < len(squares))


def _split_at_dashes(lines: Sequence[str], block: range) -> list[range]:
    """A line of dashes is an empty row, unless there is a player on each side of it."""
    dashes = [index for index in block if not lines[index].strip(_FLOOR)]
    if not dashes:
        return [block]
    parts = [range(a + 1, b) for a, b in pairwise([block.start - 1, *dashes, block.stop])]
    parts = [part for part in parts if part]
    if all(any(_PLAYER.search(lines[index]) for index in part) for part in parts):
        return parts
    return [range(block.start, parts[-1].stop)]


def _is_level(drawn: Sequence[str]) -> bool:
    """A fragment with no player and no box is a note, unless it is refused for its size."""
    text = "".join(drawn)
    if _PIECE.search(text):
        return "#" in text or (bool(_WALL.search(text)) and len(drawn) > 2) or _has_room(drawn)
    if not _PLAIN.fullmatch(text):
        try:
            plain_rows(tuple(drawn))
        except InputError as error:
            return isinstance(error, LimitError)
    return False


def _has_room(drawn: Sequence[str]) -> bool:
    return (len(drawn) > 2 or "|" in drawn[0]) and any(map(_PLAYER.search, drawn))
