"""Reading XSB, .sok and plain text: deciding which words belong to which board."""

import re
from dataclasses import dataclass, field, replace

from tuigrid.core import progress
from tuigrid.core.text import clean, split_lines
from tuigrid.games.sokoban.files.boards import (
    COMMENT_END,
    COMMENT_START,
    comment_end,
    find_boards,
)
from tuigrid.games.sokoban.level import UNTITLED, Collection, Level, SavedGame

_QUOTING = re.compile(r"^(?:[ \t]*>)+")
_MARKER = re.compile(r"^\s*(?:;+|//+)\s*")
_FIELD = re.compile(
    r"(title|author|collection|set|copyright|id|date|description|comment(?:[-_ ]?end)?|note"
    r"|e-?mail|url|web ?site|homepage|solver|optimi[sz]er|optimality|time|difficulty|par)"
    r"\s*[:：]\s*(.*)",
    re.IGNORECASE,
)
_MOVES = re.compile(r"[lurdLURD0-9()\[\]*\s]+")
_INLINE_MOVES = re.compile(r"(solution[^:]*|moves|lurd):\s*(.+)", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:level\s*)?#?[0-9]+", re.IGNORECASE)
_QUOTED = re.compile(r"'(.*)'|\"(.*)\"")


@dataclass
class _Annotations:
    """What a stretch of text says about the board, or the file, that it belongs to."""

    fields: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    games: list[SavedGame] = field(default_factory=list)

    @property
    def prose(self) -> str:
        return _prose(self.notes)


def _prose(lines: list[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def parse_text(text: str, source: str = "") -> Collection:
    """Read every board in the text, playable or not. There may be none."""
    lines = split_lines(text)
    if ">" in text:
        lines = [_QUOTING.sub("", line) for line in lines]
    with progress.part(0, 0.5):
        boards = list(find_boards(lines))
    if not boards:
        return Collection((), source=source)
    starts = [0, *(board.stop for board in boards)]
    stops = [*(board.start for board in boards), len(lines)]
    gaps = [
        ["" if line.lstrip().startswith("::") else line for line in lines[start:stop]]
        for start, stop in zip(starts, stops, strict=True)
    ]
    headings = _take_headings(gaps)
    header = _read_annotations(gaps[0], 1, of_file=True)
    author = header.fields.get("author") or header.fields.get("copyright", "")
    levels = []
    for number, (board, heading) in enumerate(zip(boards, headings, strict=True), 1):
        if number % 200 == 0:
            progress.report((1 + number / len(boards)) / 2)
        words = _read_annotations(gaps[number], board.stop + 1)
        if heading.fields.get("title") == f"{UNTITLED} {number}":
            del heading.fields["title"]
        fields = heading.fields | words.fields
        words.notes[:0] = heading.notes
        levels.append(
            Level(
                drawn=tuple(lines[board.start : board.stop]),
                number=number,
                title=fields.get("title", ""),
                author=fields.get("author") or author,
                notes=words.prose,
                games=tuple(words.games),
                source=source,
                line=board.start + 1,
            )
        )
    names = (header.fields.get(key) for key in ("collection", "set", "title"))
    title = next(filter(None, names), "") or _opening_title(header.prose)
    return Collection(tuple(levels), title, author, header.prose, source)


def parse_games(text: str) -> list[SavedGame]:
    """Read the moves in text that has no board, with their titles and notes."""
    return _read_annotations(split_lines(text), 1).games


def _uncommented(line: str) -> str:
    """A line without its comment marker."""
    return clean(_MARKER.sub("", line)).strip() if line else ""


def _opening_title(notes: str) -> str:
    """Many files open with their name, alone on a line."""
    first = notes.partition("\n\n")[0]
    plain = "\n" not in first and ":" not in first and len(first) <= 40
    return first if plain and first[:1].isalpha() else ""


def _take_headings(gaps: list[list[str]]) -> list[_Annotations]:
    """Remove each board's heading from the gap above it, and return the headings.

    A gap is the text between two boards, and gap `n` lies just above board `n`.
    """
    closing = [_uncommented(line) for line in gaps[-1]]
    if gaps[-1] and _MARKER.match(gaps[-1][0]) and _NUMBERED.fullmatch(closing[0]):
        below = gaps[1:]
        if all(gap and _MARKER.match(gap[0]) for gap in below) and not _take_title_line(gaps[0][:]):
            titles = [
                _uncommented(gap[0]) for gap in below
            ]  # this file numbers its levels underneath
            for gap in below:
                gap[0] = ""
            return [_Annotations({"title": title}) for title in titles]
    fields_above = not any(line.lower().startswith("title") for line in closing)
    headings = []
    for index, gap in enumerate(gaps[:-1]):
        heading = _take_fields_above(gap, first=index == 0) if fields_above else None
        headings.append(heading or _Annotations({"title": _take_title_line(gap, first=index == 0)}))
    return headings


def _take_fields_above(gap: list[str], *, first: bool) -> _Annotations | None:
    """Take a paragraph with `Title:` that touches the board below, but not the one above."""
    start = len(gap)
    while start and gap[start - 1].strip():
        start -= 1
    if not (start or first):
        return None
    words = _read_annotations(gap[start:], 0, of_file=True)
    if "title" not in words.fields:
        return None
    kept = [line for line in gap[start:] if not _uncommented(line).lower().startswith("title")]
    gap[start:] = kept if first else []
    return words


def _take_title_line(gap: list[str], *, first: bool = True) -> str:
    """Take the last line above a board, if it stands alone and is not a field or a solution."""
    end = len(gap)
    while end and not _uncommented(gap[end - 1]):
        end -= 1
    if not end:
        return ""
    start, title, touching = end - 1, _uncommented(gap[end - 1]), end == len(gap)
    for index in range(end - 1 if touching and not _NUMBERED.fullmatch(title) else 0)[::-1]:
        if not _MARKER.match(gap[index + 1]) or not _MARKER.match(gap[index]):
            break
        if not first and _NUMBERED.fullmatch(title_above := _uncommented(gap[index])):
            gap[index] = ""  # `;Level 3`, with remarks between it and the board
            return title_above
    if _FIELD.fullmatch(title) or COMMENT_END.match(title) or not re.search(r"\w", title):
        return ""
    if not first and not touching and _is_moves(gap[start]):
        return ""
    if quoted := _QUOTED.fullmatch(title):
        title = quoted[1] or quoted[2] or ""
        if start and _NUMBERED.fullmatch(_uncommented(gap[start - 1])):
            start -= 1
    alone = start == 0 or not _uncommented(gap[start - 1])
    if not alone and not (_MARKER.match(gap[start]) and _NUMBERED.fullmatch(title)):
        return ""
    del gap[start:]
    return title


def _is_moves(line: str) -> bool:
    return bool(_MOVES.fullmatch(line) and re.search("[lurdLURD]", line))


def _read_annotations(lines: list[str], first_line: int, *, of_file: bool = False) -> _Annotations:
    """Sort a gap's lines into fields, notes and saved games. Text after a game is that game's."""
    words = _Annotations()
    names = {"author", "title", "collection", "set"} if of_file else {"author", "title"}
    notes, notes_of_games = words.notes, {}
    index = 0
    while index < len(lines):
        start, text = index, _uncommented(lines[index])
        index += 1
        found = _FIELD.fullmatch(text)
        if not of_file and _is_marked_title(lines, start):
            notes.append(text)
        elif COMMENT_START.match(lines[start]) and found:
            end = comment_end(lines, start)
            notes += filter(None, [found[2]])
            notes += (clean(line).rstrip() for line in lines[index:end])
            index = end + 1
        elif found and found[1].lower() in names:
            if found[2]:
                words.fields.setdefault(found[1].lower(), found[2])
        elif not of_file and _is_moves(lines[start]):
            while index < len(lines) and _MOVES.fullmatch(lines[index]) and lines[index].strip():
                index += 1
            label = _uncommented(lines[start - 1]) if start else ""
            title = notes.pop().rstrip(":") if label and notes[-1:] == [label] else ""
            title = "" if title and lines[start - 1] == UNTITLED else title
            notes_of_games[len(words.games)] = notes = []
            names = {"title"}
            words.games.append(SavedGame(title, "".join(lines[start:index]), first_line + start))
        elif not of_file and (inline := _INLINE_MOVES.fullmatch(text)) and _is_moves(inline[2]):
            while index < len(lines) and _is_moves(lines[index]):
                index += 1
            moves = "".join([inline[2], *lines[start + 1 : index]])
            words.games.append(SavedGame(inline[1], moves, first_line + start))
        else:
            if found and of_file and found[1].lower() == "copyright":
                words.fields.setdefault("copyright", found[2])
            notes.append(text)
    for place, notes in notes_of_games.items():
        words.games[place] = replace(words.games[place], notes=_prose(notes))
    return words


def _is_marked_title(lines: list[str], index: int) -> bool:
    """Whether a line like `; Author: me` is the title of the moves below it, and not a field."""
    if not (0 < index < len(lines) - 1 and lines[index].startswith("; ")):
        return False
    return not lines[index - 1].strip() and _is_moves(lines[index + 1])
