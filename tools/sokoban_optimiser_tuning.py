"""Compare the optimiser's schedule with others, each of which differs from it in one setting.

    python tools/sokoban_optimiser_tuning.py LEVELS.sok [--for pushes] [--nodes N]

It optimises the solver's solutions of some levels of odd number, and prints the geometric mean.
"""

import argparse
import statistics

from tuigrid.games.sokoban import optimise, read_collection, solve
from tuigrid.games.sokoban.optimiser import optimising

OTHERS = {
    "strays": [(1,), (3,), (6,)],
    "first": [(1,), (8,)],
    "height": [(2,), (4,), (8,)],
    "stray": [(0,), (4,)],
    "noise": [(2,), (10,)],
    "growth": [1.15, 2],
    "detours": [0, 0.4],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file")
    parser.add_argument("--for", dest="fewest", choices=["moves", "pushes"], default="moves")
    parser.add_argument("--nodes", type=int, default=600_000, help="about 1.5 s")
    parser.add_argument("--every", type=int, default=4, help="every Nth odd level")
    options = parser.parse_args()
    boards = [level.board() for level in read_collection(options.file).levels[:: 2 * options.every]]
    starts = [(board, moves) for board in boards if (moves := solve(board).solution)]
    usual = optimising.SCHEDULE
    for change in [{}, *({name: value} for name, values in OTHERS.items() for value in values)]:
        optimising.SCHEDULE = usual._replace(**change)
        found = [
            optimise(*start, fewest=options.fewest, time_limit=None, node_limit=options.nodes)
            for start in starts
        ]
        mean = statistics.geometric_mean(getattr(each, options.fewest) for each in found)
        print(f"{mean:8.1f}  {change or 'as it is'}", flush=True)


if __name__ == "__main__":
    main()
