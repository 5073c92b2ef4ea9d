"""Merging an export into the data folder, so that both sides' work is kept."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.core.files import keep_file, make_folder, portable_name, read_bytes, write_whole
from tuigrid.storage.backup import MAX_BACKUP, Backup, Tally
from tuigrid.storage.store import Join, Save, Store


@dataclass(frozen=True)
class Importer:
    store: Store
    join_saves: Join
    join_files: Mapping[str, Callable[[bytes, bytes], bytes]]
    tell: Callable[[str], None]
    progress: Callable[[float], None]

    def merge(self, backup: Backup) -> Tally:
        """Returns how much was new here. Doing it again changes nothing."""
        known = {record.identity for record in self.store.records()}
        records = {record.identity: record for record in backup.records}
        changed = list(self._changed_saves(backup.saves))
        if why := self.store.not_saving:
            raise InputError(f"nothing was imported: {why}", paths.home())
        self.store.add_records(*records.values())
        self.store.put_saves(changed)
        if not self.store.catch_up():
            raise InputError(f"the import could not be stored: {self.store.not_saving}")
        return Tally(len(records.keys() - known), len(changed), self._merge_files(backup.files))

    def _changed_saves(self, imported: Sequence[Save]) -> Iterable[Save]:
        here = {(save.game, save.key): save for save in self.store.saves()}
        used = {*here, *((save.game, save.key) for save in imported)}
        for save in imported:
            if (own := here.get((save.game, save.key))) is None:
                yield save
            elif own.value != save.value:
                later, earlier = (save, own) if save.saved > own.saved else (own, save)
                value, left_out, spare = self.join_saves(
                    save.game, save.key, later.value, earlier.value
                )
                taken = json.dumps(value, sort_keys=True) != json.dumps(own.value, sort_keys=True)
                if taken:
                    yield replace(later, value=value)
                if left_out and spare and (save.game, spare) not in used:
                    used.add((save.game, spare))
                    yield replace(earlier, key=spare, value=left_out)
                if left_out:
                    self.tell(_two_games(own, taken))

    def _merge_files(self, files: Sequence[tuple[PurePosixPath, bytes]]) -> int:
        placed = [(name, _place(name), data) for name, data in files]
        held = {folder: _contents(folder) for folder in {path.parent for _, path, _ in placed}}
        # Those whose names are free go first, so that a numbered copy cannot take one.
        placed.sort(key=lambda file: os.path.lexists(file[1]))
        written = 0
        for done, (name, path, data) in enumerate(placed):
            self.progress(done / len(placed))
            # A numbered copy is not brought back to the side that it came from.
            may_be_here = os.path.lexists(path) or re.search(r" [0-9]+$", path.stem)
            if not (may_be_here and sha256(data).digest() in held[path.parent]):
                written += self._merge_file(str(name), path, data)
        return written

    def _merge_file(self, name: str, path: Path, data: bytes) -> bool:
        if not os.path.lexists(path):
            make_folder(path.parent)
            write_whole(path, data, durable=False)  # the export still has it
            return True
        if join := self.join_files.get(name):
            try:
                joined = join(own := read_bytes(path), data)
            except InputError as error:
                self.tell(f"the two versions of {name} cannot be joined: {error}")
            else:
                if joined != own:
                    write_whole(path, joined)
                return joined != own
        beside = keep_file(path.parent, path.name, data)
        self.tell(f"{name} differs from the one here, so it is kept beside it as {beside.name}")
        return True


def _two_games(own: Save, taken: bool) -> str:
    further = "the imported one, which replaces it" if taken else "this one, which stays"
    return f"{own.game} has another game in progress here ({own.key}); the further is {further}"


def _place(name: PurePosixPath) -> Path:
    """Under the same name, unless the system forbids some of its characters."""
    return paths.home().joinpath(*map(portable_name if os.name == "nt" else str, name.parts))


def _contents(folder: Path) -> set[bytes]:
    files = (path for path in folder.glob("*") if not path.name.startswith("tuigrid.db"))
    return {sha256(read_bytes(path, MAX_BACKUP)).digest() for path in files if path.is_file()}
