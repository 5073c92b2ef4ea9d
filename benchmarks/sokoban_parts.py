"""What each part of the Sokoban solver is worth: the levels solved with that part switched off.

    python tools/sokoban_solver_tuning.py sift --even FILE... --hard 0.3 --within 1 > levels.json
    python benchmarks/sokoban_parts.py levels.json [PART ...] [--time-limit 1.5]

Use levels that the solver was not tuned on. Each part is switched off in a copy of this checkout,
by a change to the odds or to one line of source. No row has the dice by which the levels were
sifted. The rows "luck" switch nothing off, and so show how much of a difference is chance.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOLVER = Path("tuigrid/games/sokoban/solver")
TABLES = "meeters", "nudgers", "packers"
SETTINGS: dict[str, dict[str, int | str]] = {
    "curiosity": {"curiosity": 0},
    "ruts": {"ruts": 0},
    "nearby": {"nearby": 0},
    "rallies": {"misses": 0},
    "openings": {"head_start": 0},
    "rivals": {"rivals": 1},
    "bridges": {"bridges": 0},
}
OTHER_DICE = "portfolio.py", 'Lottery(f"', 'Lottery(f"0'
EDITS = {
    "luck-1": ("portfolio.py", 'Lottery(f"', 'Lottery(f"1'),
    "luck-2": ("portfolio.py", 'Lottery(f"', 'Lottery(f"2'),
    "a-star": ("portfolio.py", "round_ <= _ROUNDS_OF_OPTIMAL", "False"),
    "dash": ("portfolio.py", "dashes = may_dash and", "dashes = False and"),
    "prover": ("portfolio.py", "round_ < 200 or round_ % 4 == 0", "0"),
    "sweeps": ("portfolio.py", "round_ > _ROUNDS_BEFORE_SWEEPS", "0"),
    "sweep-tests": ("search/sweep.py", "if self._is_lost(row, boxes):", "if False:"),
    "sweep-fences": ("search/sweep.py", "board.fence(boxes, reach)", "boxes"),
    "replanning": ("runners.py", "if opening and plans else", "if False else"),
    "corrals": ("pruning/suspects.py", "trial.begin(layout.player)", "return False"),
    "patterns": ("pruning/trial.py", "self.patterns.add(few)", "pass"),
    "unfillable": ("pruning/deadlocks.py", "if not walls.solid[destination.targets[i]]:", "if 0:"),
    "way-home": ("searches.py", "(floor, 1, boxes, player)", "(floor, 1, boxes)"),
    "fences": ("pruning/fence.py", "if 0 <= pushes < fewest:", "if False:"),
}
SOLVING = """
import json, sys
from tuigrid.games.sokoban import Board, solve
levels, limit = json.load(open(sys.argv[1])), float(sys.argv[2])
results = {name: solve(Board.from_rows(rows), time_limit=limit) for name, rows in levels.items()}
print(json.dumps({name: each.seconds for name, each in results.items() if each.solution}))
"""


def switch_off(part: str, solver: Path) -> None:
    odds = solver / "strategies/odds.json"
    tables: dict[str, dict[str, Any]] = json.loads(odds.read_text())
    for table in tables.values():
        table.get("table", {}).pop(part, None)
        for name, value in SETTINGS.get(part, {}).items():
            table |= {each: value for each in (name, f"scout {name}") if each in table}
    odds.write_text(json.dumps(tables))
    for file, old, new in [OTHER_DICE, EDITS[part]] if part in EDITS else [OTHER_DICE]:
        source = (solver / file).read_text()
        assert source.count(old) == 1, f"{file} no longer has the line that switches off {part}"
        (solver / file).write_text(source.replace(old, new))


def solved_without(part: str, levels: Path, limit: float) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        for name in "tuigrid", "builder":
            shutil.copytree(ROOT / name, Path(folder, name))
        shutil.copy(ROOT / "hatch_build.py", folder)
        switch_off(part, Path(folder, SOLVER))

        def run(*arguments: object) -> str:
            command = [sys.executable, *map(str, arguments)]
            return subprocess.check_output(command, cwd=folder, env=environment, text=True)

        environment = os.environ | {"PYTHONPATH": folder}
        run("hatch_build.py")
        solved: dict[str, float] = json.loads(run("-c", SOLVING, levels.resolve(), limit))
        return solved


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("levels", type=Path)
    parser.add_argument("parts", nargs="*", default=[*EDITS, *TABLES, *SETTINGS])
    parser.add_argument("--time-limit", type=float, default=1.5, metavar="S")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    parts, count = ["nothing", *options.parts], len(json.loads(options.levels.read_text()))
    print(f"{count} levels. Lost are those that are won with nothing off, and not with this.")
    with ThreadPoolExecutor(options.jobs) as pool:
        runs = pool.map(
            lambda part: solved_without(part, options.levels, options.time_limit), parts
        )
        whole: dict[str, float] = {}
        for part, solved in zip(parts, runs, strict=True):
            whole = whole or solved
            seconds = sum(solved.values()) + (count - len(solved)) * options.time_limit
            lost = sorted(whole.keys() - solved.keys())
            print(f"{part:<12} {len(solved):>3} solved {seconds:4.0f} s, lost:", *lost, flush=True)


if __name__ == "__main__":
    main()
