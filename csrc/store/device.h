/* A block device: memory or a file, with a capacity, that grows as it fills. */
#pragma once

#include <stddef.h>

#include "base/segment.h"
#include "store/alloc.h"

/* The file's first page is its header. Offsets count from the end of it. */
#define CLIO_DEVICE_HEADER CLIO_PAGE
#define CLIO_DEVICE_MAX (CLIO_WINDOW * CLIO_WINDOWS - CLIO_DEVICE_HEADER)

typedef struct {
    clio_segment segment;
    clio_allocator allocator;
    uint64_t capacity;
    bool on_disk;
    bool takes_holes;
} clio_device;

/* Opens on a zeroed device, and takes over `fd`. */
int clio_device_open(clio_device *device, int fd, uint64_t capacity, bool on_disk);
void clio_device_close(clio_device *device);

/* Store the start of `data` in one range: a page at most, and less if only short runs are free.
 * Sets `len` to how much it took. */
int clio_device_put(clio_device *device, const char *data, size_t *len, uint64_t *offset);

/* Make a range of a file read as zeros, and give its whole blocks back to the disk. Needs no lock, but the
 * caller must be the only one who can write to the range. */
int clio_device_erase(const clio_device *device, uint64_t offset, uint64_t len);

/* Mark a range as in use, for a store that is being opened. The file stays as it is. */
int clio_device_claim(clio_device *device, uint64_t offset, uint32_t len);
/* After the claims: a file that was cut short grows back as zeros, which its lost blobs' checksums expose. */
int clio_device_regrow(clio_device *device);
