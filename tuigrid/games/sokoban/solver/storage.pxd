cimport cython

ctypedef long long num

cdef num _EFFORT_BETWEEN_CHECKS


@cython.final
cdef class Budget:
    cdef readonly num effort, nodes, memory
    cdef num _node_limit, _next_check
    cdef object _check
    cdef int spend(self, num effort)
    cdef int count_node(self)
    cdef int claim(self, num numbers)


@cython.final
cdef class Column:
    cdef num[::1] data
    cdef num length, _room
    cdef Budget _budget
    cdef object _store
    cdef num extend(self, num count)
    cdef num append(self, num value)


@cython.final
cdef class Index:
    cdef Budget _budget
    cdef num _count, _mask
    cdef Column _slots
    cdef inline num _place(self, num key)
    cdef num get(self, num key)
    cdef int put(self, num key, num value)
    cdef int _double(self)


@cython.final
cdef class Heaps:
    cdef Column _links
    cdef num key(self, num node)
    cdef num push(self, num heap, num node, num key)
    @cython.locals(pairs=num, rest=num)
    cdef num pop(self, num heap)
    cdef inline num _meld(self, num heap, num other)
