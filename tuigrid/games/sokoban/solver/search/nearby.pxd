cimport cython

from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num


@cython.final
cdef class Nearby:
    cdef Layout _layout
    cdef num radius, _width, _source
    cdef num[::1] _sides
    cdef int before(self, num moving) except -1
    cdef bint includes(self, num i) except -1
    @cython.locals(across=num)
    cdef inline bint _is_near(self, num one, num other) noexcept
