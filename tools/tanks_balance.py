"""How hard each stage of the tank campaign is, for tuning its maps, mixes and tactics.

    python tools/tanks_balance.py [--seeds N] [STAGE...]

It plays seeds from 1000. benchmarks/tanks.py judges the result on seeds 0 to 19.
"""

import argparse
from collections import Counter

from tuigrid.games.tanks import bundled_stage, simulate
from tuigrid.games.tanks.constants import CAMPAIGN, SECOND, STAGES

FIRST_SEED = 1000

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("stages", type=int, nargs="*", default=range(1, STAGES[CAMPAIGN] + 1))
    options = parser.parse_args()
    for number in options.stages:
        stage, seeds = bundled_stage(number, CAMPAIGN), range(options.seeds)
        battles = [simulate(stage, FIRST_SEED + seed, rules=CAMPAIGN) for seed in seeds]
        outcomes = Counter(battle.outcome for battle in battles).most_common()
        seconds = sum(battle.tick for battle in battles) // SECOND // len(battles)
        told = ", ".join(f"{outcome} {times}" for outcome, times in outcomes)
        print(f"{number:>2} {stage.title:<14}{seconds:>4} s  {told}", *stage.problems(), flush=True)
