from clio_summarizer.ipc.native cimport *


cdef class Result:
    cdef public int status
    cdef public unsigned int flags
    cdef public uint64_t tag, size, version
    cdef public double score
    cdef public bytes reply

    @staticmethod
    cdef Result of(const clio_args *result, bytes reply)


cdef class View:
    cdef clio_pulse *pulse
    cdef clio_view store
    cdef clio_segment segments[CLIO_TIERS_MAX + 1]
    cdef readonly int tier_count


cdef class Channel:
    cdef clio_link link
    cdef readonly View view
    cdef object __weakref__

    cdef int check(self, int status) except -1
    cdef int send(self, const clio_args *request, const char *name, const char *data, size_t length,
                  bint last) except -1
    cdef bytes finish(self)
    cpdef void close(self) noexcept
