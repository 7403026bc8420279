#include "power.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "rig.h"

#define SECTOR 512

/* A file stays open, so that it outlives its name and no other takes its inode. */
typedef struct {
    int fd;
    ino_t inode;
    clio_buffer synced;
} file;

static file files[64], *synced_journal;
static size_t file_count;
static int followed;

static file *file_of(int fd) {
    struct stat about;
    CHECK(!fstat(fd, &about));
    for (size_t i = 0; i < file_count; i++)
        if (files[i].inode == about.st_ino) return &files[i];
    CHECK(file_count < COUNT(files));
    files[file_count] = (file){.fd = dup(fd), .inode = about.st_ino};
    return &files[file_count++];
}

static file *file_named(const char *name) {
    int fd = openat(followed, name, O_RDONLY);
    file *found = file_of(fd);
    close(fd);
    return found;
}

void power_note_sync(disk_call kind, int fd) {
    if (kind == DISK_SYNC) read_file(fd, &file_of(fd)->synced);
    if (kind == DISK_SYNC_FOLDER) synced_journal = file_named("journal");
}

void power_follow(int folder) {
    for (; file_count; file_count--) {
        close(files[file_count - 1].fd);
        clio_buffer_free(&files[file_count - 1].synced);
    }
    followed = folder;
    power_note_sync(DISK_SYNC_FOLDER, folder);
    power_note_sync(DISK_SYNC, synced_journal->fd);
    for (int tier = 0; tier < RIG_TIERS; tier++) power_note_sync(DISK_SYNC, file_named(TIER_FILES[tier])->fd);
}

static void write_survivor(const file *from, int folder, const char *name) {
    static clio_buffer content;
    const clio_buffer *synced = &from->synced;
    uint64_t lost_in_100 = ONE_OF(0, 0, 3, 50, 100);
    read_file(from->fd, &content);
    if (below(100) < lost_in_100) content.len = CLIO_MIN(content.len, synced->len);
    for (size_t at = 0; at < content.len; at += SECTOR) {
        if (below(100) >= lost_in_100) continue;
        memset(content.data + at, 0, CLIO_MIN(SECTOR, content.len - at));
        if (at < synced->len)
            memcpy(content.data + at, synced->data + at,
                   CLIO_MIN(SECTOR, CLIO_MIN(content.len, synced->len) - at));
    }
    write_file(folder, name, &content);
}

void power_cut(int into_folder) {
    write_survivor(below(2) ? synced_journal : file_named("journal"), into_folder, "journal");
    for (int tier = 0; tier < RIG_TIERS; tier++)
        write_survivor(file_named(TIER_FILES[tier]), into_folder, TIER_FILES[tier]);
}
