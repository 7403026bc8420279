/* An append-only file of checksummed entries. docs/storage.md gives the format.
 *
 * The header says how much of the file is known to be on disk. A bad entry before that point is damage.
 * One after it is where a crash cut the file short. */
#pragma once

#include <sys/uio.h>

#include "base/buffer.h"
#include "base/wire.h"

#define CLIO_JOURNAL_FORMAT 1
#define CLIO_JOURNAL_START 4096
#define CLIO_BOOT_ID_LEN 40

typedef struct {
    int fd;
    uint64_t length, synced, reserved;
    char boot_id[CLIO_BOOT_ID_LEN]; /* of the boot that last wrote the header */
    bool sealed;                    /* as of `synced`, the tiers hold no freed bytes */
    bool has_gap;                   /* the replay ended at a bad entry that a good one follows */
    clio_buffer pending;
} clio_journal;

typedef int (*clio_entry_visitor)(void *context, const char *entry, size_t len, bool synced);

/* Read the header. Returns CLIO_OK, CLIO_DAMAGED, CLIO_NEWER or CLIO_IO. */
int clio_journal_read_header(clio_journal *journal);
/* Visit each entry, up to the synced length or to the end, and set `length`. Changes nothing on disk. */
int clio_journal_replay(clio_journal *journal, bool synced_only, clio_entry_visitor visit, void *context);
/* Cut off whatever follows the entries that were replayed. */
int clio_journal_trim(clio_journal *journal);

/* Queue one entry, made of `count` parts. */
int clio_journal_add(clio_journal *journal, const struct iovec *parts, int count);
/* Write what is queued, or drop it on failure. An entry that `frees_space` may use the room held back for it.
 */
int clio_journal_flush(clio_journal *journal, bool frees_space);
/* Append another journal's entries, from `offset` on. */
int clio_journal_copy(clio_journal *journal, const clio_journal *source, uint64_t offset);

/* Make the first `length` bytes durable, and then say so in the header. May run beside the appends.
 * After CLIO_IO, entries may have been lost. */
int clio_journal_sync(clio_journal *journal, uint64_t length, bool sealed);
void clio_journal_close(clio_journal *journal);
