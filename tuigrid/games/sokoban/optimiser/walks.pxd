cimport cython

from tuigrid.games.sokoban.solver.basics.layout cimport Floor
from tuigrid.games.sokoban.solver.basics.storage cimport num

cdef num _SOLID


@cython.final
cdef class Walks:
    cdef readonly Floor floor
    cdef readonly list start_boxes
    cdef readonly num start_player
    cdef num[::1] _marks, _queue
    cdef num _base
    cdef void put(self, num box) noexcept
    cdef void lift(self, num box) noexcept
    cdef bint is_solid(self, num square) noexcept
    cdef int clear(self) except -1
    cdef int reset(self) except -1
    @cython.locals(head=num, tail=num)
    cdef int spread(self, num start, num end) except -1
    @cython.locals(fresh=num)
    cdef inline num _enter(self, num square, num mark, num tail) noexcept
    cdef num steps_to(self, num square) noexcept
    cdef Py_ssize_t make(self, num player, num push) except -2
    cdef void take_back(self, num push) noexcept
    @cython.locals(push=num, player=num, moves=num)
    cpdef num moves_of(self, list pushes)
    @cython.locals(push=num, player=num)
    cpdef str letters(self, list pushes)
