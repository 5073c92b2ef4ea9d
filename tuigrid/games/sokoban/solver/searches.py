"""Making the searches of one level, and reading a solution from one that has ended."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.tree import Tree
from tuigrid.games.sokoban.solver.notebook import WON, Haul, Note, Notebook
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace
from tuigrid.games.sokoban.solver.search.bitboard import Bitboard, pack
from tuigrid.games.sokoban.solver.search.fess import FeatureSearch
from tuigrid.games.sokoban.solver.search.optimal import OptimalSearch
from tuigrid.games.sokoban.solver.search.plan import Plan
from tuigrid.games.sokoban.solver.search.scorer import Scorer
from tuigrid.games.sokoban.solver.search.sweep import Sweep
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy

Search = FeatureSearch | OptimalSearch | Sweep


class Searches:
    """All that go one way share a workspace, so any two that go opposite ways can meet.

    Each pair here is indexed by whether the searches go backward.
    """

    def __init__(
        self, floor: Floor, boxes: list[int], player: int, goals: list[int], notebook: Notebook
    ) -> None:
        self.floor, self.boxes, self._player, self._goals = floor, boxes, player, goals
        self.size = len(boxes) * floor.area  # which is about what a position costs
        self.destinations = Destination(floor, -1, goals), Destination(floor, 1, boxes, player)
        self._workspaces = [Workspace(destination) for destination in self.destinations]
        self._lines: list[list[tuple[int, Note]]] = [[], []]  # with the boxes left off target
        self.notebook, self._notes_read = notebook, 0
        self.known_wins: list[list[int]] = []  # the boxes after each push, the latest first
        # For the start, and then each search or line: the way to any of its nodes.
        self._trails: list[Callable[[int], list[Haul]]] = [lambda node: []]
        pushing = self._workspaces[False]
        pushing.layout.arrange(boxes, player)
        self._start = pushing.layout.walk()
        if boxes != goals:  # pulls end where they meet the start
            pushing.seen.put(self._start, 0)

    @property
    def kind(self) -> str:
        """Settled if most boxes start on goals, and scattered if within two pushes of one."""
        distance = self.destinations[False].distance
        middle = sorted(distance[box] for box in self.boxes)[len(self.boxes) // 2]
        return "settled" if middle <= 0 else "scattered" if middle <= 2 else "haulage"

    def share(self) -> None:
        """Write the new patterns in the notebook, and learn all that is new there."""
        notes = self.notebook.notes
        for backward in False, True:
            found = self._workspaces[backward].patterns.unshared
            notes += [Note(self._start, backward, boxes, player, []) for boxes, player in found]
            found.clear()
        unread, self._notes_read = notes[self._notes_read :], len(notes)
        for note in (note for note in unread if note.holds_from(self._start)):
            if note.hauls:
                self._take_line(note)
            else:
                self._workspaces[note.backward].patterns.take(note.boxes, note.player)

    def _take_line(self, line: Note) -> None:
        """Make its positions meeting points, as if a search had found them."""
        workspace = self._workspaces[line.backward]
        tree = Tree(workspace.layout, len(line.boxes))
        workspace.layout.arrange(line.boxes, line.player)
        tree.add_line(line.hauls, workspace.seen, len(self._trails))
        self._trails.append(partial(tree.hauls, pulled=line.backward))
        left = line.last_boxes().difference(workspace.destination.targets)
        self._lines[line.backward].append((len(left), line))
        if line.start == WON:
            self.known_wins += tree.positions(tree.count - 1)[::-1]

    def opening(self, strategy: Strategy, dice: Random) -> Note | None:
        """The strategy's share of an earlier line: of those drawn, the one that left least."""
        if not (strategy.head_start and (lines := self._lines[strategy.backward])):
            return None
        _, line = min(dice.choices(lines, k=strategy.entrants), key=lambda each: each[0])
        return line._replace(hauls=line.hauls[: len(line.hauls) * strategy.head_start // 100])

    def note_line(self, search: FeatureSearch, backward: bool) -> None:
        if search.best >= 0 and search.tree.parent(search.best) >= 0:
            self.notebook.notes.append(Note(self._start, backward, *search.tree.line(search.best)))

    def optimal(self) -> OptimalSearch:
        return OptimalSearch(self._workspaces[False], self.boxes, self._player)

    def sweep(self, backward: bool) -> Sweep | None:
        """None if the floor is too large."""
        if not (packing := pack(self.floor)):
            return None
        own, other = self._workspaces[backward], self._workspaces[not backward]
        sweep = Sweep(len(self._trails), own, other, Bitboard(own.destination, *packing))
        self._trails.append(sweep.hauls)
        self._add_roots(sweep, backward)
        return sweep

    def by_features(
        self,
        strategy: Strategy,
        aim: Destination,
        plan: Plan | None = None,
        end: Iterable[int] = (),
    ) -> FeatureSearch:
        """A scout with sinks may be given boxes to `end` at, in place of the level's."""
        backward = strategy.backward
        own, other = self._workspaces[backward], self._workspaces[not backward]
        if end:
            own = Workspace(Destination(self.floor, own.destination.sign, end))
        scorer = Scorer(own, strategy, aim, plan)
        search = FeatureSearch(len(self._trails), own, other, scorer, strategy)
        self._trails.append(partial(search.tree.hauls, pulled=backward))
        self._add_roots(search, backward)
        return search

    def _add_roots(self, search: FeatureSearch | Sweep, backward: bool) -> None:
        if backward:
            layout = self._workspaces[True].layout
            layout.arrange(self._goals, min(set(self.floor.squares).difference(self._goals)))
            for player in layout.one_square_a_region():
                search.add_root(self._goals, player, True)
        else:
            search.add_root(self.boxes, self._player, self.boxes != self._goals)

    def settles(self, search: Search, backward: bool) -> bool:
        """Whether it has found a solution, or proved that there is none."""
        # A start with every box placed is not filed, so pulls cannot find it.
        is_proof = not backward or self.boxes != self._goals
        return search.end >= 0 or (search.exhausted and is_proof)

    def solution(self, search: Search, backward: bool) -> list[Haul] | None:
        if search.end < 0:
            return None
        if isinstance(search, OptimalSearch):
            return search.tree.hauls(search.end, False)
        hauls = self._trails[search.number](search.end)
        if search.met < 0:
            return hauls
        node, number = divmod(search.met, 1 << 24)
        others = self._trails[number](node)
        return others + hauls if backward else hauls + others
