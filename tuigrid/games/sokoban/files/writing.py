"""Writing collections as XSB, .sok and SLC."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import PurePath

from tuigrid.core.errors import InputError
from tuigrid.core.text import clean
from tuigrid.games.sokoban.files.boards import COMMENT_END, COMMENT_START
from tuigrid.games.sokoban.level import Collection, Level

FORMATS = {".xsb": "xsb", ".txt": "xsb", ".sok": "sok", ".slc": "slc", ".xml": "slc"}
_MOVES_A_LINE = 70


def format_of(path: str | PurePath) -> str:
    if kind := FORMATS.get(PurePath(path).suffix.lower()):
        return kind
    raise InputError("the name must end in .xsb, .txt, .sok or .slc, to say which format", path)


def write_collection(collection: Collection, kind: str = "sok") -> str:
    """As `xsb`, `sok` or `slc` text. Only .sok holds solutions; SLC has no level notes."""
    if kind not in FORMATS.values():
        raise InputError(f"the format is xsb, sok or slc, not {kind!r}")
    if kind == "slc":
        return _slc(collection)
    head = [
        *_fields(Collection=collection.title, Author=collection.author),
        *_notes(collection.notes),
    ]
    texts = (level_text(level, kind) for level in collection.levels)
    return "\n".join(["\n".join(head) + "\n", *texts] if head else texts)


def level_text(level: Level, kind: str = "sok") -> str:
    lines = []
    # The title also goes above the board, where programs that know no `Title:` look for it.
    if re.match(r"\w", level.title) and ":" not in level.title:
        reads_as_words = kind == "sok" and re.search(r"[^\W\dlurdLURDWpPbB_]", level.title)
        lines += [level.title if reads_as_words else f"; {level.title}", ""]
    lines += (row or "-" for row in level.rows) if level.rows else level.drawn
    lines += [*_fields(Title=level.title, Author=level.author), *_notes(level.notes)]
    for game in level.games if kind == "sok" else ():
        moves = "".join(game.moves.split())
        lines += ["", *filter(None, [game.title]), *_folded(moves)]
    return "\n".join(lines) + "\n"


def _fields(**fields: str) -> list[str]:
    return [f"{name}: {value}" for name, value in fields.items() if value]


def _folded(moves: str) -> list[str]:
    """Lines end at a letter, so that none is only digits or brackets."""
    return re.findall(
        rf".{{0,{_MOVES_A_LINE - 1}}}[a-zA-Z][^a-zA-Z]*$|.{{0,{_MOVES_A_LINE - 1}}}[a-zA-Z]|.+",
        moves,
    )


def _notes(notes: str) -> Iterable[str]:
    """In a comment block, where nothing is taken for a board, a field or moves."""

    def breaks_block(line: str) -> bool:
        # Other programs know no comment blocks, and take a line such as `###` for a board.
        opens = line.lstrip().startswith((">", "::")) or re.fullmatch(
            r"[#@$*.+|_-][#@$*.+|_ -]*", line
        )
        return bool(opens or COMMENT_START.match(line) or COMMENT_END.match(line))

    if re.fullmatch(r"Par: [0-9]+ pushes", notes):
        yield notes
        return
    for breaks, run in groupby(notes.split("\n") if notes else (), breaks_block):
        lines = list(run)
        yield from (
            (f"; {line}" for line in lines) if breaks else ("Comment:", *lines, "Comment-End:")
        )


def _slc(collection: Collection) -> str:
    from xml.etree import ElementTree as tree

    def side(levels: Iterable[Level]) -> tuple[str, str]:
        sizes = [(max(map(len, level.rows), default=0), len(level.rows)) for level in levels]
        return str(max((w for w, _ in sizes), default=0)), str(
            max((h for _, h in sizes), default=0)
        )

    root = tree.Element("SokobanLevels")
    tree.SubElement(root, "Title").text = collection.title
    tree.SubElement(root, "Description").text = collection.notes
    width, height = side(collection.levels)
    levels = tree.SubElement(
        root, "LevelCollection", Copyright=collection.author, MaxWidth=width, MaxHeight=height
    )
    for level in collection.levels:
        width, height = side([level])
        element = tree.SubElement(levels, "Level", Id=level.title, Width=width, Height=height)
        if level.author != collection.author:
            element.set("Copyright", level.author)
        for row in level.rows or map(clean, level.drawn):
            tree.SubElement(element, "L").text = row
    tree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tree.tostring(root, "unicode") + "\n"
