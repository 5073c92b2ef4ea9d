cimport cython

from tuigrid.games.sokoban.solver.basics.groups cimport Groups
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num


@cython.final
cdef class Hauls:
    cdef Layout layout
    cdef Groups groups
    cdef num[::1] allowed, to, side, length, before, shape, _sides, _seen, _stops
    cdef num count, bridges, _search
    cdef int begin(self) except -1
    cdef int start(self, num square, num sides) except -1
    cdef int spread(self, num sign, num limit) except -1
    cdef int of_box(self, num i, num sign, num limit) except -1
    cdef Py_ssize_t find(self, num square, num side) except -2
    cdef Py_ssize_t open_sides(self, num square) except -2
