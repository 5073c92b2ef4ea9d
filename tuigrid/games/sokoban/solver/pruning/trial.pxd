cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Column, Index, num
from tuigrid.games.sokoban.solver.pruning.patterns cimport Patterns

cdef num _FROZEN_OFF_TARGET, _MOST_BOXES, _PROVED


@cython.final
cdef class Trial:
    cdef Destination _destination
    cdef Layout few
    cdef readonly Patterns patterns
    cdef bint is_acquitted
    cdef num[::1] _zone, _sides, _assumed
    cdef num _stamp, _searches
    cdef Index _visits
    cdef Column _stack, _keys
    cdef int begin(self, num player) except -1
    cdef int take_in(self, Layout layout, num square) except -1
    cdef bint has(self, num square) noexcept
    cdef bint convicts(self, num limit) except -1
    @cython.locals(is_lost=bint)
    cdef bint _search(self, num limit) except -1
    cdef bint _is_free(self) except -1
    cdef void _save_moves(self)
    cdef int _freeze(self, num box, num depth) except -1
    cdef int _save(self, num player) except -1
    cdef int _restore(self) except -1
