"""The dungeon's balance, the bot's speed and key latency, each beside its target.

Run it as `python benchmarks/dungeon.py [SEEDS]`. The targets for balance are for 300 seeds.
"""

import sys
import time

from measure import DOWN, LEFT, RIGHT, TUIGRID, UP, floor_latency, latency, running

from tuigrid.games.dungeon import simulate
from tuigrid.games.dungeon.turns.run import MAX_MOVES

PLAY = [*TUIGRID, "dungeon", "--seed", "3"]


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


def keys() -> None:
    for size in ((80, 24), (120, 40)):
        floor = floor_latency()
        with running(PLAY, "Turn", size) as (terminal, _):
            delay, written = latency(terminal, (LEFT, UP, RIGHT, DOWN), 60)
        print(
            f"key latency at {size[0]}x{size[1]}: {delay:.1f} ms and {written:,.0f} bytes, "
            f"{delay / floor:.1f} times the floor's {floor:.1f} ms (target 4)"
        )


if __name__ == "__main__":
    keys()
    if count := int(sys.argv[1]) if sys.argv[1:] else 300:
        balance("normal", count, "35-65%")
        balance("hard", count, "5-25%")
