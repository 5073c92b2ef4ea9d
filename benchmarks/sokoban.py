"""Sokoban's key latency, bursts, large files and idling, beside a bare Textual app."""

import tempfile
import time
from pathlib import Path

from measure import DOWN, LEFT, RIGHT, TUIGRID, UP, floor_latency, latency, load, running

PAGE_DOWN = "\x1b[6~"
HALL = "#########\n#   .   #\n# $   $ #\n#   $   #\n#.  @  .#\n#       #\n#########\n"


def play(level: list[object]) -> None:
    floor = floor_latency()
    print(f"key to output, floor: {floor:.1f} ms")
    with running(level, "Moves") as (terminal, _):

        def report(when: str) -> None:
            for what, keys in (("walk", [LEFT, RIGHT]), ("vertical push and undo", [UP, "u"])):
                delay, size = latency(terminal, keys)
                print(f"{what}, {when}: {delay / floor:.2f}x, {size / 1000:.1f} KB (2.5x, 16 KB)")

        report("at the start")
        terminal.expect("Moves")  # emulating the output so far is not the app's time
        started = time.perf_counter()
        terminal.type((DOWN + UP) * 500)
        terminal.expect("Moves 1100 ")
        print(f"1,000 keys in a burst: {time.perf_counter() - started:.2f} s (target 2 s)")
        terminal.type((DOWN + UP) * 4500)
        terminal.expect("Moves 10100 ")
        report("after 10,000 moves")
        terminal.drain(1)
        busy, written, held = load(terminal, 10)
        print(f"idle: {written:.0f} B/s, {busy:.2f}% CPU, {held:.0f} MB (0, 1%, 80 MB)")


def large_file(folder: Path) -> None:
    many = folder / "many.xsb"
    many.write_text("".join(f"; {n}\n{HALL}\n" for n in range(10_000)))
    with running([*TUIGRID, "sokoban", many], "Moves") as (terminal, seconds):
        print(f"10,000 levels, first frame: {seconds:.2f} s (target 2 s)")
        terminal.type("b")
        terminal.expect("Collections")
        delay, _ = latency(terminal, [PAGE_DOWN])
        print(f"10,000 levels, a page of the browser: {delay:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "hall.xsb").write_text(HALL)
        command = [*TUIGRID, "sokoban", Path(scratch, "hall.xsb")]
        play(command)
        large_file(Path(scratch))
