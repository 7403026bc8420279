#include "disk.h"

#include <fcntl.h>
#include <ftw.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/uio.h>

#include "check.h"

int (*disk_hook)(disk_call, int);

static int refusal(disk_call call, int fd) { return errno = disk_hook ? disk_hook(call, fd) : 0; }

ssize_t __real_pwrite(int fd, const void *bytes, size_t len, off_t offset);
ssize_t __real_pwritev(int fd, const struct iovec *parts, int count, off_t offset);
int __real_fallocate(int fd, int mode, off_t offset, off_t len);
int __real_posix_fallocate(int fd, off_t offset, off_t len);
int __real_renameat(int from_folder, const char *from, int to_folder, const char *to);

ssize_t __wrap_pwrite(int fd, const void *bytes, size_t len, off_t offset) {
    return refusal(DISK_WRITE, fd) ? -1 : __real_pwrite(fd, bytes, len, offset);
}

ssize_t __wrap_pwritev(int fd, const struct iovec *parts, int count, off_t offset) {
    return refusal(DISK_WRITE, fd) ? -1 : __real_pwritev(fd, parts, count, offset);
}

int __wrap_fallocate(int fd, int mode, off_t offset, off_t len) {
    return refusal(DISK_PUNCH, fd) ? -1 : __real_fallocate(fd, mode, offset, len);
}

int __wrap_posix_fallocate(int fd, off_t offset, off_t len) {
    CHECK(offset + len < 4 * DISK_FREE_BYTES); /* no test may fill the real disk */
    return refusal(DISK_ALLOCATE, fd) ? errno : __real_posix_fallocate(fd, offset, len);
}

int __wrap_renameat(int from_folder, const char *from, int to_folder, const char *to) {
    return refusal(DISK_RENAME, to_folder) ? -1 : __real_renameat(from_folder, from, to_folder, to);
}

int __wrap_fdatasync(int fd) { return refusal(DISK_SYNC, fd) ? -1 : 0; }
int __wrap_fsync(int fd) { return refusal(DISK_SYNC_FOLDER, fd) ? -1 : 0; }

int __wrap_fstatvfs(int fd, struct statvfs *disk) {
    (void)fd;
    *disk =
        (struct statvfs){.f_frsize = 4096, .f_blocks = DISK_FREE_BYTES, .f_bavail = DISK_FREE_BYTES / 4096};
    return 0;
}

static char scratch[] = "scratch-XXXXXX";

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *walk) {
    (void)file, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) { nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

int scratch_folder(void) {
    static int count;
    if (!count) CHECK(mkdtemp(scratch) && !atexit(remove_scratch));
    char path[64];
    snprintf(path, sizeof path, "%s/%d", scratch, count++);
    CHECK(!mkdir(path, 0700));
    return open(path, O_RDONLY | O_DIRECTORY);
}

void read_file(int fd, clio_buffer *content) {
    struct stat file;
    content->len = 0;
    CHECK(!fstat(fd, &file) && clio_buffer_grow(content, (size_t)file.st_size));
    CHECK_EQ(pread(fd, content->data, content->len, 0), content->len);
}

void read_named(int folder, const char *name, clio_buffer *content) {
    int fd = openat(folder, name, O_RDONLY);
    read_file(fd, content);
    close(fd);
}

void write_file(int folder, const char *name, const clio_buffer *content) {
    unlinkat(folder, name, 0); /* ext4 would flush a file that is truncated and written again */
    int fd = openat(folder, name, O_WRONLY | O_CREAT, 0600);
    CHECK_EQ(write(fd, content->data, content->len), content->len);
    close(fd);
}
