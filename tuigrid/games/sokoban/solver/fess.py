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
_ORDER = 7  # its place in the queue
_FIELDS = 8

_SHORTLIST = 4
_TALLIES = 1 << 14
_WORST = 1 << 62


class FeatureSearch:
    """Files positions in cells by their features, and gives the cells turns.

    A turn tries the cell's choice of least weight, and of best score among those. A position that
    is no better than an ancestor stays in the ancestor's cell, so only progress earns more turns.
    With curiosity, a haul that the cell has often tried waits behind one that it has not.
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
        self._curiosity = strategy.curiosity
        self._rivals = strategy.rivals
        self._dice = 1 + strategy.seed
        self._keys = self._front.course.floor.keys
        self._tallies = Column(self._budget)
        self._tallies.extend(_TALLIES if strategy.curiosity else 0)
        self._cell_scores = Column(self._budget)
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
            # Its choice may have been tried from other positions while it waited.
            if not self._curiosity or self._rank(node) <= self._heaps.key(node):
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
                return self._best_rival(cell)
        return -1

    def _best_rival(self, cell: int) -> int:
        for _ in range(self._rivals - 1):
            self._dice = self._dice * 48271 % 0x7FFFFFFF
            rival = self._dice % self._queues.length
            is_better = self._cell_scores.data[rival] < self._cell_scores.data[cell]
            if is_better and self._queues.data[rival] >= 0:
                cell = rival
        return cell

    def _try_choice(self, node: int) -> None:
        front, layout, row = self._front, self._front.layout, node * _FIELDS
        self.tree.load(node)
        self._recall_removals(node, 0)
        if self._nodes.data[row + _FIRST] == self._nodes.data[row + _END]:
            self._list_all(node)
            return
        choice = self._choices.data[self._nodes.data[row + _FIRST] + 1]
        self._nodes.data[row + _FIRST] += 2
        if self._curiosity:
            self._tallies.data[self._slot(node, choice)] += 1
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
            self._front.seen.put(key, node << 24 | self._number)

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
                self._cell_scores.append(record)
        if guide.score < self._best_score:
            self._best_score = guide.score
            self.best = node
        self._nodes.data[row + _WEIGHT] = weight
        self._nodes.data[row + _ORDER] = guide.score + self._penalty * (weight + 2)
        self._nodes.data[row + _RECORD] = record
        self._nodes.data[row + _CELL] = cell
        self._nodes.data[row + _ADVISORS] = self._advisors
        # To move the same box again leads only where the parent's hauls do.
        guide.list_choices(False, self._front.layout.moved if parent >= 0 else -1)
        self._keep_shortlists(node)
        self._enqueue(node)
        return node

    def _slot(self, node: int, choice: int) -> int:
        """Where a haul is tallied, for the node's cell. Slots that collide do no harm."""
        box, to = self.tree.box(node, choice >> 22 & 0xFFFFF), choice >> 2 & 0xFFFFF
        cell = self._nodes.data[node * _FIELDS + _CELL]
        return (self._keys[box] >> 20 ^ self._keys[to] ^ cell * 7919) & (_TALLIES - 1)

    def _staleness(self, node: int, choice: int) -> int:
        tally = self._tallies.data[self._slot(node, choice)] if self._curiosity else 0
        cost = 0
        while tally:
            tally >>= 1
            cost += self._curiosity
        return cost

    def _keep_shortlists(self, node: int) -> None:
        """Most nodes never get past each advisor's best few choices, so keep only those."""
        listed = self._guide.choices
        advisors = self._advisors | 0x400
        row = node * _FIELDS
        for choice in range(listed.length >> 1 if self._curiosity else 0):
            listed.data[2 * choice] += self._staleness(node, listed.data[2 * choice + 1])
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
                    self._choices.append(score - self._staleness(node, listed.data[2 * choice + 1]))
                    self._choices.append(listed.data[2 * choice + 1])
                    break
        self._nodes.data[row + _FIRST] = first
        self._nodes.data[row + _END] = self._choices.length
        self._nodes.data[row + _PARTIAL] = (
            self._guide.is_partial or self._choices.length - first < listed.length
        )
        self._budget.spend(listed.length)

    def _list_all(self, node: int) -> None:
        row = node * _FIELDS
        self._nodes.data[row + _PARTIAL] = 0
        self._front.layout.walk()
        if self._front.is_dead():
            return
        self._guide.measure()
        self._guide.list_choices(True, -1)
        listed = self._guide.choices
        first = self._choices.extend(listed.length)
        for place in range(listed.length):
            self._choices.data[first + place] = listed.data[place]
        self._nodes.data[row + _FIRST] = first
        self._nodes.data[row + _END] = self._choices.length

    def _enqueue(self, node: int) -> None:
        row = node * _FIELDS
        is_spent = self._nodes.data[row + _FIRST] == self._nodes.data[row + _END]
        if not is_spent or self._nodes.data[row + _PARTIAL]:
            cell = self._nodes.data[row + _CELL]
            order = self._rank(node)
            self._queues.data[cell] = self._heaps.push(self._queues.data[cell], node, order)

    def _rank(self, node: int) -> int:
        """Bring the node's best choice to the front of its list. Returns its place in the queue."""
        row = node * _FIELDS
        first, end = self._nodes.data[row + _FIRST], self._nodes.data[row + _END]
        if first == end:
            return self._nodes.data[row + _ORDER]
        advisors = self._nodes.data[row + _ADVISORS]
        order, best = _WORST, first
        for place in range(first, end, 2):
            score = self._choices.data[place]
            if not self._choices.data[place + 1] >> 42 & advisors:
                score += self._penalty
            if score < order:
                score += self._staleness(node, self._choices.data[place + 1])
                if score < order:
                    order, best = score, place
        for half in range(2):
            kept = self._choices.data[first + half]
            self._choices.data[first + half] = self._choices.data[best + half]
            self._choices.data[best + half] = kept
        self._budget.spend(10 + ((end - first) >> 2))
        self._nodes.data[row + _ORDER] = order + self._penalty * self._nodes.data[row + _WEIGHT]
        return self._nodes.data[row + _ORDER]
