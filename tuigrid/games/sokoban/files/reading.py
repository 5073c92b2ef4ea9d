"""Opening a file, a zip or a folder as one collection. The content decides the format."""

import contextlib
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from tuigrid.core import progress
from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.files import MAX_FILE, MEGABYTE, read_bytes, reason, source_name, too_large
from tuigrid.core.message import Message, Words
from tuigrid.core.text import clean
from tuigrid.games.sokoban.files.text import parse_games, parse_text
from tuigrid.games.sokoban.level import Collection, Level

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_FILES = 20_000
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE\s+Sokoban|SokobanLevels|!--)")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)""")
# Some old files write a wall as X, a box as * and a box on a goal as &.
_X_ROW = re.compile(r"(?:^|(?<=\r)) *X[X@*.& ]*(?=\r|$)", re.MULTILINE)
_X_NOTATION = str.maketrans("X*&", "#$*")
_File = tuple[str, bytes | InputError]  # a name, with the content or why it could not be read
_Part = Collection | InputError  # what parsing one file gives
_ENCRYPTED = 0b1  # among the flags of a zip's member


def parse_collection(text: str, source: str = "") -> Collection:
    """The levels in XSB, .sok or SLC text. Raises InputError if there are none."""
    try:
        if _XML.match(text):
            from tuigrid.games.sokoban.files.slc import parse_slc

            collection = parse_slc(text, source)
        else:
            collection = parse_text(text, source)
        if not collection.levels and "XXX" in text:
            collection = parse_text(
                _X_ROW.sub(lambda row: row[0].translate(_X_NOTATION), text), source
            )
    except InputError as error:
        raise error.at(source) from None
    if not text.strip():
        raise InputError(Message("the file is empty"), source)
    if not collection.levels:
        raise InputError(Message("not a Sokoban level file: there is no board in it"), source)
    return collection


def read_collection(path: str | Path, encoding: str | None = None) -> Collection:
    """The levels in a file, a zip or a folder; `-` is standard input. Raises InputError."""
    files, several = _load_files(path)
    parts = _parse_all(files, encoding)
    if several:
        return _with_title(_join_files(parts, source_name(path)))
    if isinstance(parts[0], InputError):
        raise parts[0]
    return _with_title(parts[0])


def read_each(path: str | Path, encoding: str | None, take: Callable[[_Part], object]) -> None:
    """Give `take` each file of a folder or zip. Files that hold one level each are joined."""
    files, several = _load_files(path)
    singles: list[Collection] = []

    def sort(part: _Part) -> None:
        if several and isinstance(part, Collection) and len(part.levels) == 1:
            singles.append(part)
        else:
            take(_with_title(part) if isinstance(part, Collection) else part)

    _parse_each(files, encoding, sort, share=0.3)
    if singles or not files:
        take(_with_title(_join_files(singles, source_name(path))))


def read_files(paths: Iterable[str], source: str) -> Collection:
    files = [file for path in paths for file in ((path, read_bytes(path)), *_sol_beside(path))]
    return _join_files(_parse_all(files, None), source)


def _with_title(collection: Collection) -> Collection:
    """Give a collection that has no title the name of its file."""
    name = PurePath(os.path.abspath(collection.source)).stem
    return replace(collection, title=collection.title or clean(name).strip())


def _load_files(path: str | Path) -> tuple[list[_File], bool]:
    """Return the files to parse, and whether they came from a folder or a zip."""
    source = source_name(path)
    if str(path) != "-" and os.path.isdir(path):
        return list(_folder_files(Path(path))), True
    if (data := read_bytes(path)).startswith(_ZIP):
        return list(_zip_files(data, source)), True
    return [(source, data), *_sol_beside(source)], False


def _is_sol(name: str) -> bool:
    return name.lower().endswith(".sol")


def _sol_beside(path: str) -> list[_File]:
    stem = os.path.splitext(path)[0]
    for name in () if _is_sol(path) else (f"{stem}.sol", f"{stem}.SOL"):
        if os.path.isfile(name):
            try:
                return [(name, read_bytes(name))]
            except InputError as error:
                return [(name, error)]
    return []


def _parse_all(files: list[_File], encoding: str | None) -> list[_Part]:
    parts: list[_Part] = []
    _parse_each(files, encoding, parts.append, share=1)
    return parts


def _parse_each(
    files: list[_File], encoding: str | None, take: Callable[[_Part], object], share: float
) -> None:
    """Give `take` each file's levels, with the solutions from its .sol file.

    Parsing is that `share` of the progress, and `take` is the rest.
    """
    stems = {os.path.splitext(name)[0] for name, _ in files if not _is_sol(name)}
    sols = {os.path.splitext(file[0])[0]: file for file in files if _is_sol(file[0])}

    def parse(name: str, data: bytes | InputError) -> _Part:
        if isinstance(data, InputError):
            return data
        try:
            collection = _parse_bytes(data, name, encoding)
        except InputError as error:
            return error
        sol = None if _is_sol(name) else sols.get(os.path.splitext(name)[0])
        return _with_solutions(collection, *sol) if sol else collection

    files = [f for f in files if not (_is_sol(f[0]) and os.path.splitext(f[0])[0] in stems)]
    for done, file in enumerate(files):
        with progress.part(done / len(files), (done + share) / len(files)):
            part = parse(*file)
        with progress.part((done + share) / len(files), (done + 1) / len(files)):
            take(part)


def _with_solutions(collection: Collection, name: str, data: bytes | InputError) -> Collection:
    """Give each solution in a .sol file to the next level that it wins. Report the others."""
    if isinstance(data, InputError):
        return replace(collection, skipped=(*collection.skipped, data.located))
    text, levels = decode(data), list(collection.levels)
    games = [game for level in parse_text(text).levels for game in level.games] or parse_games(text)
    errors = [] if games else [InputError(Message("there are no moves in it"), name)]
    start = 0
    for game in progress.counted(games, every=10):
        order = (*range(start, len(levels)), *range(start))
        index = next((n for n in order if collection.levels[n].is_won_by(game)), None)
        if index is None:
            errors.append(
                InputError(Message("these moves win none of the levels"), name, game.line)
            )
        else:
            known = levels[index].games
            if all(old.plain != game.plain for old in known):
                levels[index] = replace(levels[index], games=(*known, game))
            start = index + 1
    skipped = (*collection.skipped, *(error.located for error in errors))
    return replace(collection, levels=tuple(levels), skipped=skipped)


def _parse_bytes(data: bytes, source: str, encoding: str | None) -> Collection:
    try:
        text = decode(data, encoding or _declared_encoding(data))
    except InputError as error:
        raise error.at(source) from None
    if text.count("\0", 0, 4096) > 2:
        raise InputError(Message("not a Sokoban level file: it is not text"), source)
    return parse_collection(text, source)


def _declared_encoding(data: bytes) -> str | None:
    """Return the encoding that an XML file declares, unless it is plainly wrong."""
    if declared := _DECLARED.match(data[:200]):
        with contextlib.suppress(InputError):
            if _XML.match(decode(data, name := declared[1].decode())):
                return name
    return None


def _join_files(files: Iterable[_Part], source: str) -> Collection:
    """Make one collection of several files, with the levels numbered straight through."""
    parts: list[Collection] = []
    skipped: list[Words] = []
    for file in files:
        if isinstance(file, InputError):
            skipped.append(file.located)
        else:
            parts.append(file)
            skipped += file.skipped
    if not parts and skipped:
        raise InputError(Message("no Sokoban level file in it; {cause}", cause=skipped[0]), source)
    if not parts:
        raise InputError(Message("no Sokoban level file in it"), source)
    if len(parts) == 1:
        return replace(parts[0], source=source, skipped=tuple(skipped))
    levels: list[Level] = []
    for part in parts:
        name = part.title or clean(PurePath(part.source).name)
        for level in part.levels:
            title = level.title
            if not level.has_own_name:
                title = f"{name} {title or level.number}" if len(part.levels) > 1 else name
            levels.append(replace(level, number=len(levels) + 1, title=title))
    return Collection(tuple(levels), source=source, skipped=tuple(skipped))


def _natural_order(name: str) -> list[tuple[int, str]]:
    """Return a sort key by which screen.2 comes before screen.10."""
    pieces = re.findall(r"[0-9]{1,18}|[^0-9]+", name.casefold())
    return [(int(piece), "") if piece[0] in "0123456789" else (-1, piece) for piece in pieces]


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _too_many(source: object) -> LimitError:
    return LimitError(Message("more files than the limit of {most:,}", most=MAX_FILES), source)


def _folder_files(folder: Path) -> Iterator[_File]:
    paths: list[str] = []
    size = seen = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        seen += len(folders) + len(names)
        if seen > MAX_FILES:
            raise _too_many(folder)
        for path in (os.path.join(parent, name) for name in names if not _is_hidden(name)):
            if os.path.isfile(path):
                paths.append(path)
                size += os.path.getsize(path)
        if size > MAX_FILE:
            raise too_large(folder)
    for path in sorted(paths, key=_natural_order):
        try:
            data = read_bytes(path)
            members = list(_zip_files(data, path)) if data.startswith(_ZIP) else None
        except InputError as error:
            yield path, error
            continue
        size += sum(len(member) for _, member in members or () if isinstance(member, bytes))
        if size > MAX_FILE:
            raise too_large(folder)
        yield from members or [(path, data)]


def _zip_files(data: bytes, source: str) -> Iterator[_File]:
    import zipfile

    # zipfile lets through whatever its decompressors raise, so every exception is caught.
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception as error:
        raise InputError(Message("a damaged zip: {cause}", cause=reason(error)), source) from None
    members = [
        member
        for member in archive.infolist()
        if member.file_size and not any(map(_is_hidden, PurePath(member.filename).parts))
    ]
    if len(members) > MAX_FILES:
        raise _too_many(source)
    if sum(member.file_size for member in members) > MAX_FILE:
        cause = Message(
            "unpacked, it is larger than the limit of {size:g} MB", size=MAX_FILE / MEGABYTE
        )
        raise LimitError(cause, source)
    for member in sorted(members, key=lambda member: _natural_order(member.filename)):
        name = f"{source}/{member.filename}"
        yield name, _unpack(archive, member, name)


def _unpack(archive: "ZipFile", member: "ZipInfo", name: str) -> bytes | InputError:
    if member.flag_bits & _ENCRYPTED:
        return InputError(Message("cannot be unpacked: it needs a password"), name)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except Exception as error:
        return InputError(Message("cannot be unpacked: {cause}", cause=reason(error)), name)
