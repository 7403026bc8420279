/* Files for a test, and a hook on the core's calls to the disk.
 *
 * The linker sends those calls through disk.c. A sync never reaches the real disk. */
#pragma once

#include "base/buffer.h"

typedef enum { DISK_WRITE, DISK_ALLOCATE, DISK_PUNCH, DISK_SYNC, DISK_SYNC_FOLDER, DISK_RENAME } disk_call;

#define DISK_FREE_BYTES (64 << 20) /* what every disk says that it has left */

/* If set, it runs before each call. It returns an errno to make the call fail, or 0. */
extern int (*disk_hook)(disk_call call, int fd);

/* An empty folder that goes when the test passes. */
int scratch_folder(void);

/* Both replace what was there. */
void read_file(int fd, clio_buffer *content);
void write_file(int folder, const char *name, const clio_buffer *content);
void read_named(int folder, const char *name, clio_buffer *content);
