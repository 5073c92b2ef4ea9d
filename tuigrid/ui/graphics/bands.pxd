cimport cython

cdef int _BLANK, _HASH, _REPEAT, _RETURN, _NEWLINE, _ZERO


@cython.final
cdef class Bands:
    cdef unsigned char[::1] _pixels, _sixes, _text
    cdef int[::1] _first, _last
    cdef int _width, _length

    @cython.locals(width=int, x=int, y=int, colour=int, at=int)
    cpdef bytes band(self, int top, int bottom)
    @cython.locals(x=int, end=int, row=int, start=int, six=int)
    cdef int _colour(self, int colour, int at)
    @cython.locals(_=int)
    cdef inline void _run(self, int six, int length)
    cdef void _number(self, int number)
    cdef inline void _put(self, int code)
