cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.hauls cimport Hauls
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Column, Index, num

cdef num _LARGEST_MATCHING, _BITS, _CACHED_NUMBERS


@cython.final
cdef class Thaw:
    cdef Destination _destination
    cdef num[::1] frozen, _thawed, _opened
    cdef num count, _stamp
    cdef bint is_dead(self, Layout layout) except -1
    cdef bint _thaws(self, Layout layout, num box) except -1


@cython.final
cdef class Deadlocks:
    cdef Destination _destination
    cdef Thaw thaw
    cdef readonly object live_array
    cdef num[::1] live, options, _holder, _tried, _held, _waiting, _bits
    cdef Layout _walls
    cdef Hauls _hauls
    cdef num gone_count, _loaded, _attempt
    cdef Index _known
    cdef Column _tables
    @cython.locals(key=num)
    cdef bint is_dead(self, Layout layout) except -1
    cdef int _load_live(self, num key) except -1
    @cython.locals(searches=num)
    cdef int _find_live(self) except -1
    @cython.locals(before=num)
    cdef int _wall_off_unfillable(self) except -1
    cdef bint _can_match(self, Layout layout) except -1
    cdef bint _place(self, num box) except -1
