cimport cython

from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.storage cimport num


@cython.final
cdef class Hauls:
    cdef Layout layout
    cdef num[::1] allowed, to, side, length, before, shape, _sides, _seen
    cdef num count, _search
    cdef int begin(self)
    cdef int start(self, num square, num sides)
    cdef int spread(self, num sign, num limit)
    cdef int of_box(self, num i, num sign, num limit)
    cdef num find(self, num square, num side)
    cdef num open_sides(self, num square)
