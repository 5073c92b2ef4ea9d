"""One game on one board: its moves, its clock, and how it is saved and recorded."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.text import count, duration
from tuigrid.games.puzzle import GAME, RULES_VERSION
from tuigrid.games.puzzle.rules import Board, parse_board, playable, scramble
from tuigrid.session.timeline import Timeline
from tuigrid.storage.records import Record

MOST_MOVES = 100_000


class Attempt:
    """A move is one tile going one square. `seed` is None for a board that was given."""

    def __init__(self, start: Board, seed: int | None = None) -> None:
        self.start = self.board = start
        self.seed = seed
        self.timeline: Timeline[int] = Timeline()
        self.seconds = 0.0
        self.assisted = False
        self.shortest: int | None = None
        """The fewest moves from the start, once that is known."""
        self.plan: list[int] = []
        """A way to the goal from here, the next move last, once one is known."""
        self.plan_is = "stale"
        """`shortest`, `good`, or `stale` if a search might well better it."""
        self._before_restart = 0.0  # redoing the moves from before a restart brings back their time

    @classmethod
    def shuffled(cls, width: int, height: int, seed: int) -> Attempt:
        return cls(scramble(width, height, seed), seed)

    @property
    def moves(self) -> int:
        return self.timeline.cursor

    @property
    def group(self) -> str:
        """Shuffles of one size are ranked together; a given board only against itself."""
        return str(self.start) if self.seed is None else self.start.size

    def slide(self, tiles: Sequence[int]) -> None:
        """Move tiles, as one undo step."""
        if self.moves + len(tiles) > MOST_MOVES:
            raise LimitError(f"a game is at most {MOST_MOVES:,} moves; undo, or restart")
        self._play(tiles)
        for index, tile in enumerate(tiles):
            if self.timeline.moves[self.moves : self.moves + 1] != [tile]:
                self._before_restart = 0.0
            self.timeline.add(tile, joined=index > 0)

    def seek(self, cursor: int) -> list[int]:
        """Go to a point in the history. Returns the tiles that slid."""
        moves, now = self.timeline.moves, self.moves
        tiles = moves[now:cursor] if cursor > now else moves[cursor:now][::-1]
        if cursor > now:
            self.seconds += self._before_restart
            self._before_restart = 0.0
        self._play(tiles)
        self.timeline.cursor = cursor
        return tiles

    def restart(self) -> None:
        """The moves stay to be redone, unless they had won. Help on this board is not forgotten."""
        won, earlier = self.board.solved, self._before_restart
        self.seek(0)
        self._before_restart, self.seconds = earlier + self.seconds, 0.0
        if won:
            self.timeline, self._before_restart = Timeline(), 0.0

    def offer(self, tiles: Sequence[int], optimal: bool) -> None:
        """Take a solution from here as the plan, unless it is longer: so hints never go round."""
        if not self.plan or len(tiles) <= len(self.plan):
            self.plan = list(reversed(tiles))
        self.plan_is = "shortest" if optimal else "good"
        if optimal and self.board == self.start:
            self.shortest = len(tiles)

    def _play(self, tiles: Sequence[int]) -> None:
        self.board = self.board.after(tiles)
        for tile in tiles:
            if self.plan[-1:] == [tile]:
                self.plan.pop()
            elif self.plan:
                self.plan.append(tile)
                self.plan_is = "stale"

    def record(self, title: str, picture: str) -> Record:
        return Record(
            game=GAME,
            board=self.group,
            title=f"{self.start.size} {title}",
            start=f"{self.start};{picture}",
            moves=letters_of(self.start, self.timeline.played),
            rules=RULES_VERSION,
            won=self.board.solved,
            result=f"Solved in {count(self.moves, 'move')}, {duration(self.seconds)}",
            assisted=self.assisted,
            stats={"moves": self.moves, "seconds": round(self.seconds, 1)},
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "start": str(self.start),
            "seed": self.seed,
            "moves": letters_of(self.start, self.timeline.moves),
            "cursor": self.moves,
            "joined": sorted(self.timeline.joined),
            "seconds": self.seconds,
            "assisted": self.assisted,
            "before_restart": self._before_restart,
            "shortest": self.shortest,
            "plan": letters_of(self.board, reversed(self.plan)),
            "plan_is": self.plan_is,
        }

    @classmethod
    def from_json(cls, value: Any) -> Attempt:
        seed, shortest = (None if value[k] is None else int(value[k]) for k in ("seed", "shortest"))
        attempt = cls(playable(parse_board(value["start"])), seed)
        moves, cursor = tiles_of(attempt.start, value["moves"]), int(value["cursor"])
        attempt.timeline = Timeline(moves, map(int, value["joined"]))
        seconds, earlier = float(value["seconds"]), float(value["before_restart"])
        if not (0 <= cursor <= len(moves) and 0 <= seconds < 1e9 and 0 <= earlier < 1e9):
            raise ValueError("the saved game is out of range")
        attempt.seek(cursor)
        attempt.seconds, attempt.assisted = seconds, bool(value["assisted"])
        attempt._before_restart, attempt.shortest = earlier, shortest
        if 0 < len(value["plan"]) <= MOST_MOVES:
            plan = tiles_of(attempt.board, value["plan"])
            if not attempt.board.after(plan).solved:
                raise ValueError("the saved plan does not reach the goal")
            attempt.plan, attempt.plan_is = plan[::-1], str(value["plan_is"])
        return attempt


def letters_of(board: Board, tiles: Iterable[int]) -> str:
    """Legal moves as the letters `lurd`, for the way that each tile goes."""
    names = {-1: "l", -board.width: "u", 1: "r", board.width: "d"}
    cells = {tile: cell for cell, tile in enumerate(board.tiles)}
    letters = []
    for tile in tiles:
        letters.append(names[cells[0] - cells[tile]])
        cells[0], cells[tile] = cells[tile], cells[0]
    return "".join(letters)


def tiles_of(board: Board, letters: str) -> list[int]:
    """The reverse of `letters_of`. Raises InputError at the first move that is not possible."""
    if len(letters) > MOST_MOVES:
        raise LimitError(f"a game is at most {MOST_MOVES:,} moves")
    sources = {"l": (1, 0), "u": (0, 1), "r": (-1, 0), "d": (0, -1)}
    cells, (x, y), tiles = list(board.tiles), board.find(0), []
    for number, letter in enumerate(letters, 1):
        dx, dy = sources.get(letter, (board.width, 0))
        gap, x, y = y * board.width + x, x + dx, y + dy
        if not (0 <= x < board.width and 0 <= y < board.height):
            raise InputError(f"move {number} is not possible")
        cells[gap] = cells[y * board.width + x]
        tiles.append(cells[gap])
    return tiles
