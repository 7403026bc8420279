#include "store/journal.h"

#include <stddef.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/checksum.h"
#include "base/system.h"

#define HELD_BACK (UINT64_C(1) << 18) /* so that deletes still work on a full disk */

static const char MAGIC[8] = {'C', 'L', 'I', 'O', 'J', 'R', 'N', 'L'};

typedef struct {
    char magic[8];
    uint32_t format, checksum; /* of the rest */
    uint64_t synced;
    char boot_id[CLIO_BOOT_ID_LEN];
    uint64_t sealed;
} file_header;

/* Comes before each entry, which is padded to a multiple of 8 bytes. */
typedef struct {
    uint32_t checksum; /* of `len` and the entry */
    uint32_t len;
} frame;

static uint32_t header_checksum(const file_header *header) {
    size_t start = offsetof(file_header, synced);
    return clio_checksum((const char *)header + start, sizeof *header - start);
}

static uint32_t frame_checksum(const frame *head) {
    return clio_checksum((const char *)head + sizeof head->checksum, sizeof head->len + head->len);
}

static uint64_t frame_size(uint64_t len) { return sizeof(frame) + CLIO_ROUND_UP(len, 8); }

static bool is_whole(const frame *head, uint64_t room) {
    return room >= sizeof *head && head->len && frame_size(head->len) <= room &&
           head->checksum == frame_checksum(head);
}

int clio_journal_read_header(clio_journal *journal) {
    file_header header;
    ssize_t got = pread(journal->fd, &header, sizeof header, 0);
    if (got < 0) return CLIO_IO;
    if (got != sizeof header || memcmp(header.magic, MAGIC, sizeof MAGIC)) return CLIO_DAMAGED;
    if (header.format > CLIO_JOURNAL_FORMAT) return CLIO_NEWER;
    if (!header.format || header.checksum != header_checksum(&header)) return CLIO_DAMAGED;
    journal->synced = header.synced;
    journal->sealed = header.sealed;
    memcpy(journal->boot_id, header.boot_id, sizeof header.boot_id);
    return CLIO_OK;
}

int clio_journal_replay(clio_journal *journal, bool synced_only, clio_entry_visitor visit, void *context) {
    struct stat file;
    if (fstat(journal->fd, &file)) return CLIO_IO;
    uint64_t size = journal->reserved = (uint64_t)file.st_size, at = CLIO_JOURNAL_START;
    if (size < journal->synced) return CLIO_DAMAGED;
    char *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, journal->fd, 0);
    if (bytes == MAP_FAILED) return clio_status_of(errno);
    int status = CLIO_OK;
    for (uint64_t end = synced_only ? journal->synced : size; !status && at + sizeof(frame) <= end;) {
        const frame *head = (const frame *)(bytes + at);
        if (!is_whole(head, end - at)) {
            uint64_t next = at + frame_size(head->len);
            journal->has_gap = head->len && next < end && is_whole((const frame *)(bytes + next), end - next);
            break;
        }
        status = visit(context, (const char *)(head + 1), head->len, at < journal->synced);
        at += frame_size(head->len);
    }
    munmap(bytes, size);
    journal->length = at;
    return status || at >= journal->synced ? status : CLIO_DAMAGED;
}

int clio_journal_trim(clio_journal *journal) {
    journal->reserved = journal->length;
    return ftruncate(journal->fd, (off_t)journal->length) ? CLIO_IO : CLIO_OK;
}

int clio_journal_add(clio_journal *journal, const struct iovec *parts, int count) {
    size_t len = 0;
    for (int i = 0; i < count; i++) len += parts[i].iov_len;
    frame *head = clio_buffer_grow(&journal->pending, frame_size(len));
    if (!head) return CLIO_NO_SPACE;
    char *next = (char *)(head + 1);
    for (int i = 0; i < count; i++)
        if (parts[i].iov_len) next = mempcpy(next, parts[i].iov_base, parts[i].iov_len);
    memset(next, 0, CLIO_ROUND_UP(len, 8) - len);
    head->len = (uint32_t)len;
    head->checksum = frame_checksum(head);
    return CLIO_OK;
}

static int reserve(clio_journal *journal, uint64_t size) {
    if (size <= journal->reserved) return CLIO_OK;
    size = CLIO_ROUND_UP(size, HELD_BACK);
    int status = clio_allocate_at(journal->fd, size - journal->reserved, journal->reserved);
    if (!status) journal->reserved = size;
    return status;
}

int clio_journal_flush(clio_journal *journal, bool frees_space) {
    clio_buffer *pending = &journal->pending;
    int status = reserve(journal, journal->length + pending->len + HELD_BACK);
    if (!status || frees_space)
        status = clio_write_at(journal->fd, pending->data, pending->len, journal->length);
    if (!status) journal->length += pending->len;
    clio_buffer_clear(pending);
    return status;
}

int clio_journal_copy(clio_journal *journal, const clio_journal *source, uint64_t offset) {
    int status = CLIO_OK;
    for (size_t len; !status && (len = CLIO_MIN(source->length - offset, HELD_BACK)); offset += len) {
        void *room = clio_buffer_grow(&journal->pending, len);
        if (!room) return CLIO_NO_SPACE;
        if (pread(source->fd, room, len, (off_t)offset) != (ssize_t)len) return CLIO_IO;
        status = clio_journal_flush(journal, false);
    }
    return status;
}

int clio_journal_sync(clio_journal *journal, uint64_t length, bool sealed) {
    file_header header = {.format = CLIO_JOURNAL_FORMAT, .synced = length, .sealed = sealed};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(header.boot_id, journal->boot_id, sizeof header.boot_id);
    header.checksum = header_checksum(&header);
    if (fdatasync(journal->fd)) return CLIO_IO;
    int status = clio_write_at(journal->fd, &header, sizeof header, 0);
    if (!status && fdatasync(journal->fd)) status = CLIO_IO;
    if (status) return status;
    journal->synced = length;
    journal->sealed = sealed;
    return CLIO_OK;
}

void clio_journal_close(clio_journal *journal) {
    if (journal->fd >= 0) close(journal->fd);
    journal->fd = -1;
    clio_buffer_free(&journal->pending);
}
