"""What the coach and the editor run in a child process. Only there is the solver imported."""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tuigrid.core import confinement
from tuigrid.core.progress import Report
from tuigrid.games.sokoban.coach.explaining import Explanation, explain, position_at
from tuigrid.games.sokoban.metrics import moves_and_pushes, pushes_and_moves
from tuigrid.games.sokoban.rules import Board

if TYPE_CHECKING:
    from tuigrid.games.sokoban.solver.notebook import Notebook

Rows = list[str]
Tell = Callable[[Any], None]  # takes a share, a list of new notes, or PAUSED
PAUSED = "paused"
NOTHING_KNOWN = "[[], []]"
SECONDS = 10.0
GRACE = 20  # seconds beyond its own limit before a job is stopped from outside
_MOST_CORES = 4  # the cores share one memory limit
_SECONDS_BEFORE_DOUBT = 0.5
_LONGEST_PAUSE = 120  # seconds for which a search holds its memory, in case it gets more time
_POLISH_SECONDS = 0.5
_POLISH_TO_HINT, _POLISH_TO_PLAY = 40, 4000  # how many positions to search for each push


class _LostError(Exception):
    pass


class Answer(NamedTuple):
    """The solver's answer. `fewest` says that the solution has the fewest pushes."""

    status: str
    solution: str
    fewest: bool = False


class Improvement(NamedTuple):
    """The shortest solutions found, whether each is proved the best, and the share of time used."""

    by_moves: str
    by_pushes: str
    moves_proved: bool = False
    pushes_proved: bool = False
    share: float = 0

    def shorter_than(self, mine: str) -> dict[str, str]:
        """Return the solutions that beat `mine`, under the keys `moves` and `pushes`."""
        found = {}
        if moves_and_pushes(self.by_moves) < moves_and_pushes(mine):
            found["moves"] = self.by_moves
        if pushes_and_moves(self.by_pushes) < pushes_and_moves(mine):
            found["pushes"] = self.by_pushes
        return found


def usable_cores() -> int:
    """Return how many cores the solver may use. A job has low priority, so keys go first."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if sys.platform == "win32":  # where a job has ordinary priority
        cores = max(cores - 1, 1)
    return 1 if confinement.present.limits else min(cores, _MOST_CORES)


def _polished(board: Board, after: str, solution: str, *, whole: bool = False) -> str:
    """Optimise a solution briefly. Unless it is to be played `whole`, seek the fewest stages."""
    from tuigrid.games.sokoban.coach.joining import in_fewer_stages
    from tuigrid.games.sokoban.coach.staging import restaged
    from tuigrid.games.sokoban.optimiser import optimise

    if not solution:
        return solution
    nodes_a_push = _POLISH_TO_PLAY if whole else _POLISH_TO_HINT
    rest = Board.from_rows(position_at(board, after).rows())
    nodes = nodes_a_push * moves_and_pushes(solution)[1]
    shorter = optimise(rest, solution, time_limit=_POLISH_SECONDS, node_limit=nodes).solution
    if whole:
        return shorter
    return restaged(
        rest, *(in_fewer_stages(rest, each) for each in dict.fromkeys((shorter, solution)))
    )


def notebook_of(board: Board, known: str) -> "Notebook":
    """From what `Memory.for_job` wrote."""
    from tuigrid.games.sokoban.solver.notebook import Notebook

    rows, wins = json.loads(known)
    notebook = Notebook(rows)
    for moves in wins:
        notebook.add_win(board, moves)
    notebook.news()
    return notebook


def think(
    report: Tell,
    rows: Rows,
    moves: str,
    seconds: float,
    whole: bool,
    cores: int = 0,
    known: str = NOTHING_KNOWN,
    may_pause: bool = False,
) -> Answer:
    """Solve the level after `moves`. A `whole` solution is polished for longer than a hint's.

    If it `may_pause`, it reports PAUSED when time is up, and waits to be sent more seconds.
    """
    from tuigrid.games.sokoban.solver import solve

    board, started = Board.from_rows(rows), time.monotonic()
    notebook, may_have_lost = notebook_of(board, known), not moves.islower() and bool(moves)

    def progress(nodes: int) -> None:
        """On a large level, a reason for a loss is found long before the solver's own proof."""
        nonlocal may_have_lost
        report((spent := time.monotonic() - started) / seconds)
        report(notebook.news())
        if may_have_lost and spent > _SECONDS_BEFORE_DOUBT:
            from tuigrid.games.sokoban.coach.proofs import Prover

            may_have_lost, at = False, position_at(board, moves.rstrip("lurd"))
            if Prover(board).reason(frozenset(at.boxes), at.player):
                raise _LostError

    def more_time() -> float:
        from tuigrid.core import inbox

        nonlocal seconds, started
        report(notebook.news())
        report(PAUSED)
        seconds, started = inbox.next_message(_LONGEST_PAUSE) or 0, time.monotonic()
        return seconds

    try:
        result = solve(
            board,
            moves,
            time_limit=seconds,
            cores=cores or usable_cores(),
            progress=progress,
            notebook=notebook,
            more_time=more_time if may_pause else None,
        )
    except _LostError:
        return Answer("unsolvable", "")
    finally:
        report(notebook.news())
    return Answer(result.status, _polished(board, moves, result.solution, whole=whole))


def look_back(
    report: Tell, rows: Rows, moves: str, seconds: float, hasty: bool, known: str = NOTHING_KNOWN
) -> Explanation:
    """Find whether the game is lost and why."""
    board = Board.from_rows(rows)
    notebook = notebook_of(board, known)
    found = explain(board, moves, seconds, report, usable_cores(), hasty=hasty, notebook=notebook)
    report(notebook.news())
    return found


def plan_from(report: Report, rows: Rows, moves: str, solution: str, whole: bool) -> Answer:
    """As `think`, where a solution is known already."""
    return Answer("solved", _polished(Board.from_rows(rows), moves, solution, whole=whole))


def look_back_on_each(
    report: Report, rows: Rows, lines: list[str], seconds: float
) -> list[Explanation]:
    board, found = Board.from_rows(rows), []
    for done, line in enumerate(lines):
        report(done / len(lines))
        found.append(explain(board, line, seconds / len(lines), cores=usable_cores()))
    return found


def improve(
    report: Callable[[Improvement], None], rows: Rows, known: list[str], seconds: float
) -> Improvement:
    """Seek the fewest moves, then the fewest pushes. `known[0]` is the solution to beat."""
    from tuigrid.games.sokoban.optimiser import Optimised, optimise
    from tuigrid.games.sokoban.solver import solve

    board, started = Board.from_rows(rows), time.monotonic()
    best = Improvement(known[0], known[0])

    def take(found: Optimised) -> None:
        nonlocal best
        best = Improvement(
            min(best.by_moves, found.solution, key=moves_and_pushes),
            min(best.by_pushes, found.solution, key=pushes_and_moves),
            share=(time.monotonic() - started) / seconds,
        )
        report(best)

    take(by_moves := optimise(board, known, time_limit=seconds * 0.55, progress=take))
    # On a small level, the solver proves the fewest pushes far sooner than the optimiser.
    fewest = solve(board, optimal=True, time_limit=seconds * 0.05).solution
    known = [*known, best.by_moves, *filter(None, [fewest])]
    left = seconds - (time.monotonic() - started)
    take(by_pushes := optimise(board, known, fewest="pushes", time_limit=left, progress=take))
    return best._replace(
        moves_proved=by_moves.optimal, pushes_proved=by_pushes.optimal or bool(fewest)
    )


def appraise(report: Report, rows: Rows, seconds: float) -> Answer:
    """For the editor: say whether a level can be won, and if there is time, in how few pushes."""
    from tuigrid.games.sokoban.solver import solve

    board = Board.from_rows(rows)
    result = solve(board, time_limit=seconds)
    if result.status == "solved":
        fewest = solve(board, optimal=True, time_limit=seconds / 4)
        if fewest.status == "solved":
            return Answer(fewest.status, fewest.solution, True)
    return Answer(result.status, result.solution)
