"""The puzzle's solver and screen, each figure beside its target.

    TUIGRID_CORPUS=... python benchmarks/puzzle.py [--peer EXECUTABLE]

The peer is MichaelKim/15puzzle, built in its own checkout. It takes over a minute.
"""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from measure import LEFT, RIGHT, TUIGRID, load, running

from tuigrid.core.kernels import compiled
from tuigrid.games.puzzle import parse_board, scramble

PEER_SECONDS = 69  # an earlier measurement, for when the peer is not given
PUZZLE = [*TUIGRID, "puzzle"]


def solve(boards: list[str], *options: str) -> tuple[list[dict], float]:
    """The command's answers, each replayed, and its seconds from start to exit."""
    started = time.perf_counter()
    command = [*PUZZLE, "solve", "-", "--json", *options]
    done = subprocess.run(
        command, input="\n".join(boards), capture_output=True, text=True, check=True
    )
    seconds = time.perf_counter() - started
    rows = list(map(json.loads, done.stdout.splitlines()))
    for board, row in zip(boards, rows, strict=True):
        assert parse_board(board).after(row["tiles"]).solved
    return rows, seconds


def peer_seconds(peer: Path, boards: list[str], lengths: list[int]) -> float:
    """By its own timer, which leaves out building and loading its tables."""
    checkout = next(folder for folder in peer.parents if (folder / "databases").is_dir())
    listing = f"4 4 {len(boards)} " + " ".join(boards).replace("/", " ")
    command = [peer, "-d", "databases/663-reg"]
    done = subprocess.run(command, input=listing, cwd=checkout, capture_output=True, text=True)
    assert list(map(int, re.findall(r"Solution: (\d+)", done.stdout))) == lengths
    return float(re.findall(r"Time elapsed: ([\d.]+)", done.stdout)[-1])


def korf(peer: Path | None) -> None:
    _, seconds = solve(["1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"], "--optimal")
    print(f"building the 4x4 tables: {seconds:.1f} s (target 20 s)")
    if corpus := os.environ.get("TUIGRID_CORPUS"):
        lines = Path(corpus, "puzzle", "korf100.tsv").read_text().splitlines()[1:]
        boards = [line.split("\t")[1] for line in lines]
        lengths = [int(line.split("\t")[2]) for line in lines]
        runs = [solve(boards, "--optimal") for _ in range(3)]
        assert all([row["moves"] for row in rows] == lengths for rows, _ in runs)
        rows, seconds = min(runs, key=lambda run: run[1])
        slowest = max(row["seconds"] for row in rows)
        print(
            f"Korf's 100, whole command, best of 3: {seconds:.2f} s; slowest board {slowest:.2f} s"
        )
    else:
        print("Korf's 100: skipped, since TUIGRID_CORPUS is not set")
    held = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"most memory, building or solving: {held:.0f} MB (target 300 MB)")
    if corpus:
        theirs = peer_seconds(peer.resolve(), boards, lengths) if peer else PEER_SECONDS
        when = "in this run" if peer else "measured earlier"
        print(f"the peer, {when}: {theirs:.1f} s, so {theirs / seconds:.0f}x faster (target 20x)")


def larger() -> None:
    rows, _ = solve([str(scramble(5, 5, seed)) for seed in range(12)])
    print(
        f"5x5, mean of 12: {statistics.mean(row['moves'] for row in rows):.0f} moves (target 160)"
    )
    runs = [solve([str(scramble(10, 10, seed))]) for seed in range(3)]
    moves = statistics.mean(rows[0]["moves"] for rows, _ in runs)
    slowest = max(seconds for _, seconds in runs)
    print(f"10x10, whole command, slowest of 3: {slowest:.2f} s (target 1 s), {moves:.0f} moves")


def screen(home: str) -> None:
    for size in ("3x3", "4x4", "10x10"):
        with running([*PUZZLE, "--size", size, "--seed", 1], "Moves", home=home) as (terminal, _):
            terminal.drain(0.2)
            started = time.perf_counter()
            terminal.type("t")
            terminal.until(lambda terminal=terminal: b"marked" in terminal.output)
            print(f"first hint, {size}: {time.perf_counter() - started:.2f} s (target 1 s)")
    with running([*PUZZLE, "--board", "8 1 3/4 0 2/7 6 5"], "Moves") as (terminal, _):
        terminal.drain(0.5)
        busy, written, held = load(terminal, 3)
        print(f"idle: {written:.0f} B/s, {busy:.2f}% CPU, {held:.0f} MB (0, 1%, 80 MB)")
        terminal.expect("Moves")  # emulating the output so far is not the app's time
        started = time.perf_counter()
        terminal.type((LEFT + RIGHT) * 500)
        terminal.expect("Moves 1000 ")
        print(f"1,000 keys in a burst: {time.perf_counter() - started:.2f} s (target 2 s)")


def hurry(moves: int = 150) -> None:
    """A move was shown if its number is written before the next move is made."""
    hover = [f"\x1b[<35;{x};20M" for x in (45, 70)]
    for name, first, inputs in (("keys", "", (RIGHT, LEFT)), ("hovering", "H", hover[::-1])):
        with running([*PUZZLE, "--board", "8 1 3/4 0 2/7 6 5"], "Moves") as (terminal, _):
            terminal.type("m" + first + hover[0])
            terminal.drain(0.5)
            shown, started = 0, time.perf_counter()
            for move in range(1, moves + 1):
                seen = len(terminal.output)
                terminal.type(inputs[(move - 1) % 2])
                while (left := started + move / 30 - time.perf_counter()) > 0:
                    terminal.read(left)
                shown += b"m%d\x1b" % move in terminal.output[seen:]
            terminal.expect(f"Moves {moves} ")
            print(f"30 moves a second by {name}: all taken, {shown}/{moves} shown within a move")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path)
    peer = parser.parse_args().peer
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TUIGRID_HOME"] = scratch
        if compiled():
            korf(peer)
        else:
            print("The solver is interpreted, so the 4x4 tables are left out.")
        larger()
        screen(scratch)
        hurry()
