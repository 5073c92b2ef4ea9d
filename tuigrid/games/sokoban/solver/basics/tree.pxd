cimport cython

from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Column, Index, num


@cython.final
cdef class Tree:
    cdef Layout _layout
    cdef num _boxes, _width
    cdef readonly num count
    cdef Column _rows
    cdef Index nodes
    cdef Py_ssize_t add(self, num parent, num note) except -2
    cdef int load(self, num node) except -1
    cdef inline Py_ssize_t box(self, num node, num i) except -2
    cpdef num parent(self, num node)
    cdef num note(self, num node)
    cpdef list boxes(self, num node)
    cpdef list positions(self, num node)
    cpdef list hauls(self, num node, bint pulled)
    cpdef tuple line(self, num node)
    @cython.locals(source=num, to=num, side=num)
    cpdef void add_line(self, hauls, Index seen, num number)
