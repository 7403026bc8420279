"""A client's channels to one pool. Each call has a channel to itself, so threads share no lock."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_CheckBuffer, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_CheckExact, PyBytes_FromObject
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.string cimport memcpy, memset

from clio_summarizer.ipc._channel cimport Result

from clio_summarizer.client.arguments import wrong_type
from clio_summarizer.protocol.errors import ClioError, InvalidArgument
from clio_summarizer.protocol.records import encode_name


cdef object name_bytes(object name, bint of_blob, const char **start, uint16_t *length):
    """Point at a name's bytes, which live as long as the object returned."""
    cdef Py_ssize_t size
    if not isinstance(name, str):
        raise wrong_type(name, "a name", "a str")
    try:
        start[0] = PyUnicode_AsUTF8AndSize(name, &size)
    except UnicodeEncodeError:
        try:
            name = encode_name(name)
        except UnicodeEncodeError:
            raise InvalidArgument(f"the name {name[:80]!r} is not valid Unicode") from None
        start[0], size = <bytes>name, len(name)
    if not size:
        raise InvalidArgument("a name cannot be empty")
    if size > CLIO_NAME_MAX and not (of_blob and clio_is_blob_name(start[0], size)):
        raise InvalidArgument(f"the name {name[:40]!r}... has {size:,} bytes; the limit is {CLIO_NAME_MAX:,}")
    length[0] = size
    return name


cdef int open_data(object data, Py_buffer *buffer) except -1:
    """Get the bytes of any buffer, in C order."""
    if PyBytes_CheckExact(data):
        return PyObject_GetBuffer(data, buffer, PyBUF_SIMPLE)
    if not PyObject_CheckBuffer(data):
        raise wrong_type(data, "a blob's content", "bytes or another buffer")
    if getattr(getattr(data, "dtype", None), "hasobject", False):
        raise TypeError("an array of Python objects holds only their addresses, which cannot be stored")
    try:
        return PyObject_GetBuffer(data, buffer, PyBUF_SIMPLE)
    except (BufferError, ValueError):  # it is not contiguous
        return PyObject_GetBuffer(PyBytes_FromObject(data), buffer, PyBUF_SIMPLE)


def read_names(bytes reply not None):
    """The names in the reply to a listing."""
    cdef const char *at = reply
    cdef const char *end = at + len(reply)
    cdef uint16_t length
    names = []
    while end - at >= 2:
        memcpy(&length, at, 2)
        length = min(length, end - at - 2)
        names.append(PyUnicode_DecodeUTF8(at + 2, length, "surrogateescape"))
        at += 2 + length
    return names


cdef class Connection:
    """A subclass supplies `_dial`, which opens one more channel."""

    def __cinit__(self):
        self.idle = []
        self.channels = set()

    cdef Channel acquire(self):
        cdef Channel channel
        while self.idle:
            channel = self.idle.pop()
            if clio_pulse_beats(channel.link.pulse):
                return channel
            self.release(channel, False)
        if self.closed:
            raise ClioError("the client is closed")
        if self.view is not None and not clio_pulse_beats(self.view.pulse):
            self.view = None  # it would hold a dead runtime's memory
        channel = self._dial(self.view)
        self.channels.add(channel)
        self.view = channel.view
        return channel

    cdef int release(self, Channel channel, bint reusable) except -1:
        if reusable and not self.closed:
            self.idle.append(channel)
        else:
            channel.close()
            self.channels.discard(channel)
        return 0

    cdef bytes exchange(self, clio_args *args, const char *name, const char *data, size_t length):
        """Make one call. Returns its reply, and puts its result in place of `args`."""
        cdef Channel channel = self.acquire()
        cdef bint ended = False
        try:
            channel.send(args, name, data, length, True)
            reply = channel.finish()
            args[0] = channel.link.result
            ended = True
            return reply
        finally:
            self.release(channel, ended)

    cdef bint find(self, uint64_t tag, const char *name, size_t name_len, uint32_t replica,
                   clio_snapshot *blob) noexcept:
        """Look in shared memory. False means only that the runtime must be asked."""
        cdef clio_key key = clio_key(tag, name, name_len, replica)
        if self.view is None or not self.view.store.catalog or not clio_pulse_beats(self.view.pulse):
            return False
        return clio_view_find(&self.view.store, &key, blob)

    def send(self, uint16_t method, *, uint64_t tag=0, name=None, data=b"", uint64_t offset=0, uint64_t size=0,
             uint64_t version=0, double score=0, uint16_t flags=0, uint16_t replica=0):
        """Run one task. A failure shows in the result's status."""
        cdef clio_args args
        cdef const char *name_start = ""
        cdef Py_buffer buffer
        cdef clio_snapshot named
        memset(&args, 0, sizeof(args))
        if name is not None:
            name = name_bytes(name, True, &name_start, &args.name_len)
        if method in (CLIO_GET_OR_CREATE_TAG, CLIO_FIND_TAG):
            if self.find(0, name_start, args.name_len, 0, &named):
                args.tag = named.version
                return Result.of(&args, b"")
        args.method, args.flags, args.replica, args.tag = method, flags, replica, tag
        args.offset, args.size, args.version, args.score = offset, size, version, score
        open_data(data, &buffer)
        try:
            reply = self.exchange(&args, name_start, <const char *>buffer.buf, buffer.len)
        finally:
            PyBuffer_Release(&buffer)
        return Result.of(&args, reply)

    def _open(self):
        self.release(self.acquire(), True)

    def _forget_channels(self):
        """In a forked child: the channels are the parent's, even those that its other threads were using."""
        cdef Channel channel
        for channel in self.channels:
            channel.close()
        self.channels.clear()
        self.idle.clear()

    def close(self):
        """Give back the shared memory. Calls under way on other threads finish first."""
        self.closed = True
        self.view = None
        while self.idle:
            self.release(self.idle.pop(), False)
