"""The calls on blobs that must cost no Python frame. A read tries shared memory first, and then the queue."""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport UINT64_MAX
from libc.string cimport memcpy, memset

from clio_summarizer.client._calls cimport Connection, name_bytes, open_data
from clio_summarizer.ipc._channel cimport Channel, Result, View
from clio_summarizer.ipc.native cimport *

from clio_summarizer.client import arguments

cdef enum:
    LONG_COPY = 1 << 21  # worth releasing the GIL for


cdef uint64_t bounded(object value, str what, uint64_t limit) except? 0:
    if type(value) is int and 0 <= value <= limit:
        return value
    return arguments.integer(value, what, limit)


cdef inline int begin(clio_args *args, uint16_t method, object replica) except -1:
    memset(args, 0, sizeof(clio_args))
    args.method = method
    if replica is not None:
        args.replica = bounded(replica, "a replica number", CLIO_REPLICA_MAX)
    return 0


cdef inline int begin_put(clio_args *args, object offset, object score, object replica) except -1:
    begin(args, CLIO_PUT_BLOB, replica)
    if offset is not None:
        args.flags |= CLIO_AT_OFFSET
        args.offset = bounded(offset, "an offset", CLIO_BLOB_MAX)
    if score is not None:
        args.flags |= CLIO_HAS_SCORE
        args.score = score if type(score) is float and 0 <= <double>score <= 1 else arguments.score(score)
    return 0


cdef inline int set_condition(clio_args *args, object if_version) except -1:
    if if_version is not None:
        args.flags |= CLIO_IF_VERSION
        args.version = bounded(if_version, "a version", UINT64_MAX)
    return 0


cdef inline bint may_create(const clio_args *request) noexcept:
    return request.method == CLIO_PUT_BLOB and not request.version


cdef int open_output(object buffer, Py_buffer *out) except -1:
    if type(buffer) not in (bytearray, memoryview) and getattr(getattr(buffer, "dtype", None), "hasobject", False):
        raise TypeError("an array of Python objects holds only their addresses, which cannot be read into")
    try:
        return PyObject_GetBuffer(buffer, out, PyBUF_WRITABLE)
    except (BufferError, TypeError, ValueError):
        raise arguments.wrong_type(buffer, "what get_into fills", "a writable, contiguous buffer") from None


cdef int copy_out(View view, const clio_snapshot *blob, uint64_t offset, uint64_t length, char *out) noexcept:
    cdef int status
    if length < LONG_COPY:
        return clio_view_read(&view.store, blob, offset, length, out)
    with nogil:
        status = clio_view_read(&view.store, blob, offset, length, out)
    return status


cdef class Blobs:
    """A subclass supplies `_resolve`, which finds the tag's id again, `_error` and `_await_attempts`."""

    cdef Connection connection
    cdef public uint64_t id

    def __init__(self, Connection connection not None, uint64_t id):
        self.connection = connection
        self.id = id

    cdef object failure(self, const clio_args *request, int status, object name, bytes reply):
        if status == CLIO_NO_TAG and request.method == CLIO_PUT_BLOB and request.version:
            status, reply = CLIO_STALE, b""  # the version went with its tag
        return self._error(status, name, reply)

    cdef bytes call(self, clio_args *args, object name, const char *name_start, const char *data, size_t length):
        """Take the queue. Returns the reply, and puts the result in place of `args`."""
        cdef clio_args request = args[0]
        while True:
            args.tag = self.id
            reply = self.connection.exchange(args, name_start, data, length)
            if args.status == CLIO_OK:
                return reply
            if args.status != CLIO_NO_TAG or not self._resolve(may_create(&request)):
                raise self.failure(&request, args.status, name, reply)
            args[0] = request

    def _call(self, uint16_t method, name=..., *, uint64_t size=0, uint64_t version=0, double score=0):
        """With no name, the call is about the tag."""
        cdef clio_args args
        cdef const char *name_start = ""
        begin(&args, method, None)
        held = None if name is ... else name_bytes(name, True, &name_start, &args.name_len)
        args.size, args.version, args.score = size, version, score
        reply = self.call(&args, None if name is ... else name, name_start, "", 0)
        return Result.of(&args, reply)

    def put(self, name, data, offset=None, *, score=None, replica=None, if_version=None):
        """Replace a blob, or with `offset` write into it. Either way it changes whole or not at all.

        With `if_version`, raises `BlobChanged` unless the blob is at that version; 0 stands for absent.
        """
        cdef clio_args args
        cdef const char *name_start
        cdef Py_buffer buffer
        begin_put(&args, offset, score, replica)
        set_condition(&args, if_version)
        held = name_bytes(name, True, &name_start, &args.name_len)
        open_data(data, &buffer)
        try:
            self.call(&args, name, name_start, <const char *>buffer.buf, buffer.len)
        finally:
            PyBuffer_Release(&buffer)

    cdef Channel channel_for_many(self, clio_args *args):
        """A call that consumes an iterator cannot be repeated, so make sure of the tag first."""
        cdef clio_snapshot tag
        if not self.connection.find(self.id, "", 0, CLIO_TAG_REPLICA, &tag):
            self._resolve(may_create(args))
        args.tag = self.id
        return self.connection.acquire()

    def put_many(self, blobs, *, score=None):
        """Put each (name, data) in order, and stop at the first that fails. Each put is atomic by itself."""
        cdef clio_args args
        begin_put(&args, None, score, None)
        args.flags |= CLIO_WAITS_LATER
        pairs = blobs.items() if hasattr(blobs, "items") else arguments.several(blobs, "blobs", "a dict, or pairs")
        cdef Channel channel = self.channel_for_many(&args)
        cdef bint ended = False
        names = []
        try:
            try:
                for pair in pairs:
                    try:
                        name, data = pair
                    except (TypeError, ValueError):
                        raise TypeError("each of the blobs must be a pair of a name and its data") from None
                    names.append(name)
                    if send_one_of_many(channel, &args, name, data):
                        break
            finally:
                if channel.link.ring.channel:  # the puts before a bad item stand
                    clio_link_flush_batch(&channel.link, &args)
                    reply = channel.finish()
                    ended = True
            if names and channel.link.result.status:
                raise self._error(channel.link.result.status, names[channel.link.result.size], reply)
            labels_owed = names and channel.link.result.flags & CLIO_LABEL_OWED
        finally:
            self.connection.release(channel, ended)
        if labels_owed:
            self._await_attempts(names)

    def put_stream(self, name, pieces, offset=None, *, score=None, if_version=None):
        """Put the pieces as one blob, atomically, with only one in memory at a time. Returns its version."""
        cdef clio_args args
        cdef const char *name_start
        cdef Py_buffer buffer
        begin_put(&args, offset, score, None)
        set_condition(&args, if_version)
        held = name_bytes(name, True, &name_start, &args.name_len)
        pieces = arguments.several(pieces, "pieces", "an iterable of buffers")
        cdef Channel channel = self.channel_for_many(&args)
        cdef bint ended = False
        try:
            for piece in pieces:
                open_data(piece, &buffer)
                try:
                    if channel.send(&args, name_start, <const char *>buffer.buf, buffer.len, False):
                        break
                finally:
                    PyBuffer_Release(&buffer)
            else:
                channel.send(&args, name_start, "", 0, True)
            reply = channel.finish()
            ended = True
            if channel.link.result.status:
                raise self.failure(&args, channel.link.result.status, name, reply)
            return channel.link.result.version
        finally:
            self.connection.release(channel, ended)

    def get(self, name, offset=None, size=None, *, replica=None, version=None):
        """The blob, or as much of a range as lies in it. With `version`, raises `BlobChanged` at any other."""
        cdef clio_args args
        cdef const char *name_start
        cdef clio_snapshot blob
        cdef uint64_t length
        begin(&args, CLIO_GET_BLOB, replica)
        held = name_bytes(name, True, &name_start, &args.name_len)
        args.offset = 0 if offset is None else bounded(offset, "an offset", UINT64_MAX)
        args.size = UINT64_MAX if size is None else bounded(size, "a size", UINT64_MAX)
        args.version = 0 if version is None else bounded(version, "a version", UINT64_MAX)
        cdef View view = self.connection.view
        if self.connection.find(self.id, name_start, args.name_len, args.replica, &blob):
            if args.version in (0, blob.version):
                length = clio_clip(blob.size, args.offset, args.size)
                data = PyBytes_FromStringAndSize(NULL, length)
                if copy_out(view, &blob, args.offset, length, PyBytes_AS_STRING(data)) == CLIO_OK:
                    return data
                data = None
        return self.call(&args, name, name_start, "", 0)

    def get_into(self, name, buffer, offset=None, *, replica=None):
        """Fill a writable buffer from `offset` on, and return the number of bytes copied."""
        cdef clio_args args
        cdef const char *name_start
        cdef clio_snapshot blob
        cdef Py_buffer out
        cdef uint64_t length
        cdef View view
        begin(&args, CLIO_GET_BLOB, replica)
        held = name_bytes(name, True, &name_start, &args.name_len)
        args.offset = 0 if offset is None else bounded(offset, "an offset", UINT64_MAX)
        open_output(buffer, &out)
        try:
            args.size = out.len
            view = self.connection.view
            if self.connection.find(self.id, name_start, args.name_len, args.replica, &blob):
                length = clio_clip(blob.size, args.offset, args.size)
                if copy_out(view, &blob, args.offset, length, <char *>out.buf) == CLIO_OK:
                    return length
            reply = self.call(&args, name, name_start, "", 0)
            length = min(len(reply), out.len)
            memcpy(out.buf, <const char *>reply, length)
            return length
        finally:
            PyBuffer_Release(&out)

    cdef int stat(self, uint16_t method, object name, object replica, clio_args *args) except -1:
        cdef const char *name_start
        cdef clio_snapshot blob
        begin(args, method, replica)
        held = name_bytes(name, True, &name_start, &args.name_len)
        if self.connection.find(self.id, name_start, args.name_len, args.replica, &blob):
            args.size, args.version, args.score, args.flags = blob.size, blob.version, blob.score, blob.flags
        else:
            self.call(args, name, name_start, "", 0)
        return 0

    def size(self, name, *, replica=None):
        cdef clio_args args
        self.stat(CLIO_GET_BLOB_SIZE, name, replica, &args)
        return args.size

    def score(self, name, *, replica=None):
        cdef clio_args args
        self.stat(CLIO_GET_BLOB_SCORE, name, replica, &args)
        return args.score

    def _stat(self, name, replica):
        cdef clio_args args
        self.stat(CLIO_GET_BLOB_INFO, name, replica, &args)
        return name, args.size, args.version, args.score, args.flags

    def delete(self, name, *, replica=None, if_version=None):
        """Delete a blob with its replicas and its machine-made label, or only the replica named."""
        cdef clio_args args
        cdef const char *name_start
        begin(&args, CLIO_DEL_BLOB, replica)
        set_condition(&args, if_version)
        held = name_bytes(name, True, &name_start, &args.name_len)
        self.call(&args, name, name_start, "", 0)


cdef int send_one_of_many(Channel channel, clio_args *args, object name, object data) except -1:
    cdef const char *name_start
    cdef Py_buffer buffer
    held = name_bytes(name, True, &name_start, &args.name_len)
    open_data(data, &buffer)
    try:
        if sizeof(clio_batch_item) + args.name_len + buffer.len <= CLIO_PIECE_MAX:
            return channel.check(clio_link_batch(&channel.link, args, name_start, args.name_len,
                                                 <const char *>buffer.buf, buffer.len))
        clio_link_flush_batch(&channel.link, args)
        return channel.send(args, name_start, <const char *>buffer.buf, buffer.len, True)
    finally:
        PyBuffer_Release(&buffer)
