cimport cython


@cython.final
cdef class Deepening:
    cdef const unsigned char[::1] _table
    cdef int _tiles[100]
    cdef int _beside[500]
    cdef int _across[100]
    cdef int _group[200]
    cdef int _weight[200]
    cdef int _index[200]
    cdef list _moves
    cdef object _carry_on
    cdef int _gap, _estimate, _mirrored
    cdef readonly long long nodes

    @cython.locals(
        slot=int, cell=int, tile=int, group=int, was=int, now=int, nearer=int,
        twin=int, twin_was=int, twin_now=int, twin_nearer=int, outcome=int,
    )
    cdef int _visit(self, int gap, int came, int left, int estimate, int mirrored) except -2
