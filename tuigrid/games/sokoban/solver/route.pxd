cimport cython

from tuigrid.games.sokoban.solver.hauls cimport Hauls
from tuigrid.games.sokoban.solver.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.storage cimport num

cdef num _NO_LIMIT


@cython.final
cdef class Route:
    cdef list _boxes
    cdef num _player, _stamp
    cdef Layout _layout
    cdef Hauls _hauls
    cdef num[::1] _came, _seen, _queue
    @cython.locals(source=num, to=num, side=num)
    cpdef str letters(self, list hauls)
    cdef int _walk_to(self, num end, list letters)
