"""Owners of what a client maps: its own segment, and its read-only view of the runtime."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_SetFromErrno
from posix.mman cimport MAP_FAILED, MAP_SHARED, PROT_READ, PROT_WRITE, mmap, munmap
from posix.unistd cimport close

import os

from clio_summarizer.protocol.errors import RuntimeUnavailable


cdef extern from "Python.h":
    int check_signals "PyErr_CheckSignals"() noexcept

SEGMENT_SIZE = sizeof(clio_channel)
PULSE_SIZE = sizeof(clio_pulse)


cdef void *map_file(int fd, size_t size, int access) except NULL:
    cdef void *start = mmap(NULL, size, access, MAP_SHARED, fd, 0)
    if start == MAP_FAILED:
        PyErr_SetFromErrno(OSError)
    return start


cdef int sleep_interruptibly(clio_link *link) noexcept with gil:
    """Leaves a signal handler's exception set, for `Channel.check` to raise."""
    cdef int status
    with nogil:
        status = clio_link_sleep(link)
    return CLIO_INTERRUPTED if check_signals() else status


@cython.freelist(4)
cdef class Result:
    def __cinit__(self):
        self.reply = b""

    @staticmethod
    cdef Result of(const clio_args *result, bytes reply):
        cdef Result self = Result.__new__(Result)
        self.status, self.flags, self.tag = result.status, result.flags, result.tag
        self.size, self.version, self.score = result.size, result.version, result.score
        self.reply = reply
        return self


cdef class View:
    """The runtime's pulse and, if reads may skip the queue, its store. The files passed in stay the caller's."""

    def __cinit__(self, int pulse, catalog, tiers):
        self.pulse = <clio_pulse *>map_file(pulse, sizeof(clio_pulse), PROT_READ)
        self.tier_count = len(tiers)
        if catalog is None:
            return
        for number, fd, on_disk in tiers:
            self.store.tiers[number] = open_segment(&self.segments[number], fd)
            self.store.on_disk[number] = on_disk
        self.store.catalog = open_segment(&self.segments[CLIO_TIERS_MAX], catalog)

    def __dealloc__(self):
        cdef int i
        for i in range(CLIO_TIERS_MAX + 1):
            clio_segment_close(&self.segments[i])
        if self.pulse:
            munmap(self.pulse, sizeof(clio_pulse))

    @property
    def alive(self):
        return clio_pulse_beats(self.pulse)


cdef clio_segment *open_segment(clio_segment *segment, int fd) except NULL:
    if clio_segment_open(segment, os.dup(fd), False):
        raise MemoryError
    return segment


cdef class Channel:
    """One call at a time to one pool. The files passed in stay the caller's."""

    def __cinit__(self, View view not None, int socket, int doorbell, int segment, int wake):
        self.link.socket = self.link.doorbell = self.link.wake = -1
        self.view = view
        self.link.pulse = view.pulse
        self.link.sleep = sleep_interruptibly
        self.link.socket = os.dup(socket)
        self.link.doorbell = os.dup(doorbell)
        self.link.wake = os.dup(wake)
        self.link.ring.channel = <clio_channel *>map_file(segment, sizeof(clio_channel), PROT_READ | PROT_WRITE)

    def __dealloc__(self):
        release(&self.link)

    cpdef void close(self) noexcept:
        release(&self.link)

    cdef int check(self, int status) except -1:
        """Pass on a request's status, but raise if the call was cut off. The segment is then never reused."""
        if status == CLIO_INTERRUPTED:
            release(&self.link)
            return -1
        if status == CLIO_GONE:
            release(&self.link)
            raise RuntimeUnavailable("the runtime stopped during the call")
        return status

    cdef int send(self, const clio_args *request, const char *name, const char *data, size_t length,
                  bint last) except -1:
        cdef int status
        if length <= CLIO_PIECE_MAX:  # over too soon to be worth waiting for the GIL again
            return self.check(clio_link_send(&self.link, request, name, data, length, last))
        with nogil:
            status = clio_link_send(&self.link, request, name, data, length, last)
        return self.check(status)

    cdef bytes finish(self):
        """End the call and return its reply. The rest of its outcome is in `link.result`."""
        self.check(clio_link_finish(&self.link))
        if not self.link.result.offset:
            return b""
        reply = PyBytes_FromStringAndSize(NULL, self.link.result.offset)
        self.check(clio_link_fetch(&self.link, PyBytes_AS_STRING(reply)))
        return reply


cdef void release(clio_link *link) noexcept:
    if link.ring.channel:
        munmap(link.ring.channel, sizeof(clio_channel))
    link.ring.channel = NULL
    cdef int fd
    for fd in (link.socket, link.doorbell, link.wake):
        if fd >= 0:
            close(fd)
    link.socket = link.doorbell = link.wake = -1
