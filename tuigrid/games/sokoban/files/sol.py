"""A .sol file: solutions for the level file of the same name."""

from dataclasses import replace

from tuigrid.core import progress
from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.files.text import parse_games, parse_text
from tuigrid.games.sokoban.level import Collection


def with_solutions(collection: Collection, name: str, data: bytes | InputError) -> Collection:
    """Each solution goes to the next level that it wins. Those that win none are reported."""
    if isinstance(data, InputError):
        return replace(collection, skipped=(*collection.skipped, str(data)))
    text, levels = decode(data), list(collection.levels)
    games = [game for level in parse_text(text).levels for game in level.games] or parse_games(text)
    skipped = [] if games else [InputError("there are no moves in it", name)]
    start = 0
    for game in progress.counted(games, every=10):
        order = (*range(start, len(levels)), *range(start))
        index = next((n for n in order if collection.levels[n].is_won_by(game)), None)
        if index is None:
            skipped.append(InputError("these moves win none of the levels", name, game.line))
        else:
            known = levels[index].games
            if all(old.plain != game.plain for old in known):
                levels[index] = replace(levels[index], games=(*known, game))
            start = index + 1
    return replace(
        collection, levels=tuple(levels), skipped=(*collection.skipped, *map(str, skipped))
    )
