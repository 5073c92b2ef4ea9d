cimport cython

from tuigrid.games.sokoban.solver.pruning.workspace cimport Workspace
from tuigrid.games.sokoban.solver.search.scorer cimport Scorer
from tuigrid.games.sokoban.solver.basics.storage cimport Budget, Column, Heaps, Index, num
from tuigrid.games.sokoban.solver.basics.tree cimport Tree

cdef num _WEIGHT, _RECORD, _CELL, _FIRST, _END, _ADVISORS, _PARTIAL, _ORDER, _PATTERNS, _RUT, _FIELDS
cdef num _ONLY_NEARBY, _LONGEST_LOCAL_LIST, _SHORTLIST, _TALLIES, _WORST


@cython.final
cdef class FeatureSearch:
    cdef num _advisors, _penalty, _faraway, _focus, _turn, _next_cell, _best_score
    cdef readonly num number, best, bettered, end, met
    cdef readonly bint exhausted, has_sinks, is_spent
    cdef readonly Tree tree
    cdef Workspace _workspace, _other
    cdef Scorer _scorer
    cdef bint _is_replaying, _is_local, _is_complete
    cdef Budget _budget
    cdef Column _nodes, _choices, _queues
    cdef Heaps _heaps
    cdef num _curiosity, _rivals, _dice
    cdef num[::1] _keys
    cdef Column _tallies, _cell_scores
    cdef Py_ssize_t _best_rival(self, num cell) except -2
    cdef inline num _slot(self, num node, num choice) noexcept
    @cython.locals(cost=num, tally=num)
    cdef inline num _staleness(self, num node, num choice) noexcept
    cdef num _rank(self, num node)
    cdef Index _cells
    cpdef void add_root(self, boxes, num player, bint filed)
    cpdef void run(self, num effort)
    cdef Py_ssize_t _choose_cell(self) except -2
    @cython.locals(node=num, source=num, to=num, side=num)
    cpdef num follow(self, boxes, num player, line)
    cpdef void commit(self, num node)
    cdef Py_ssize_t _haul(self, num node, num i, num to, num side, num weight) except -2
    cdef void _try_choice(self, num node)
    cdef bint _has_died(self, num node) except -1
    cdef int _file(self, num key, num node) except -1
    @cython.locals(local=bint, skipped=num)
    cdef Py_ssize_t _add_node(self, num parent, num weight, num sinks) except -2
    cdef int _recall_removals(self, num node, num sinks) except -1
    @cython.locals(waiting=num, is_partial=bint)
    cdef int _keep_best(self, num node) except -1
    cdef num _bring_forward(self, Column listed, num first, num end, num node, num advisors)
    cdef int _keep_all(self, num node, num extra) except -1
    cdef void _list_all(self, num node)
    cdef void _enqueue(self, num node)
