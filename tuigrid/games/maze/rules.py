"""The rules of walking a maze. A move is one of the letters `udlr`, and goes one block."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from msgspec import Struct

from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.geometry import Point
from tuigrid.core.message import Message, Words, plural
from tuigrid.core.routes import route
from tuigrid.core.text import duration
from tuigrid.games.maze.flood import ExitDistances, moves_to_source
from tuigrid.games.maze.grid import LETTERS, Maze
from tuigrid.games.maze.notation import decode, encode, key_of, read_costs, write_costs
from tuigrid.games.maze.recipe import Recipe
from tuigrid.session.rules import Ending, IllegalMoveError, Outcome, Result, Rules
from tuigrid.session.session import Session
from tuigrid.storage.declared import checked, parsed, plain


class SavedCourse(Struct, omit_defaults=True):
    maze: str
    title: Words
    recipe: Recipe | None
    fit: bool
    costs: str = ""


@dataclass
class Course:
    """A maze to play. A generated one has its `recipe`, and may be `fitted` to the window."""

    maze: Maze
    title: Words = ""
    recipe: Recipe | None = None
    fitted: bool = False
    exit_distances: ExitDistances | None = None

    @classmethod
    def coded(
        cls, code: str, title: Words = "", recipe: Recipe | None = None, fitted: bool = False
    ) -> "Course":
        course = cls(decode(code), title, recipe, fitted)
        course.code = code
        return course

    @cached_property
    def code(self) -> str:
        return encode(self.maze)

    @cached_property
    def key(self) -> str:
        return key_of(self.code)

    @cached_property
    def saved_text(self) -> str:
        saved = SavedCourse(self.code, self.title, self.recipe, self.fitted, write_costs(self.maze))
        return json.dumps(plain(saved))

    def board(self, again: bool) -> str:
        """A first go at a generated maze is ranked against others of its kind."""
        return self.recipe.kind if self.recipe and not again else self.key


class Walk:
    """Where the player stands, and the trail behind."""

    def __init__(self, maze: Maze, exit_distances: ExitDistances | None = None) -> None:
        self.maze, self.square, self.exit_distances = maze, maze.origin, exit_distances
        self.trail = bytearray(len(maze.blocks))
        self.trail[self.square] = 1
        self.distance = exit_distances.shortest if exit_distances else -1
        """The steps to the exit, or -1 if there is no way or it has not been measured yet."""
        self._step = dict(zip(LETTERS, maze.steps, strict=True))
        self._first_visits = bytearray()  # for each move made, whether it entered a new square

    @property
    def won(self) -> bool:
        return self.square in self.maze.goals

    @property
    def progress(self) -> float:
        """How much nearer the exit is than it was at the start, from 0 to 1."""
        if self.won:
            return 1
        if self.exit_distances is None or self.distance < 0:
            return 0
        return max(1 - self.distance / self.exit_distances.shortest, 0)

    def set_exit_distances(self, exit_distances: ExitDistances, played: Iterable[str]) -> None:
        self.exit_distances = exit_distances
        self.distance = exit_distances.shortest
        here = self.maze.origin
        for letter in played:
            self.distance += exit_distances.change(here, here := here + self._step[letter])

    def move(self, letter: str) -> bool:
        if self.won or not self.maze.blocks[self.square + self._step[letter]]:
            return False
        self._shift(self._step[letter])
        self._first_visits.append(not self.trail[self.square])
        self.trail[self.square] = 1
        return True

    def take_back(self, letter: str) -> None:
        self.trail[self.square] = not self._first_visits.pop()
        self._shift(-self._step[letter])

    def _shift(self, step: int) -> None:
        if self.exit_distances:
            self.distance += self.exit_distances.change(self.square, self.square + step)
        self.square += step

    def way_for_click(self, target: Point, slack: int, seen: Callable[[Point], bool]) -> str | None:
        """Return the moves to within `slack` of a block, or None if a click may not go there.

        The way follows the trail, and goes on no farther than the next junction, so a click never
        makes a choice that the player has not made.
        """
        maze = self.maze

        def arrived(point: Point) -> bool:
            return point.distance(target) <= slack

        def passable(point: Point) -> bool:
            if not (maze.is_open(point) and seen(point)):
                return False
            square = maze.square(point)
            return bool(self.trail[square]) or len(maze.ways(square)) <= 2 or arrived(point)

        way = route(maze.point(self.square), arrived, passable)
        return None if way is None else "".join(direction.letter for direction in way)

    def run(self, letter: str) -> str:
        """Return the moves along a passage and round its bends, to a junction, dead end or exit."""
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
        """Return the next squares on a shortest way out."""
        squares = [self.square]
        if self.exit_distances:
            way = moves_to_source(self.maze, self.exit_distances.rings, self.square, self.distance)
            for letter in islice(way, most):
                squares.append(squares[-1] + self._step[letter])
        return squares[1:]


class MazeRules(Rules[Course, Walk, str]):
    timed = undoable = True
    most_moves = 10_000_000

    def begin(self, start: Course) -> Walk:
        return Walk(start.maze, start.exit_distances)

    def apply(self, state: Walk, move: str) -> Walk:
        if not state.move(move):
            raise IllegalMoveError
        return state

    def take_back(self, state: Walk, move: str) -> Walk:
        state.take_back(move)
        return state

    def outcome(self, state: Walk) -> Outcome:
        return Outcome.WON if state.won else Outcome.PLAYING

    def result(self, ending: Ending[Course, Walk]) -> Result:
        stats = {"seconds": ending.seconds, "steps": ending.moves}
        if ending.state.exit_distances:
            stats["shortest"] = ending.state.exit_distances.shortest
        text = plural(
            "Out in {count} step, {time}",
            "Out in {count:,} steps, {time}",
            ending.moves,
            time=duration(ending.seconds),
        )
        return Result(ending.start.board(ending.again), ending.start.title, text, stats)

    def write_start(self, start: Course) -> str:
        return start.code

    def read_start(self, text: str) -> Course:
        return Course.coded(text)

    def write_saved_start(self, start: Course) -> str:
        return start.saved_text

    def read_saved_start(self, text: str) -> Course:
        saved = checked(parsed(text), SavedCourse)
        recipe = Recipe.checked(*saved.recipe) if saved.recipe else None
        course = Course.coded(saved.maze, saved.title, recipe, saved.fit)
        course.maze.costs = read_costs(course.maze, saved.costs)
        return course

    def write_moves(self, start: Course, moves: Sequence[str]) -> str:
        return "".join(moves)

    def read_moves(self, start: Course, text: str) -> str:
        if len(text) > self.most_moves:
            cause = Message("there are more moves than the limit of {most:,}", most=self.most_moves)
            raise LimitError(cause)
        if unknown := re.search(f"[^{LETTERS}]", text):
            cause = Message("move {number} is not one of l, u, r and d", number=unknown.end())
            raise InputError(cause)
        return text


MazeSession = Session[Course, Walk, str]
