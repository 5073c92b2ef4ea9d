"""Levels as drawings in the editor."""

from dataclasses import replace

from tuigrid.core.drawing import Drawing
from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError
from tuigrid.core.geometry import Point
from tuigrid.games.sokoban.files.reading import parse_collection
from tuigrid.games.sokoban.files.writing import write_collection
from tuigrid.games.sokoban.level import PAR, Collection, Level
from tuigrid.games.sokoban.notation import parse_moves
from tuigrid.games.sokoban.rules import verify

_ON_GOAL = dict(zip(" $@", ".*+", strict=True))
_PIECE = dict(zip(" $@.*+", " $@ $@", strict=True))


def blank() -> Drawing:
    return Drawing(("#" * 10, *["#" + " " * 8 + "#"] * 6, "#" * 10))


def drawing_of(level: Level) -> Drawing:
    """A broken level too, so that it can be mended. Unknown characters become floor."""
    width = max(map(len, level.rows), default=0)
    rows = ("".join(s if s in "#@+$*." else " " for s in row).ljust(width) for row in level.rows)
    fields = {"title": level.title, "author": level.author}
    return Drawing(tuple(rows) or blank().rows, fields)


def level_of(drawing: Drawing) -> Level:
    fields = drawing.fields
    return Level(drawing.rows, title=fields.get("title", ""), author=fields.get("author", ""))


def rewritten(old: Collection, level: Level) -> Collection:
    """A file's one level, edited. It keeps its notes, and the solutions that still win."""
    was = old.levels[0]
    if was.key == level.key:
        level = replace(level, notes=was.notes, games=was.games)
    else:
        games = tuple(game for game in was.games if _wins(level, game.moves))
        level = replace(level, notes=PAR.sub("", was.notes).strip(), games=games)
    return replace(old, levels=(level,))


def joined_files(here: bytes, imported: bytes) -> bytes:
    """Two versions of My levels as one, with every level and every solution of each."""
    mine, theirs = (parse_collection(decode(data)) for data in (here, imported))
    levels, places = list(mine.levels), {_identity(v): n for n, v in enumerate(mine.levels)}
    for level in theirs.levels:
        if (index := places.setdefault(_identity(level), len(levels))) == len(levels):
            levels.append(level)
        known = {game.moves for game in levels[index].games}
        games = (*levels[index].games, *(game for game in level.games if game.moves not in known))
        levels[index] = replace(levels[index], games=games)
    if tuple(levels) == mine.levels:
        return here
    return write_collection(replace(mine, levels=tuple(levels))).encode()


def _identity(level: Level) -> tuple[object, ...]:
    return level.rows, level.title, level.author, level.notes


def _wins(level: Level, moves: str) -> bool:
    try:
        return verify(level.board(), parse_moves(moves).played).status == "solved"
    except InputError:
        return False


def piece_at(drawing: Drawing, point: Point) -> str:
    return _PIECE.get(drawing[point], " ")


def painted(drawing: Drawing, point: Point, symbol: str) -> Drawing:
    """Boxes and the player stand on goals without hiding them, and there is only one player."""
    if symbol == ".":
        return drawing.put(point, _ON_GOAL[piece_at(drawing, point)])
    if symbol in "$@":
        for old in drawing.find("@+") if symbol == "@" else ():
            drawing = drawing.put(old, "." if drawing[old] == "+" else " ")
        symbol = _ON_GOAL[symbol] if drawing[point] in ".*+" else symbol
    return drawing.put(point, symbol)
