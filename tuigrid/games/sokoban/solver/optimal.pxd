cimport cython

from tuigrid.games.sokoban.solver.corrals cimport Corrals, Fence
from tuigrid.games.sokoban.solver.course cimport Course, Matching
from tuigrid.games.sokoban.solver.deadlocks cimport Deadlocks
from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.storage cimport Heaps, num
from tuigrid.games.sokoban.solver.tree cimport Tree


@cython.final
cdef class OptimalSearch:
    cdef Course _course
    cdef Layout _layout
    cdef Tree _tree
    cdef Deadlocks _deadlocks
    cdef Corrals _corrals
    cdef Fence _fence
    cdef Matching _matching
    cdef Heaps _heaps
    cdef num[::1] _pushes
    cdef num _open, _greed
    cpdef list run(self)
    cdef int _expand(self, num node)
