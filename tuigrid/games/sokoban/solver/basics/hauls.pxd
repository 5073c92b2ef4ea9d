cimport cython

from tuigrid.games.sokoban.solver.basics.groups cimport Groups
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num


@cython.final
cdef class Hauls:
    cdef Layout layout
    cdef Groups groups
    cdef num[::1] allowed, to, side, length, before, shape, _sides, _seen, _stops
    cdef num count, bridges, _search
    cdef int _begin(self) except -1
    cdef int _start(self, num square, num sides) except -1
    cdef int _spread(self, num sign, num limit) except -1
    cdef int of_box(self, num i, num sign, num limit) except -1
    cdef Py_ssize_t find(self, num square, num side) except -2
    @cython.locals(sides=num)
    cdef int lead_to(self, num[::1] targets, num first, num stride, num sign) except -1
