"""Writing a collection out with all that is kept about its levels."""

from dataclasses import replace
from pathlib import Path

from tuigrid.core import progress
from tuigrid.core.files import write_whole
from tuigrid.core.message import Message, plural
from tuigrid.games.sokoban.files.writing import format_of, write_collection
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.notation import is_reverse_game
from tuigrid.games.sokoban.rules import TitledBoard
from tuigrid.games.sokoban.saved import copies
from tuigrid.games.sokoban.saved.solutions import Solutions
from tuigrid.games.sokoban.saved_levels import SavedLevel
from tuigrid.games.sokoban.spec import SPEC
from tuigrid.session.keeper import Keeper
from tuigrid.storage.store import Store


def with_progress(store: Store, collection: Collection) -> Collection:
    """Add every kept solution and saved position to the levels, beside the file's other games."""
    keeper = Keeper(SPEC, store)
    played = set(copies.identities(store).values())

    def filled(level: Level) -> Level:
        if level.identity not in played or level.fault:
            return level
        board = level.board()
        listed = Solutions(store, board, level.games).listed()
        games = [each.solution.as_game() for each in listed if each.wins]
        for pulling in (False, True):
            games += SavedLevel(keeper, TitledBoard(board, pulling=pulling)).for_a_file()
        written = {game.moves for game in games}
        others = (g for g in level.games if g.plain not in written)
        unlisted = (g for g in others if is_reverse_game(g.moves) or not level.is_won_by(g))
        return replace(level, games=(*games, *unlisted))

    return replace(collection, levels=tuple(map(filled, progress.counted(collection.levels, 10))))


def export(collection: Collection, path: Path) -> Message:
    """Write the playable levels, and return a message that says what was written."""
    chosen = collection.playable()
    write_whole(path, write_collection(chosen, format_of(path)))
    levels = plural("{count} level", "{count:,} levels", len(chosen.levels))
    if left_out := len(collection.levels) - len(chosen.levels):
        return Message(
            "Wrote {levels} to {file}, leaving out {left_out} that cannot be played.",
            levels=levels,
            file=path.name,
            left_out=left_out,
        )
    return Message("Wrote {levels} to {file}.", levels=levels, file=path.name)
