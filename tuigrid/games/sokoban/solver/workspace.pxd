cimport cython

from tuigrid.games.sokoban.solver.corrals cimport Corrals
from tuigrid.games.sokoban.solver.destination cimport Destination
from tuigrid.games.sokoban.solver.deadlocks cimport Deadlocks
from tuigrid.games.sokoban.solver.fence cimport Fence
from tuigrid.games.sokoban.solver.hauls cimport Hauls
from tuigrid.games.sokoban.solver.layout cimport Layout
from tuigrid.games.sokoban.solver.storage cimport Index, num


@cython.final
cdef class Workspace:
    cdef readonly Destination destination
    cdef readonly Layout layout
    cdef readonly Deadlocks deadlocks
    cdef Fence fence
    cdef readonly Hauls hauls
    cdef readonly Index seen
    cdef Index lost
    cdef readonly Corrals corrals
    cpdef bint is_dead(self) except -1
    cdef Py_ssize_t movable_sides(self, num box) except -2
