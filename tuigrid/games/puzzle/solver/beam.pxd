cimport cython


@cython.final
cdef class Beam:
    cdef int _breadth, _cells, _words, _width, _clash, _count, _offered, _side, _best, _best_at
    cdef readonly int depth, best_depth
    cdef int[::1] _costs, _beside, _columns, _rows, _states, _offers, _tally, _trail
    cdef long long[::1] _boards, _codes, _keys, _offer_keys, _seen
    cdef list _trails

    @cython.locals(cell=int, tile='long long')
    cdef int _plant(self, tuple tiles)
    @cython.locals(least=int, cut=int, room=int, offer=int, rank=int)
    cpdef bint advance(self)
    @cython.locals(
        state=int, gap=int, slot=int, cell=int, tile=int, key='long long', score=int, least=int,
        in_row=bint,
    )
    cdef int _offer(self)
    @cython.locals(first=int, cell=int, home=int, other=int, total=int)
    cdef inline int _clashes(self, int state, int tile, int at, bint in_row)
    cdef inline int _tile(self, int state, int cell)
    @cython.locals(
        parent=int, cell=int, gap=int, state=int, word=int, tile='long long'
    )
    cdef inline int _keep(self, int offer)
