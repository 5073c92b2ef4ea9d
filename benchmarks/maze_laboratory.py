"""The search laboratory's speed and answers, each figure beside its target.

    python benchmarks/maze_laboratory.py

It needs the test extra, for networkx. On the terminal, a time runs from the input to the frame,
and the app's own CPU time, which needs Linux, is beside it.
"""

import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from measure import TUIGRID, Terminal, floor_latency, latency, running

from tests.games.maze.test_laboratory import least_cost, marsh
from tuigrid.games.maze import Maze, generate, solve, write_maze
from tuigrid.games.maze.laboratory.recording import END, Recording
from tuigrid.games.maze.mouse.arena import Arena
from tuigrid.games.maze.mouse.run import Run
from tuigrid.games.maze.solvers import SOLVERS, Method

CHATTER = """
import sys
for _ in range(25_000):
    for command in ("wallFront", "turnLeft"):
        print(command, flush=True)
        sys.stdin.readline()
"""


def mouse(code: int, x: int, y: int, released: bool = False) -> str:
    return f"\x1b[<{code};{x + 1};{y + 1}{'m' if released else 'M'}"


def place_of(terminal: Terminal, words: str) -> tuple[int, int]:
    lines = terminal.text.split("\n")
    return next((line.index(words), y) for y, line in enumerate(lines) if words in line)


def timed(terminal: Terminal, inputs: Sequence[str]) -> str:
    """The median wait for a frame, and the mean CPU time, over 32 inputs."""

    def ticks() -> int:
        stat = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
        return int(stat[11]) + int(stat[12])

    terminal.drain(0.3)
    before, (wait, _) = ticks(), latency(terminal, inputs, 32, 0.01)
    return f"{wait:.0f} ms ({1000 * (ticks() - before) / os.sysconf('SC_CLK_TCK') / 32:.0f} CPU)"


def seeking() -> None:
    maze, dice, slowest = generate(100, 100, braid=0.3, seed=1), random.Random(1), {}
    for name in SOLVERS:
        recording, taken = Recording(Method(name).begin(maze)), []
        recording.seek(END)
        while recording.busy:
            recording.work()
        for _ in range(100):
            started = time.process_time()
            recording.seek(dice.randrange(recording.length))
            while recording.busy:
                recording.work()
            taken.append(time.process_time() - started)
        slowest[name] = max(taken)
    name = max(slowest, key=slowest.get)
    print(
        f"The slowest of 900 jumps at 100x100, undrawn: {1000 * slowest[name]:.1f} ms CPU, {name}"
    )


def stepping() -> None:
    print(f"100x100 at 120x40 (target: under 50 ms; the floor's key: {floor_latency():.1f} ms)")
    for solver in ("bfs", "astar", "dfs"):
        options = ["--size", "100x100", "--braid", "0.3", "--seed", 1, "--solver", solver]
        with running([*TUIGRID, "maze", *options], "Steps") as (terminal, _):
            terminal.expect(r"Shortest \d")
            terminal.type("x ")
            terminal.expect(r"Moment \d+/\d+ ")
            x, y = place_of(terminal, "Moment")
            clicks = [
                mouse(0, x + n, y + 1) + mouse(0, x + n, y + 1, True) for n in (3, 24, 9, 17, 1, 13)
            ]
            jump, on, back = (timed(terminal, keys) for keys in (clicks, ".", ","))
        print(f"  {solver}: a step on {on}, a step back {back}, a jump {jump}")


def dragging() -> None:
    print("Dragging the fish on 45x37 blocks, which fill 120x40 (target: under 50 ms)")
    dice = random.Random(1)
    rows = ["".join(dice.choices("    39", k=45)) for _ in range(37)]
    rows[0], rows[-1] = "S" + rows[0][1:], rows[-1][:-1] + "E"
    with tempfile.TemporaryDirectory() as folder:
        write_maze(Maze.from_rows(rows), path := Path(folder, "marsh.txt"))
        for solver in ("bfs", "astar", "dijkstra"):
            with running([*TUIGRID, "maze", "draw", path], "Explore") as (terminal, _):
                terminal.type(f"v{list(SOLVERS).index(solver) + 1}1")
                terminal.expect("Found the fish")
                x, y = place_of(terminal, "F ")
                terminal.type(mouse(0, x, y))
                moves = [mouse(32, x - 2 * n, y) for n in (*range(1, 9), *range(7, -1, -1))]
                print(f"  {solver}: {timed(terminal, moves)}")


def protocol() -> None:
    def cpu() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    started, used = time.perf_counter(), cpu()
    run = Run(Arena(generate(16, 16, seed=1)), [sys.executable, "-c", CHATTER])
    assert not run.wait(120).fault
    wall, used = time.perf_counter() - started, cpu() - used
    print(
        f"Commands that each wait for a reply: {run.commands / wall:,.0f} a second, and"
        f" {run.commands / used:,.0f} a CPU second of both programs (target: at least 10,000)"
    )


def costs() -> None:
    dice, equal = random.Random(2), dict.fromkeys(("dijkstra", "astar"), 0)
    for _ in range(1000):
        least = least_cost(rows := marsh(dice, 30))
        for name in equal:
            found = solve(Maze.from_rows(rows), name)
            equal[name] += (found.cost if found.status == "solved" else None) == least
    print(f"Costs equal to networkx's on 1,000 weighted mazes: {equal} (target: all)")


if __name__ == "__main__":
    for part in (seeking, stepping, dragging, protocol, costs):
        part()
