cimport cython

from tuigrid.games.sokoban.solver.course cimport Course
from tuigrid.games.sokoban.solver.deadlocks cimport Deadlocks
from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.storage cimport Budget, Column, Index, num

cdef num _OPEN, _SHUT, _UNSURE, _FROZEN_OFF_TARGET, _FIRST_TRY, _LARGEST_FENCE


@cython.final
cdef class Fence:
    cdef Course _course
    cdef Deadlocks _deadlocks
    cdef num[::1] _inside, _chosen, _boxes
    cdef num _count, _stamp, _choice
    cdef bint _has_work
    cdef int choose(self, Layout layout) except -1
    cdef bint allows(self, num box) except -1
    cdef Py_ssize_t _pushes_into(self, Layout layout, num region) except -2
    cdef int _take_in(self, Layout layout, num square) except -1
    cdef int _take_box(self, num box) except -1


@cython.final
cdef class Corrals:
    cdef Course _course
    cdef Layout _few
    cdef num[::1] _zone, _sides, _assumed
    cdef num _stamp
    cdef Index _verdicts, _visits
    cdef Column _stack, _keys
    cdef bint is_dead(self, Layout layout) except -1
    cdef bint _is_shut(self, Layout layout, num region) except -1
    cdef int _gather(self, Layout layout, num region) except -1
    cdef int _gather_round(self, Layout layout, num square) except -1
    cdef Py_ssize_t _search(self, num limit) except -2
    cdef bint _is_open(self) except -1
    cdef void _save_moves(self)
    cdef int _freeze(self, num box, num depth) except -1
    cdef int _save(self, num player) except -1
    cdef int _restore(self) except -1
