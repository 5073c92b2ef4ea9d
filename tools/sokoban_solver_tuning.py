"""Breed strategies on hard levels, and choose the solver's specialists from them.

    python tools/sokoban_solver_tuning.py sift FILE... [--odd FILE...] > levels.json
    python tools/sokoban_solver_tuning.py breed levels.json trials.jsonl --minutes 30
    python tools/sokoban_solver_tuning.py choose levels.json trials.jsonl

`sift` lists the levels that take the solver a while. Of `--odd` files, the even ones stay unseen.
`breed` tries strategies alone on them, and adds to its log, so it can be run again for more.
`choose` writes the strategies that together win most to specialists.json, and prints their wins.
"""

import argparse
import json
import math
import time
from collections import Counter, defaultdict
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import get_args

import msgspec

from tuigrid.games.sokoban import Board, read_collection, solve
from tuigrid.games.sokoban.solver import runners
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import GaveUp
from tuigrid.games.sokoban.solver.limits import Stopwatch, budget_for
from tuigrid.games.sokoban.solver.searches import Searches
from tuigrid.games.sokoban.solver.strategies import specialists
from tuigrid.games.sokoban.solver.strategies.kinds import Kind, kind_of
from tuigrid.games.sokoban.solver.strategies.mutations import made_whole, mutated
from tuigrid.games.sokoban.solver.strategies.repertoire import DASH, OPENERS
from tuigrid.games.sokoban.solver.strategies.strategy import Feature, Named, Strategy

HARD = 0.7  # seconds
TRIAL_SECONDS = 0.55  # on a small level, and up to three times that on a large one
ELITE = 14


def searches_of(rows: list[str], seconds: float | None = None) -> Searches:
    board = Board.from_rows(rows)
    budget = budget_for(1 << 30, check=Stopwatch(seconds, None))
    floor = Floor(board.width, board.height, board.floor, budget)
    return Searches(floor, sorted(board.boxes), board.player, sorted(board.goals))


def trial(strategy: Strategy, rows: list[str]) -> tuple[bool, float]:
    """Whether it won, and after how many seconds it ended."""
    board, started = Board.from_rows(rows), time.process_time()
    seconds = TRIAL_SECONDS * min(max(len(board.boxes) * len(board.floor) / 5000, 1), 3)
    runner = runners.following(searches_of(rows, seconds), strategy, Random(0))
    try:
        won = bool(runners.to_the_end(runner))
    except GaveUp:
        won = False
    return won, time.process_time() - started


@dataclass
class Record:
    """What one strategy has done on levels of one kind."""

    tried: set[str] = field(default_factory=set)
    won: set[str] = field(default_factory=set)
    seconds: float = 0


class Pool:
    """The levels of one kind, and every trial on them."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.records: dict[Strategy, Record] = defaultdict(Record)
        self.trials, self.wins = Counter[str](), Counter[str]()

    def note(self, strategy: Strategy, name: str, won: bool, seconds: float) -> None:
        record = self.records[strategy]
        record.tried.add(name)
        record.seconds += seconds
        self.trials[name] += 1
        if won:
            record.won.add(name)
            self.wins[name] += 1

    def rarity(self, name: str) -> float:
        return -math.log((self.wins[name] + 0.5) / (self.trials[name] + 5))

    def worth(self, strategy: Strategy, caution: float = 3) -> float:
        """Rare wins a second. `caution` keeps a few lucky trials from counting for much."""
        record = self.records[strategy]
        return sum(map(self.rarity, record.won)) / (record.seconds + caution)

    def elite(self) -> list[Strategy]:
        return sorted(self.records, key=self.worth, reverse=True)[:ELITE]

    def levels_for(self, strategy: Strategy, dice: Random, count: int) -> list[str]:
        """Levels that nearly all win, or that none has won in many trials, teach little."""

        def interest(name: str) -> float:
            return self.rarity(name) / (1 if self.wins[name] else 1 + self.trials[name] / 6)

        fresh = [name for name in self.names if name not in self.records[strategy].tried]
        return sorted(fresh, key=lambda name: dice.expovariate(interest(name)))[:count]

    def candidate(self, dice: Random) -> Strategy:
        """One of the best, to be tried further, or a child of theirs."""
        elite = self.elite()
        untried = [each for each in elite if len(self.records[each].tried) < len(self.names)]
        if len(self.records) > 2 * ELITE and untried and dice.random() < 0.55:
            return dice.choice(untried)
        is_young = len(self.records) < 5 * ELITE or dice.random() < 0.15
        parents = [DASH, *(each.strategy for each in OPENERS)] if is_young else elite
        child = dice.choice(parents)._replace(seed=dice.randrange(59))
        if is_young:
            child = child._replace(curiosity=child.weights.regions, nearby=dice.choice((0, 2, 3)))
        if dice.random() < 0.2:
            mate = dice.choice(parents)
            child = made_whole(child._replace(scout=mate.scout, rendezvous=mate.rendezvous))
        if dice.random() < 0.15:
            child = child._replace(retries=8, repair=dice.randint(1, 4), patience=6)
        return mutated(child, dice, dice.randint(2, 9 if is_young else 5))


def read_pools(levels: dict[str, list[str]], log: Path) -> dict[str, Pool]:
    kinds = {}
    for name, rows in levels.items():
        searches = searches_of(rows)
        kinds[name] = kind_of(searches.boxes, searches.destination(False))
    pools = {kind: Pool([n for n in levels if kinds[n] == kind]) for kind in get_args(Kind)}
    for line in log.read_text().splitlines() if log.exists() else ():
        strategy, name, won, seconds = msgspec.json.decode(
            line, type=tuple[Strategy, str, bool, float]
        )
        pools[kinds[name]].note(strategy, name, won, seconds)
    return pools


def breed(levels: dict[str, list[str]], log: Path, minutes: float, cores: int) -> None:
    pools, end = read_pools(levels, log), time.monotonic() + 60 * minutes
    dice = Random(sum(len(pool.records) for pool in pools.values()))
    running = {}
    with ProcessPoolExecutor(cores) as workers, log.open("ab", buffering=0) as file:
        while running or time.monotonic() < end:
            if len(running) <= cores and time.monotonic() < end:
                pool = dice.choice(list(pools.values()))
                strategy = pool.candidate(dice)
                for name in pool.levels_for(strategy, dice, 5):
                    running[workers.submit(trial, strategy, levels[name])] = pool, strategy, name
                continue
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                pool, strategy, name = running.pop(future)
                pool.note(strategy, name, *future.result())
                file.write(msgspec.json.encode([strategy, name, *future.result()]) + b"\n")


def choose(pool: Pool, count: int) -> list[Strategy]:
    """Each in turn adds most. A level counts for less, the more of those chosen have won it."""
    chosen: list[Strategy] = []
    covered = Counter[str]()

    def gain(strategy: Strategy) -> float:
        record = pool.records[strategy]
        wins = sum(pool.rarity(name) * 0.35 ** covered[name] for name in record.won)
        return wins / (record.seconds + 10)

    while len(chosen) < count:
        chosen.append(max((each for each in pool.records if each not in chosen), key=gain))
        covered.update(pool.records[chosen[-1]].won)
    return chosen


def plain(value: object) -> object:
    """A strategy as the file of specialists holds it."""
    match value:
        case Feature():
            return value.name
        case tuple() if hasattr(value, "_fields"):
            fields = value._asdict().items()
            return {k: plain(v) for k, v in fields if v != value._field_defaults.get(k)}
        case tuple():
            return list(map(plain, value))
    return value


def write_specialists(chosen: dict[str, list[Named]]) -> None:
    rows = {
        kind: [
            {"name": name, "suits": suits, "settings": plain(each)} for name, suits, each in named
        ]
        for kind, named in chosen.items()
    }
    Path(specialists.FILE).write_text(json.dumps(rows, indent=1) + "\n")


def sift(files: list[Path], odd: list[Path]) -> dict[str, tuple[str, ...]]:
    return {
        f"{file.stem} {level.number}": level.rows
        for file in files + odd
        for level in read_collection(file).playable().levels
        if (level.number % 2 or file not in odd)
        and solve(level.board(), time_limit=HARD).status != "solved"
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=["sift", "breed", "choose"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--odd", nargs="+", type=Path, default=[])
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--count", type=int, default=6, help="specialists for each kind of level")
    options = parser.parse_args()
    if options.step == "sift":
        print(json.dumps(sift(options.files, options.odd)))
        return
    levels, log = json.loads(options.files[0].read_text()), options.files[1]
    if options.step == "breed":
        breed(levels, log, options.minutes, options.cores)
    known = {each.strategy: each for kind in specialists.SPECIALISTS.values() for each in kind}
    chosen = defaultdict[str, list[Named]](list)
    for kind, pool in read_pools(levels, log).items():
        trials, wins = pool.trials.total(), pool.wins.total()
        print(f"# {kind}: {len(pool.wins)} of {len(pool.names)} levels won, {wins}/{trials} trials")
        for strategy in choose(pool, options.count) if options.step == "choose" else ():
            record = pool.records[strategy]
            named = known.get(strategy) or Named(f"{kind} {len(chosen[kind]) + 1}", "", strategy)
            chosen[kind].append(named)
            won = ", ".join(sorted(record.won))
            print(f"{named.name} won {len(record.won)} of {len(record.tried)}: {won}")
    if chosen:
        write_specialists(
            {kind: list(each) for kind, each in specialists.SPECIALISTS.items()} | chosen
        )


if __name__ == "__main__":
    main()
