"""The library's folder: copies of the user's files, and their own levels."""

from dataclasses import replace

from tuigrid.core.errors import InputError
from tuigrid.core.files import keep_file, make_folder, reason, write_whole
from tuigrid.core.message import Message
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.authoring import drawings
from tuigrid.games.sokoban.files.reading import parse_collection
from tuigrid.games.sokoban.files.writing import level_text, write_collection
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.sources import OWN, Source


def keep(name: str, content: str | bytes) -> Source:
    """Put a file in the library. If another file has that name, this one gets a number."""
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
        raise InputError(
            Message("cannot be removed: {cause}", cause=reason(error)), source.name
        ) from None


def _own_levels() -> Collection:
    return OWN.read() if (sources.library() / OWN.name).exists() else Collection((), "My levels")


def earlier_version(level: Level, edited_from: str) -> Level | None:
    """Find the user's own level that has this board, or the board that it was edited from."""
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
        edited = drawings.saved_over(levels[index], level)
        level = replace(edited, games=edited.games or level.games)
    levels[index : index + 1] = parse_collection(level_text(level)).levels
    make_folder(path.parent)
    write_whole(path, write_collection(replace(mine, levels=tuple(levels))))
    return index + 1
