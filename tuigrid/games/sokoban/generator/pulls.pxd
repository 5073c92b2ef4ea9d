cimport cython

ctypedef unsigned long long mask

cdef mask shifted(mask squares, int way) noexcept
cdef mask flood(mask reached, mask free) noexcept
cdef int population(mask squares) noexcept


@cython.final
cdef class Puller:
    cdef readonly long long work
    cdef int capacity, size, slots
    cdef mask[::1] boxes, reach, moved, change_ties, line_ties
    cdef int[::1] table, slot_of, parent, pushes, changes, lines, way

    @cython.locals(slot=cython.int, state=cython.int)
    cdef int _find(self, mask boxes, mask reach) noexcept
    @cython.locals(state=cython.int, changes=cython.int, lines=cython.int, other=cython.int)
    cdef void _arrive(self, int origin, mask box, mask pulled, int way, mask floor) noexcept
    @cython.locals(
        state=cython.int, way=cython.int, best=cython.int, top=cython.int, score=cython.int,
        free=mask, left=mask, region=mask, stands=mask, pulled=mask,
    )
    cpdef int hardest(self, mask floor, mask goals, int most_pushes)
    cpdef int score(self, int state, mask goals)
    cpdef tuple start(self, int state)
    cpdef list solution(self, int state)
