"""Learn the odds by which the Sokoban solver draws its strategies, and write them to odds.json.

    python tools/sokoban_solver_tuning.py sift FILE... [--odd FILE...] > levels.json
    python tools/sokoban_solver_tuning.py tune levels.json --minutes 30

`sift` lists the levels that take the solver a while. Of `--odd` files, the even ones stay unseen.
`tune` is the cross-entropy method. It makes the solver's own attempts on those levels, by the odds
in the file. After each round, a value gains lots if it won more than its share of the time.
"""

import argparse
import json
import math
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from tuigrid.games.sokoban import Board, read_collection, solve
from tuigrid.games.sokoban.solver import runners
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import GaveUp
from tuigrid.games.sokoban.solver.limits import Stopwatch, budget_for
from tuigrid.games.sokoban.solver.notebook import Notebook
from tuigrid.games.sokoban.solver.searches import Searches
from tuigrid.games.sokoban.solver.strategies import odds
from tuigrid.games.sokoban.solver.strategies.odds import Lottery, Settings, Table

HARD = 0.4  # seconds
HASTE = 1.0  # how far the odds move in a round
CAUTION = 10  # wins that a value is assumed to have had, at its fair share, before a round
FEWEST_LOTS = 2  # of 100, so that no value is lost by bad luck
Levels = dict[str, list[str]]


@dataclass
class Draw:
    table: str
    settings: Settings
    began: float = field(default_factory=time.process_time)
    seconds: float = 0
    won: bool = False


class WatchedLottery(Lottery):
    """An attempt's draws last until the attempt ends, and a chaser's until the next draw."""

    def __init__(self, seed: str, tables: dict[str, Table], kind: str) -> None:
        super().__init__(seed, tables)
        self.draws: list[Draw] = []
        self._kind, self._running = kind, list[Draw]()

    def settings(self, table: str, trust: float = 1) -> Settings:
        self.end(draw for draw in self._running if table == self._kind or draw.table == "chasers")
        self.draws.append(draw := Draw(table, super().settings(table, trust)))
        self._running.append(draw)
        return draw.settings

    def end(self, draws: Iterable[Draw] | None = None, won: bool = False) -> None:
        for draw in list(self._running if draws is None else draws):
            draw.seconds, draw.won = time.process_time() - draw.began, won
            self._running.remove(draw)


def visit(tables: dict[str, Table], seconds: float, rows: list[str], seed: str) -> list[Draw]:
    """Attempts on a level, until one wins or the time is up."""
    board = Board.from_rows(rows)
    budget = budget_for(1 << 30, check=Stopwatch(seconds, None))
    floor = Floor(board.width, board.height, board.floor, budget)
    searches = Searches(floor, sorted(board.boxes), board.player, sorted(board.goals), Notebook())
    lottery = WatchedLottery(seed, tables, searches.kind)
    try:
        lottery.end(won=bool(runners.to_the_end(runners.attempts(searches, lottery))))
    except GaveUp:
        lottery.end()
    return lottery.draws


@dataclass
class Record:
    """What has been spent on a level, and how often it was won."""

    seconds: float = 0
    wins: int = 0

    @property
    def worth(self) -> float:
        """A win counts for more, the longer the level takes."""
        return math.sqrt(min((self.seconds + 1) / (self.wins + 1), 9))

    @property
    def interest(self) -> float:
        """A level that is never won teaches nothing."""
        return 1 if self.wins else 1 / (1 + self.seconds / 3)


def learn(tables: dict[str, Table], draws: dict[str, list[Draw]], worth: dict[str, float]) -> None:
    """Each value is set against the other values of its setting, on the same levels."""
    earned, due = defaultdict[object, float](float), defaultdict[object, float](float)
    for level, made in draws.items():
        for table in tables:
            own = [draw for draw in made if draw.table == table]
            rate = sum(draw.won for draw in own) / (sum(draw.seconds for draw in own) or 1)
            for draw in own:
                for name, value in draw.settings.items():
                    earned[table, name, value] += worth[level] * draw.won
                    due[table, name, value] += worth[level] * rate * draw.seconds
    for table, settings in tables.items():
        for name, lots in settings.items():
            if isinstance(lots, dict):
                for value in lots:
                    key = table, name, value
                    lots[value] *= ((earned[key] + CAUTION) / (due[key] + CAUTION)) ** HASTE
                whole = sum(lots.values())
                lots |= {v: max(round(100 * lots[v] / whole), FEWEST_LOTS) for v in lots}


def written(tables: dict[str, Table]) -> str:
    """JSON, with a line for each setting."""

    def lines(table: Table) -> str:
        return ",\n".join(f'  "{name}": {json.dumps(lots)}' for name, lots in table.items())

    parts = (f' "{name}": {{\n{lines(table)}\n }}' for name, table in tables.items())
    return "{\n" + ",\n".join(parts) + "\n}\n"


def tune(levels: Levels, options: argparse.Namespace) -> None:
    tables, dice = json.loads(options.odds.read_text()), Random(options.odds.read_text())
    records = {name: Record() for name in levels}
    end = time.monotonic() + 60 * options.minutes
    with ProcessPoolExecutor(options.cores) as workers:
        while True:
            interest = [record.interest for record in records.values()]
            names = dice.choices([*levels], interest, k=options.visits)
            seeds = [str(dice.random()) for _ in names]
            visiting = partial(visit, tables, options.seconds)
            visits = workers.map(visiting, map(levels.get, names), seeds)
            draws, wins, seconds = defaultdict[str, list[Draw]](list), 0, 0.0
            for name, made in zip(names, visits, strict=True):
                won = any(draw.won for draw in made)
                spent = sum(draw.seconds for draw in made if "table" in draw.settings)
                draws[name] += made
                records[name].wins += won
                records[name].seconds += spent
                wins, seconds = wins + won, seconds + spent
            learn(tables, draws, {name: record.worth for name, record in records.items()})
            options.odds.write_text(written(tables))
            ever = sum(record.wins > 0 for record in records.values())
            print(
                f"{wins} of {len(names)} won in {seconds:.0f} s; {ever} levels so far", flush=True
            )
            if time.monotonic() > end:
                return


def sift(parts: list[tuple[Path, set[int]]], least: float, most: float | None) -> Levels:
    """With each file come the remainders, by two, of the level numbers to try."""

    def is_hard(board: Board) -> bool:
        result = solve(board, time_limit=most or least)
        return result.seconds >= least and (not most or result.status == "solved")

    return {
        f"{file.stem}:{level.number}": list(level.rows)
        for file, remainders in parts
        for level in read_collection(file).playable().levels
        if level.number % 2 in remainders and is_hard(level.board())
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=["sift", "tune"])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--odd", nargs="+", type=Path, default=[])
    parser.add_argument("--even", nargs="+", type=Path, default=[], help="never to tune on")
    parser.add_argument("--hard", type=float, default=HARD, help="seconds, for sift")
    parser.add_argument("--within", type=float, help="sift out the levels that take longer")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--visits", type=int, default=200, help="to levels, in a round")
    parser.add_argument("--seconds", type=float, default=1, help="for a visit")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--odds", type=Path, default=Path(odds.FILE), help="to read and write")
    options = parser.parse_args()
    if options.step == "sift":
        groups = (options.files, {0, 1}), (options.odd, {1}), (options.even, {0})
        parts = [(file, remainders) for files, remainders in groups for file in files]
        print(json.dumps(sift(parts, options.hard, options.within)))
    elif not options.files:
        parser.error("tune needs the list of levels that sift prints")
    else:
        tune(json.loads(options.files[0].read_text()), options)


if __name__ == "__main__":
    main()
