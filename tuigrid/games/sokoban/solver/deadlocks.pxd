cimport cython

from tuigrid.games.sokoban.solver.course cimport Course
from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.storage cimport Column, Index, num

cdef num _LARGEST_MATCHING, _CACHED_NUMBERS


@cython.final
cdef class Thaw:
    cdef Course _course
    cdef num[::1] frozen, _thawed
    cdef num count
    cdef bint is_dead(self, Layout layout)
    cdef bint can_move(self, Layout layout, num box)


@cython.final
cdef class Reach:
    cdef Course _course
    cdef Layout walls
    cdef num[::1] masks, _by_side, _shape, _queue, _waiting
    cdef int compute(self)


@cython.locals(one=num)
cdef num _bit(num target) noexcept


@cython.final
cdef class Deadlocks:
    cdef Course _course
    cdef Thaw thaw
    cdef object live_array
    cdef num[::1] live, _holder, _tried
    cdef Reach _reach
    cdef num _loaded, _attempt
    cdef Index _known
    cdef Column _tables
    cdef bint is_dead(self, Layout layout)
    @cython.locals(key=num)
    cdef void _load_live(self)
    cdef bint _can_match(self, Layout layout)
    cdef bint _place(self, num box)
