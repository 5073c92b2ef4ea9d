"""The Sokoban generator: seconds a level, and how hard its levels are."""

import statistics
import time

from tuigrid.games.sokoban import generate

# For each difficulty: how many to make, the mean pushes wanted, and the seconds allowed.
TARGETS = {"easy": (200, 12, 1), "medium": (100, 25, 3), "hard": (30, 45, 10)}

if __name__ == "__main__":
    for difficulty, (total, pushes, allowed) in TARGETS.items():
        levels, times, source = [], [], generate("benchmark", difficulty)
        for _ in range(total):
            started = time.perf_counter()
            levels.append(next(source))
            times.append(time.perf_counter() - started)
        print(
            f"{total} {difficulty}: mean {statistics.mean(times):.2f} s, worst {max(times):.2f} s"
            f" (target {allowed}); mean {statistics.mean(level.pushes for level in levels):.0f}"
            f" pushes (target {pushes}); at least"
            f" {min(level.box_changes for level in levels)} changes of box"
        )
