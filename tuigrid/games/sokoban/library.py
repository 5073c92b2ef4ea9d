"""The user's library: copies of their files, their own levels, and imported solutions."""

import contextlib
from dataclasses import replace
from pathlib import Path

from tuigrid.core import progress
from tuigrid.core.clock import Clock
from tuigrid.core.errors import InputError
from tuigrid.core.files import keep_file, make_folder, reason, write_whole
from tuigrid.core.text import count
from tuigrid.games.sokoban import authoring, sources
from tuigrid.games.sokoban.files.reading import parse_collection
from tuigrid.games.sokoban.files.writing import format_of, level_text, write_collection
from tuigrid.games.sokoban.level import Collection, Level, SavedGame
from tuigrid.games.sokoban.notation import parse_moves
from tuigrid.games.sokoban.rules import TitledBoard
from tuigrid.games.sokoban.sources import GAME, OWN, Source
from tuigrid.games.sokoban.spec import SPEC
from tuigrid.session.events import By
from tuigrid.session.session import Session
from tuigrid.storage.records import Record, best
from tuigrid.storage.store import Store


def keep(name: str, content: str | bytes) -> Source:
    """Put a file in the library. One of the same name stays, and this one is numbered."""
    data = content.encode() if isinstance(content, str) else content
    return Source("library", keep_file(sources.library(), name, data).name)


def add(collection: Collection) -> Source:
    """Keep a collection, whatever it was read from, as one UTF-8 .sok file."""
    collection.first_playable()
    return keep(f"{collection.title}.sok", write_collection(collection))


def remove(source: Source) -> None:
    try:
        (sources.library() / source.name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be removed: {reason(error)}", source.name) from None


def _own_levels() -> Collection:
    return OWN.read() if (sources.library() / OWN.name).exists() else Collection((), "My levels")


def earlier_version(level: Level, edited_from: str) -> Level | None:
    """Of the user's own levels, one with this board or the board that it was edited from."""
    alike = [old for old in _own_levels().levels if old.key in (edited_from, level.key)]
    return max(
        alike, key=lambda old: (old.title == level.title, old.key == edited_from), default=None
    )


def save_own(level: Level, replacing: Level | None = None) -> int:
    """Add a level to the user's collection, or put it in another's place. Returns its number."""
    path, mine = sources.library() / OWN.name, _own_levels()
    levels = list(mine.levels)
    index = levels.index(replacing) if replacing and replacing in levels else len(levels)
    if index < len(levels):
        (edited,) = authoring.rewritten(Collection((levels[index],)), level).levels
        level = replace(edited, games=edited.games or level.games)
    levels[index : index + 1] = parse_collection(level_text(level)).levels
    make_folder(path.parent)
    write_whole(path, write_collection(replace(mine, levels=tuple(levels))))
    return index + 1


def own_solutions(store: Store, level: Level) -> list[SavedGame]:
    """The best by moves, and the best by pushes if it is another."""
    records, games = store.records(GAME, level.key), {}
    for order in (("moves", "pushes"), ("pushes", "moves")):
        if (record := best(records, *order)) and record.moves not in games:
            games[record.moves] = SavedGame(f"My best by {order[0]}", record.moves)
    return list(games.values())


def with_own_solutions(store: Store, collection: Collection) -> Collection:
    won = store.boards_won(GAME)
    levels = (
        replace(level, games=(*own_solutions(store, level), *level.games))
        if level.key in won
        else level
        for level in collection.levels
    )
    return replace(collection, levels=tuple(levels))


def export(collection: Collection, path: Path) -> str:
    """Write the playable levels. Returns what was done."""
    chosen = collection.playable()
    write_whole(path, write_collection(chosen, format_of(path)))
    left = len(collection.levels) - len(chosen.levels)
    note = f", leaving out {left} that cannot be played" if left else ""
    return f"Wrote {count(len(chosen.levels), 'level')} to {path.name}{note}."


def solution_records(collection: Collection, clock: Clock) -> list[Record]:
    """A win, with help, for each level that the file holds a solution to."""
    records = []
    for level in progress.counted(collection.levels, every=10):
        for game in level.games:
            with contextlib.suppress(InputError):
                session = Session(SPEC, TitledBoard(level.board(), level.name), clock=clock)
                moves = session.rules.read_moves(session.start, parse_moves(game.moves).played)
                session.load(moves, len(moves), By.IMPORT)
                if session.record:
                    records.append(session.record)
                    break
    return records


def mark_solved(store: Store, records: list[Record]) -> None:
    won = store.boards_won(GAME)
    store.add_records(*(record for record in records if record.board not in won))
