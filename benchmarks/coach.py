"""From the key to the first hint, on a real terminal, and key latency while the coach thinks.

TUIGRID_CORPUS=... python benchmarks/coach.py
"""

import os
import statistics
import sys
import time
from pathlib import Path

from measure import KEYS, TUIGRID, Terminal, latency, running

from tuigrid.core.dice import Dice
from tuigrid.games.sokoban import Board, Position, read_collection
from tuigrid.games.sokoban.coach.deadlock import DeadlockDetector

# The first hint has no fixed words, but it marks the game as played with help.
ANSWERS = {b"Why it is lost": "rescue", b"gave up": "gave up", b"with help": "hint"}


def random_play(board: Board) -> str:
    """Up to ten pushes at random. One that brings a warning, or wins, is taken back."""
    dice, position, detector, moves = (
        Dice("play", board.key),
        Position(board),
        DeadlockDetector(board),
        "",
    )
    while position.pushes < 10 and len(moves) < 300 and not dice.chance(0.001):
        if made := position.move(dice.pick("lurd")):
            if position.won or detector.check(position.boxes):
                position.take_back(made)
            else:
                moves += made
    return moves


def ask(terminal: Terminal) -> tuple[str, float]:
    """A position that is lost gets its reason instead of a hint."""
    terminal.drain(0.1)
    seen, started = len(terminal.output), time.perf_counter()
    terminal.type("t")
    terminal.until(lambda: any(words in terminal.output[seen:] for words in ANSWERS))
    seconds = time.perf_counter() - started
    terminal.drain(0.05)  # a rescue also marks the game, just before its screen opens
    answer = next(name for words, name in ANSWERS.items() if words in terminal.output[seen:])
    if answer != "hint":
        terminal.type("\x1b")
        terminal.until(lambda: "╭" not in terminal.text and "History" in terminal.text)
    return answer, seconds


def one_set(path: Path, played: bool) -> None:
    answers = []
    with running([*TUIGRID, "sokoban", path], "Moves") as (terminal, _):
        for level in read_collection(path).levels:
            if played:
                terminal.type("".join(KEYS[move] for move in random_play(level.board()).lower()))
            answers.append(ask(terminal))
            terminal.type("n")
    quick = sum(seconds < 1 and answer != "gave up" for answer, seconds in answers)
    median = statistics.median(seconds for _, seconds in answers)
    print(
        f"{path.stem}, {'after random play' if played else 'from the start'}:"
        f" {quick}/{len(answers)} within 1 s (target 95%), median {median:.2f} s;"
        f" {sum(answer == 'rescue' for answer, _ in answers)} were lost and rescued",
        flush=True,
    )


def level_13(path: Path) -> None:
    times = []
    for _ in range(5):
        with running([*TUIGRID, "sokoban", path, "--level", 13], "Moves") as (terminal, _):
            times.append(ask(terminal)[1])
    print(f"BoxWorld 13: median {statistics.median(times):.2f} s, worst {max(times):.2f} s (0.5 s)")


def while_thinking(path: Path, number: int) -> None:
    """Walking does not stop the search, so the level must be one that takes it a while."""
    position = Position(read_collection(path).level(number).board())
    there, back = next(
        pair
        for pair in ("lr", "rl", "ud", "du")
        if position.player + position.board.offsets[pair[0]]
        in position.board.floor - position.boxes
    )
    keys = [KEYS[there], KEYS[back]]
    with running([*TUIGRID, "sokoban", path, "--level", number], "Moves") as (terminal, _):
        idle, _ = latency(terminal, keys, 60)
        terminal.type("t")
        terminal.expect("Thinking")
        busy, _ = latency(terminal, keys, 60, quiet=0.05)
        if "Thinking" not in terminal.text:
            sys.exit("the search ended too soon to measure")
    print(f"key to output: {idle:.1f} ms at rest, {busy:.1f} ms while thinking (target: the same)")


if __name__ == "__main__":
    if "TUIGRID_CORPUS" not in os.environ:
        sys.exit("skipped, since TUIGRID_CORPUS is not set")
    folder = Path(os.environ["TUIGRID_CORPUS"], "sokoban")
    level_13(folder / "BoxWorld.xsb")
    while_thinking(folder / "xsokoban90.xsb", 50)
    for name in ("BoxWorld.xsb", "microban1.txt"):
        for played in (False, True):
            one_set(folder / name, played)
