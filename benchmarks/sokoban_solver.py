"""The Sokoban solver on the corpus: levels solved, median time and failures, for each set.

    TUIGRID_CORPUS=... python benchmarks/sokoban_solver.py [SET ...] [--peer FESTIVAL]

One level at a time, on one core. Times are CPU seconds; limits are by the clock.
"""

from __future__ import annotations

import argparse
import contextlib
import importlib.machinery
import importlib.util
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tuigrid.games.sokoban.files.reading import read_collection
from tuigrid.games.sokoban.rules import Board, Position, verify

TARGETS = {
    "boxworld": "BoxWorld.xsb",
    "microban1": "microban1.txt",
    "xsokoban": "xsokoban90.xsb",
    "sasquatch1": "sasquatch1.txt",
}
# The solver's settings were chosen by their results on the targets and on these.
TUNED_ON = {
    "candlelights": "candlelights_huge.slc",
    "100boxes": "100boxes_latin1.slc",
    "lostcity": "失散之城The Lost City .txt",
}
# No setting was chosen by its results on these.
HELD_OUT = {
    "microban2": "microban2.txt",
    "sasquatch3": "sasquatch3_simplesok.xsb",
    "grigr2001": "grigr2001.xsb",
    "sokevo": "sokevo.sok",
    "yasgen": "yasgen.sok",
    "nabokosmos": "nabokosmos_latin1.txt",
    "escapology": "escapology.slc",
}

# Whether it answered, in how many seconds, and with how many pushes.
Outcome = tuple[bool, float, int]


def ours(board: Board, options: argparse.Namespace) -> Outcome:
    """After random play, proof that the position is lost is an answer too."""
    from tuigrid.games.sokoban.solver import solve

    dice = random.Random(board.key)
    position, after = Position(board), ""
    while len(after) < options.random_moves and (made := random_move(position, dice)):
        after += made
    started = time.process_time()
    result = solve(board, after, time_limit=options.time_limit, optimal=options.optimal)
    answered = result.status != "gave-up" if after else result.status == "solved"
    return answered, time.process_time() - started, result.pushes


def random_move(position: Position, dice: random.Random) -> str | None:
    return next(filter(None, map(position.move, dice.sample("lurd", 4))), None)


def festival(board: Board, options: argparse.Namespace) -> Outcome:
    """One level a process, stopped from outside, since its own short time limits fail."""
    with tempfile.TemporaryDirectory() as folder:
        level, answer = Path(folder, "level.sok"), Path(folder, "answer.sok")
        level.write_text("\n".join(board.rows) + "\n")
        command = [options.peer.resolve(), level, "-cores", "1", "-out_file", answer]
        before = sum(os.times()[2:4])
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(command, cwd=folder, capture_output=True, timeout=options.time_limit)
        seconds = sum(os.times()[2:4]) - before
        text = answer.read_text(errors="replace") if answer.exists() else ""
    verdict = verify(board, "".join(re.findall(r"^([lurdLURD]+)\s*$", text, re.MULTILINE)))
    return verdict.status == "solved", seconds, verdict.pushes


def measure(label: str, boards: dict[int, Board], solver: Callable[[Board], Outcome]) -> float:
    """Print a line for the set. Returns the median time."""
    outcomes = {number: solver(board) for number, board in boards.items()}
    times = sorted(seconds for _, seconds, _ in outcomes.values())
    failed = [str(number) for number, (answered, _, _) in outcomes.items() if not answered]
    quick = sum(answered and seconds < 1 for answered, seconds, _ in outcomes.values())
    pushes = sum(pushes for _, _, pushes in outcomes.values())
    median = statistics.median(times)
    print(
        f"{label:<18} {len(boards) - len(failed):>3}/{len(boards):<3} {quick:>4} within 1 s"
        f"  median {median * 1000:7.1f} ms  total {sum(times):5.0f} s  {pushes:>6} pushes"
        f"  failed: {' '.join(failed) or 'none'}",
        flush=True,
    )
    return median


def ignore_extensions() -> None:
    """Import the solver's sources, as an install with no C compiler does."""
    package = importlib.util.find_spec("tuigrid.games.sokoban.solver")
    assert package and package.submodule_search_locations
    for folder in package.submodule_search_locations:
        sources = (importlib.machinery.SourceFileLoader, [".py"])
        sys.path_importer_cache[folder] = importlib.machinery.FileFinder(folder, sources)


def main() -> None:
    sets = TARGETS | TUNED_ON | HELD_OUT
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"a file, or {', '.join(sets)}")
    parser.add_argument("--time-limit", type=float, default=10, metavar="S")
    parser.add_argument("--peer", type=Path, help="Festival's executable, to run beside ours")
    parser.add_argument("--optimal", action="store_true")
    parser.add_argument("--interpreted", action="store_true", help="ignore the compiled kernels")
    parser.add_argument("--random-moves", type=int, default=0, metavar="N", help="play these first")
    options = parser.parse_args()
    if options.interpreted:
        ignore_extensions()
    from tuigrid.games.sokoban.solver import layout

    build = "interpreted" if layout.__file__.endswith(".py") else "compiled"
    print(f"{build}, {options.time_limit:g} s a level")
    for name in options.sets or TARGETS:
        if name in sets and not os.environ.get("TUIGRID_CORPUS"):
            print(f"{name}: skipped, as TUIGRID_CORPUS is not set")
            continue
        path = Path(os.environ["TUIGRID_CORPUS"], "sokoban", sets[name]) if name in sets else name
        levels = read_collection(path).levels
        boards = {level.number: level.board() for level in levels if not level.error}
        median = measure(Path(name).stem, boards, partial(ours, options=options))
        if options.peer:
            theirs = measure("  peer", boards, partial(festival, options=options))
            print(f"  the peer's median is {theirs / median:.1f} times ours")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak >> (20 if sys.platform == 'darwin' else 10)} MB")


if __name__ == "__main__":
    main()
