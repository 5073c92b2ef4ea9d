"""Real pixels at 120x40 in cells of 10x20, on a scripted terminal, beside half blocks."""

import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measure import DOWN, LEFT, RIGHT, TUIGRID, UP

from tests.pixel_terminal import KITTY, XTERM, PixelTerminal
from tests.ui.graphics.pictured import afresh
from tuigrid.games.sokoban import read_collection
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.ui.graphics.pictures import Graphics
from tuigrid.ui.terminal import themes

SYNC = {"\x1b[?2026$p": "\x1b[?2026;2$y"}  # so that each frame is marked
ANSWERS = {"half blocks": {}, "kitty": KITTY | SYNC, "sixel": XTERM | SYNC}
BOARD = re.compile("\x1b_Ga=p|\x1bP0;1q|▀".encode())
SCRATCH = tempfile.TemporaryDirectory()
XSOKOBAN = Path(os.environ["TUIGRID_CORPUS"], "sokoban", "xsokoban90.xsb")
WALK = [UP, LEFT, LEFT, LEFT, UP, UP, UP, LEFT, UP, LEFT, "u", "u", "u", "u", "u"]
WALK += ["u"] * 5


def started(painter: str, *arguments: object) -> PixelTerminal:
    folder = {"TUIGRID_HOME": tempfile.mkdtemp(dir=SCRATCH.name), "PYTHONDONTWRITEBYTECODE": ""}
    terminal = PixelTerminal([*TUIGRID, *arguments], ANSWERS[painter], (120, 40), **folder)
    terminal.until(lambda: b"Help" in terminal.output)
    terminal.first_frame = time.perf_counter() - terminal.started
    return terminal


def cpu(terminal: PixelTerminal) -> float:
    tasks = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def moves(terminal: PixelTerminal, keys: list[str]) -> tuple[list[float], list[int]]:
    """The CPU time and the bytes of each key, with all the frames of its slide."""
    times, sizes = [], []
    for key in keys:
        before = cpu(terminal)
        terminal.type(key)
        sizes.append(terminal.read(2) + terminal.drain(0.12))
        times.append(cpu(terminal) - before)
    return times, sizes


def squares() -> None:
    scene = BoardScene(read_collection(XSOKOBAN).levels[0].rows)
    usual = themes.appearance_of(themes.THEMES[0], plain=False, still=False)
    for size, view, target in (("80x24", (53, 22), 20), ("120x40", (90, 38), 40)):
        camera = afresh(scene, usual._replace(graphics=Graphics((10, 20))), view)[1]
        print(f"a square of XSokoban 1 at {size}: {camera.scale.width} pixels (target {target})")


def first_frames() -> None:
    times: dict[str, list[float]] = {painter: [] for painter in ANSWERS}
    for _ in range(9):
        for painter in ANSWERS:
            with started(painter, "sokoban", XSOKOBAN) as terminal:
                times[painter].append(terminal.first_frame)
    silent = statistics.median(times["half blocks"])
    for painter in ("kitty", "sixel"):
        ratio = statistics.median(times[painter]) / silent
        print(
            f"first frame, answered as {painter}: {ratio:.2f}x a silent terminal's {silent:.2f} s"
        )


def sokoban() -> None:
    terminals = {painter: started(painter, "sokoban", XSOKOBAN) for painter in ANSWERS}
    results: dict[str, tuple[list[float], list[int]]] = {painter: ([], []) for painter in ANSWERS}
    for terminal in terminals.values():
        terminal.drain(1)
        moves(terminal, WALK)  # its tiles are sent
    for _ in range(4):
        for painter, terminal in terminals.items():
            for kept, more in zip(results[painter], moves(terminal, WALK), strict=True):
                kept += more
    blocks = statistics.median(results["half blocks"][0])
    for painter, (times, sizes) in results.items():
        with terminals[painter] as terminal:
            time_, size = statistics.median(times), statistics.median(sizes)
            print(f"a Sokoban move, {painter}: {time_ * 1000:.1f} ms of CPU", end=", ")
            print(
                f"{time_ / blocks:.2f}x (target 1.5x), {size / 1000:.1f} KB (target 16)", end="; "
            )
            print(f"idle for 2 s: {terminal.drain(2)} bytes")


def others() -> None:
    for arguments in (["puzzle", "--size", "4x4"], ["dungeon"], ["maze"]):
        for painter in ANSWERS:
            with started(painter, *arguments, "--seed", 3) as terminal:
                terminal.drain(1)
                times, sizes = moves(terminal, [RIGHT, DOWN, LEFT, UP] * 6)
            time_, size = statistics.median(times), statistics.median(sizes)
            print(f"a {arguments[0]} key, {painter}: {time_ * 1000:.1f} ms, {size / 1000:.1f} KB")


def tanks() -> None:
    for painter in ("kitty", "sixel"):
        arguments = "--stage", 7, "--seed", 5, "--difficulty", "hard", "--players", 2
        with started(painter, "tanks", *arguments) as terminal:
            terminal.type("fw" + UP)
            while time.perf_counter() < terminal.started + 10:
                terminal.read()
            began, start, before = time.perf_counter(), len(terminal.output), cpu(terminal)
            while (seconds := time.perf_counter() - began) < 8:
                terminal.read()
            fight, share = terminal.output[start:], (cpu(terminal) - before) / seconds
        frames = sum(bool(BOARD.search(frame)) for frame in fight.split(b"\x1b[?2026h"))
        fell_back = ", in half blocks" * bool(re.search("▀".encode(), fight))
        print(
            f"a tank fight, {painter}: {frames / seconds:.0f} frames a second{fell_back}", end=", "
        )
        print(f"{len(fight) / seconds / 1000:.0f} KB/s, {share:.0%} of a core")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("squares", "first_frames", "sokoban", "others", "tanks"):
        globals()[name]()
