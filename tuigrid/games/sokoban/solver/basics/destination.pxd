cimport cython

from tuigrid.games.sokoban.solver.basics.hauls cimport Hauls
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Column, num

cdef num _FAR, _LARGEST_TABLE


@cython.final
cdef class Destination:
    cdef readonly Floor floor
    cdef readonly num sign, count, player
    cdef num key
    cdef readonly num[::1] targets, is_target, distance
    cdef Hauls hauls


@cython.final
cdef class Matching:
    cdef Destination _destination
    cdef bint _exact
    cdef Column _table
    cdef num[::1] _square, _holder, _box_price, _target_price, _slack, _via, _used
    cdef int _fill_table(self) except -1
    cdef num cost(self, Layout layout)
    cdef num price_at(self, num square)
    cdef num hopeless, _lifted
    @cython.locals(own=num)
    cdef void lift(self, num box)
    @cython.locals(most=num, least=num)
    cdef num change(self, num to)
    cdef int _assign(self, num newcomer) except -1
