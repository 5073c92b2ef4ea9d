cimport cython

from tuigrid.games.sokoban.optimiser.anchors cimport Anchors, Heights
from tuigrid.games.sokoban.optimiser.walks cimport Walks
from tuigrid.games.sokoban.solver.basics.layout cimport Floor
from tuigrid.games.sokoban.solver.basics.storage cimport Budget, Column, Index, num

cdef num _ORIGIN, _KEY, _COST, _PLACE, _HEIGHT, _RANK, _NEXT, _OFFER_FIELDS, _RANKS, _ALL


@cython.final
cdef class Vicinity:
    cdef Walks _walks
    cdef Heights _heights
    cdef Floor _floor
    cdef Anchors _anchors
    cdef num _move_cost, _push_cost, _width, _groups, _first, _second, _per_height, _per_stray
    cdef num _per_square, _noise, _seed, _fields, _spare, _box_count
    cdef num _least_cost, _join, _join_anchor
    cdef Column _nodes, _offers, _waiting
    cdef Index _seen
    cdef num[::1] _sorted, _lowest, _boxes, _column, _row
    cdef readonly bint complete
    cpdef void add(self, list pushes)
    cpdef list best(self)
    @cython.locals(level=num, node=num)
    cpdef void run(self)
    cdef inline num _points(self, num cost) noexcept
    @cython.locals(box=num)
    cdef int _add_root(self) except -1
    cdef int _sort(self, num first) except -1
    cdef int _admit(self, num group, num room) except -1
    cdef Py_ssize_t _consider(self, num offer, bint has_room) except -1
    cdef void _try_joining(self, num node) noexcept
    @cython.locals(count=num)
    cdef void _lay_out(self, num node) noexcept
    cdef int _expand(self, num node, num player) except -1
    @cython.locals(strays=num, apart=num, rank=num)
    cdef void _offer(self, num node, num push, num moves)
    cdef bint _jams(self, num to, num way) noexcept
    cdef inline bint _may_stay(self, num square) noexcept
