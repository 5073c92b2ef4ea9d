cimport cython

from tuigrid.games.sokoban.solver.course cimport Course, Matching
from tuigrid.games.sokoban.solver.front cimport Front
from tuigrid.games.sokoban.solver.hauls cimport Hauls
from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.plan cimport Blockers, Plan
from tuigrid.games.sokoban.solver.storage cimport Column, num

cdef num _HAULS_A_POSITION, _FARTHEST


@cython.final
cdef class Guide:
    cdef Front _front
    cdef Course _aim
    cdef readonly bint has_sinks
    cdef bint is_partial
    cdef Hauls _hauls_to_sinks
    cdef Plan _plan
    cdef Blockers _blockers
    cdef Matching _matching
    cdef num[::1] _weights, _cell_keys, _now, _steps, _stranded, _sink_bit
    cdef Column choices
    cdef num score, cell, unplaced, _limit, _seed
    cdef void _follow_plan(self, Hauls hauls, num box)
    @cython.locals(one=num)
    cdef int _mark_sinks(self, num distance) except -1
    cdef int _crowding(self, num square, num lifted, num a_box) except -1
    cdef inline num _noise(self, num box, num to) noexcept
    cdef int measure(self) except -1
    cdef int list_choices(self, bint thorough, num skipped) except -1
    cdef num sinks_reached(self, num i)
    cdef Py_ssize_t _length_to_sink(self, Hauls hauls) except -2
    cdef int _list_removal(self, Hauls hauls, num i, num length) except -1
    @cython.locals(pairs=num, advisors=num)
    cdef int _list_hauls(self, Hauls hauls, num i) except -1
    cdef inline int _add(self, num score, num advisors, num i, num to, num side) except -1
