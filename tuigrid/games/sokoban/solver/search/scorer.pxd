cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination, Matching
from tuigrid.games.sokoban.solver.pruning.workspace cimport Workspace
from tuigrid.games.sokoban.solver.basics.hauls cimport Hauls
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.search.plan cimport Plan
from tuigrid.games.sokoban.solver.search.ruts cimport Ruts
from tuigrid.games.sokoban.solver.basics.storage cimport Column, num

cdef num _STEPS, _REGIONS, _BRIDGES, _MISPLACED, _DISTANCE, _LENGTH, _NOISE, _EVERYONE
cdef num _OPENING, _SCORE, _COUNTED, _HAULS_A_POSITION, _FARTHEST
cdef num _SQUARE_SHIFT, _BOX_SHIFT, _ADVISORS_SHIFT, _SIDE_MASK, _FIELD_MASK


@cython.final
cdef class Scorer:
    cdef Workspace _workspace
    cdef Destination _aim
    cdef readonly bint has_sinks
    cdef bint is_partial, is_short
    cdef Hauls _hauls_to_sinks
    cdef Plan _plan
    cdef Matching _matching
    cdef num[::1] _weights, _cell_keys, _now, _sink_bit
    cdef Column choices, _movable
    cdef Ruts ruts
    cdef num score, cell, unplaced, _limit, _seed, _radius
    @cython.locals(one=num)
    cdef int _mark_sinks(self, num distance) except -1
    cdef inline num _noise(self, num box, num to) noexcept
    cdef int measure(self) except -1
    @cython.locals(freed=num, bit=num, removals=num, sides=num, workspace=Workspace, layout=Layout)
    cdef void list_choices(self, num node, bint thorough, num skipped, num parent, num source)
    cdef inline bint _is_near(self, num one, num other) noexcept
    cdef num sinks_reached(self, num i)
    cdef Py_ssize_t _length_to_sink(self, Hauls hauls) except -2
    cdef int _list_removal(self, Hauls hauls, num i, num length) except -1
    @cython.locals(steps=num, advisors=num, lifted=num)
    cdef int _list_hauls(self, Hauls hauls, num i) except -1
    cdef inline int _add(self, num score, num advisors, num i, num to, num side) except -1
    cdef inline num backers_of(self, num choice) noexcept
    cdef inline num box_of(self, num choice) noexcept
    cdef inline num square_of(self, num choice) noexcept
    cdef inline num side_of(self, num choice) noexcept
