cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.layout cimport Floor
from tuigrid.games.sokoban.solver.basics.storage cimport num

cdef extern from *:
    """
    typedef unsigned __int128 bits;
    """
    ctypedef unsigned long long bits

cdef num _HALF, _DE_BRUIJN


@cython.final
cdef class Bitboard:
    cdef bits floor, targets, _live, _across, _down, _player, _frozen, _fixed, _usable
    cdef num _sign, _stride
    cdef num[::1] _place, _square
    @cython.locals(bit=bits)
    cdef int _map(self, Destination destination, list places) except -1
    @cython.locals(one=bits)
    cdef inline bits bit(self, num square) noexcept
    cdef inline num first(self, bits squares) noexcept
    @cython.locals(low=num, high=num)
    cdef inline num _hash(self, bits bit) noexcept
    @cython.locals(count=num)
    cdef inline num count(self, bits squares) noexcept
    @cython.locals(count=num)
    cdef num regions(self, bits squares) noexcept
    cdef inline bits join(self, bits low, bits high) noexcept
    cdef inline bits _shift(self, bits squares, int side) noexcept
    @cython.locals(beside=bits)
    cdef inline bits _around(self, bits squares) noexcept
    @cython.locals(grown=bits)
    cdef inline bits flood(self, bits squares, bits free) noexcept
    cdef inline bits movers(self, bits boxes, bits reach, int side) noexcept
    @cython.locals(frozen=bits, loose=bits)
    cdef bint is_dead(self, bits boxes, bits reach) noexcept
    @cython.locals(full=bits, before=bits, free=bits, stands=bits)
    cdef bits _unfillable(self, bits frozen) noexcept
    @cython.locals(squares=bits, before=bits)
    cdef bits _sources(self, bits free) noexcept
    @cython.locals(free=bits, unseen=bits, chosen=bits, near=bits, region=bits, inside=bits)
    cdef bits fence(self, bits boxes, bits reach) noexcept
    @cython.locals(fence=bits, hindrance=bits, pushed=bits, stands=bits, ends=bits, regions=bits)
    cdef bits _corral(self, bits inside, bits boxes, bits reach) noexcept
