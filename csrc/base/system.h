/* Thin covers for the clock and for file writes. */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "base/wire.h"

#define CLIO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CLIO_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLIO_ROUND_UP(value, step) (((value) + (step) - 1) / (step) * (step))

static inline uint64_t clio_clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline int clio_status_of(int error) {
    return error == ENOSPC || error == EDQUOT || error == EFBIG || error == ENOMEM ? CLIO_NO_SPACE : CLIO_IO;
}

static inline int clio_allocate_at(int fd, uint64_t len, uint64_t offset) {
    int error;
    while ((error = posix_fallocate(fd, (off_t)offset, (off_t)len)) == EINTR) {}
    return error ? clio_status_of(error) : CLIO_OK;
}

static inline int clio_write_at(int fd, const void *bytes, size_t len, uint64_t offset) {
    for (size_t done = 0; done < len;) {
        ssize_t wrote = pwrite(fd, (const char *)bytes + done, len - done, (off_t)(offset + done));
        if (wrote >= 0) done += (size_t)wrote;
        else if (errno != EINTR) return clio_status_of(errno);
    }
    return CLIO_OK;
}
