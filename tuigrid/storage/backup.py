"""Everything a user has, as one JSON file. `session/importing.py` merges it into another's."""

import base64
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from tuigrid.core import paths
from tuigrid.core.errors import InputError, LimitError, NewerError
from tuigrid.core.files import MEGABYTE, read_bytes, reason
from tuigrid.core.message import Message
from tuigrid.storage.declared import checked
from tuigrid.storage.records import Record
from tuigrid.storage.store import LOCAL, Save, Store

T = TypeVar("T")
VERSION = 3
MAX_BACKUP = 500 * MEGABYTE
_NOT_THE_USERS = ("tables", "logs")


class Tally(NamedTuple):
    records: int
    saves: int
    files: int


class Backup(NamedTuple):
    records: list[Record]
    saves: list[Save]
    files: list[tuple[PurePosixPath, bytes]]


def _is_users_folder(name: str) -> bool:
    return name.isalpha() and name not in _NOT_THE_USERS


def _is_exported(name: PurePosixPath) -> bool:
    """Whether a file is exported: settings.toml, and the unhidden files in the user's folders."""
    if any(part.startswith(".") or "\0" in part for part in name.parts):
        return False
    return _is_users_folder(name.parts[0]) if name.parts[1:] else str(name) == "settings.toml"


def _users_files(home: Path) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        if home.is_dir():
            raise InputError(reason(error), error.filename)

    for parent, folders, names in os.walk(home, onerror=unreadable, followlinks=True):
        at_top = parent == str(home)
        wanted = _is_users_folder if at_top else lambda name: not name.startswith(".")
        above = {folder.resolve() for folder in (Path(parent), *Path(parent).parents)}
        folders[:] = (f for f in filter(wanted, folders) if Path(parent, f).resolve() not in above)
        for path in (Path(parent, name) for name in names):
            is_users = _is_exported(PurePosixPath(*path.relative_to(home).parts))
            if (is_users or wanted(path.name)) and path.is_symlink() and not os.path.exists(path):
                cause = Message("nothing was exported, since this link leads nowhere")
                raise InputError(cause, path)
            if is_users and path.is_file():
                yield path


def export_data(store: Store) -> tuple[str, Tally]:
    """Raises InputError if the store cannot be read, or an import would refuse the result."""
    home = paths.home()
    found = sorted(_users_files(home))
    _check_size(sum(path.stat().st_size for path in found) * 4 // 3)
    files = [
        {
            "name": path.relative_to(home).as_posix(),
            "base64": base64.b64encode(read_bytes(path, MAX_BACKUP)).decode(),
        }
        for path in found
    ]
    records = [record.to_json() for record in store.records()]
    saves = [vars(save) for save in store.saves() if (save.game, save.key) not in LOCAL]
    if store.not_read:
        raise InputError(Message("nothing was exported: {cause}", cause=store.not_read), home)
    content = {"tuigrid": VERSION, "records": records, "saves": saves, "files": files}
    _check_size(len(text := json.dumps(content, indent=0) + "\n"))
    return text, Tally(len(records), len(saves), len(files))


def _check_size(size: int) -> None:
    if size > MAX_BACKUP:
        cause = Message(
            "an export of this would pass the limit of {limit} MB; copy the folder itself",
            limit=MAX_BACKUP // MEGABYTE,
        )
        raise LimitError(cause, paths.home())


class _File(Struct):
    name: str
    base64: bytes


def _file(entry: Any) -> tuple[PurePosixPath, bytes]:
    file = checked(entry, _File)
    if not _is_exported(name := PurePosixPath(file.name)):
        raise InputError(Message("{name} is not a file that tuigrid keeps", name=str(name)))
    return name, file.base64


def parse_backup(text: str | bytes, source: str) -> Backup:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            Message("not a whole tuigrid export: its JSON breaks off or is damaged here"),
            source,
            error.lineno,
        ) from None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or type(content.get("tuigrid")) is not int:
        raise InputError(Message("not a tuigrid export"), source)
    if content["tuigrid"] > VERSION:
        raise NewerError(Message("this export needs a newer tuigrid"), source)

    def each(section: str, read: Callable[[Any], T]) -> list[T]:
        entries = content.get(section)
        if not isinstance(entries, list):
            cause = Message("the export is damaged: it has no {section}", section=section)
            raise InputError(cause, source)
        found: list[T] = []
        try:
            found.extend(map(read, entries))
        except InputError as error:
            cause = Message(
                "the export is damaged at entry {number} of its {section}: {cause}",
                number=len(found) + 1,
                section=section,
                cause=error.located,
            )
            raise InputError(cause, source) from None
        return found

    saves = each("saves", lambda value: checked(value, Save))
    return Backup(each("records", Record.from_json), saves, each("files", _file))
