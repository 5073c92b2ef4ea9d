cimport cython

from tuigrid.games.sokoban.solver.search.bitboard cimport Bitboard, bits
from tuigrid.games.sokoban.solver.pruning.workspace cimport Workspace
from tuigrid.games.sokoban.solver.basics.layout cimport Floor
from tuigrid.games.sokoban.solver.basics.storage cimport Column, Index, num

cdef num _HALF, _KEY, _SUM, _ORIGIN, _FIELDS, _LONGEST_TURN, _NODES_A_FULL_TEST


@cython.final
cdef class Sweep:
    cdef num _sign, _first, _last, _warmth, _spent
    cdef readonly num number, end, met, waiting
    cdef readonly bint exhausted
    cdef Workspace _workspace
    cdef Floor _floor
    cdef Bitboard _board
    cdef Column _nodes, _queues
    cdef Index _cells, _seen, _other
    cdef num[::1] _values, _moves
    @cython.locals(squares=bits, reach=bits, key=num, total=num, box=num)
    cpdef void add_root(self, boxes, num player, bint filed)
    cpdef void run(self, num effort)
    cdef int _wait(self, num cell) except -1
    @cython.locals(boxes=bits, after=bits, region=bits)
    cdef void _expand(self, num node)
    @cython.locals(reach=bits, fence=bits, movers=bits, after=bits)
    @cython.locals(region=bits, count=num)
    cdef Py_ssize_t _list_moves(self, num row, bits boxes) except -2
    cdef Py_ssize_t _add_node(self, bits boxes, num key, num total, num origin) except -2
    cdef int _file(self, num node, num total, num corrals) except -1
    cpdef list hauls(self, num node)
    cdef bint _is_lost(self, num row, bits boxes) except -1
