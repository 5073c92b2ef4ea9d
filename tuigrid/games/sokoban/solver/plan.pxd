cimport cython

from tuigrid.games.sokoban.solver.course cimport Course
from tuigrid.games.sokoban.solver.deadlocks cimport Reach
from tuigrid.games.sokoban.solver.hauls cimport Hauls
from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.storage cimport Column, num

cdef num _NO_LIMIT


@cython.final
cdef class Plan:
    cdef Course _course
    cdef num length, _loose, _stage_without, _stamp
    cdef num[::1] _source, to, _last_use, _stage_with, _is_packed, _excess
    cdef int _find_last_uses(self) except -1
    cdef int lift(self, Layout layout, num box) except -1
    cdef Py_ssize_t stage(self, num to) except -2
    @cython.locals(delivers=bint)
    cdef Py_ssize_t count_stranded(self, Layout layout, num stage, num box, num to) except -2
    cdef Py_ssize_t stranded(self, num to) except -2


@cython.final
cdef class Blockers:
    cdef Course _course
    cdef Column _pairs
    cdef num[::1] _first, _free, _counted, clashes
    cdef int _find_pairs(self) except -1
    cdef Py_ssize_t count(self, Layout layout) except -2
    cdef void shift(self, num source, num to)
