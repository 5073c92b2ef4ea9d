cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num

cdef num _TALLIES


@cython.final
cdef class Ruts:
    cdef Layout _layout
    cdef Destination _aim
    cdef num _weight
    cdef num[::1] _tallies
    @cython.locals(total=num)
    cdef num cost(self, num visits) noexcept
    @cython.locals(change=num, after=num)
    cdef num toggle(self, num square) noexcept
    @cython.locals(depth=num, around=num)
    cdef inline num _at(self, num square, num visits) noexcept
