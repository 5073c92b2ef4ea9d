"""The optimiser on the solver's solutions, beside the best in the level file and beside YASS.

    TUIGRID_CORPUS=... python benchmarks/sokoban_optimiser.py [--for pushes] [--peer YASS]

It takes the levels of even number in original_extra_solutions.sok; the odd ones were tuned on.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from tuigrid.games.sokoban import Board, optimise, read_collection, solve, verify
from tuigrid.games.sokoban.level import Level
from tuigrid.games.sokoban.notation import parse_moves

Size = tuple[int, int]  # what counts first, and what counts second


def best_of(level: Level, fewest: str) -> Size:
    verdicts = (verify(level.board(), parse_moves(game.moves).letters) for game in level.games)
    sizes = [(each.moves, each.pushes) for each in verdicts if each.status == "solved"]
    return min(size if fewest == "moves" else size[::-1] for size in sizes)


def yass(board: Board, solution: str, options: argparse.Namespace) -> Size:
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder, "level.sok")
        given.write_text("\n".join(["Level", "", *board.rows, "", "Solution", solution, ""]))
        aim = ["-optimize", options.fewest, "-maxtime", f"{options.time_limit:g}"]
        command = [options.peer.resolve(), given.name, "-search", "optimize", *aim, "-prompt", "no"]
        subprocess.run(command, cwd=folder, capture_output=True)
        written = Path(folder).glob("*.sok")
        return min(best_of(read_collection(path).level(1), options.fewest) for path in written)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--for", dest="fewest", choices=["moves", "pushes"], default="moves")
    parser.add_argument("--time-limit", type=float, default=10, metavar="S")
    parser.add_argument("--every", type=int, default=2, metavar="N", help="every Nth level")
    parser.add_argument("--peer", type=Path, help="YASS's executable")
    options = parser.parse_args()
    if not (corpus := os.environ.get("TUIGRID_CORPUS")):
        raise SystemExit("TUIGRID_CORPUS is not set")
    levels = read_collection(Path(corpus, "sokoban/original_extra_solutions.sok")).levels
    rows: list[dict[str, Size]] = []
    for level in levels[options.every - 1 :: options.every]:
        board = level.board()
        if (solved := solve(board)).status != "solved" or not level.games:
            print(f"level {level.number} is left out: the solver or the file has no solution")
            continue
        found = optimise(
            board, solved.solution, fewest=options.fewest, time_limit=options.time_limit
        )
        way = 1 if options.fewest == "moves" else -1
        row = {
            "file": best_of(level, options.fewest),
            "solver": (solved.moves, solved.pushes)[::way],
        }
        row["ours"] = (found.moves, found.pushes)[::way]
        if options.peer:
            row["peer"] = yass(board, solved.solution, options)
        print(level.number, row, flush=True)
        rows.append(row)
    for name in rows[0]:
        first, second = (sum(row[name][which] for row in rows) for which in (0, 1))
        median = statistics.median(row[name][0] / row["file"][0] for row in rows)
        print(f"{name}: {first} {options.fewest}, then {second}; median {median:.3f} of the file's")


if __name__ == "__main__":
    main()
