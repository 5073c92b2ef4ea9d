cimport cython

from tuigrid.games.sokoban.solver.corrals cimport Corrals, Fence
from tuigrid.games.sokoban.solver.course cimport Course
from tuigrid.games.sokoban.solver.deadlocks cimport Deadlocks
from tuigrid.games.sokoban.solver.hauls cimport Hauls
from tuigrid.games.sokoban.solver.layout cimport Layout
from tuigrid.games.sokoban.solver.storage cimport Index, num


@cython.final
cdef class Front:
    cdef readonly Course course
    cdef readonly Layout layout
    cdef readonly Deadlocks deadlocks
    cdef Fence fence
    cdef Hauls hauls
    cdef Index seen, lost
    cdef Corrals _corrals
    cpdef bint is_dead(self) except -1
    cdef bint can_move(self, num box) except -1
