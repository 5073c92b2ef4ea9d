cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination, Matching
from tuigrid.games.sokoban.solver.pruning.workspace cimport Workspace
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Heaps, num
from tuigrid.games.sokoban.solver.basics.tree cimport Tree


@cython.final
cdef class OptimalSearch:
    cdef Destination _destination
    cdef Layout _layout
    cdef readonly Tree tree
    cdef readonly num end
    cdef readonly bint exhausted
    cdef Workspace _workspace
    cdef Matching _matching
    cdef Heaps _heaps
    cdef num[::1] _pushes
    cdef num _open
    cpdef void run(self, num effort)
    cdef int _expand(self, num node) except -1
