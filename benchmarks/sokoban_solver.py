"""The Sokoban solver on the corpus: levels solved, median time and failures, for each set.

    TUIGRID_CORPUS=... python benchmarks/sokoban_solver.py [SET ...] [--peer FESTIVAL]

One level at a time. `sven:even` and `sven:11,169` are parts of a set. For an older release, put its
built checkout on PYTHONPATH.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tuigrid.core import kernels
from tuigrid.games.sokoban.files.reading import read_collection
from tuigrid.games.sokoban.rules import Board, Position, verify

SETS = {
    # These six were tuned on.
    "boxworld": "sokoban/BoxWorld.xsb",
    "xsokoban": "sokoban/xsokoban90.xsb",
    "microban1": "sokoban/microban1.txt",
    "microban2": "sokoban/microban2.txt",
    "sasquatch1": "sokoban/sasquatch1.txt",
    "sasquatch3": "sokoban/sasquatch3_simplesok.xsb",
    # The levels of odd number in these four were tuned on.
    "sasquatch2": "sokoban-hard/sasquatch2.xsb",
    "sasquatch4": "sokoban-hard/sasquatch4.xsb",
    "sokhard": "sokoban-hard/sokhard.xsb",
    "sven": "sokoban-hard/sven.xsb",
    # No setting was chosen by its results on these.
    "grigr2001": "sokoban/grigr2001.xsb",
    "sokevo": "sokoban/sokevo.sok",
    "yasgen": "sokoban/yasgen.sok",
    "nabokosmos": "sokoban/nabokosmos_latin1.txt",
    "escapology": "sokoban/escapology.slc",
}
USUAL = list(SETS)[:6]

# Whether it answered, in how many seconds, and with how many pushes.
Outcome = tuple[bool, float, int]


def ours(board: Board, options: argparse.Namespace, cores: int = 1) -> Outcome:
    """After random play, proof that the position is lost is an answer too."""
    from tuigrid.games.sokoban.solver import solve

    dice = random.Random(board.key)
    position, after = Position(board), ""
    while len(after) < options.random_moves and (made := random_move(position, dice)):
        after += made
    more = {"cores": cores} if cores > 1 else {}
    result = solve(board, after, time_limit=options.time_limit, optimal=options.optimal, **more)
    answered = result.status != "gave-up" if after else result.status == "solved"
    return answered, result.seconds, result.pushes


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


def measure(
    label: str, boards: dict[int, Board], solver: Callable[[Board], Outcome]
) -> list[float]:
    """Print a line for the set. Returns each level's time."""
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
    slow = [str(n) for n, (answered, seconds, _) in outcomes.items() if answered and seconds >= 2]
    print(f"  2 s or more: {' '.join(slow) or 'none'}")
    return [seconds for _, seconds, _ in outcomes.values()]


def boards_in(name: str) -> dict[int, Board]:
    name, _, part = name.partition(":") if name.partition(":")[0] in SETS else (name, "", "")
    path = Path(os.environ["TUIGRID_CORPUS"], SETS[name]) if name in SETS else name
    return {
        level.number: level.board()
        for level in read_collection(path).playable().levels
        if not part or {str(level.number), ("even", "odd")[level.number % 2]} & {*part.split(",")}
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"a file, or {', '.join(SETS)}")
    parser.add_argument("--time-limit", type=float, default=10, metavar="S")
    parser.add_argument("--peer", type=Path, help="Festival's executable, to run beside ours")
    parser.add_argument("--cores", type=int, default=1, help="solve again with this many")
    parser.add_argument("--optimal", action="store_true")
    parser.add_argument("--interpreted", action="store_true", help="ignore the compiled kernels")
    parser.add_argument("--random-moves", type=int, default=0, metavar="N", help="play these first")
    options = parser.parse_args()
    if options.interpreted:
        kernels.compiled = lambda: False
    build = "compiled" if kernels.compiled() else "interpreted"
    print(f"{build}, {options.time_limit:g} s a level")
    for name in options.sets or USUAL:
        if name.partition(":")[0] in SETS and not os.environ.get("TUIGRID_CORPUS"):
            print(f"{name}: skipped, as TUIGRID_CORPUS is not set")
            continue
        boards = boards_in(name)
        times = measure(Path(name).stem[:18], boards, partial(ours, options=options))
        if options.cores > 1:
            helped = measure(
                "  more cores", boards, partial(ours, options=options, cores=options.cores)
            )
            ratios = sorted(one / more for one, more in zip(times, helped, strict=True))
            print(
                f"  {sum(times) / sum(helped):.2f} times as fast in all; each:",
                *map("{:.2f}".format, ratios),
            )
        if options.peer:
            theirs = measure("  peer", boards, partial(festival, options=options))
            ratio = statistics.median(theirs) / statistics.median(times)
            print(f"  the peer's median is {ratio:.1f} times ours")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak >> (20 if sys.platform == 'darwin' else 10)} MB")


if __name__ == "__main__":
    main()
