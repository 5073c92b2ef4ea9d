"""The Sokoban solver on the corpus: levels solved, median time and failures, for each set.

    TUIGRID_CORPUS=... python benchmarks/sokoban_solver.py [SET ...] [--release CHECKOUT]
        [--cores 2] [--peer FESTIVAL]

One level at a time. `hard:even` and `sven:11,169` are parts of a set. A release's built checkout
works on another core meanwhile. Every solution is replayed.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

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
    # These four are `hard`. Their levels of odd number were tuned on.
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
USUAL, HARD = list(SETS)[:6], list(SETS)[6:10]
SLOW = 2  # seconds
RELEASE = """
import json, sys
from tuigrid.games.sokoban import Board, solve
limit, levels = json.load(sys.stdin)
results = {name: solve(Board.from_rows(rows), time_limit=limit) for name, rows in levels.items()}
print(json.dumps({name: (each.solution, each.seconds) for name, each in results.items()}))
"""


class Outcome(NamedTuple):
    answered: bool
    seconds: float
    pushes: int


Boards, Outcomes = dict[str, Board], dict[str, Outcome]


def replayed(board: Board, solution: str, seconds: float) -> Outcome:
    verdict = verify(board, solution)
    return Outcome(bool(solution) and verdict.status == "solved", seconds, verdict.pushes)


def ours(board: Board, options: argparse.Namespace, limit: float, cores: int = 1) -> Outcome:
    """After random play, proof that the position is lost is an answer too."""
    from tuigrid.games.sokoban.solver import solve

    dice = random.Random(board.key)
    position, after = Position(board), ""
    while len(after) < options.random_moves and (made := random_move(position, dice)):
        after += made
    result = solve(board, after, time_limit=limit, optimal=options.optimal, cores=cores)
    if after:
        return Outcome(result.status != "gave-up", result.seconds, result.pushes)
    return replayed(board, result.solution, result.seconds)


def random_move(position: Position, dice: random.Random) -> str | None:
    return next(filter(None, map(position.move, dice.sample("lurd", 4))), None)


def released(boards: Boards, options: argparse.Namespace) -> Outcomes:
    given = json.dumps([options.time_limit, {name: board.rows for name, board in boards.items()}])
    command = [sys.executable, "-c", RELEASE]
    said = subprocess.check_output(command, cwd=options.release, input=given, text=True)
    return {name: replayed(boards[name], *answer) for name, answer in json.loads(said).items()}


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
    return replayed(board, "".join(re.findall(r"^([lurdLURD]+)\s*$", text, re.MULTILINE)), seconds)


def report(label: str, outcomes: Outcomes) -> None:
    times = [each.seconds for each in outcomes.values()]
    failed = [name for name, each in outcomes.items() if not each.answered]
    quick = sum(each.answered and each.seconds < 1 for each in outcomes.values())
    print(
        f"{label:<18} {len(times) - len(failed):>3}/{len(times):<3} {quick:>4} within 1 s"
        f"  median {statistics.median(times) * 1000:7.1f} ms  total {sum(times):6.1f} s"
        f"  {sum(each.pushes for each in outcomes.values()):>6} pushes"
        f"  failed: {' '.join(failed) or 'none'}",
        flush=True,
    )


def with_more_cores(
    boards: Boards, alone: Outcomes, baseline: Outcomes, options: argparse.Namespace
) -> None:
    """Every level again for longer, and the speed-up on those that were slow for the baseline.

    Levels chosen by our own times would be those where one core had bad luck.
    """
    slow = [name for name, each in baseline.items() if each.seconds >= SLOW]
    failed = [name for name, each in alone.items() if not each.answered]
    helped = {name: ours(boards[name], options, options.longer, options.cores) for name in boards}
    for name in dict.fromkeys(slow + failed):
        print(f"    {name}: {alone[name].seconds:.1f} s, then {helped[name].seconds:.1f} s")
    report(f"  {options.cores} cores, {options.longer:g} s", helped)
    if failed:
        report("    the failures", {name: helped[name] for name in failed})
    one, more = (sorted(run[n].seconds for n in slow if run[n].answered) for run in (alone, helped))
    if count := min(len(one), len(more)):
        ratio = sum(one[:count]) / sum(more[:count])
        print(
            f"  Of {len(slow)} slow levels, each run's quickest {count}: {ratio:.2f} times as fast"
        )


def boards_in(name: str) -> Boards:
    title, _, part = name.partition(":")
    if title == "hard":
        return {f"{each}:{n}": b for each in HARD for n, b in boards_in(f"{each}:{part}").items()}
    path, part = (
        (Path(os.environ["TUIGRID_CORPUS"], SETS[title]), part) if title in SETS else (name, "")
    )
    return {
        str(level.number): level.board()
        for level in read_collection(path).playable().levels
        if not part or {str(level.number), ("even", "odd")[level.number % 2]} & {*part.split(",")}
    }


def measure(name: str, options: argparse.Namespace) -> None:
    boards = boards_in(name)
    with ThreadPoolExecutor() as beside:
        old = options.release and beside.submit(released, boards, options)
        alone = {n: ours(board, options, options.time_limit) for n, board in boards.items()}
        report(Path(name).stem[:18], alone)
    if old:
        report("  the release", old.result())
    if options.peer:
        report("  the peer", {n: festival(board, options) for n, board in boards.items()})
    if options.cores > 1:
        with_more_cores(boards, alone, old.result() if old else {}, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"a file, hard, {', '.join(SETS)}")
    parser.add_argument("--time-limit", type=float, default=10, metavar="S")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="run it beside ours")
    parser.add_argument("--peer", type=Path, help="Festival's executable, to run after ours")
    parser.add_argument("--cores", type=int, default=1, help="solve again with this many")
    parser.add_argument("--longer", type=float, default=60, metavar="S", help="with more cores")
    parser.add_argument("--optimal", action="store_true")
    parser.add_argument("--interpreted", action="store_true", help="ignore the compiled kernels")
    parser.add_argument("--random-moves", type=int, default=0, metavar="N", help="play these first")
    options = parser.parse_args()
    if options.interpreted:
        kernels.compiled = lambda: False
    build = "compiled" if kernels.compiled() else "interpreted"
    print(f"{build}, {options.time_limit:g} s a level")
    for name in options.sets or USUAL:
        if name.partition(":")[0] in (*SETS, "hard") and not os.environ.get("TUIGRID_CORPUS"):
            print(f"{name}: skipped, as TUIGRID_CORPUS is not set")
        else:
            measure(name, options)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak >> (20 if sys.platform == 'darwin' else 10)} MB")


if __name__ == "__main__":
    main()
