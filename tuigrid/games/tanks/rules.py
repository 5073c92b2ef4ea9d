"""A battle as a record, and back. High scores are a view of the records."""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import replace

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.text import duration
from tuigrid.games.tanks.campaign import Run
from tuigrid.games.tanks.fight.battle import ORDERS, Battle
from tuigrid.games.tanks.files import parse_stage, write_stage
from tuigrid.games.tanks.measures import GAME, RULES_VERSION, SECOND, TIME_LIMIT
from tuigrid.games.tanks.stage import Stage
from tuigrid.storage.records import Record
from tuigrid.storage.store import MISSHAPEN

VERDICTS = {
    "won": "Stage clear",
    "base-lost": "Base lost",
    "out-of-lives": "Out of lives",
    "timeout": "Out of time",
}
LONGEST_START, LONGEST_MOVES = 10_000, 500_000
_ORDER = re.compile(rf"([0-9]{{0,6}})(\+?)([{ORDERS}.])")

Tape = dict[int, list[tuple[int, str]]]  # by tick, each player and order


def board_of(stage: Stage, run: Run) -> str:
    return f"{stage.key}:{run.difficulty}:{len(run.crews)}"


def record_of(run: Run, battle: Battle) -> Record:
    """Call it on the tick that the battle ends."""
    stage, verdict = battle.stage, VERDICTS[battle.outcome or "timeout"]
    score = battle.score - sum(crew.score for crew in run.crews)
    packed = base64.b64encode(zlib.compress(write_stage(replace(stage, title="")).encode(), 9))
    moves, last = [], 0
    for tick, seat, letter in (*battle.tape, (battle.tick, 0, ".")):
        moves.append(f"{tick - last or ''}{'+' * seat}{letter}")
        last = tick
    name = f"Stage {run.number}: {stage.title}" if run.number else stage.title or "Untitled"
    return Record(
        game=GAME,
        board=board_of(stage, run),
        title=f"{name} ({run.difficulty}{', 2 players' * (len(run.crews) - 1)})",
        start=json.dumps(run.to_json() | {"map": packed.decode()}, separators=(",", ":")),
        moves="".join(moves),
        rules=RULES_VERSION,
        won=battle.outcome == "won",
        result=f"{verdict}, {score:,} points, {duration(battle.tick / SECOND)}",
        assisted=False,
        stats={
            "score": score,
            "total": battle.score,
            "stage": run.number,
            "run": run.name,
            "seconds": battle.tick // SECOND,
        },
    )


def read_start(start: str) -> tuple[Run, Stage]:
    if len(start) > LONGEST_START:
        raise LimitError(f"the start is longer than the limit of {LONGEST_START:,} characters")
    try:
        value = json.loads(start)
        text = zlib.decompressobj().decompress(base64.b64decode(value["map"]), LONGEST_START)
        return Run.from_json(value), parse_stage(text.decode())
    except (*MISSHAPEN, zlib.error):
        raise InputError("the start of this battle is damaged") from None


def read_moves(moves: str, players: int) -> tuple[Tape, int]:
    """The orders, and the tick of the end.

    An order is the ticks since the last, `+` for the second player, and its letter. `.` ends them.
    """
    if len(moves) > LONGEST_MOVES:
        raise LimitError(f"the moves are longer than the limit of {LONGEST_MOVES:,} characters")
    tape: Tape = {}
    tick = at = 0
    while found := _ORDER.match(moves, at):
        tick += int(found[1] or 0)
        if tick > TIME_LIMIT or len(found[2]) >= players:
            break
        at = found.end()
        if found[3] == ".":
            if at < len(moves):
                break
            return tape, tick
        tape.setdefault(tick, []).append((len(found[2]), found[3]))
    raise InputError(f"the moves are damaged at character {at + 1}")


def high_scores(records: Iterable[Record], stage: Stage, run: Run) -> list[Record]:
    """The last battle of each run like this one, highest total first."""
    board = board_of(stage, run)
    settings = board[board.index(":") :]
    runs: dict[float, Record] = {}
    for record in records:
        stats = record.stats
        if record.assisted or not all(name in stats for name in ("run", "total", "stage")):
            continue
        alike = stats["stage"] and record.board.endswith(settings)
        if alike if run.number else record.board == board:
            earlier = runs.setdefault(stats["run"], record)
            runs[stats["run"]] = max(record, earlier, key=lambda r: r.stats["total"])
    return sorted(runs.values(), key=lambda record: -record.stats["total"])
