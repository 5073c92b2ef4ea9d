cimport cython

from tuigrid.games.sokoban.solver.course cimport Course
from tuigrid.games.sokoban.solver.deadlocks cimport Deadlocks, Thaw
from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.storage cimport Budget, Column, Index, num

cdef num _OPEN, _SHUT, _UNSURE, _FIRST_TRY, _LARGEST_FENCE


@cython.final
cdef class Fence:
    cdef Course _course
    cdef Deadlocks _deadlocks
    cdef num[::1] _inside, _chosen, _boxes
    cdef num _count, _stamp, _choice
    cdef bint _has_work
    cdef int choose(self, Layout layout)
    cdef int allow_all(self)
    cdef bint allows(self, num box)
    cdef num _pushes_into(self, Layout layout, num region)
    cdef int _take_in(self, Layout layout, num square)
    cdef int _take_box(self, num box)


@cython.final
cdef class Corrals:
    cdef Course _course
    cdef Layout _few
    cdef Thaw _thaw
    cdef num[::1] _zone, _inner
    cdef num _stamp, _inner_count
    cdef Index _verdicts, _visits
    cdef Column _stack, _keys
    cdef bint is_dead(self, Layout layout, num moved)
    cdef bint _is_shut(self, Layout layout, num region)
    cdef int _gather(self, Layout layout, num region)
    cdef int _gather_round(self, Layout layout, num square)
    cdef num _search(self, num limit)
    cdef bint _is_open(self)
    cdef int _save_moves(self, num leaving)
    cdef int _save(self, num moved, num to, num player)
    cdef int _restore(self)
