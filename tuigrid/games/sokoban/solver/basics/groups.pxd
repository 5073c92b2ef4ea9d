cimport cython

from tuigrid.games.sokoban.solver.basics.layout cimport Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage cimport num

cdef num _CONTACT, _UNTRIED, _PARENT, _ENTERED, _LEFT, _EARLIEST, _LEAST, _FIELDS


@cython.final
cdef class Groups:
    cdef Layout _layout
    cdef Floor _floor
    cdef num[::1] _member, _squares, _group, _rows, _order, _contacts
    cdef num _count, _made, _entered, _changes
    cdef num bridges
    cdef void update(self)
    @cython.locals(last=num)
    cdef inline void _add(self, num member, num square) noexcept
    cdef inline void _link(self, num member, num other) noexcept
    cdef void _search(self, num root) noexcept
    cdef inline num _enter(self, num member, num parent, num root) noexcept
    cdef Py_ssize_t lift(self, num i) except -2
    cdef void put_back(self, num i) noexcept
    @cython.locals(walled=num)
    cdef num _rename_parts(self, num member, bint apart) noexcept
    @cython.locals(ab=bint, ac=bint, ad=bint, bc=bint, bd=bint, cd=bint)
    @cython.locals(joined=num, pieces=num, touched=num)
    cdef num shape(self, num square) noexcept
