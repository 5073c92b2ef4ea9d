cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.pruning.patterns cimport Patterns
from tuigrid.games.sokoban.solver.basics.storage cimport Budget, Column, Index, num

cdef num _OPEN, _SHUT, _UNSURE, _FROZEN_OFF_TARGET, _FIRST_TRY, _LARGEST_FENCE, _FIRST_RETRY, _FIRST_WIDENING
cdef num _PROVED


@cython.final
cdef class Corrals:
    cdef Destination _destination
    cdef Layout _few
    cdef num[::1] _zone, _sides, _assumed, _kept, _queue
    cdef num _stamp, _searches
    cdef readonly Patterns patterns
    cdef Index _meetings, _visits
    cdef Column _stack, _keys
    cdef bint is_dead(self, Layout layout) except -1
    @cython.locals(met=num, limit=num)
    cdef bint _is_shut(self, Layout layout, num region) except -1
    cdef Py_ssize_t _search_from_here(self, num limit) except -2
    cdef int _learn(self, num limit) except -1
    @cython.locals(most=num, head=num, tail=num)
    cdef int _widen(self, Layout layout, num region, num met) except -1
    cdef int _gather(self, Layout layout, num region) except -1
    cdef int _gather_round(self, Layout layout, num square) except -1
    cdef Py_ssize_t _search(self, num limit) except -2
    cdef bint _is_open(self) except -1
    cdef void _save_moves(self)
    cdef int _freeze(self, num box, num depth) except -1
    cdef int _save(self, num player) except -1
    cdef int _restore(self) except -1
