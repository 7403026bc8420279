#include "store/device.h"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/uio.h>

#include "base/system.h"

#define GROWTH_PAGES 16
#define SHORT_WRITE 2048 /* cheaper to copy than to write in two parts */
#define BLOCK 4096       /* no file system gives back less */

static char zeros[CLIO_PAGE]; /* never written; were it const, it would take room in the library */

/* A client may still be copying bytes that were just freed. On tmpfs, reading a hole through a mapping takes
 * a page, and is SIGBUS if there is none. */
static bool holes_are_safe(int fd) {
    struct statfs disk;
    return !fstatfs(fd, &disk) && disk.f_type != TMPFS_MAGIC;
}

int clio_device_open(clio_device *device, int fd, uint64_t capacity, bool on_disk) {
    device->capacity = capacity / CLIO_UNIT * CLIO_UNIT;
    device->on_disk = on_disk;
    device->takes_holes = holes_are_safe(fd);
    /* A file is written by system call, which reports a full or failing disk where a mapping would crash. */
    int status = clio_segment_open(&device->segment, fd, !on_disk);
    struct stat file;
    if (status || fstat(fd, &file)) return status ? status : CLIO_IO;
    device->segment.reserved = CLIO_MAX((uint64_t)file.st_size / CLIO_PAGE * CLIO_PAGE, CLIO_DEVICE_HEADER);
    uint64_t pages = (device->segment.reserved - CLIO_DEVICE_HEADER) / CLIO_PAGE;
    return clio_alloc_grow(&device->allocator, (uint32_t)pages) ? CLIO_OK : CLIO_NO_SPACE;
}

void clio_device_close(clio_device *device) {
    clio_segment_close(&device->segment);
    clio_alloc_destroy(&device->allocator);
}

static int grow_to(clio_device *device, uint64_t pages) {
    int status = clio_segment_reserve(&device->segment, CLIO_DEVICE_HEADER + pages * CLIO_PAGE);
    return status || clio_alloc_grow(&device->allocator, (uint32_t)pages) ? status : CLIO_NO_SPACE;
}

static uint64_t page_limit(const clio_device *device) {
    return CLIO_ROUND_UP(device->capacity, CLIO_PAGE) / CLIO_PAGE;
}

/* Grow by one page that holds `data`. Memory that a write allocates is neither zeroed nor mapped first. */
static bool append_page(clio_device *device, const char *data, uint64_t *offset) {
    clio_segment *segment = &device->segment;
    uint32_t pages = device->allocator.page_count;
    *offset = (uint64_t)pages * CLIO_PAGE;
    uint64_t start = CLIO_DEVICE_HEADER + *offset;
    if (pages >= page_limit(device) || !clio_segment_at(segment, start)) return false;
    if (clio_write_at(segment->fd, data, CLIO_PAGE, start)) return false;
    segment->reserved = CLIO_MAX(segment->reserved, start + CLIO_PAGE);
    return clio_alloc_grow(&device->allocator, pages + 1) &&
           clio_alloc_claim(&device->allocator, *offset, CLIO_PAGE);
}

static bool grow(clio_device *device) {
    uint64_t pages = device->allocator.page_count, limit = page_limit(device);
    return pages < limit &&
           (!grow_to(device, CLIO_MIN(pages + GROWTH_PAGES, limit)) || !grow_to(device, pages + 1));
}

/* Fill the last unit with zeros, or the end of whatever it held before would be beyond erasing. */
static int write_units(int fd, const char *data, uint32_t len, uint64_t at) {
    uint32_t padding = -len % CLIO_UNIT;
    if (padding && len < SHORT_WRITE) {
        char padded[SHORT_WRITE];
        memset(mempcpy(padded, data, len), 0, padding);
        return clio_write_at(fd, padded, len + padding, at);
    }
    struct iovec parts[] = {{(void *)data, len}, {zeros, padding}};
    if (padding && pwritev(fd, parts, 2, (off_t)at) == len + padding) return CLIO_OK;
    int status = clio_write_at(fd, data, len, at);
    return status ? status : clio_write_at(fd, zeros, padding, at + len);
}

int clio_device_put(clio_device *device, const char *data, size_t *len, uint64_t *offset) {
    clio_allocator *allocator = &device->allocator;
    if (allocator->used >= device->capacity) return CLIO_NO_SPACE;
    uint32_t size = (uint32_t)CLIO_MIN(CLIO_MIN(*len, CLIO_PAGE), device->capacity - allocator->used);
    while (!clio_alloc_take(allocator, size, offset)) {
        if (size == CLIO_PAGE && !device->on_disk && append_page(device, data, offset)) {
            *len = size;
            return CLIO_OK;
        }
        if (!grow(device) && !(size = clio_alloc_longest(allocator))) return CLIO_NO_SPACE;
    }
    int status = CLIO_OK;
    if (device->on_disk) status = write_units(device->segment.fd, data, size, CLIO_DEVICE_HEADER + *offset);
    else memcpy(clio_segment_at(&device->segment, CLIO_DEVICE_HEADER + *offset), data, size);
    if (status) clio_alloc_free(allocator, *offset, size);
    else *len = size;
    return status;
}

/* What is zero already is not written, so a hole stays one. */
static int overwrite(int fd, uint64_t at, uint64_t end) {
    char found[CLIO_PAGE];
    int status = CLIO_OK;
    for (size_t len; !status && (len = CLIO_MIN(end - at, sizeof found)); at += len)
        if (pread(fd, found, len, (off_t)at) != (ssize_t)len || memcmp(found, zeros, len))
            status = clio_write_at(fd, zeros, len, at);
    return status;
}

int clio_device_erase(const clio_device *device, uint64_t offset, uint64_t len) {
    int fd = device->segment.fd;
    uint64_t start = CLIO_DEVICE_HEADER + offset, end = start + len;
    uint64_t first = CLIO_ROUND_UP(start, BLOCK), last = end / BLOCK * BLOCK;
    /* The length stays, as clients have the file mapped. Not every file system has holes. */
    if (first >= last || !device->takes_holes ||
        fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)first, (off_t)(last - first)))
        return overwrite(fd, start, end);
    int status = overwrite(fd, start, first);
    return status ? status : overwrite(fd, last, end);
}

static bool could_grow_to(clio_device *device, uint64_t pages) {
    struct statvfs disk;
    return !fstatvfs(device->segment.fd, &disk) &&
           CLIO_DEVICE_HEADER + pages * CLIO_PAGE <= device->segment.reserved + disk.f_bavail * disk.f_frsize;
}

int clio_device_claim(clio_device *device, uint64_t offset, uint32_t len) {
    clio_allocator *allocator = &device->allocator;
    uint32_t pages = (uint32_t)(offset / CLIO_PAGE + 1);
    if (pages > allocator->page_count && !(could_grow_to(device, pages) && clio_alloc_grow(allocator, pages)))
        return CLIO_NO_SPACE;
    return clio_alloc_claim(allocator, offset, len) ? CLIO_OK : CLIO_DAMAGED;
}

int clio_device_regrow(clio_device *device) { return grow_to(device, device->allocator.page_count); }
