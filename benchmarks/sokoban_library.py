"""A library of 40,000 levels in 400 files, made from those in TUIGRID_CORPUS.

Each is a corpus level with a few squares of floor walled up, turned and padded at random.
With a folder as its argument, it leaves the files and the data folder there.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from measure import TUIGRID, Terminal, running

from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.games.sokoban import Board, Position, read_collection, write_collection
from tuigrid.games.sokoban.identity import TURNS, form_of
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.steering import walks

FILES, EACH = 400, 100
DICE = Dice("library")


def corpus() -> Iterator[Level]:
    for path in sorted(Path(os.environ["TUIGRID_CORPUS"]).glob("sokoban*/*")):
        try:
            yield from read_collection(path).playable().levels
        except InputError:
            continue


def varied(board: Board) -> tuple[str, ...]:
    """With up to three more walls, each of which leaves it playable."""
    bare, rows = sorted(board.floor - board.boxes - board.goals - {board.player}), board.rows
    for _ in range(3 if bare else 0):
        x, y = board.point(DICE.pick(bare))
        walled = (*rows[:y], rows[y][:x] + "#" + rows[y][x + 1 :], *rows[y + 1 :])
        rows = walled if form_of(walled) else rows
    return rows


def disguised(board: Board, turn: int) -> tuple[str, ...]:
    """Turned, inside a further wall with an ornament, and with the player elsewhere."""
    position = Position(board)
    position.player = DICE.pick(sorted(walks(board, board.boxes, board.player)))
    rows = TURNS[turn].rows(position.rows())
    return ("#" * (len(rows[0]) + 2) + "*", *(f"#{row}#" for row in rows))


def by_definition(board: Board) -> frozenset[tuple[int, int, bool, bool, bool]]:
    """A second opinion on which levels are the same, by sets of squares."""
    reach, forms = walks(board, board.boxes, board.player), []
    for way in range(8):
        points = {at: board.point(at)[:: -1 if way & 4 else 1] for at in board.floor}
        points = {at: (-x if way & 1 else x, -y if way & 2 else y) for at, (x, y) in points.items()}
        left, top = map(min, zip(*points.values(), strict=True))
        forms.append(
            sorted(
                (x - left, y - top, at in board.boxes, at in board.goals, at in reach)
                for at, (x, y) in points.items()
            )
        )
    return frozenset(min(forms))


def recognition(levels: list[Level], made: list[Level]) -> None:
    missed = sum(
        Level(disguised(board, turn)).identity != board.identity
        for board in map(Level.board, levels)
        for turn in range(8)
    )
    print(f"{8 * len(levels):,} disguised copies: {missed} not recognised (target 0)")
    pairs = {(v.identity, hash(by_definition(v.board()))) for v in made if not v.error}
    identities, forms = map(set, zip(*pairs, strict=True))
    print(
        f"{len(forms):,} different levels: {len(pairs) - len(identities)} taken for another,"
        f" {len(pairs) - len(forms)} split (target 0)"
    )


def build(folder: Path, levels: list[Level]) -> list[Level]:
    folder.mkdir()
    made, boards = [], [(level, level.board()) for level in levels]
    for file in range(FILES):
        chosen = [DICE.pick(boards) for _ in range(EACH)]
        some = tuple(
            Level(DICE.pick(TURNS).rows(varied(board)), n, f"{v.name} {file}x{n}", v.author)
            for n, (v, board) in enumerate(chosen, 1)
        )
        text = write_collection(Collection(some, f"Set {file}"), "xsb")
        (folder / f"set{file}.xsb").write_text(text, "utf-8")
        made += some[:10]
    return made


def command(home: Path, *arguments: object) -> tuple[list[dict], str]:
    """Its rows, and what it took. Linux only. The middle process keeps our memory out of it."""
    middle = (
        "import resource, subprocess, sys, time; start = time.perf_counter()\n"
        "subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL)\n"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN)\n"
        "print(f'{time.perf_counter() - start:.2f} s, {used.ru_utime + used.ru_stime:.2f} s of CPU,"
        " {used.ru_maxrss / 1000:.0f} MB')"
    )
    line = [sys.executable, "-c", middle, *TUIGRID, "sokoban", *map(str, arguments), "--json"]
    done = subprocess.run(line, env=os.environ | {"TUIGRID_HOME": str(home)}, capture_output=True)
    *rows, took = done.stdout.decode().splitlines()
    return list(map(json.loads, rows)), took


def busy(terminal: Terminal) -> float:
    """Milliseconds of CPU so far, which other programs on the machine do not add to."""
    return int(Path(f"/proc/{terminal.process.pid}/schedstat").read_text().split()[0]) / 1e6


def answer(terminal: Terminal, keys: str, shown: str) -> tuple[float, float]:
    """Milliseconds until those words are written, and of CPU until the app is quiet again."""
    before, used, started = len(terminal.output), busy(terminal), time.perf_counter()
    terminal.type(keys)
    terminal.until(lambda: shown.encode() in terminal.output[before:])
    took = (time.perf_counter() - started) * 1000
    terminal.drain(0.3)
    return took, busy(terminal) - used


def medians(times: list[tuple[float, float]]) -> list[float]:
    return [statistics.median(each) for each in zip(*times, strict=True)]


def in_the_app(home: Path, empty: Path) -> None:
    starts: dict[Path, list[tuple[float, float]]] = {home: [], empty: []}
    for _ in range(15):
        for folder, times in starts.items():
            with running([*TUIGRID, "sokoban"], "Moves", home=str(folder)) as (terminal, took):
                times.append((took, busy(terminal)))
    wall, cpu = (a / b for a, b in zip(*map(medians, starts.values()), strict=True))
    print(
        f"start to first frame: {wall:.2f} times an empty library's, {cpu:.2f} in CPU (target 1.1)"
    )
    opening, typing, playing = [], [], []
    with running([*TUIGRID, "sokoban"], "Moves", home=str(home)) as (terminal, _):
        terminal.drain(0.3)
        for file in range(101, 400, 30):
            opening.append(answer(terminal, "/", "found"))
            typing += (
                answer(terminal, key, key[-1])
                for key in [*"set", f" {file // 100}", *f"{file % 100:02}x7"]
            )
            playing.append(answer(terminal, "\r", "History"))
    for what, times in (("a key of a search", typing), ("opening a result", playing)):
        print("{}: {:.0f} ms, {:.0f} ms of CPU (target 100)".format(what, *medians(times)))
    print("opening the browser: {:.0f} ms, {:.0f} ms of CPU".format(*medians(opening)))


def main(folder: Path) -> None:
    levels, home = list(corpus()), folder / "home"
    recognition(levels, build(folder / "files", levels))
    rows, took = command(home, "add", *sorted((folder / "files").iterdir()))
    counts = {key: sum(row[key] for row in rows) for key in ("added", "known", "broken")}
    print(f"add, {counts}: {took} (target 30 s, 300 MB)")
    for asked in (
        ["200x7"],
        ["--author", "skinner"],
        ["--like", folder / "files" / "set7.xsb"],
        ["--unsolved"],
    ):
        rows, took = command(home, "find", *asked)
        print(f"find {asked[0]}, {len(rows):,} rows: {took} (target 1 s)")
    in_the_app(home, folder / "empty")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
