"""Three plain files beside the store, which hold what SQLite could lose or could not take.

Each does what it can, and never raises for the state of the disk.
"""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from tuigrid.core.errors import InputError
from tuigrid.core.files import write_whole
from tuigrid.core.message import Message, Words
from tuigrid.storage.declared import checked, parsed
from tuigrid.storage.records import Record
from tuigrid.storage.tables import Change


def adding(record: Record) -> Change:
    ranked = record.game, record.board, record.won, record.assisted, record.date, record.daily
    return Change("add record", (record.identity, *ranked, json.dumps(record.to_json())))


class RecordLog:
    """A second copy of every finished game: a line with its identity and its JSON."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "records.log"

    def append(self, records: Iterable[tuple[object, object]]) -> None:
        # Each line begins with its break, so that a line cut short spoils no other.
        if lines := "".join(f"\n{identity} {text}" for identity, text in records):
            with contextlib.suppress(OSError), open(self.path, "ab") as file:
                file.write(lines.encode())
                file.flush()
                os.fsync(file.fileno())

    def changes(self) -> Iterator[Change]:
        """Yield the changes that would put the record of every sound line back in the store."""
        with contextlib.suppress(OSError):
            for line in self.path.read_text("ascii", "replace").splitlines():
                identity, _, text = line.partition(" ")
                with contextlib.suppress(InputError):
                    if (record := Record.from_json(parsed(text))).identity == identity:
                        yield adding(record)


class WriteCount:
    """How many writes the store has taken. A store that counts fewer has lost some.

    SQLite drops a damaged write-ahead log in silence, and takes an emptied file for a new store.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / "writes.count"

    def read(self) -> int:
        try:
            return int(self._path.read_bytes()[:15])
        except (OSError, ValueError):
            return 0

    def write(self, count: int) -> None:
        """Overwrite the count in place: emptying the file makes some systems wait for the disk."""
        with contextlib.suppress(OSError):
            file = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o666)
            try:
                os.write(file, b"%15d" % count)
            finally:
                os.close(file)


class Spool:
    """The changes that the store has missed. Whichever copy of the app next opens it makes them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: list[Path] = []

    def collect(self, notices: list[Words]) -> Iterator[Change]:
        """Yield the changes that other runs have left, and take over their files."""
        for path in sorted(self._folder.glob("unsaved-*.json")):
            try:
                changes = checked(parsed(path.read_text("ascii", "replace")), list[Change])
                if not all(change.is_whole for change in changes):
                    raise InputError
            except InputError:
                with contextlib.suppress(OSError):
                    aside = str(path.rename(path.with_suffix(".damaged")))
                    notices.append(
                        Message("Some unsaved play was damaged, and is in {file}.", file=aside)
                    )
            except OSError:  # another copy has just made those changes
                continue
            else:
                self._files.append(path)
                yield from changes

    def hold(self, changes: Iterable[Change]) -> bool:
        """Replace the spooled changes with these. Returns whether they reached the disk."""
        path = self._folder / f"unsaved-{os.urandom(6).hex()}.json"
        try:
            write_whole(path, json.dumps(list(changes)), durable=False)
        except InputError:
            return False
        self.clear()
        self._files.append(path)
        return True

    def clear(self) -> None:
        while self._files:
            with contextlib.suppress(OSError):
                self._files.pop().unlink()
