from clio_summarizer.ipc._channel cimport Channel, View
from clio_summarizer.ipc.native cimport *


cdef class Connection:
    cdef View view
    cdef list idle
    cdef set channels
    cdef bint closed

    cdef Channel acquire(self)
    cdef int release(self, Channel channel, bint reusable) except -1
    cdef bytes exchange(self, clio_args *args, const char *name, const char *data, size_t length)
    cdef bint find(self, uint64_t tag, const char *name, size_t name_len, uint32_t replica,
                   clio_snapshot *blob) noexcept


cdef object name_bytes(object name, bint of_blob, const char **start, uint16_t *length)
cdef int open_data(object data, Py_buffer *buffer) except -1
