"""The dispatcher, method tables, and the bridge from a table to a handler written in Python.

No thread waits for the GIL while it holds the runtime's lock, or for the lock while it holds the GIL.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_SetFromErrno
from libc.stdint cimport uint16_t, uint64_t, uintptr_t

from clio_summarizer.ipc._channel cimport Result
from clio_summarizer.ipc.native cimport CLIO_WAITS_LATER, CLIO_WOULD_BLOCK, clio_buffer_add
from clio_summarizer.runtime.native cimport *

import logging
import os

from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.failures import describe, error_for
from clio_summarizer.protocol.methods import Status
from clio_summarizer.protocol.records import decode_name, encode_name


cdef extern from "<sys/mman.h>":
    enum:
        MFD_CLOEXEC

    int memfd_create(const char *name, unsigned int flags)

SESSIONS_MAX = CLIO_SESSIONS_MAX


def memory_file(const char *name):
    """As `os.memfd_create`, which conda's builds of Python lack."""
    cdef int fd = memfd_create(name, MFD_CLOEXEC)
    if fd < 0:
        PyErr_SetFromErrno(OSError)
    return fd


cdef class Server:
    """Owns the dispatcher thread. The files passed in stay the caller's, and must outlive it."""

    def __cinit__(self, int pulse, int doorbell):
        self.pools = []
        error = clio_server_start(&self.native, pulse, doorbell)
        if error:
            raise OSError(error, os.strerror(error))
        self.running = True

    def __dealloc__(self):
        if self.running:
            clio_server_stop(&self.native)

    def stop(self):
        if self.running:
            self.running = False
            with nogil:
                clio_server_stop(&self.native)

    def attach(self, Pool pool not None, int segment, int wake, bint stages):
        """Serve a client's segment. Returns a token for `detach`, or None if there are too many clients."""
        cdef clio_session *session = clio_session_open(&pool.native, segment, wake, stages)
        cdef bint attached
        if not session:
            PyErr_SetFromErrno(OSError)
        with nogil:
            attached = clio_server_attach(&self.native, session)
        return <uintptr_t>session if attached else None

    def detach(self, uintptr_t token):
        with nogil:
            clio_server_detach(&self.native, <clio_session *>token)

    def next_blocked(self):
        """Wait for a task that needs a worker. Returns a token for `run_blocked`, or None once stopped."""
        cdef clio_session *session
        with nogil:
            session = clio_server_next_blocked(&self.native)
        return <uintptr_t>session if session else None

    def run_blocked(self, uintptr_t token):
        with nogil:
            clio_server_run_blocked(&self.native, <clio_session *>token)


cdef class Task:
    """One request, as a Python handler sees it. It is good only until the handler returns."""

    cdef clio_task *native
    cdef Pool pool
    cdef public uint16_t method, flags, replica
    cdef public uint64_t tag, offset, size, version
    cdef public double score
    cdef public str name
    cdef public bytes data
    cdef readonly Result result
    cdef object forwarded_error
    cdef bytes forwarded_message

    cdef int load(self, Pool pool, clio_task *native) except -1:
        cdef clio_args *args = &native.request
        self.native, self.pool = native, pool
        self.method, self.flags, self.replica, self.tag = args.method, args.flags, args.replica, args.tag
        self.offset, self.size, self.version, self.score = args.offset, args.size, args.version, args.score
        self.name = decode_name(native.name[:args.name_len])
        self.data = PyBytes_FromStringAndSize(native.data, native.data_len)
        self.result = Result()
        return 0

    def forward(self):
        """Run the task, as its fields now stand, in the next pool. Sets `result`, or raises its error."""
        if not self.native:
            raise ClioError("the task has ended")
        cdef clio_task task = self.native[0]
        cdef clio_args *args = &task.request
        cdef bytes name = encode_name(self.name), data = self.data
        cdef int status
        args.method, args.flags, args.replica, args.tag = self.method, self.flags, self.replica, self.tag
        args.offset, args.size, args.version, args.score = self.offset, self.size, self.version, self.score
        args.name_len = min(len(name), 65535)
        task.name, task.data, task.data_len = name, data, len(data)
        if self.tag != self.native.request.tag or name != self.native.name[:self.native.request.name_len]:
            args.flags &= ~CLIO_WAITS_LATER  # the client would wait under the wrong name
        task.reply.len = 0
        cdef clio_pool *below = &self.pool.below.native if self.pool.below is not None else NULL
        with nogil:
            pthread_mutex_lock(self.pool.native.lock)
            status = clio_pool_call(below, &task)
            pthread_mutex_unlock(self.pool.native.lock)
        reply = PyBytes_FromStringAndSize(task.reply.data, task.reply.len)
        if status:
            self.forwarded_error, self.forwarded_message = error_for(status, decode_name(reply)), reply
            raise self.forwarded_error
        self.result = Result.of(&task.result, reply)


cdef int handle_in_python(Pool pool, clio_task *native) except -1:
    cdef Task task = Task.__new__(Task)
    cdef bytes reply
    status = Status.OK
    try:
        task.load(pool, native)
        pool.handlers[task.method](task)
        reply = task.result.reply or b""
        native.result.flags, native.result.tag = task.result.flags, task.result.tag
        native.result.size, native.result.version = task.result.size, task.result.version
        native.result.score = task.result.score
    except BaseException as error:
        status, message = describe(error)
        # An error passed up as it came keeps its own message or none, so that the client can name the blob.
        reply = task.forwarded_message if error is task.forwarded_error else message.encode(errors="replace")
        if not isinstance(error, ClioError):
            logging.getLogger("clio_summarizer").exception("method %d failed", task.method)
    task.native = NULL
    native.reply.len = 0
    return status if clio_buffer_add(native.reply, <const char *>reply, len(reply)) else Status.NO_SPACE


cdef int call_python(clio_pool *pool, clio_task *task) noexcept nogil:
    cdef int status
    if not task.may_block:
        return CLIO_WOULD_BLOCK
    pthread_mutex_unlock(pool.lock)
    with gil:
        try:
            status = handle_in_python(<Pool>pool.owner, task)
        except BaseException:
            status = Status.FAILED
    pthread_mutex_lock(pool.lock)
    return status


cdef class Pool:
    """A method table. It is filled before any client attaches; what it lacks goes to the pool below."""

    def __cinit__(self, Server server not None, Pool below):
        self.server = server
        self.below = below
        self.handlers = {}
        self.parts = []  # the owners of the native handlers' state
        self.native.lock = &server.native.lock
        self.native.owner = <void *>self
        self.native.next = &below.native if below is not None else NULL
        server.pools.append(self)

    def handle(self, int method, handler):
        if not 0 <= method < CLIO_METHODS:
            raise ValueError(f"a method table holds ids below {CLIO_METHODS}, not {method}")
        self.handlers[method] = handler
        self.native.table[method] = call_python

    def runs_python(self, methods):
        """Whether one of these methods meets a Python handler, here or further down."""
        here = any(method in self.handlers for method in methods)
        return here or (self.below is not None and self.below.runs_python(methods))
