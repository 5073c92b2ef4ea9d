"""The maze's speed, each figure beside its target.

    python benchmarks/maze.py

`pip install mazelib tcod` adds the two peers; mazelib takes about half a minute.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measure import KEYS, TUIGRID, floor_latency, latency, running

from tuigrid.games.maze import Maze, generate, solve, write_maze
from tuigrid.games.maze.generators import GENERATORS


def seconds(call: Callable[[], object], times: int = 3) -> float:
    """The least CPU time of a few calls."""
    taken = []
    for _ in range(times):
        started = time.process_time()
        call()
        taken.append(time.process_time() - started)
    return min(taken)


def against_mazelib() -> None:
    ours = seconds(lambda: generate(500, 500, seed=1))
    print(f"Generate 500x500: {ours:.2f} s")
    try:
        from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    except ImportError:
        print("  mazelib is not installed")
        return
    theirs = seconds(BacktrackingGenerator(500, 500).generate, 1)
    print(f"  mazelib {theirs:.1f} s: {theirs / ours:.0f} times faster (target: at least 30)")


def tcod_seconds(maze: Maze) -> float:
    import numpy
    import tcod.path

    cost = numpy.array([list(maze.line(y)) for y in range(maze.height)], numpy.int8).T

    def route() -> list[tuple[int, int]]:
        return tcod.path.AStar(cost, diagonal=0).get_path(*maze.start, *maze.exits[0])

    assert len(route()) == len(solve(maze).path)
    return seconds(route)


def against_tcod() -> None:
    mazes = [generate(500, 500, seed=seed) for seed in range(5)]
    ours = [seconds(lambda maze=maze: solve(maze)) for maze in mazes]
    print(f"Solve 500x500, mean of {len(mazes)} mazes: {statistics.mean(ours):.3f} s")
    try:
        theirs = list(map(tcod_seconds, mazes))
    except ImportError:
        print("  tcod is not installed")
        return
    worst = max(one / other for one, other in zip(ours, theirs, strict=True))
    print(
        f"  tcod's A* {statistics.mean(theirs):.3f} s: {sum(ours) / sum(theirs):.2f} times its"
        f" time, {worst:.2f} at worst (target: at most 2)"
    )


def one_size(side: int) -> None:
    """Run in a process of its own, so that the peak memory is this maze's."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    started = time.process_time()
    maze = generate(side, side, seed=1)
    carved = time.process_time()
    visited = solve(maze).visited
    solved = time.process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    held = peak * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([carved - started, solved - carved, visited, held]))


def growth() -> None:
    print("Growth (target: the figures for each cell or square stay level)")
    for side in (500, 1000, 2000):
        answer = subprocess.check_output([sys.executable, __file__, str(side)])
        carving, solving, visited, held = json.loads(answer)
        print(
            f"  {side}x{side}: generate {carving:.2f} s, {1e6 * carving / side**2:.2f} us a cell;"
            f" BFS {solving:.2f} s, {1e6 * solving / visited:.2f} us a square;"
            f" {held / 1e6:.0f} MB, {held / side**2:.0f} bytes a cell"
        )


def generators() -> None:
    taken = (
        f"{name} {seconds(lambda name=name: generate(500, 500, generator=name, seed=1), 1):.2f}"
        for name in GENERATORS
    )
    print("Each generator at 500x500, in seconds:", ", ".join(taken))


def on_screen() -> None:
    print(f"At 120x40 (target: the same at both sizes; the floor's key: {floor_latency():.1f} ms)")
    for side in (60, 2000):
        maze = generate(side, side, generator="sidewinder", seed=1)
        with tempfile.TemporaryDirectory() as folder:
            write_maze(maze, path := Path(folder, "maze.txt"))
            with running([*TUIGRID, "maze", path], "Steps") as (terminal, _):
                terminal.expect(r"Shortest \d")
                step, sent = latency(terminal, [KEYS[move] for move in solve(maze).path[:60]], 60)
                scroll, _ = latency(terminal, ["\x1b[<65;20;10M", "\x1b[<64;20;10M"], 30)
        print(f"  {side}x{side}: a step {step:.1f} ms, {sent:.0f} bytes; a scroll {scroll:.1f} ms")


if __name__ == "__main__":
    if sys.argv[1:]:
        one_size(int(sys.argv[1]))
    else:
        for part in (growth, against_mazelib, against_tcod, generators, on_screen):
            part()
