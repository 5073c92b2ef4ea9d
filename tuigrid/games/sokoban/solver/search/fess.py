"""Feature-space search, after Shoham and Schaeffer, "The FESS Algorithm" (2020)."""

from __future__ import annotations

from collections.abc import Iterable

from tuigrid.games.sokoban.solver.basics.storage import Column, Heaps, Index
from tuigrid.games.sokoban.solver.basics.tree import Tree
from tuigrid.games.sokoban.solver.pruning.workspace import Workspace
from tuigrid.games.sokoban.solver.search.scorer import Scorer
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy

# The numbers kept for each node.
_WEIGHT = 0  # how many hauls on the way here had no advisor
_RECORD = 1  # the best score on the way here
_CELL = 2  # the cell of the position that had it
_FIRST = 3  # its untried choices, of which the first is next
_END = 4
_ADVISORS = 5  # those that have yet to see a choice of theirs live
_PARTIAL = 6  # whether some choices were left out: 1, or _ONLY_NEARBY
_ORDER = 7  # its place in the queue
_PATTERNS = 8  # how many deadlock patterns it has been tested for
_RUT = 9  # what its ruts cost, when they were last measured
_FIELDS = 10

_ONLY_NEARBY = 2
_LONGEST_LOCAL_LIST = 48
_SHORTLIST = 8
_TALLIES = 1 << 14
_WORST = 1 << 62


class FeatureSearch:
    """Files positions in cells by their features, and gives the cells turns.

    A turn tries the cell's choice of least weight, and of best score among those. A position that
    is no better than an ancestor stays in the ancestor's cell, so only progress earns more turns.
    With curiosity, a haul that the cell has often tried waits behind one that it has not.
    Every haul is tried in the end, so a search that `is_spent` is `exhausted`, and has proved that
    there is no way, unless it was made to `commit`.
    """

    def __init__(
        self,
        number: int,
        workspace: Workspace,
        other: Workspace,
        scorer: Scorer,
        strategy: Strategy,
    ) -> None:
        self.number, self._workspace, self._other = number, workspace, other
        self._scorer = scorer
        self.has_sinks = scorer.has_sinks
        self._advisors = sum(1 << advisor for advisor in strategy.advisors)
        self._penalty, self._focus = strategy.penalty, strategy.focus
        self._faraway, self._is_local = strategy.faraway, strategy.nearby > 0
        self._curiosity, self._rivals = strategy.curiosity, strategy.rivals
        self._dice = 1 + strategy.seed
        self._keys = workspace.layout.floor.keys
        self._budget = budget = workspace.layout.floor.budget
        self.tree = Tree(workspace.layout, workspace.destination.count)
        self._nodes, self._choices, self._heaps = Column(budget), Column(budget), Heaps(budget)
        self._cells, self._queues, self._cell_scores = Index(budget), Column(budget), Column(budget)
        self._tallies = Column(budget, _TALLIES if strategy.curiosity else 0)
        self._turn = self._next_cell = self.bettered = 0
        self._best_score = _WORST
        self.best = self.end = self.met = -1
        self.exhausted = self.is_spent = self._is_replaying = False
        self._is_complete = True

    def add_root(self, boxes: Iterable[int], player: int, filed: bool) -> None:
        """A root that is not `filed` can be reached again, as a new position."""
        self._workspace.layout.arrange(boxes, player)
        key = self._workspace.layout.walk()
        if self.tree.nodes.get(key) < 0 and not self._workspace.is_dead():
            node = self._add_node(-1, 0, 0)
            if filed:
                self._file(key, node)

    def run(self, effort: int) -> None:
        """Search for about that much effort, or until it has an `end` or `is_spent`."""
        stop = self._budget.effort + effort
        while self._budget.effort < stop and self.end < 0:
            cell = self._choose_cell()
            if cell < 0:
                self.is_spent = True
                self.exhausted = self._is_complete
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

    def follow(self, boxes: list[int], player: int, line: Iterable[tuple[int, int, int]]) -> int:
        """Make the hauls of a `Tree.line`, passing over any that cannot be made or that lose.

        Returns the last node, or -1 if the line's root is none of this search's.
        """
        layout, hauls = self._workspace.layout, self._workspace.plain_hauls
        layout.arrange(boxes, player)
        node = self.tree.nodes.get(layout.walk())
        self._is_replaying = True
        for source, to, side in line:
            if node < 0 or self.end >= 0:
                break
            self.tree.load(node)
            layout.walk()
            i = layout.index(source)
            if i >= 0:
                hauls.of_box(i, self._workspace.destination.sign, _WORST)
                child = self._haul(node, i, to, side, 0) if hauls.find(to, side) > 0 else -1
                node = child if child >= 0 else node
        self._is_replaying = False
        return node

    def commit(self, node: int) -> None:
        """After `follow`: search on from its last node alone, as if that were the root."""
        if node < 0 or self.end >= 0:
            return
        self.tree.load(node)
        self._workspace.layout.walk()
        if self._workspace.is_dead():
            return
        self._is_complete = False
        for cell in range(self._queues.length):
            self._queues.data[cell] = -1
        self._scorer.measure()
        self._nodes.data[node * _FIELDS + _RECORD] = self._scorer.score
        self._best_score = self._scorer.score
        self.best = node
        self._enqueue(node)

    def _try_choice(self, node: int) -> None:
        scorer, row = self._scorer, node * _FIELDS
        self.tree.load(node)
        self._recall_removals(node, 0)
        if self._has_died(node):
            return
        if scorer.ruts is not None:
            known, self._nodes.data[row + _RUT] = self._nodes.data[row + _RUT], scorer.ruts.cost(0)
            if self._nodes.data[row + _RUT] > known:  # it goes back in the queue, lower down
                return
            scorer.ruts.cost(1)
        if self._nodes.data[row + _FIRST] == self._nodes.data[row + _END]:
            self._list_all(node)
            return
        choice = self._choices.data[self._nodes.data[row + _FIRST] + 1]
        self._nodes.data[row + _FIRST] += 2
        if self._curiosity:
            self._tallies.data[self._slot(node, choice)] += 1
        backers = scorer.backers_of(choice) & self._nodes.data[row + _ADVISORS]
        i, to, side = scorer.box_of(choice), scorer.square_of(choice), scorer.side_of(choice)
        count = self.tree.count
        if self._haul(node, i, to, side, backers == 0) == count:
            self._nodes.data[row + _ADVISORS] &= ~backers

    def _haul(self, node: int, i: int, to: int, side: int, weight: int) -> int:
        """From the loaded node. Returns the node that it leads to, or -1 if that is lost."""
        workspace, layout = self._workspace, self._workspace.layout
        sinks = 0
        if to:
            layout.player = to + layout.floor.step[side]
        else:
            layout.walk()
            workspace.is_dead()
            sinks = self._scorer.sinks_reached(i)
            self._recall_removals(node, sinks)
        layout.move(i, to)
        key = layout.walk()
        known = self.tree.nodes.get(key)
        if known >= 0:
            return known
        if not self.has_sinks:
            self.met = self._other.seen.get(key)
            is_home = workspace.destination.sign < 0 and layout.key == workspace.destination.key
            if self.met >= 0 or is_home:
                self.end = self.tree.add(node, 0)
                return -1
        if workspace.is_dead():
            return -1
        child = self._add_node(node, self._nodes.data[node * _FIELDS + _WEIGHT] + weight, sinks)
        self._file(key, child)
        if self.has_sinks and not self._scorer.unplaced:
            self.end = self.best = child
        return child

    def _has_died(self, node: int) -> bool:
        """Whether the loaded node holds a pattern that was learned after it. It is then spent."""
        patterns, row = self._workspace.patterns, node * _FIELDS
        if self._nodes.data[row + _PATTERNS] == patterns.count:
            return False
        self._nodes.data[row + _PATTERNS] = patterns.count
        if not patterns.occur_in(self._workspace.layout):
            return False
        self._nodes.data[row + _FIRST] = self._nodes.data[row + _END]
        self._nodes.data[row + _PARTIAL] = 0
        return True

    def _recall_removals(self, node: int, sinks: int) -> None:
        """Tell the deadlock test which sinks each box taken away could have gone to."""
        deadlocks = self._workspace.deadlocks
        deadlocks.options[0] = sinks
        deadlocks.gone_count = sinks != 0
        while self.has_sinks and node >= 0:
            if self.tree.note(node):
                deadlocks.options[deadlocks.gone_count] = self.tree.note(node)
                deadlocks.gone_count += 1
            node = self.tree.parent(node)

    def _file(self, key: int, node: int) -> None:
        self.tree.nodes.put(key, node)
        if not self.has_sinks and self._workspace.seen.get(key) < 0:
            self._workspace.seen.put(key, node << 24 | self.number)

    def _add_node(self, parent: int, weight: int, sinks: int) -> int:
        scorer = self._scorer
        self._budget.count_node()
        node = self.tree.add(parent, sinks)
        row = self._nodes.extend(_FIELDS)
        scorer.measure()
        local = False
        if parent >= 0 and scorer.score >= self._nodes.data[parent * _FIELDS + _RECORD]:
            local = self._is_local and not self._workspace.fence.choice
            record = self._nodes.data[parent * _FIELDS + _RECORD]
            cell = self._nodes.data[parent * _FIELDS + _CELL]
        else:
            record = scorer.score
            cell = self._cells.get(scorer.cell)
            if cell < 0:
                cell = self._next_cell = self._queues.append(-1)
                self._cells.put(scorer.cell, cell)
                self._cell_scores.append(record)
        if scorer.score < self._best_score:
            self._best_score = scorer.score
            self.best = node
            self.bettered += 1
        self._nodes.data[row + _WEIGHT] = weight
        self._nodes.data[row + _RUT] = 0 if scorer.ruts is None else scorer.ruts.cost(0)
        self._nodes.data[row + _PATTERNS] = self._workspace.patterns.count
        self._nodes.data[row + _ORDER] = scorer.score + self._penalty * (weight + 2)
        self._nodes.data[row + _RECORD] = record
        self._nodes.data[row + _CELL] = cell
        self._nodes.data[row + _ADVISORS] = self._advisors
        if self._is_replaying:  # few of these are ever searched from, so they are listed later
            self._nodes.data[row + _PARTIAL] = 1
            self._nodes.data[row + _ORDER] = scorer.score
            self._enqueue(node)
            return node
        # To move the same box again leads only where the parent's hauls do.
        skipped = self._workspace.layout.moved if parent >= 0 and not scorer.is_short else -1
        source = self.tree.box(parent, self._workspace.layout.moved) if local else 0
        scorer.list_choices(node, False, skipped, max(parent, 0), source)
        if local and scorer.choices.length <= 2 * _LONGEST_LOCAL_LIST:
            self._keep_all(node, 0)
        else:
            self._keep_best(node)
        if local:
            self._nodes.data[row + _PARTIAL] = _ONLY_NEARBY
        self._enqueue(node)
        return node

    def _slot(self, node: int, choice: int) -> int:
        """Where a haul is tallied, for the node's cell. Slots that collide do no harm."""
        box, to = self.tree.box(node, self._scorer.box_of(choice)), self._scorer.square_of(choice)
        cell = self._nodes.data[node * _FIELDS + _CELL]
        return (self._keys[box] >> 20 ^ self._keys[to] ^ cell * 7919) & (_TALLIES - 1)

    def _staleness(self, node: int, choice: int) -> int:
        tally = self._tallies.data[self._slot(node, choice)] if self._curiosity else 0
        cost = 0
        while tally:
            tally >>= 1
            cost += self._curiosity
        return cost

    def _keep_best(self, node: int) -> None:
        """Most nodes never get past their first few choices, so keep only those.

        The advisors have a choice each before any has a second.
        """
        listed, waiting = self._scorer.choices, 0
        kept = min(listed.length, 2 * _SHORTLIST)
        for place in range(0, kept, 2):
            waiting = waiting or self._advisors
            self._bring_forward(listed, place, listed.length, node, waiting)
            backers = self._scorer.backers_of(listed.data[place + 1]) & waiting
            waiting = waiting ^ backers if backers else 0
        is_partial = self._scorer.is_partial or kept < listed.length
        self._nodes.data[node * _FIELDS + _PARTIAL] = is_partial
        listed.length = kept
        self._keep_all(node, 0)

    def _list_all(self, node: int) -> None:
        row = node * _FIELDS
        extra = self._faraway if self._nodes.data[row + _PARTIAL] == _ONLY_NEARBY else 0
        self._nodes.data[row + _PARTIAL] = 0
        self._workspace.layout.walk()
        if self._workspace.is_dead():
            return
        self._scorer.measure()
        self._scorer.list_choices(node, True, -1, 0, 0)
        self._keep_all(node, extra)

    def _keep_all(self, node: int, extra: int) -> None:
        listed, row = self._scorer.choices, node * _FIELDS
        first = self._choices.extend(listed.length)
        for place in range(0, listed.length, 2):
            self._choices.data[first + place] = listed.data[place] + extra
            self._choices.data[first + place + 1] = listed.data[place + 1]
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
            wait = self._faraway if self._nodes.data[row + _PARTIAL] == _ONLY_NEARBY else 0
            return self._nodes.data[row + _ORDER] + self._nodes.data[row + _RUT] + wait
        advisors = self._nodes.data[row + _ADVISORS]
        order = self._bring_forward(self._choices, first, end, node, advisors)
        self._nodes.data[row + _ORDER] = order + self._penalty * self._nodes.data[row + _WEIGHT]
        return self._nodes.data[row + _ORDER] + self._nodes.data[row + _RUT]

    def _bring_forward(self, listed: Column, first: int, end: int, node: int, advisors: int) -> int:
        """Swap the best of some choices with the first. Returns what it costs."""
        least, best = _WORST, first
        for place in range(first, end, 2):
            score = listed.data[place]
            if not self._scorer.backers_of(listed.data[place + 1]) & advisors:
                score += self._penalty
            if score < least:
                score += self._staleness(node, listed.data[place + 1])
                if score < least:
                    least, best = score, place
        for half in range(2):
            kept = listed.data[first + half]
            listed.data[first + half] = listed.data[best + half]
            listed.data[best + half] = kept
        self._budget.spend(10 + ((end - first) >> 2))
        return least
