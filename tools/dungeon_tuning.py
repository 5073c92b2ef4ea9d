"""How the deep rules play, in enough detail to tune them: who dies where, of what, and with what.

    python tools/dungeon_tuning.py [RUNS] [POLICY[:WEAPON] ...]

Its seeds start at 100,000. benchmarks/dungeon.py judges the result on seeds 0 to 499.
"""

import sys
import time
from collections import Counter
from statistics import median

from tuigrid.games.dungeon import simulate
from tuigrid.games.dungeon.deep.turns.harm import terrain_kills
from tuigrid.games.dungeon.run import MAX_MOVES

FIRST_SEED = 100_000


def report(count: int, policy: str, weapon: str | None = None) -> None:
    started = time.process_time()
    runs = [simulate(FIRST_SEED + n, "deep", policy, weapon) for n in range(count)]
    won, lost = [run for run in runs if run.won], [run for run in runs if not run.won]
    causes = sum((Counter(run.causes) for run in runs), Counter())
    kills, turns = causes.total(), sum(run.turn for run in runs)
    print(
        f"{policy} {weapon or ''}: won {len(won) / count:.0%},",
        f"floor 4 {sum(len(run.floors) >= 4 for run in runs) / count:.0%},",
        f"quiet {sum(run.quiet_turns for run in runs) / turns:.0%},",
        f"terrain {sum(map(terrain_kills, runs)) / kills:.0%},",
        f"{(time.process_time() - started) / count:.2f} s a run",
    )
    if won:
        heroes = [run.hero for run in won]
        print(
            f"  winners: {median(run.turn for run in won)} turns,",
            f"level {median(hero.level for hero in heroes)},",
            f"oil {median(hero.oil for hero in heroes)},",
            f"potions {median(hero.carries('potion') for hero in heroes)}",
        )
    print("  lost on", sorted(Counter(run.depth for run in lost).items()))
    print("  to", Counter(str(run.killer.name) for run in lost if run.killer).most_common(8))
    print("  in", Counter(run.floor.haunt for run in lost).most_common())
    print("  stalled", [run.seed for run in lost if run.turn == MAX_MOVES])
    print("  with no oil", [run.seed for run in lost if not run.hero.oil][:12])
    print("  kills", {cause: f"{n / kills:.1%}" for cause, n in causes.most_common()})
    weapons = Counter(run.hero.weapon_kind for run in runs)
    wins = Counter(run.hero.weapon_kind for run in won)
    print("  weapons", {name: f"{wins[name]}/{n}" for name, n in sorted(weapons.items())})


if __name__ == "__main__":
    for each in sys.argv[2:] or ("mindless", "simple", "bot"):
        report(int(sys.argv[1]) if sys.argv[1:] else 120, *each.split(":"))
