"""The dungeon's rules, as a Session plays them. `run.py` makes each move."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.text import count
from tuigrid.games.dungeon.run import MAX_LAYOUTS, MAX_MOVES, Run, mechanics_of
from tuigrid.games.dungeon.saves import SavedRun
from tuigrid.games.dungeon.turns.moves import NEW_LAYOUT, TARGET
from tuigrid.games.dungeon.world.rule_sets import MAX_SEED, RULE_SETS
from tuigrid.session.rules import Ending, IllegalMoveError, Outcome, Result, Rules
from tuigrid.session.session import Session
from tuigrid.storage.declared import checked


class Setup(NamedTuple):
    """`rule_set` names one of the tables of numbers, such as `normal`."""

    rule_set: str
    seed: int


def score(run: Run) -> int:
    return 100 * len(run.floors) + run.hero.experience + run.hero.gold + 2000 * run.won


def result(run: Run) -> str:
    if run.won:
        return f"{run.fate} in {count(run.turn, 'turn')}"
    return f"{run.fate or 'Gave up'} on floor {run.depth}"


class SessionRules(Rules[Setup, Run, str]):
    def begin(self, start: Setup) -> Run:
        return Run(start.seed, start.rule_set)

    def apply(self, state: Run, move: str) -> Run:
        if not state.act(move):
            raise IllegalMoveError(state.journal[-1].text)
        return state

    def outcome(self, state: Run) -> Outcome:
        if not state.over:
            return Outcome.PLAYING
        return Outcome.WON if state.won else Outcome.LOST

    def result(self, ending: Ending[Setup, Run]) -> Result:
        (rule_set, seed), run = ending.start, ending.state
        stats = {
            "score": score(run),
            "floor": len(run.floors),
            "turns": run.turn,
            "level": run.hero.level,
            "kills": sum(run.kills.values()),
        }
        return Result(
            rule_set, f"{run.hero.name}, {rule_set} rules, seed {seed}", result(run), stats
        )

    def write_start(self, start: Setup) -> str:
        return f"{start.rule_set} {start.seed}"

    def read_start(self, text: str) -> Setup:
        found = re.fullmatch(r"([a-z]+) (-?[0-9]{1,20})", text)
        if not found or found[1] not in RULE_SETS or abs(int(found[2])) > MAX_SEED:
            raise InputError("the start is not the name of the rules and a seed")
        return Setup(found[1], int(found[2]))

    def write_moves(self, start: Setup, moves: Sequence[str]) -> str:
        """A move made three times or more is written once, after its count: `12r`."""
        counted = ((move, len(list(same))) for move, same in groupby(moves))
        return "".join(f"{times}{move}" if times > 2 else move * times for move, times in counted)

    def read_moves(self, start: Setup, text: str) -> list[str]:
        moves: list[str] = []
        mechanics = mechanics_of(RULE_SETS[start.rule_set])
        for found in re.finditer(rf"([1-9][0-9]{{0,5}})?(.(?:{TARGET})?)", text, re.DOTALL):
            if not mechanics.allows(found[2]):
                raise InputError(f"move {len(moves) + 1} is not a move")
            moves += [found[2]] * int(found[1] or 1)
            if len(moves) > MAX_MOVES:
                raise LimitError(f"a run has at most {MAX_MOVES:,} moves")
        if moves.count(NEW_LAYOUT) > MAX_LAYOUTS:
            raise LimitError(f"a run has at most {MAX_LAYOUTS} new layouts")
        return moves

    def write_state(self, state: Run) -> SavedRun:
        return SavedRun.of(state)

    def read_state(self, start: Setup, moves: Sequence[str], value: Any) -> Run:
        return checked(value, SavedRun).restore(self.begin(start), moves)


DungeonSession = Session[Setup, Run, str]
