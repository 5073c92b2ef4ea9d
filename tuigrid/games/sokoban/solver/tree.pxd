cimport cython

from tuigrid.games.sokoban.solver.layout cimport Layout
from tuigrid.games.sokoban.solver.storage cimport Column, Index, num


@cython.final
cdef class Tree:
    cdef Layout _layout
    cdef num _boxes, _width
    cdef readonly num count
    cdef Column _rows
    cdef Index nodes
    cdef num add(self, num parent, num note)
    cdef int load(self, num node)
    cdef inline num box(self, num node, num i)
    cpdef num parent(self, num node)
    cdef num note(self, num node)
    cpdef list boxes(self, num node)
    cpdef list hauls(self, num node, bint pulled)
