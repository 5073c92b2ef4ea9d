"""One go at a maze: where the player stands, the trail, the moves and the time."""

from __future__ import annotations

import re
from itertools import islice
from typing import Any

from tuigrid.core.errors import InputError, LimitError
from tuigrid.games.maze.flood import Bearings, descend
from tuigrid.games.maze.grid import LETTERS, Maze
from tuigrid.session.timeline import Timeline

MAX_MOVES = 10_000_000


class Walk:
    """A step is one block. `again` is set once the player has been through this maze before."""

    def __init__(self, maze: Maze) -> None:
        self.maze, self.square = maze, maze.origin
        self.timeline: Timeline[str] = Timeline()
        self.trail = bytearray(len(maze.blocks))
        self.trail[self.square] = 1
        self.seconds = 0.0
        self.assisted = self.again = False
        self.bearings: Bearings | None = None
        self.distance = -1
        """To the exit; -1 until there are bearings, or if there is no way."""
        self._step = dict(zip(LETTERS, maze.steps, strict=True))
        self._firsts = bytearray()  # for each move made, whether it broke new ground

    @property
    def steps(self) -> int:
        return self.timeline.cursor

    @property
    def played(self) -> str:
        return "".join(self.timeline.played)

    @property
    def won(self) -> bool:
        return self.square in self.maze.goals

    @property
    def progress(self) -> float:
        """How much nearer the exit is than it was at the start, from 0 to 1."""
        if self.won:
            return 1
        if self.bearings is None or self.distance < 0:
            return 0
        return max(1 - self.distance / self.bearings.shortest, 0)

    def orient(self, bearings: Bearings) -> None:
        self.bearings, self.distance, here = bearings, bearings.shortest, self.maze.origin
        for letter in self.timeline.played:
            self.distance += bearings.change(here, here := here + self._step[letter])

    def move(self, letter: str, *, joined: bool = False) -> bool:
        if self.won or not self.maze.blocks[self.square + self._step[letter]]:
            return False
        self.timeline.add(letter, joined=joined)
        self._forward(letter)
        return True

    def seek(self, cursor: int) -> None:
        moves, now = self.timeline.moves, self.timeline.cursor
        for letter in moves[now:cursor]:
            self._forward(letter)
        for letter in reversed(moves[cursor:now]):
            self.trail[self.square] = not self._firsts.pop()
            self._shift(-self._step[letter])
        self.timeline.cursor = len(self._firsts)

    def restart(self) -> None:
        """The clock runs on, and the moves can be redone, unless the maze was finished."""
        finished = self.won
        self.seek(0)
        if finished:
            self.timeline, self.seconds = Timeline(), 0
            self.assisted, self.again = False, True

    def _forward(self, letter: str) -> None:
        self._shift(self._step[letter])
        self._firsts.append(not self.trail[self.square])
        self.trail[self.square] = 1

    def _shift(self, step: int) -> None:
        if self.bearings:
            self.distance += self.bearings.change(self.square, self.square + step)
        self.square += step

    def run(self, letter: str) -> str:
        """The moves that follow a passage, round its bends, to a junction, dead end or exit."""
        maze = self.maze
        squares = [self.square, self.square + self._step[letter]]
        if not maze.blocks[squares[1]]:
            return ""
        while squares[-1] != self.square and squares[-1] not in maze.goals:
            if len(ways := maze.ways(squares[-1])) != 2:
                break
            squares.append(ways[ways[0] == squares[-2]])
        return maze.letters(squares)

    def ahead(self, most: int) -> list[int]:
        """The next squares on a shortest way out."""
        squares = [self.square]
        if self.bearings:
            way = descend(self.maze, self.bearings.rings, self.square, self.distance)
            for letter in islice(way, most):
                squares.append(squares[-1] + self._step[letter])
        return squares[1:]

    def load(self, moves: str) -> None:
        """Take moves from a save or a record as the line to redo."""
        if len(moves) > MAX_MOVES:
            raise LimitError(f"there are more moves than the limit of {MAX_MOVES:,}")
        if strange := re.search(f"[^{LETTERS}]", moves):
            raise InputError(f"move {strange.end()} is not one of l, u, r and d")
        here, blocks, goals = self.maze.origin, self.maze.blocks, self.maze.goals
        for number, letter in enumerate(moves, 1):
            if here in goals or not blocks[here := here + self._step[letter]]:
                raise InputError(f"move {number} is not possible")
        self.timeline = Timeline(moves)

    def to_json(self) -> dict[str, Any]:
        return {
            "moves": "".join(self.timeline.moves),
            "cursor": self.steps,
            "joined": sorted(self.timeline.joined),
            "seconds": round(self.seconds, 2),
            "assisted": self.assisted,
            "again": self.again,
        }

    @classmethod
    def from_json(cls, maze: Maze, value: Any) -> Walk:
        walk = cls(maze)
        walk.load(value["moves"])
        walk.timeline.joined = set(map(int, value["joined"]))
        walk.seconds = float(value["seconds"])
        if not (0 <= value["cursor"] <= len(value["moves"]) and 0 <= walk.seconds < 1e9):
            raise ValueError("out of range")
        walk.assisted, walk.again = bool(value["assisted"]), bool(value["again"])
        walk.seek(value["cursor"])
        return walk
