cimport cython

from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Column, num

cdef num _SQUARE, _CHILD, _SIBLING, _REGION, _FIELDS


@cython.final
cdef class Patterns:
    cdef Floor _floor
    cdef Layout _alone
    cdef num[::1] _roots
    cdef Column _tree
    cdef readonly num count
    cdef readonly list unshared
    cdef int add(self, Layout pattern) except -1
    cpdef void take(self, boxes, num player)
    @cython.locals(branch=num, one=num, region=num)
    cdef int _keep(self, Layout pattern) except -1
    @cython.locals(first=num, child=num)
    cdef Py_ssize_t _child(self, num parent, num square) except -1
    cdef bint occur_in(self, Layout layout) noexcept
    cdef bint _occur_from(self, Layout layout, num branch) noexcept
