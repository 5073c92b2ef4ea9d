cimport cython

from tuigrid.games.sokoban.optimiser.walks cimport Walks
from tuigrid.games.sokoban.solver.basics.layout cimport Floor
from tuigrid.games.sokoban.solver.basics.storage cimport num


@cython.final
cdef class Reordering:
    cdef Walks _walks
    cdef Floor _floor
    cdef num _span, _count
    cdef num[::1] _pushes, _moves
    @cython.locals(first=num)
    cpdef void run(self)
    cdef num _player_before(self, num i) noexcept
    cdef bint _begins_run(self, num i) noexcept
    cdef int _measure(self, num first, num end) except -1
    cdef void _take_back(self, num first, num end) noexcept
    @cython.locals(runs=num)
    cdef bint _exchange_from(self, num first) except -1
    cdef list _between(self, num first, num end)
    @cython.locals(extra=num, runs=num, found=num)
    cdef Py_ssize_t _block_to_advance(self, num first, num second) except -1
    @cython.locals(pays=bint, hope=num)
    cdef bint _pays_to_delay(self, num first, num second, num end, num extra) except -1
