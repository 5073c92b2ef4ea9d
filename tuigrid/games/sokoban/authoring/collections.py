"""A whole collection in the editor.

The drawing is one of its levels, and carries the rest in its fields. So undo and drafts cover
every change to the collection. The field `seen` marks the levels of its file that the editor has
read or written, so that saving can keep those that were put there by something else.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec

from tuigrid.core.drawing import Drawing
from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.games.sokoban.authoring import drawings
from tuigrid.games.sokoban.files.reading import parse_collection
from tuigrid.games.sokoban.files.writing import FORMATS, format_of, level_text, write_collection
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.sources import Selection, Source
from tuigrid.storage.declared import checked, parsed

_REDRAWN = "redrawn"  # the `source` of a level whose solutions may no longer win


def drawing_for(selection: Selection) -> tuple[Drawing, Path | None]:
    """Return the drawing to edit, and the file to save it in.

    A file is edited in place if all of it could be read. Any other level is copied by itself.
    """
    source, collection, level = selection
    if not (source.kind in ("file", "library") and source.path):
        return drawings.drawing_of(level), None
    fields = {"seen": _checksums_of(collection), "encoding": source.encoding or ""}
    drawing = with_collection(Drawing((), fields), collection, level.number - 1)
    return drawing, source.path if _is_text(source.path) and not collection.skipped else None


def drawing_for_all(source: Source) -> tuple[Drawing, Path | None]:
    """Like `drawing_for`, at the first level. Levels that were pasted together stay together."""
    collection = source.read()
    if source.kind == "pasted" and len(collection.levels) > 1:
        return with_collection(Drawing(()), collection, 0), None
    return drawing_for(Selection(source, collection, collection.levels[0]))


def _is_text(path: Path) -> bool:
    from zipfile import is_zipfile

    return path.is_file() and not is_zipfile(path)


@lru_cache(2)
def _decoded(text: str) -> Collection:
    return checked(parsed(text), Collection)


def is_collection(drawing: Drawing) -> bool:
    return "collection" in drawing.fields


def place_of(drawing: Drawing) -> tuple[int, int]:
    """The index of the level that is being drawn, and how many there are."""
    if not is_collection(drawing):
        return 0, 1
    index = drawing.fields.get("index", "")
    total = len(_decoded(drawing.fields["collection"]).levels)
    if not (index.isdecimal() and int(index) < total):
        raise InputError(Message("not a level of its collection"))
    return int(index), total


def collection_of(drawing: Drawing) -> Collection:
    """Return the drawing's collection, with the present level as it is now drawn."""
    level = drawings.level_of(drawing)
    if not is_collection(drawing):
        return Collection((level,))
    collection, (index, _) = _decoded(drawing.fields["collection"]), place_of(drawing)
    levels, old = list(collection.levels), collection.levels[index]
    if drawings.level_of(drawings.drawing_of(old)).rows == level.rows:
        levels[index] = replace(old, title=level.title, author=level.author)
    else:
        levels[index] = replace(drawings.redrawn(old, level), source=_REDRAWN)
    return replace(collection, levels=tuple(levels))


def with_collection(drawing: Drawing, collection: Collection, index: int) -> Drawing:
    """Return a drawing that carries this collection, and shows the level at `index`."""
    drawn = drawings.drawing_of(collection.levels[index])
    text = json.dumps(msgspec.to_builtins(collection))
    return Drawing(
        drawn.rows, {**drawing.fields, **drawn.fields, "collection": text, "index": str(index)}
    )


def spliced(drawing: Drawing, start: int, stop: int, new: list[Level], index: int) -> Drawing:
    """Replace the levels from `start` to `stop` with `new`, and show the level at `index`."""
    levels = list((collection := collection_of(drawing)).levels)
    levels[start:stop] = new
    levels = levels or [drawings.level_of(drawings.blank())]
    collection = replace(collection, levels=tuple(levels))
    return with_collection(drawing, collection, min(index, len(levels) - 1))


def written(drawing: Drawing, path: Path, on_disk: Collection | None) -> str:
    """Return the file's text. Levels that were added `on_disk` since it was read are kept."""
    mine = _ready_to_save(drawing)
    if on_disk and not is_collection(drawing) and len(on_disk.levels) == 1:
        mine = replace(on_disk, levels=(drawings.saved_over(on_disk.levels[0], mine.levels[0]),))
    elif on_disk:
        seen = set(drawing.fields.get("seen", "").split())
        mine = _joined(mine, [level for level in on_disk.levels if _checksum(level) not in seen])
    return write_collection(mine, _format(mine, path))


def seen_after_saving(drawing: Drawing, path: Path) -> str:
    """Return the value that the drawing's field `seen` should have once it is saved."""
    mine = _ready_to_save(drawing)
    marks = _checksums_of(parse_collection(write_collection(mine, _format(mine, path))))
    return " ".join(sorted({*drawing.fields.get("seen", "").split(), *marks.split()}))


def _ready_to_save(drawing: Drawing) -> Collection:
    collection, levels = collection_of(drawing), []
    for number, level in enumerate(collection.levels, 1):
        if level.source == _REDRAWN or not level.source:
            level = drawings.with_winning_games(level)
            if not level.rows or (is_collection(drawing) and not _reads_back(level)):
                raise InputError(
                    Message(
                        "level {number} has nothing to save yet; draw it, or delete it",
                        number=number,
                    )
                )
        levels.append(level)
    return replace(collection, levels=tuple(levels))


def _reads_back(level: Level) -> bool:
    try:
        return len(parse_collection(level_text(level)).levels) == 1
    except InputError:
        return False


def _format(collection: Collection, path: Path) -> str:
    """Return a format that can hold everything in the collection."""
    kind = FORMATS.get(path.suffix.lower(), "sok") if path.exists() else format_of(path)
    if kind == "slc" and any(level.notes or level.games for level in collection.levels):
        raise InputError(
            Message("SLC cannot hold the levels' notes and solutions; save it as .sok"), path
        )
    return "sok" if any(level.games for level in collection.levels) else kind


def _checksum(level: Level) -> str:
    games = [(game.title, game.plain, game.notes) for game in level.games]
    return f"{zlib.crc32(ascii((_content_of(level), games)).encode()):x}"


def _checksums_of(collection: Collection) -> str:
    return " ".join(map(_checksum, collection.levels))


def _content_of(level: Level) -> tuple[object, ...]:
    return level.rows, level.title, level.author, level.notes


def _joined(mine: Collection, others: Sequence[Level]) -> Collection:
    """Return the collection with every level and every solution of `others` as well."""
    levels, places = list(mine.levels), {_content_of(v): n for n, v in enumerate(mine.levels)}
    for level in others:
        if (index := places.setdefault(_content_of(level), len(levels))) == len(levels):
            levels.append(level)
        known = {game.plain for game in levels[index].games}
        games = (*levels[index].games, *(game for game in level.games if game.plain not in known))
        levels[index] = replace(levels[index], games=games)
    return replace(mine, levels=tuple(levels))


def joined_files(here: bytes, imported: bytes) -> bytes:
    """Merge two versions of the file of My levels."""
    mine, theirs = (parse_collection(decode(data)) for data in (here, imported))
    both = _joined(mine, theirs.levels)
    return here if both == mine else write_collection(both).encode()
