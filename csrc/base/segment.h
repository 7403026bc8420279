/* A growing file of shared memory, mapped one window at a time as it is used.
 *
 * A window never moves and the file never shrinks, so a pointer stays good until the segment closes.
 * Any thread may call `clio_segment_at`. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CLIO_WINDOW (UINT64_C(1) << 26)
#define CLIO_WINDOWS (UINT64_C(1) << 18)

typedef struct {
    _Atomic(char *) *windows; /* NULL while closed */
    _Atomic uint32_t window_count;
    int fd;
    bool writable;
    uint64_t reserved;
} clio_segment;

/* Takes over `fd`, even if it fails. */
int clio_segment_open(clio_segment *segment, int fd, bool writable);
void clio_segment_close(clio_segment *segment);

/* Back the first `size` bytes with real memory or disk, so that touching them cannot raise SIGBUS. */
int clio_segment_reserve(clio_segment *segment, uint64_t size);

char *clio_segment_map(clio_segment *segment, uint64_t window);

/* The bytes at `offset`, up to the end of their window. NULL only if unreserved and unmappable. */
static inline void *clio_segment_at(clio_segment *segment, uint64_t offset) {
    uint64_t window = offset / CLIO_WINDOW % CLIO_WINDOWS;
    char *base = atomic_load_explicit(&segment->windows[window], memory_order_acquire);
    if (!base && !(base = clio_segment_map(segment, window))) return NULL;
    return base + offset % CLIO_WINDOW;
}
