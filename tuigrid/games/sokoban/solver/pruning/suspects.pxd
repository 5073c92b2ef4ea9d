cimport cython

from tuigrid.games.sokoban.solver.basics.destination cimport Destination
from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport Index, num
from tuigrid.games.sokoban.solver.pruning.trial cimport Trial

cdef num _FIRST_TRY, _FIRST_RETRY, _FIRST_WIDENING, _FIRST_JAM
cdef num _BOXES_OF_A_CLUSTER, _SQUARES_A_BOX, _WIDEST
cdef num _more_boxes(num boxes, num met, num first) noexcept


@cython.final
cdef class Suspects:
    cdef Destination _destination
    cdef Floor _floor
    cdef readonly Trial trial
    cdef num[::1] _queue
    cdef Index _meetings
    cdef num _turn
    cdef bint is_dead(self, Layout layout) except -1
    @cython.locals(met=num, trial=Trial, most=num)
    cdef bint _is_jammed(self, Layout layout, num box) except -1
    @cython.locals(met=num, was_open=num, trial=Trial, tail=num)
    cdef bint _is_shut(self, Layout layout, num region) except -1
    cdef int _take_boxes_round(self, Layout layout, num square) except -1
    @cython.locals(head=num, outside=num, is_new=bint, trial=Trial)
    cdef Py_ssize_t _widen(self, Layout layout, num tail, num most) except -2
