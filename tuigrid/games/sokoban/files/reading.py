"""Opening a file, a zip or a folder as one collection. The content decides the format."""

import contextlib
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath

from tuigrid.core import progress
from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.files import MAX_FILE, read_bytes, reason, source_name, too_large
from tuigrid.core.text import clean
from tuigrid.games.sokoban.files.sol import with_solutions
from tuigrid.games.sokoban.files.text import parse_text
from tuigrid.games.sokoban.level import Collection, Level

MAX_FILES = 20_000
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE\s+Sokoban|SokobanLevels|!--)")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)""")
_X_ROW = re.compile(r"(?:^|(?<=\r)) *X[X@*.& ]*(?=\r|$)", re.MULTILINE)
_X_NOTATION = str.maketrans("X*&", "#$*")
_File = tuple[str, bytes | InputError]
_Part = Collection | InputError
_NO_LEVELS = "not a Sokoban level file: there is no board in it"


def parse_collection(text: str, source: str = "") -> Collection:
    """The levels in XSB, .sok or SLC text. Raises InputError if there are none."""
    try:
        if _XML.match(text):
            from tuigrid.games.sokoban.files.slc import parse_slc

            collection = parse_slc(text, source)
        else:
            collection = parse_text(text, source)
        if not collection.levels and "XXX" in text:  # walls are X, and a box is * or, placed, &
            collection = parse_text(
                _X_ROW.sub(lambda row: row[0].translate(_X_NOTATION), text), source
            )
    except InputError as error:
        raise error.at(source) from None
    if not collection.levels:
        raise InputError(_NO_LEVELS if text.strip() else "the file is empty", source)
    return collection


def read_collection(path: str | Path, encoding: str | None = None) -> Collection:
    """The levels in a file, a zip or a folder; `-` is standard input. Raises InputError."""
    files, several = _files(path)
    parts = _parsed(files, encoding)
    if several:
        return _named(_joined(parts, source_name(path)))
    if isinstance(parts[0], InputError):
        raise parts[0]
    return _named(parts[0])


def read_each(path: str | Path, encoding: str | None, take: Callable[[_Part], object]) -> None:
    """Each file of a folder or zip by itself, except that the files of one level are joined."""
    files, several = _files(path)
    singles: list[Collection] = []

    def sort(part: _Part) -> None:
        if several and isinstance(part, Collection) and len(part.levels) == 1:
            singles.append(part)
        else:
            take(_named(part) if isinstance(part, Collection) else part)

    _parse_each(files, encoding, sort, share=0.3)
    if singles or not files:
        take(_named(_joined(singles, source_name(path))))


def read_files(paths: Iterable[str], source: str) -> Collection:
    files = [file for path in paths for file in ((path, read_bytes(path)), *_sol_beside(path))]
    return _joined(_parsed(files, None), source)


def _named(collection: Collection) -> Collection:
    name = PurePath(os.path.abspath(collection.source)).stem
    return replace(collection, title=collection.title or clean(name).strip())


def _files(path: str | Path) -> tuple[list[_File], bool]:
    """What there is to parse, and whether it came from a folder or a zip."""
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


def _parsed(files: list[_File], encoding: str | None) -> list[_Part]:
    parts: list[_Part] = []
    _parse_each(files, encoding, parts.append, share=1)
    return parts


def _parse_each(
    files: list[_File], encoding: str | None, take: Callable[[_Part], object], share: float
) -> None:
    """Each file's levels, with the solutions in its .sol. Parsing is that `share` of the work."""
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
        return with_solutions(collection, *sol) if sol else collection

    files = [f for f in files if not (_is_sol(f[0]) and os.path.splitext(f[0])[0] in stems)]
    for done, file in enumerate(files):
        with progress.part(done / len(files), (done + share) / len(files)):
            part = parse(*file)
        with progress.part((done + share) / len(files), (done + 1) / len(files)):
            take(part)


def _parse_bytes(data: bytes, source: str, encoding: str | None) -> Collection:
    try:
        text = decode(data, encoding or _declared_encoding(data))
    except InputError as error:
        raise error.at(source) from None
    if text.count("\0", 0, 4096) > 2:
        raise InputError("not a Sokoban level file: it is not text", source)
    return parse_collection(text, source)


def _declared_encoding(data: bytes) -> str | None:
    """What an XML file says that it is in, unless it plainly is not."""
    if declared := _DECLARED.match(data[:200]):
        with contextlib.suppress(InputError):
            if _XML.match(decode(data, name := declared[1].decode())):
                return name
    return None


def _joined(files: Iterable[_Part], source: str) -> Collection:
    """Several files as one collection, numbered straight through."""
    parts: list[Collection] = []
    skipped: list[str] = []
    for file in files:
        if isinstance(file, InputError):
            skipped.append(str(file))
        else:
            parts.append(file)
            skipped += file.skipped
    if not parts:
        raise InputError(
            "no Sokoban level file in it" + "".join(f"; {s}" for s in skipped[:1]), source
        )
    if len(parts) == 1:
        return replace(parts[0], source=source, skipped=tuple(skipped))
    levels: list[Level] = []
    for part in parts:
        name = part.title or clean(PurePath(part.source).name)
        for level in part.levels:
            title = level.title
            if not title or title.isdecimal():
                title = f"{name} {title or level.number}" if len(part.levels) > 1 else name
            levels.append(replace(level, number=len(levels) + 1, title=title))
    return Collection(tuple(levels), source=source, skipped=tuple(skipped))


def _natural(name: str) -> list[tuple[int, str]]:
    """An order in which screen.2 comes before screen.10."""
    pieces = re.findall(r"[0-9]{1,18}|[^0-9]+", name.casefold())
    return [(int(piece), "") if piece[0] in "0123456789" else (-1, piece) for piece in pieces]


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _too_many(source: object) -> LimitError:
    return LimitError(f"more files than the limit of {MAX_FILES:,}", source)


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
    for path in sorted(paths, key=_natural):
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

    # zipfile lets through whatever its decompressors raise, hence the wide nets.
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception as error:
        raise InputError(f"a damaged zip: {reason(error)}", source) from None
    members = [
        member
        for member in archive.infolist()
        if member.file_size and not any(map(_is_hidden, PurePath(member.filename).parts))
    ]
    if len(members) > MAX_FILES:
        raise _too_many(source)
    if sum(member.file_size for member in members) > MAX_FILE:
        raise LimitError(f"unpacked, it is {too_large(source).cause}", source)
    for member in sorted(members, key=lambda member: _natural(member.filename)):
        name = f"{source}/{member.filename}"
        content: bytes | InputError
        try:
            if member.flag_bits & 1:
                raise ValueError("it needs a password")
            with archive.open(member) as file:
                content = file.read(member.file_size)
        except Exception as error:
            content = InputError(f"cannot be unpacked: {reason(error)}", name)
        yield name, content
