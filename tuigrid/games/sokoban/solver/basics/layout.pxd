cimport cython

from tuigrid.games.sokoban.solver.basics.storage cimport Budget, num

cdef num _BLOCKED


@cython.final
cdef class Floor:
    cdef readonly Budget budget
    cdef readonly num size, area, islands
    cdef readonly num[::1] squares, step, corner, keys, wall, island
    @cython.locals(stack=num[::1], height=num)
    cdef int _find_islands(self) except -1


@cython.final
cdef class Layout:
    cdef readonly Floor floor
    cdef num[::1] boxes, solid, mark, walked, region_start
    cdef num count, moved, player, key, walked_count, home, regions, changes, _stamp
    cdef int block(self, num square) except -1
    cdef int unblock(self, num square) except -1
    cdef int clear(self) except -1
    cdef int add(self, num box) except -1
    cdef int move(self, num i, num box) except -1
    cdef int remove(self, num i) except -1
    cdef int _put(self, num i, num box) except -1
    cpdef void arrange(self, boxes, num player)
    cdef Py_ssize_t index(self, num square) except -2
    cpdef num walk(self)
    cdef Py_ssize_t flood(self, num start, num mark) except -2
    cdef inline num _enter(self, num square, num mark, num tail) noexcept
    cdef Py_ssize_t region_size(self, num region) except -2
    cpdef list one_square_a_region(self)
    cdef int find_regions(self) except -1
    cdef Py_ssize_t reached_sides(self, num square) except -2
