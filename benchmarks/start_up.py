"""From the command to the first frame of each screen, beside a bare Textual app."""

import statistics

from measure import FLOOR, TUIGRID, running

from tuigrid import catalog
from tuigrid.core import paths

PROGRAMS = {
    "floor": (FLOOR, "Presses"),
    "home": (TUIGRID, "Sokoban"),
    "a level file": ([*TUIGRID, "sokoban", paths.LEVELS / "sokoban" / "06-vault.sok"], "Moves"),
    **{name: ([*TUIGRID, name], "Help") for name in catalog.GAMES},
}

if __name__ == "__main__":
    times: dict[str, list[float]] = {name: [] for name in PROGRAMS}
    for _ in range(25):
        for name, program in PROGRAMS.items():
            with running(*program) as (_, seconds):
                times[name].append(seconds)
    floor = statistics.median(times.pop("floor"))
    print(f"floor: {floor * 1000:.0f} ms")
    for name, taken in times.items():
        print(f"{name}: {statistics.median(taken) / floor:.2f}x (target 1.5x)")
