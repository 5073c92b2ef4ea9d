"""Timing a program on a real pseudo-terminal, beside a baseline in the same run."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.terminal import DOWN, LEFT, RIGHT, TUIGRID, UP, Terminal

__all__ = ["DOWN", "KEYS", "LEFT", "RIGHT", "TUIGRID", "UP", "Terminal"]

KEYS = dict(zip("udlr", (UP, DOWN, LEFT, RIGHT), strict=True))
# TUIGRID_FLOOR names another minimal Textual app that counts key presses.
FLOOR = [sys.executable, os.environ.get("TUIGRID_FLOOR") or Path(__file__).with_name("bare_app.py")]


@contextmanager
def running(
    command: Sequence[object], ready: str, size: tuple[int, int] = (120, 40), home: str = ""
) -> Iterator[tuple[Terminal, float]]:
    """The program, and the seconds that it took to write `ready`. It gets an empty data folder."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        Terminal(
            command, size, TUIGRID_HOME=home or scratch, PYTHONDONTWRITEBYTECODE=""
        ) as terminal,
    ):
        terminal.until(lambda: ready.encode() in terminal.output)
        yield terminal, time.perf_counter() - terminal.started


def latency(
    terminal: Terminal, keys: Sequence[str], presses: int = 100, quiet: float = 0.3
) -> tuple[float, float]:
    """Median milliseconds from a key to its first output, and the median bytes written."""
    delays, sizes = [], []
    terminal.drain(quiet)
    for press in range(presses):
        started = time.perf_counter()
        terminal.type(keys[press % len(keys)])
        if not (first := terminal.read(2)):
            raise SystemExit(f"key {press + 1} drew nothing:\n{terminal.text}")
        delays.append((time.perf_counter() - started) * 1000)
        sizes.append(first + terminal.drain(0.04))
    return statistics.median(delays), statistics.median(sizes)


def floor_latency() -> float:
    with running(FLOOR, "Presses") as (terminal, _):
        return latency(terminal, "a")[0]


def load(terminal: Terminal, seconds: float) -> tuple[float, float, float]:
    """Over a stretch of time: percent of a core, bytes a second, and megabytes held. Linux only."""

    def stat() -> list[str]:
        return Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()

    before, written, end = stat(), 0, time.monotonic() + seconds
    while time.monotonic() < end:
        written += terminal.read()
    after = stat()
    ticks = sum(int(after[field]) - int(before[field]) for field in (11, 12))
    busy = 100 * ticks / os.sysconf("SC_CLK_TCK") / seconds
    return busy, written / seconds, int(after[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6
