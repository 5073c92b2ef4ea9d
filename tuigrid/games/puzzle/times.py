"""Times as speed-solvers keep them: a series of solves, its trimmed averages, and splits."""

import math
from collections.abc import Sequence

from tuigrid.games.puzzle import GAME
from tuigrid.games.puzzle.rules import Board, stopwatch_time
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store

AVERAGES = (5, 12, 50, 100)
DNF = math.inf
"""Did not finish. It counts as slower than any time."""
_TRIMMED = 20  # an average drops one time in this many from each end


def time_of(record: Record) -> float:
    """Return a solve's time. A helped solve is a DNF, or a hint would escape a slow time."""
    return record.stats.get("seconds", DNF) if record.won and not record.assisted else DNF


def average(times: Sequence[float], of: int) -> float | None:
    """Return the mean of the latest `of` times without the best and worst 5%, or None."""
    if len(times) < of:
        return None
    dropped = -(-of // _TRIMMED)
    kept = sorted(times[-of:])[dropped:-dropped]
    if kept[-1] == DNF:
        return DNF
    hundredths = sum(round(time * 100) for time in kept)
    return (2 * hundredths + len(kept)) // (2 * len(kept)) / 100  # a half rounds up


def rolling(times: Sequence[float], of: int) -> list[float | None]:
    """Return the average as it stood after each solve."""
    return [average(times[max(end - of, 0) : end], of) for end in range(1, len(times) + 1)]


def written(time: float | None) -> str:
    """Write a time as speed-solvers do: `7.42`, `1:07.42`, `DNF`, or a dash for none."""
    if time is None:
        return "-"
    return "DNF" if time == DNF else f"{time:.2f}" if time < 60 else stopwatch_time(time)


def pace(moves: float, seconds: float) -> str:
    """Write how many tiles were moved a second."""
    return f"{moves / seconds:.2f}" if seconds else "-"


def finished_rows(board: Board) -> int:
    """Count the complete rows from the top."""
    wrong = (cell for cell, tile in enumerate(board.tiles[:-1]) if tile != cell + 1)
    return next(wrong, len(board.tiles)) // board.width


def with_splits(splits: Sequence[float], board: Board, seconds: float) -> list[float]:
    """Update the time at which each row was finished. A row that is broken up loses its time."""
    rows = finished_rows(board)
    return [*splits[:rows], *[seconds] * (rows - len(splits))]


class Series:
    """What speed-solvers call a session: the solves of one size since it was last begun anew."""

    def __init__(self, store: Store, board: str) -> None:
        self.board, self._store, self._key = board, store, f"series:{board}"
        self.ever = store.records(GAME, board)
        self.solves = self.ever
        if last := store.setting(GAME, self._key, ""):
            places = reversed(range(len(self.ever)))
            first = next((at + 1 for at in places if self.ever[at].identity == last), 0)
            self.solves = self.ever[first:]

    @property
    def times(self) -> list[float]:
        return [time_of(record) for record in self.solves]

    def begin_anew(self) -> None:
        """Start an empty series. The earlier solves stay in the records."""
        if self.solves:
            self._store.save(GAME, self._key, self.solves[-1].identity)
        self.solves = []
