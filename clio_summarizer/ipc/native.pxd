# Declarations of the C core that both ends of a channel use.

from libc.stdint cimport uint16_t, uint32_t, uint64_t


cdef extern from "base/wire.h" nogil:
    enum:
        CLIO_NAME_MAX, CLIO_REPLICA_MAX
        CLIO_GET_OR_CREATE_TAG, CLIO_PUT_BLOB, CLIO_GET_BLOB, CLIO_DEL_BLOB, CLIO_GET_BLOB_SCORE
        CLIO_GET_BLOB_SIZE, CLIO_GET_BLOB_INFO, CLIO_FIND_TAG
        CLIO_OK, CLIO_NO_TAG, CLIO_STALE, CLIO_GONE, CLIO_WOULD_BLOCK, CLIO_INTERRUPTED
        CLIO_AT_OFFSET, CLIO_HAS_SCORE, CLIO_IF_VERSION, CLIO_WAITS_LATER, CLIO_LABEL_OWED
    const uint64_t CLIO_BLOB_MAX

    ctypedef struct clio_args:
        uint16_t method, flags, replica, name_len, status
        uint32_t data_len
        uint64_t tag, offset, size, version
        double score

    ctypedef struct clio_batch_item:
        pass

    bint clio_is_blob_name(const char *name, size_t length)


cdef extern from "base/buffer.h" nogil:
    ctypedef struct clio_buffer:
        char *data
        size_t len

    bint clio_buffer_add(clio_buffer *buffer, const void *data, size_t length)


cdef extern from "ipc/link.h" nogil:
    enum:
        CLIO_PIECE_MAX

    ctypedef struct clio_channel:
        pass

    ctypedef struct clio_pulse:
        pass

    ctypedef struct clio_requester:
        clio_channel *channel

    ctypedef struct clio_link:
        clio_requester ring
        const clio_pulse *pulse
        int doorbell, wake, socket
        int (*sleep)(clio_link *) noexcept nogil
        clio_args result

    bint clio_pulse_beats(const clio_pulse *pulse)
    int clio_link_send(clio_link *link, const clio_args *request, const char *name, const char *data,
                       size_t length, bint last)
    int clio_link_batch(clio_link *link, const clio_args *request, const char *name, size_t name_len,
                        const char *data, size_t length)
    void clio_link_flush_batch(clio_link *link, const clio_args *request)
    int clio_link_finish(clio_link *link)
    int clio_link_fetch(clio_link *link, char *reply)
    int clio_link_sleep(clio_link *link)


cdef extern from "store/view.h" nogil:
    enum:
        CLIO_TIERS_MAX, CLIO_TAG_REPLICA

    ctypedef struct clio_segment:
        int fd

    ctypedef struct clio_key:
        uint64_t tag
        const char *name
        uint32_t name_len, replica

    ctypedef struct clio_view:
        clio_segment *catalog
        clio_segment *tiers[CLIO_TIERS_MAX]
        char on_disk[CLIO_TIERS_MAX]

    ctypedef struct clio_snapshot:
        uint32_t flags
        uint64_t size, version
        double score

    int clio_segment_open(clio_segment *segment, int fd, bint writable)
    void clio_segment_close(clio_segment *segment)
    bint clio_view_find(const clio_view *view, const clio_key *key, clio_snapshot *blob)
    int clio_view_read(const clio_view *view, const clio_snapshot *blob, uint64_t offset, uint64_t length,
                       char *out)
    uint64_t clio_clip(uint64_t blob_size, uint64_t offset, uint64_t length)
