cimport cython


@cython.final
cdef class Sweep:
    cdef int _width, _tiles, _all, _not_left, _not_right
    cdef unsigned char[::1] _table
    cdef unsigned short[::1] _reached
    cdef unsigned int[::1] _queue
    cdef readonly Py_ssize_t placings
    cdef Py_ssize_t _done, _found, _layer_end
    cdef int _depth

    @cython.locals(index=int, taken=int, region=int, shift=int, cell=int, bit=int, to=int)
    cpdef bint advance(self, Py_ssize_t states)
    @cython.locals(region=int, before=int)
    cdef inline int _reach(self, int index, int gap, int taken, int depth)
