"""The dungeon's balance and the bot's speed, each beside its target.

Run it as `python benchmarks/dungeon.py [SEEDS]`. The targets for balance are for 300 seeds.
"""

import sys
import time

from tuigrid.games.dungeon import simulate
from tuigrid.games.dungeon.run import MAX_MOVES


def balance(rules: str, seeds: int, target: str) -> None:
    started = time.process_time()
    runs = (simulate(seed, rules) for seed in range(seeds))
    ends = [(run.won, len(run.floors), run.turn) for run in runs]
    seconds = (time.process_time() - started) / seeds
    early = sum(floor <= 2 for _, floor, _ in ends) / seeds
    turns = [turn for *_, turn in ends]
    print(f"{rules}, {seeds} seeds")
    print(f"  won                  {sum(won for won, *_ in ends) / seeds:.1%} (target {target})")
    print(f"  ended on floors 1-2  {early:.1%}" + " (target under 10%)" * (rules == "normal"))
    print(f"  stalled              {turns.count(MAX_MOVES)} (target 0); most turns {max(turns)}")
    print(f"  CPU seconds a run    {seconds:.3f} (target under 0.5)")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 300
    balance("normal", count, "35-65%")
    balance("hard", count, "5-25%")
