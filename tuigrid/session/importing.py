"""Merging an export into the data folder, so that both sides' work is kept."""

import contextlib
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.core.files import keep_file, make_folder, portable_name, read_bytes, write_whole
from tuigrid.core.message import Message, Words
from tuigrid.session.keeper import Keeper
from tuigrid.session.saves import Kept, Shelf, migrated
from tuigrid.session.spec import GameSpec
from tuigrid.storage.backup import MAX_BACKUP, Backup, Tally, parse_backup
from tuigrid.storage.declared import checked, plain
from tuigrid.storage.store import Save, Store

Spec = GameSpec[Any, Any, Any]
Name = tuple[str, str]  # a save's game and key
_GAME_KEYS = *(shelf.prefix() for shelf in Shelf), "daily/"


@dataclass(frozen=True)
class Importer:
    store: Store
    specs: Sequence[Spec]
    tell: Callable[[Words], None]
    progress: Callable[[float], None]

    def merge(self, backup: Backup) -> Tally:
        """Returns how much was new here. Doing it again changes nothing."""
        known = {record.identity for record in self.store.records()}
        records = {r.identity: r for r in backup.records if r.identity not in known}
        if why := self.store.not_saving:
            raise InputError(Message("nothing was imported: {cause}", cause=why), paths.home())
        files = self._merge_files(backup.files)  # first, since an old save may need its level file
        changed, outdated = self._changes(backup.saves)
        self.store.add_records(*records.values())
        self.store.put_saves(changed, outdated)
        if not self.store.catch_up():
            why = self.store.not_saving
            raise InputError(Message("the import could not be stored: {cause}", cause=why))
        return Tally(len(records), len(changed), files)

    def protect_earlier(self, path: Path) -> None:
        """Refuse to replace an export that has what the store lacks, or keep a copy of it."""
        try:
            data = read_bytes(path, MAX_BACKUP) if path.is_file() else b""
            earlier = parse_backup(data, "")
        except InputError:
            return
        store = self.store
        known = {record.identity for record in store.records()}
        lacks_records = any(record.identity not in known for record in earlier.records)
        lacks_saves = any(not store.has(s.game, s.key) for s in self._changes(earlier.saves)[0])
        just_damaged = store.notices or store.kept_notices
        once_damaged = store.keys("damaged", "") or any(paths.home().glob("*.damaged-*"))
        if (just_damaged and lacks_saves) or (lacks_records and (just_damaged or once_damaged)):
            cause = Message(
                "is left as it is, since it has what damage may have cost;"
                " import it first, or export to another file"
            )
            raise InputError(cause, path)
        if lacks_records or (lacks_saves and not store.saves()):  # the player may delete saves
            kept = keep_file(path.parent, f"{path.stem}-earlier{path.suffix}", data)
            self.tell(
                Message(
                    "{file} had more than is here now, so it is kept as {copy}",
                    file=path.name,
                    copy=kept.name,
                )
            )

    def _changes(self, imported: Sequence[Save]) -> tuple[list[Save], list[Name]]:
        """The saves to write, and the games here that an imported game has carried on from."""
        for spec in self.specs:
            Keeper(spec, self.store)
        imported = self._converted(imported)
        here = {(save.game, save.key): save for save in self.store.saves()}
        new = [save for save in imported if (save.game, save.key) not in here]
        outdated = {
            name for spec in self.specs for name in _outdated(spec, [*here.values(), *new], new)
        }
        changed = [save for save in new if (save.game, save.key) not in outdated]
        for save in imported:
            own = here.get((save.game, save.key))
            if own and own.value != save.value and (save.game, save.key) not in outdated:
                joined = self._joined(own, save)
                if _text(joined.value) != _text(own.value):
                    changed.append(joined)
        return changed, [name for name in outdated if name in here]

    def _converted(self, saves: Sequence[Save]) -> Sequence[Save]:
        """An earlier release's saved games are converted as a store's are, in a scratch store."""
        old = {spec.name: tuple(spec.old_saves.PREFIXES) for spec in self.specs}
        if not any(save.key.startswith(old.get(save.game, ())) for save in saves):
            return saves
        with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as scratch:
            scratch.put_saves(saves)
            for spec in self.specs:
                Keeper(spec, scratch)
            for notice in scratch.take_notices():
                self.tell(notice)
            return scratch.saves()

    def _joined(self, own: Save, imported: Save) -> Save:
        """Make one save from the two that have the same key."""
        if own.key.startswith(_GAME_KEYS):  # the position is the same, but one may have a name
            named = isinstance(imported.value, dict) and imported.value.get("name")
            unnamed = isinstance(own.value, dict) and not own.value.get("name")
            return replace(own, value=own.value | {"name": named}) if named and unnamed else own
        later, earlier = (imported, own) if imported.saved > own.saved else (own, imported)
        joins = (spec.join_values for spec in self.specs if spec.name == own.game)
        for prefix, join in next(joins, {}).items():
            if own.key.startswith(prefix):
                with contextlib.suppress(InputError):
                    return replace(later, value=plain(join(later.value, earlier.value)))
        return later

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
        for join in (spec.join_files[name] for spec in self.specs if name in spec.join_files):
            try:
                joined = join(own := read_bytes(path), data)
            except InputError as error:
                self.tell(
                    Message(
                        "the two versions of {file} cannot be joined: {cause}",
                        file=name,
                        cause=error.located,
                    )
                )
            else:
                if joined != own:
                    write_whole(path, joined)
                return joined != own
        beside = keep_file(path.parent, path.name, data)
        self.tell(
            Message(
                "{file} differs from the one here, so it is kept beside it as {copy}",
                file=name,
                copy=beside.name,
            )
        )
        return True


def _outdated(spec: Spec, saves: Iterable[Save], new: Iterable[Save]) -> Iterable[Name]:
    """Yield each game that a game on the import's other side continues with no move lost."""
    games = []
    for save in saves:
        if save.game == spec.name and save.key.startswith(_GAME_KEYS):
            with contextlib.suppress(InputError):
                game = migrated(checked(save.value, dict[str, Any]), spec.migrations)
                games.append(Kept(save.key, save.saved, game))
    by_window: dict[str, list[Kept]] = {}
    for kept in games:
        for window in kept.game.lineage:
            by_window.setdefault(window, []).append(kept)
    imported = {save.key for save in new if save.game == spec.name}
    for earlier in games:
        for later in by_window.get(earlier.revision[0], ()):
            # Where there is undo, the player may since have gone back and taken another way.
            same_way = later.game.moves.startswith(earlier.game.moves)
            whole = same_way or later.is_finished or not spec.rules[-1].undoable
            across = (later.key in imported) != (earlier.key in imported)
            same_name = earlier.game.name in ("", later.game.name)
            if across and whole and same_name and later.descends_from(earlier):
                yield spec.name, earlier.key


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def _place(name: PurePosixPath) -> Path:
    """Return where an imported file goes. Characters that the system forbids are replaced."""
    return paths.home().joinpath(*map(portable_name if os.name == "nt" else str, name.parts))


def _contents(folder: Path) -> set[bytes]:
    files = (path for path in folder.glob("*") if not path.name.startswith("tuigrid.db"))
    return {sha256(read_bytes(path, MAX_BACKUP)).digest() for path in files if path.is_file()}
