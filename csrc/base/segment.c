#include "base/segment.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "base/system.h"

int clio_segment_open(clio_segment *segment, int fd, bool writable) {
    *segment = (clio_segment){.fd = fd, .writable = writable};
    segment->windows = calloc(CLIO_WINDOWS, sizeof *segment->windows);
    if (!segment->windows) close(fd);
    return segment->windows ? CLIO_OK : CLIO_NO_SPACE;
}

void clio_segment_close(clio_segment *segment) {
    if (!segment->windows) return;
    for (uint32_t i = 0; i < segment->window_count; i++)
        if (segment->windows[i]) munmap(segment->windows[i], CLIO_WINDOW);
    free(segment->windows);
    segment->windows = NULL;
    close(segment->fd);
}

char *clio_segment_map(clio_segment *segment, uint64_t window) {
    int access = segment->writable ? PROT_READ | PROT_WRITE : PROT_READ;
    char *base = mmap(NULL, CLIO_WINDOW, access, MAP_SHARED, segment->fd, (off_t)(window * CLIO_WINDOW));
    if (base == MAP_FAILED) return NULL;
    char *winner = NULL;
    if (!atomic_compare_exchange_strong(&segment->windows[window], &winner, base)) {
        munmap(base, CLIO_WINDOW);
        return winner;
    }
    uint32_t count = segment->window_count;
    while (count <= window && !atomic_compare_exchange_weak(&segment->window_count, &count, window + 1)) {}
    return base;
}

int clio_segment_reserve(clio_segment *segment, uint64_t size) {
    if (size > CLIO_WINDOW * CLIO_WINDOWS) return CLIO_NO_SPACE;
    while (segment->reserved < size) {
        uint64_t from = segment->reserved;
        uint64_t len = CLIO_MIN(size - from, CLIO_WINDOW - from % CLIO_WINDOW);
        int status = clio_allocate_at(segment->fd, len, from);
        if (status) return status;
        char *start = clio_segment_at(segment, from);
        if (!start) return CLIO_NO_SPACE;
#ifdef MADV_POPULATE_READ
        /* One call maps the pages several times faster than a fault for each would. Old kernels refuse it. */
        if (segment->writable) madvise(start, len, MADV_POPULATE_WRITE);
#endif
        segment->reserved += len;
    }
    return CLIO_OK;
}
