cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.pruning.deadlocks cimport Reach
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Column, num


@cython.final
cdef class Blockers:
    cdef Destination _destination
    cdef Column _pairs
    cdef num[::1] _first, _free, _counted, clashes
    cdef int _find_pairs(self) except -1
    cdef Py_ssize_t count(self, Layout layout) except -2
    cdef void shift(self, num source, num to)
