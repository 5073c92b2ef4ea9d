"""Nine ways through a maze. Each is a `Search` that goes a step at a time, so it can be watched."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.core.progress import Report
from tuigrid.games.maze.flood import flood, moves_to_source
from tuigrid.games.maze.grid import Maze
from tuigrid.games.maze.search import Search
from tuigrid.games.maze.solvers.ranking import HEURISTICS, AStar, Dijkstra, Greedy
from tuigrid.games.maze.solvers.spreading import BreadthFirst, DeadEndFilling, TwoWay
from tuigrid.games.maze.solvers.walking import DepthFirst, Tremaux, WallFollower

MAX_WEIGHT = 100
_STEPS_A_REPORT = 50_000


class Solver(NamedTuple):
    title: Message
    about: Message
    search: type[Search]


SOLVERS = {
    "bfs": Solver(
        Message("Breadth-first"),
        Message("Spreads one step at a time, so the first route found is shortest."),
        BreadthFirst,
    ),
    "dfs": Solver(
        Message("Depth-first"),
        Message("Tries up, down, left, right, and backs up at each dead end."),
        DepthFirst,
    ),
    "astar": Solver(
        Message("A*"),
        Message("Ranks squares by cost so far plus distance left: a cheapest route."),
        AStar,
    ),
    "greedy": Solver(
        Message("Greedy best-first"),
        Message("Takes whatever looks nearest the exit: quick, not always shortest."),
        Greedy,
    ),
    "two-way": Solver(
        Message("Two-way BFS"),
        Message("Spreads from both ends until they meet: a shortest route."),
        TwoWay,
    ),
    "wall-follower": Solver(
        Message("Wall follower"),
        Message("Keeps its right hand on the wall, and gives up if it goes round."),
        WallFollower,
    ),
    "tremaux": Solver(
        Message("Tremaux"),
        Message("Chalks each passage it walks, and never walks one a third time."),
        Tremaux,
    ),
    "dead-end": Solver(
        Message("Dead-end filling"),
        Message("Fills in every dead end, until only the way through is left."),
        DeadEndFilling,
    ),
    "dijkstra": Solver(
        Message("Dijkstra"),
        Message("Spreads by cost so far, so the first route found is cheapest."),
        Dijkstra,
    ),
}


class Method(NamedTuple):
    """A solver and its settings. A* uses both, and greedy uses the heuristic."""

    solver: str = "bfs"
    heuristic: str = "manhattan"
    weight: float = 1

    def checked(self) -> "Method":
        if self.solver not in SOLVERS:
            cause = Message(
                "there is no solver {name!r}; choose from {names}",
                name=self.solver,
                names=[*SOLVERS],
            )
            raise InputError(cause)
        if self.heuristic not in HEURISTICS:
            cause = Message(
                "there is no heuristic {name!r}; choose from {names}",
                name=self.heuristic,
                names=[*HEURISTICS],
            )
            raise InputError(cause)
        if not 0 <= self.weight <= MAX_WEIGHT:
            raise InputError(Message("the weight must be from 0 to {most}", most=MAX_WEIGHT))
        return self

    @property
    def uses_heuristic(self) -> bool:
        return self.solver in ("astar", "greedy")

    @property
    def title(self) -> Message:
        """The solver's name, with any setting that is not the default, as in `A*, zero x2`."""
        title = SOLVERS[self.solver].title
        if self.uses_heuristic and self.heuristic != "manhattan":
            heuristic = HEURISTICS[self.heuristic].title
            if self.solver == "greedy":
                return Message("Greedy, {heuristic}", heuristic=heuristic)
            title = Message("A*, {heuristic}", heuristic=heuristic)
        if self.solver == "astar" and self.weight != 1:
            return Message("{solver} x{weight:g}", solver=title, weight=self.weight)
        return title

    @property
    def about(self) -> Message:
        if self.solver == "astar" and (self.weight > 1 or self.heuristic == "squared"):
            return Message("Its guess can be too high, so its route may not be the cheapest.")
        return SOLVERS[self.solver].about

    def begin(self, maze: Maze, start: int | None = None) -> Search:
        kind = SOLVERS[self.solver].search
        if self.uses_heuristic and issubclass(kind, AStar):
            return kind(maze, start, self.heuristic, self.weight)
        return kind(maze, start)

    def finish(self, maze: Maze, report: Report | None = None) -> Search:
        """Run a search to its end. A long one tells `report` the share that it has visited."""
        search, passages = self.begin(maze), maze.passages()
        steps = search.run()
        while deque(islice(steps, _STEPS_A_REPORT // search.effort), 1):
            if report and not search.over:
                report(min(search.visited / passages, 1))
        return search


@dataclass(frozen=True)
class Solution:
    """`status` is `solved`, `no-route` or `gave-up`. `path` is in the letters `lurd`."""

    status: str
    path: str
    visited: int
    cost: int

    @classmethod
    def of(cls, search: Search) -> "Solution":
        return cls(search.status, search.maze.letters(search.route), search.visited, search.cost)


def solve(
    maze: Maze,
    solver: str = "bfs",
    report: Report | None = None,
    *,
    heuristic: str = "manhattan",
    weight: float = 1,
) -> Solution:
    """Find a route from the start to an exit. A long search tells `report` its progress."""
    method = Method(solver, heuristic, weight).checked()
    if solver != "bfs" or maze.costs:
        return Solution.of(method.finish(maze, report))
    # `flood` is the same search without the marks for display, and is several times faster.
    rings, reached, distance, visited = flood(maze, [maze.origin], maze.goals)
    back = "".join(moves_to_source(maze, rings, reached, distance))
    path = back[::-1].translate(str.maketrans("udlr", "durl"))
    return Solution("solved" if reached >= 0 else "no-route", path, visited, len(path))
