cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.hauls cimport Hauls
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num

cdef num _NO_LIMIT


@cython.final
cdef class Plan:
    cdef Destination _destination
    cdef num length, _rooms, _stage_without, _stamp
    cdef num[::1] _source, to, _last_use, _stage_with, _is_packed, _excess
    cdef num[::1] _room_at, _rank, _loose, _missing, _gap, _without, _reached
    cdef int _find_last_uses(self) except -1
    cdef Py_ssize_t measure(self, Layout layout) except -2
    cdef int lift(self, Layout layout, num box) except -1
    cdef Py_ssize_t stage(self, num to) except -2
    @cython.locals(is_done=bint)
    cdef Py_ssize_t count_stranded(self, Layout layout, num box, num to, num gain) except -2
    cdef Py_ssize_t stranded(self, num to) except -2
