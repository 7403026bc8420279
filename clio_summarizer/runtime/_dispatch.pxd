from clio_summarizer.runtime.native cimport clio_pool, clio_server


cdef class Server:
    cdef clio_server native
    cdef bint running
    cdef list pools


cdef class Pool:
    cdef clio_pool native
    cdef Server server
    cdef Pool below
    cdef dict handlers
    cdef list parts
