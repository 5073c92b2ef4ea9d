cimport cython

from tuigrid.games.sokoban.solver.search.blockers cimport Blockers
from tuigrid.games.sokoban.solver.basics.destination cimport Destination, Matching
from tuigrid.games.sokoban.solver.pruning.workspace cimport Workspace
from tuigrid.games.sokoban.solver.basics.hauls cimport Hauls
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.search.nearby cimport Nearby
from tuigrid.games.sokoban.solver.search.plan cimport Plan
from tuigrid.games.sokoban.solver.basics.storage cimport Column, num

cdef num _STEPS, _REGIONS, _BRIDGES, _STRANDED, _BLOCKERS, _MISPLACED, _DISTANCE, _CROWDING
cdef num _OPENING, _SCORE, _ANYONE, _HAULS_A_POSITION, _FARTHEST
cdef num _SQUARE_SHIFT, _BOX_SHIFT, _ADVISORS_SHIFT, _SIDE_MASK, _FIELD_MASK


@cython.final
cdef class Scorer:
    cdef Workspace _workspace
    cdef Destination _aim
    cdef readonly bint has_sinks
    cdef bint is_partial, is_short, _tunnels
    cdef Nearby nearby
    cdef Hauls _hauls_to_sinks
    cdef Plan _plan
    cdef Blockers _blockers
    cdef Matching _matching
    cdef num[::1] _weights, _cell_keys, _now, _steps, _stranded, _sink_bit, _blame
    cdef Column choices
    cdef num score, cell, unplaced, _limit, _seed
    cdef num _per_step, _per_region, _per_bridge, _per_stranded, _per_blocker
    cdef num _per_misplaced, _per_distance, _per_crowding, _per_length, _per_noise
    @cython.locals(walls=num)
    cdef bint _is_in_tunnel(self, num to, num side) noexcept
    cdef void _follow_plan(self, Hauls hauls, num box)
    @cython.locals(one=num)
    cdef int _mark_sinks(self, num distance) except -1
    cdef int _crowding(self, num square, num lifted, num a_box) except -1
    cdef inline num _noise(self, num box, num to) noexcept
    cdef int measure(self) except -1
    cdef int list_choices(self, bint thorough, num skipped, bint local) except -1
    cdef num sinks_reached(self, num i)
    cdef Py_ssize_t _length_to_sink(self, Hauls hauls) except -2
    cdef int _list_removal(self, Hauls hauls, num i, num length) except -1
    @cython.locals(pairs=num, advisors=num)
    cdef int _list_hauls(self, Hauls hauls, num i, bint through_tunnels) except -1
    cdef inline int _add(self, num score, num advisors, num i, num to, num side) except -1
    cdef inline num backers_of(self, num choice) noexcept
    cdef inline num box_of(self, num choice) noexcept
    cdef inline num square_of(self, num choice) noexcept
    cdef inline num side_of(self, num choice) noexcept
