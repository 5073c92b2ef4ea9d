cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.pruning.deadlocks cimport Deadlocks
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num


@cython.final
cdef class Fence:
    cdef Destination _destination
    cdef Deadlocks _deadlocks
    cdef num[::1] _inside, _chosen, _boxes
    cdef num _count, _stamp, choice
    cdef bint _has_work
    cdef int choose(self, Layout layout) except -1
    cdef bint allows(self, num box) except -1
    cdef Py_ssize_t _pushes_into(self, Layout layout, num region) except -2
    cdef int _take_in(self, Layout layout, num square) except -1
    cdef int _take_box(self, num box) except -1
