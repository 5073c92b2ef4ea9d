cimport cython

from tuigrid.games.sokoban.solver.pruning.suspects cimport Suspects
from tuigrid.games.sokoban.solver.pruning.patterns cimport Patterns
from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.pruning.deadlocks cimport Deadlocks
from tuigrid.games.sokoban.solver.pruning.fence cimport Fence
from tuigrid.games.sokoban.solver.basics.hauls cimport Hauls
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Index, num


@cython.final
cdef class Workspace:
    cdef readonly Destination destination
    cdef readonly Layout layout
    cdef readonly Deadlocks deadlocks
    cdef Fence fence
    cdef readonly Hauls hauls, plain_hauls
    cdef readonly Index seen
    cdef Suspects _suspects
    cdef readonly Patterns patterns
    cpdef bint is_dead(self) except -1
    cdef Py_ssize_t movable_sides(self, num box) except -2
