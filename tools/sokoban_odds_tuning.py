"""Learn the odds by which the solver draws its strategies.

    python tools/sokoban_odds_tuning.py CHASERS levels.json --minutes 10
    python tools/sokoban_odds_tuning.py MEETERS levels.json --kind settled scattered
    python tools/sokoban_odds_tuning.py PACKERS levels.json

levels.json comes from `sokoban_solver_tuning.py sift`. This is the cross-entropy method. It starts
from a table in strategies/tables.py, and draws strategies by it. After each round, a value gains
lots if it won more than its time's share, and the table is printed. It needs `os.fork`.
"""

import argparse
import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, repeat
from pathlib import Path
from random import Random

from sokoban_solver_tuning import searches_of, source

from tuigrid.games.sokoban.solver import runners
from tuigrid.games.sokoban.solver.rally import Rally
from tuigrid.games.sokoban.solver.strategies import tables
from tuigrid.games.sokoban.solver.strategies.kinds import kind_of
from tuigrid.games.sokoban.solver.strategies.odds import draw, strategy_of
from tuigrid.games.sokoban.solver.strategies.variations import strategies_for

FIRST_TRIALS, MORE_TRIALS = 3, 9  # a task gets more once a trial has won it
LONGEST_TRIAL = 0.6  # seconds
HASTE = 1.7  # how far the odds move in a round
CAUTION = 8  # wins that a value is assumed to have had, at its fair share, before a round
Trial = Callable[[dict, Random], bool]


def forked(trial: Callable[[], bool]) -> tuple[bool, float]:
    """So that each trial starts from the same searches, and learns nothing from another."""
    if not (child := os.fork()):
        won = False
        try:
            won = trial()
        finally:
            os._exit(won)
    _, status, usage = os.wait4(child, 0)
    return status != 0, usage.ru_utime + usage.ru_stime


def chase(rows: list[str], kind: str, dice: Random) -> Trial | None:
    """A task is a search that has stalled. A trial chases its best position."""
    searches = searches_of(rows)
    leader = dice.choice(list(islice(strategies_for(kind, dice, True, searches.size), 12)))
    stalled, backward = runners.to_the_end(runners.leading(searches, leader._replace(retries=0)))
    if searches.settles(stalled, backward) or stalled.best < 0:
        return None

    def trial(settings: dict, dice: Random) -> bool:
        chaser = strategy_of(settings | {"backward": not backward})
        rally = Rally(searches, stalled, backward, dice)
        return runners.to_the_end(runners.chasing(searches, rally, chaser)).end >= 0

    return trial


def lead(rows: list[str], kind: str, dice: Random) -> Trial:
    """A task is a level. A trial is a strategy's whole course, with its rally."""

    def trial(settings: dict, dice: Random) -> bool:
        runner = runners.following(searches_of(rows, LONGEST_TRIAL), strategy_of(settings), dice)
        return bool(runners.to_the_end(runner))

    return trial


def results(trial: Trial, odds: dict, dice: Random) -> Iterator[tuple[dict, bool, float]]:
    wins = 0
    for number in range(FIRST_TRIALS + MORE_TRIALS):
        if number == FIRST_TRIALS and wins in (0, FIRST_TRIALS):
            return
        settings = draw(odds, dice)
        won, seconds = forked(partial(trial, settings, Random(dice.random())))
        wins += won
        yield settings, won, seconds


def one_round(tasks: Iterator[Trial], odds: dict, dice: Random, end: float) -> dict:
    """A win counts for less, the more trials won that task."""
    earned, due, total = Counter(), Counter(), Counter()
    while time.process_time() + sum(os.times()[2:4]) < end:
        trials = list(results(next(tasks), odds, dice))
        wins, spent = sum(won for _, won, _ in trials), sum(seconds for *_, seconds in trials)
        total.update(tasks=1, won=wins > 0, trials=len(trials), wins=wins, seconds=spent)
        for settings, won, seconds in trials if wins else ():
            for choice in settings.items():
                earned[choice] += won / wins**0.5
                due[choice] += wins**0.5 * seconds / spent
    print(f"# {dict(total)}")
    for name, lots in odds.items():
        for value in lots:
            lots[value] *= ((earned[name, value] + CAUTION) / (due[name, value] + CAUTION)) ** HASTE
        whole = sum(lots.values())
        odds[name] = {value: max(round(100 * lots[value] / whole), 2) for value in lots}
    return odds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["CHASERS", "MEETERS", "PACKERS"])
    parser.add_argument("levels", type=Path)
    parser.add_argument("--kind", nargs="+", default=["settled", "scattered", "haulage"])
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--rounds", type=int, default=8)
    options, dice = parser.parse_args(), Random(0)
    levels = []
    for rows in json.loads(options.levels.read_text()).values():
        searches = searches_of(rows)
        if (kind := kind_of(searches.boxes, searches.destination(False))) in options.kind:
            levels.append((rows, kind))
    make = chase if options.what == "CHASERS" else lead
    tasks = filter(None, (make(*dice.choice(levels), dice) for _ in repeat(None)))
    odds = {name: dict(lots) for name, lots in getattr(tables, options.what).items()}
    for number in range(1, options.rounds + 1):
        odds = one_round(tasks, odds, dice, 60 * options.minutes * number / options.rounds)
        for name, lots in odds.items():
            entries = ", ".join(f"{source(value)}: {count}" for value, count in lots.items())
            print(f'"{name}": {{{entries}}},', flush=True)


if __name__ == "__main__":
    main()
