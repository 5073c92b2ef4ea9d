cimport cython

from tuigrid.games.sokoban.solver.basics.hauls cimport Hauls
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num


@cython.final
cdef class Route:
    cdef list _boxes
    cdef num _player, _stamp
    cdef Layout _layout
    cdef Hauls _hauls
    cdef num[::1] _came, _seen, _queue
    @cython.locals(source=num, to=num, side=num)
    cpdef str letters(self, list hauls)
    @cython.locals(source=num, to=num, side=num)
    cdef num _play(self, list hauls)
    cdef num _find(self, num i, num to, num side)
    cdef num _try(self, list hauls)
    cdef bint _merge(self, list hauls, Py_ssize_t first) except -1
    cpdef list without_detours(self, list hauls, num effort)
    cdef int _walk_to(self, num end, list letters) except -1
