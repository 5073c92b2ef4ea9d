"""Everything a user has, as one JSON file that merges into another machine's."""

import base64
import json
import math
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.core.files import MEGABYTE, keep_file, read_bytes
from tuigrid.storage.declared import checked
from tuigrid.storage.records import Record
from tuigrid.storage.store import APP, Save, Store

T = TypeVar("T")
VERSION = 2
MAX_BACKUP = 500 * MEGABYTE
_REBUILT = "tables"  # the folder of caches


class Tally(NamedTuple):
    records: int
    saves: int
    files: int


def _is_users(name: PurePosixPath) -> bool:
    """settings.toml, and the files of folders such as the library. Nothing else comes or goes."""
    odd = any(part.startswith(".") or set(part) & set("\\:\0") for part in name.parts)
    in_folder = len(name.parts) == 2 and name.parts[0].isalpha() and name.parts[0] != _REBUILT
    return not odd and (in_folder or str(name) == "settings.toml")


def export_data(store: Store) -> tuple[str, Tally]:
    home = paths.home()
    found = {
        path.relative_to(home).as_posix(): path for path in [*home.glob("*"), *home.glob("*/*")]
    }
    files = [
        {"name": name, "base64": base64.b64encode(read_bytes(path, MAX_BACKUP)).decode()}
        for name, path in sorted(found.items())
        if _is_users(PurePosixPath(name)) and path.is_file()
    ]
    records = [record.to_json() for record in store.records()]
    saves = [vars(save) for save in store.saves() if (save.game, save.key) != (APP, "folder")]
    content = {"tuigrid": VERSION, "records": records, "saves": saves, "files": files}
    return json.dumps(content, indent=0) + "\n", Tally(len(records), len(saves), len(files))


class _File(Struct):
    name: str
    base64: bytes


def _file(entry: Any) -> tuple[PurePosixPath, bytes]:
    file = checked(entry, _File)
    if not _is_users(name := PurePosixPath(file.name)):
        raise InputError(f"{name} is not a file that tuigrid keeps")
    return name, file.base64


def parse_backup(
    text: str, source: str
) -> tuple[list[Record], list[Save], list[tuple[PurePosixPath, bytes]]]:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            "not a whole tuigrid export: its JSON breaks off or is damaged here",
            source,
            error.lineno,
        ) from None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or type(content.get("tuigrid")) is not int:
        raise InputError("not a tuigrid export", source)
    if content["tuigrid"] > VERSION:
        raise InputError("this export needs a newer tuigrid", source)

    def each(section: str, read: Callable[[Any], T]) -> list[T]:
        entries = content.get(section)
        if not isinstance(entries, list):
            raise InputError(f"the export is damaged: it has no {section}", source)
        found: list[T] = []
        try:
            found.extend(map(read, entries))
        except InputError as error:
            cause = f"the export is damaged at entry {len(found) + 1} of its {section}: {error}"
            raise InputError(cause, source) from None
        return found

    saves = each("saves", lambda value: checked(value, Save))
    return each("records", Record.from_json), saves, each("files", _file)


def import_data(store: Store, text: str, source: str, tell: Callable[[str], None]) -> Tally:
    """Check all of it, then merge. Returns how much was new here.

    Records are joined, so the better one stands; of two saves the later wins; a file that differs
    from one of the same name is kept beside it.
    """
    records, saves, files = parse_backup(text, source)
    known = {record.identity for record in store.records()}
    times = {(save.game, save.key): save.saved for save in store.saves()}
    store.add_records(*records)
    store.merge_saves(saves)
    if store.not_saving:
        raise InputError(f"nothing could be stored: {store.not_saving}", paths.home())
    kept = 0
    for name, data in files:
        folder = paths.home() / name.parent
        if not any(_holds(path, data) for path in folder.glob("*")):
            kept += 1
            if (path := keep_file(folder, name.name, data)).name != name.name:
                tell(f"{name} differs from the one here, so it is kept beside it as {path.name}")
    return Tally(
        len({record.identity for record in records} - known),
        sum(save.saved > times.get((save.game, save.key), -math.inf) for save in saves),
        kept,
    )


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
