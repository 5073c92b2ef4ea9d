cimport cython

from tuigrid.games.sokoban.optimiser.walks cimport Walks
from tuigrid.games.sokoban.solver.basics.destination cimport Destination, Matching
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Budget, Column, Index, num

cdef num _FARTHEST_LOOK, _A_STRAY


@cython.final
cdef class Heights:
    cdef num[::1] is_goal, height, word, bit, square, place_of_bit
    cdef num words, base


@cython.final
cdef class Anchors:
    cdef Walks _walks
    cdef Heights _heights
    cdef Floor _floor
    cdef num _move_cost, _push_cost, _near_count, _stamp, _least, _nearest, anchor, strays
    cdef Column pushes, player, cost, height, outlook, sets
    cdef Index keyed
    cdef num[::1] _near, _near_strays, _changing
    @cython.locals(keys=num[::1], push=num, box=num, height=num)
    cdef Py_ssize_t add(self, list pushes) except -1
    cdef int _append(self, num push, num player, num height) except -1
    cdef inline num _holds(self, num anchor, num square) noexcept
    @cython.locals(kept=num)
    cdef void look_round(self, num anchor, num strays) noexcept
    @cython.locals(looked=num)
    cdef void _look_along(self, num anchor, num strays, num way) noexcept
    @cython.locals(best=num)
    cdef void follow(self, num box, num to) noexcept
