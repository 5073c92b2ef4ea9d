cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.layout cimport Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Column, num

cdef num _TALLIES


@cython.final
cdef class Ruts:
    cdef Layout _layout
    cdef Destination _aim
    cdef num _weight
    cdef Column _tallies
    @cython.locals(total=num)
    cdef num cost(self, num visits) noexcept
    cdef num toggle(self, num square) noexcept
    @cython.locals(total=num)
    cdef num _near(self, num square) noexcept
    @cython.locals(depth=num, around=num)
    cdef inline num _at(self, num square, num visits) noexcept
