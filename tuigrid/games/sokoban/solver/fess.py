# cython: auto_pickle=False
"""Feature-space search, after Shoham and Schaeffer, "The FESS Algorithm" (2020)."""

from __future__ import annotations

from collections.abc import Iterable

from tuigrid.games.sokoban.solver.front import Front
from tuigrid.games.sokoban.solver.guide import Guide
from tuigrid.games.sokoban.solver.storage import Column, Heaps, Index, zeros
from tuigrid.games.sokoban.solver.strategy import Strategy
from tuigrid.games.sokoban.solver.tree import Tree

# The numbers kept for each node.
_WEIGHT = 0  # how many hauls on the way here had no advisor
_RECORD = 1  # the best score on the way here
_CELL = 2  # the cell of the position that had it
_FIRST = 3  # its untried choices, of which the first is next
_END = 4
_ADVISORS = 5  # those that have yet to see a choice of theirs live
_PARTIAL = 6  # whether some choices were left out
_FIELDS = 7

_SHORTLIST = 4
_WORST = 1 << 62


class FeatureSearch:
    """Files positions in cells by their features, and gives the cells turns.

    A turn tries the cell's choice of least weight, and of best score among those. A position that
    is no better than an ancestor stays in the ancestor's cell, so only progress earns more turns.
    Every haul is tried in the end, so a search that runs out has proved that there is no way.
    """

    def __init__(
        self, number: int, front: Front, other: Front, guide: Guide, strategy: Strategy
    ) -> None:
        self._number = number
        self._front = front
        self._other = other
        self._guide = guide
        self.has_sinks = self._guide.has_sinks
        self._advisors = sum(1 << advisor for advisor in strategy.advisors)
        self._penalty = strategy.penalty
        self._focus = strategy.focus
        self._budget = self._front.course.floor.budget
        self.tree = Tree(front.layout, front.course.count)
        self._nodes = Column(self._budget)
        self._choices = Column(self._budget)
        self._heaps = Heaps(self._budget)
        self._cells = Index(self._budget)
        self._queues = Column(self._budget)
        self._turn = 0
        self._next_cell = 0
        self._shortlists = zeros(11 * _SHORTLIST)
        self._best_score = _WORST
        self.best = -1
        self.end = -1
        self.met = -1
        self.exhausted = False

    def add_root(self, boxes: Iterable[int], player: int, filed: bool) -> None:
        """A root that is not `filed` can be reached again, as a new position."""
        self._front.layout.arrange(boxes, player)
        key = self._front.layout.walk()
        if self.tree.nodes.get(key) < 0 and not self._front.is_dead():
            node = self._add_node(-1, 0, 0)
            if filed:
                self._file(key, node)

    def run(self, effort: int) -> None:
        """Search for about that much effort, or until it has an `end` or is `exhausted`."""
        stop = self._budget.effort + effort
        while self._budget.effort < stop and self.end < 0:
            cell = self._choose_cell()
            if cell < 0:
                self.exhausted = True
                break
            node = self._queues.data[cell]
            self._queues.data[cell] = self._heaps.pop(node)
            self._try_choice(node)
            self._enqueue(node)
        self._recall_removals(-1, 0)

    def _choose_cell(self) -> int:
        self._turn += 1
        if self.best >= 0 and self._turn % 4 < self._focus:
            cell = self._nodes.data[self.best * _FIELDS + _CELL]
            if self._queues.data[cell] >= 0:
                return cell
        for _ in range(self._queues.length):
            cell = self._next_cell
            self._next_cell = (cell + 1) % self._queues.length
            if self._queues.data[cell] >= 0:
                return cell
        return -1

    def _try_choice(self, node: int) -> None:
        front, layout, row = self._front, self._front.layout, node * _FIELDS
        self.tree.load(node)
        self._recall_removals(node, 0)
        if self._nodes.data[row + _FIRST] == self._nodes.data[row + _END]:
            self._list_all(row)
            return
        choice = self._choices.data[self._nodes.data[row + _FIRST] + 1]
        self._nodes.data[row + _FIRST] += 2
        backers = choice >> 42 & self._nodes.data[row + _ADVISORS]
        i, to = choice >> 22 & 0xFFFFF, choice >> 2 & 0xFFFFF
        sinks = 0
        if to:
            layout.player = to + layout.floor.step[choice & 3]
        else:
            layout.walk()
            front.is_dead()
            sinks = self._guide.sinks_reached(i)
            self._recall_removals(node, sinks)
        layout.move(i, to)
        key = layout.walk()
        if self.tree.nodes.get(key) >= 0 or front.lost.get(key) >= 0:
            return
        if not self.has_sinks:
            self.met = self._other.seen.get(key)
            if self.met >= 0 or (front.course.sign < 0 and layout.key == front.course.key):
                self.end = self.tree.add(node, 0)
                return
        if front.is_dead():
            if not self.has_sinks:
                front.lost.put(key, 0)
            return
        self._nodes.data[row + _ADVISORS] &= ~backers
        child = self._add_node(node, self._nodes.data[row + _WEIGHT] + (backers == 0), sinks)
        self._file(key, child)
        if self.has_sinks and not self._guide.unplaced:
            self.end = self.best = child

    def _recall_removals(self, node: int, sinks: int) -> None:
        """Tell the deadlock test which sinks each box taken away could have gone to."""
        deadlocks = self._front.deadlocks
        deadlocks.options[0] = sinks
        deadlocks.gone_count = sinks != 0
        while self.has_sinks and node >= 0:
            if self.tree.note(node):
                deadlocks.options[deadlocks.gone_count] = self.tree.note(node)
                deadlocks.gone_count += 1
            node = self.tree.parent(node)

    def _file(self, key: int, node: int) -> None:
        self.tree.nodes.put(key, node)
        if not self.has_sinks and self._front.seen.get(key) < 0:
            self._front.seen.put(key, node << 10 | self._number)

    def _add_node(self, parent: int, weight: int, sinks: int) -> int:
        guide = self._guide
        self._budget.count_node()
        node = self.tree.add(parent, sinks)
        row = self._nodes.extend(_FIELDS)
        guide.measure()
        if parent >= 0 and guide.score >= self._nodes.data[parent * _FIELDS + _RECORD]:
            record = self._nodes.data[parent * _FIELDS + _RECORD]
            cell = self._nodes.data[parent * _FIELDS + _CELL]
        else:
            record = guide.score
            cell = self._cells.get(guide.cell)
            if cell < 0:
                cell = self._next_cell = self._queues.append(-1)
                self._cells.put(guide.cell, cell)
        if guide.score < self._best_score:
            self._best_score = guide.score
            self.best = node
        self._nodes.data[row + _WEIGHT] = weight
        self._nodes.data[row + _RECORD] = record
        self._nodes.data[row + _CELL] = cell
        self._nodes.data[row + _ADVISORS] = self._advisors
        guide.list_choices()
        self._keep_shortlists(row)
        self._enqueue(node)
        return node

    def _keep_shortlists(self, row: int) -> None:
        """Most nodes never get past each advisor's best few choices, so keep only those."""
        listed = self._guide.choices
        advisors = self._advisors | 0x400
        for place in range(11 * _SHORTLIST):
            self._shortlists[place] = _WORST
        for choice in range(listed.length >> 1):
            score = listed.data[2 * choice]
            backers = listed.data[2 * choice + 1] >> 42 & advisors
            for advisor in range(10 if backers == 0x400 else 0, 11):
                place = (advisor + 1) * _SHORTLIST - 1
                if backers >> advisor & 1 and score < self._shortlists[place]:
                    while place > advisor * _SHORTLIST and score < self._shortlists[place - 1]:
                        self._shortlists[place] = self._shortlists[place - 1]
                        place -= 1
                    self._shortlists[place] = score
        first = self._choices.length
        for choice in range(listed.length >> 1):
            score = listed.data[2 * choice]
            backers = listed.data[2 * choice + 1] >> 42 & advisors
            for advisor in range(10 if backers == 0x400 else 0, 11):
                cut = self._shortlists[(advisor + 1) * _SHORTLIST - 1]
                if backers >> advisor & 1 and score <= cut:
                    self._choices.append(score)
                    self._choices.append(listed.data[2 * choice + 1])
                    break
        self._nodes.data[row + _FIRST] = first
        self._nodes.data[row + _END] = self._choices.length
        self._nodes.data[row + _PARTIAL] = self._choices.length - first < listed.length
        self._budget.spend(listed.length)

    def _list_all(self, row: int) -> None:
        self._nodes.data[row + _PARTIAL] = 0
        self._front.layout.walk()
        if self._front.is_dead():
            return
        self._guide.measure()
        self._guide.list_choices()
        listed = self._guide.choices
        first = self._choices.extend(listed.length)
        for place in range(listed.length):
            self._choices.data[first + place] = listed.data[place]
        self._nodes.data[row + _FIRST] = first
        self._nodes.data[row + _END] = self._choices.length

    def _enqueue(self, node: int) -> None:
        """Bring the node's best choice to the front of its list, and queue the node for it."""
        row = node * _FIELDS
        first, end = self._nodes.data[row + _FIRST], self._nodes.data[row + _END]
        if first == end:
            if not self._nodes.data[row + _PARTIAL]:
                return
            order = self._heaps.key(node)
        else:
            advisors = self._nodes.data[row + _ADVISORS]
            order, best = _WORST, first
            for place in range(first, end, 2):
                score = self._choices.data[place]
                if not self._choices.data[place + 1] >> 42 & advisors:
                    score += self._penalty
                if score < order:
                    order, best = score, place
            for half in range(2):
                kept = self._choices.data[first + half]
                self._choices.data[first + half] = self._choices.data[best + half]
                self._choices.data[best + half] = kept
            order += self._penalty * self._nodes.data[row + _WEIGHT]
            self._budget.spend(10 + ((end - first) >> 2))
        cell = self._nodes.data[row + _CELL]
        self._queues.data[cell] = self._heaps.push(self._queues.data[cell], node, order)
