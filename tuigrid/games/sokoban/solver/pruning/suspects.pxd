cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Index, num
from tuigrid.games.sokoban.solver.pruning.trial cimport Trial

cdef num _FIRST_TRY, _FIRST_RETRY, _FIRST_WIDENING, _WIDEST


@cython.final
cdef class Suspects:
    cdef Destination _destination
    cdef Floor _floor
    cdef readonly Trial trial
    cdef num[::1] _queue
    cdef Index _meetings
    cdef bint is_dead(self, Layout layout) except -1
    @cython.locals(met=num, was_open=num, trial=Trial, tail=num)
    cdef bint _is_shut(self, Layout layout, num region) except -1
    cdef int _take_boxes_round(self, Layout layout, num square) except -1
    @cython.locals(head=num, most=num, outside=num, is_new=bint, trial=Trial)
    cdef int _widen(self, Layout layout, num tail, num met) except -1
