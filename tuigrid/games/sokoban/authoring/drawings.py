"""Levels as drawings in the editor."""

from dataclasses import replace

from tuigrid.core.drawing import Drawing
from tuigrid.core.geometry import Direction, Point
from tuigrid.games.sokoban.identity import TURNS, Turn
from tuigrid.games.sokoban.level import PAR, Level, SavedGame
from tuigrid.games.sokoban.reverse import forward_moves
from tuigrid.games.sokoban.rules import Position
from tuigrid.games.sokoban.saved.copies import fitted

_ON_GOAL = dict(zip(" $@", ".*+", strict=True))
_PIECE = dict(zip(" $@.*+", " $@ $@", strict=True))


def blank() -> Drawing:
    return Drawing(("#" * 10, *["#" + " " * 8 + "#"] * 6, "#" * 10))


def drawing_of(level: Level) -> Drawing:
    """Draw any level, even a broken one, so that it can be mended. Unknown squares become floor."""
    width = max(map(len, level.rows), default=0)
    rows = ("".join(s if s in "#@+$*." else " " for s in row).ljust(width) for row in level.rows)
    fields = {"title": level.title, "author": level.author}
    return Drawing(tuple(rows) or blank().rows, fields)


def level_of(drawing: Drawing) -> Level:
    fields = drawing.fields
    return Level(drawing.rows, title=fields.get("title", ""), author=fields.get("author", ""))


def redrawn(old: Level, level: Level) -> Level:
    """Give `level` the old level's notes and games. If it is the same level, refit the games."""
    if old.identity != level.identity or old.fault or level.fault:
        return replace(level, notes=PAR.sub("", old.notes).strip(), games=old.games)

    def fit(game: SavedGame) -> SavedGame:
        if old.key == level.key or not old.is_won_by(game):
            return game
        moves = Position(old.board()).play(forward_moves(old.board(), game.moves))
        return replace(game, moves=fitted(moves, old.board(), level.board()))

    return replace(level, notes=old.notes, games=tuple(map(fit, old.games)))


def with_winning_games(level: Level) -> Level:
    """Keep only the games that still win, turning them if the level has been turned."""
    ways = ([replace(g, moves=turn.letters(g.moves)) for turn in TURNS] for g in level.games)
    winners = (next(filter(level.is_won_by, turned), None) for turned in ways)
    return replace(level, games=tuple(filter(None, winners)))


def saved_over(old: Level, level: Level) -> Level:
    """An unchanged board keeps all of the old level's games. A changed one keeps those that win."""
    edited = redrawn(old, level)
    return edited if old.key == level.key else with_winning_games(edited)


def path_to_gap(drawing: Drawing) -> list[Point]:
    """Return the shortest path from the player, or else a box, to a gap in the wall, if any."""
    frontier = drawing.find("@+")[:1] or drawing.find("$")[:1]
    came: dict[Point, Point | None] = dict.fromkeys(frontier)
    for square in frontier:
        around = list(map(square.step, Direction))
        if not all(near in drawing for near in around):
            break
        for near in around:
            if near not in came and drawing[near] != "#":
                came[near] = square
                frontier.append(near)
    else:
        return []
    way = [square]
    while before := came[way[-1]]:
        way.append(before)

    def has_wall(x: int, y: int) -> bool:
        return Point(x, y) in drawing and drawing[Point(x, y)] == "#"

    def in_a_wall(x: int, y: int) -> bool:
        sides = ((1, 0), (0, 1), (1, 1), (1, -1))
        return any(has_wall(x + a, y + b) and has_wall(x - a, y - b) for a, b in sides)

    return way[next((n for n, point in enumerate(way) if in_a_wall(*point)), 0) :][::-1]


def grown(drawing: Drawing, side: Direction, by: int) -> Drawing:
    """Add a row or column on that side, or with `by` at -1 remove one."""
    turn = Turn(swapped=bool(side.dx), down=side.dx + side.dy < 0)
    rows = turn.rows(drawing.rows)
    rows = (*rows, " " * len(rows[0])) if by > 0 else rows[:-1]
    return replace(drawing, rows=turn.inverse.rows(rows))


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
