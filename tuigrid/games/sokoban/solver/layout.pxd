cimport cython

from tuigrid.games.sokoban.solver.storage cimport Budget, num

cdef num _BLOCKED


@cython.final
cdef class Floor:
    cdef readonly Budget budget
    cdef readonly num size, area, islands
    cdef num[::1] squares, step, corner, keys, wall, island
    @cython.locals(stack=num[::1], height=num)
    cdef int _find_islands(self)


@cython.final
cdef class Layout:
    cdef readonly Floor floor
    cdef num[::1] boxes, solid, mark, walked, region_start, _member, _group
    cdef num count, player, key, walked_count, home, least, regions, bridges, _stamp
    cdef int block(self, num square)
    cdef int unblock(self, num square)
    cdef int clear(self)
    cdef int add(self, num box)
    cdef int move(self, num i, num box)
    cdef int _put(self, num i, num box)
    cpdef void arrange(self, boxes, num player)
    cdef num index(self, num square)
    cdef num walk(self)
    cdef num flood(self, num start, num mark)
    cdef int find_regions(self)
    cdef num reached_sides(self, num square)
    cdef int group(self, num without)
    cdef inline num _join(self, num root, num member)
    @cython.locals(ab=bint, ac=bint, ad=bint, bc=bint, bd=bint, cd=bint)
    @cython.locals(joined=num, pieces=num, touched=num)
    cdef num shape(self, num square)
