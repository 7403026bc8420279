/* Tags and blobs over tiers of devices.
 *
 * A write goes: bytes to free space (placement.c), one change to the journal, the same change to the catalog
 * (changes.c). Until the journal has it, nothing refers to the new bytes, so a failure changes nothing.
 * Opening a store replays the journal through the same code (replay.c). The bytes that a write lets go of are
 * erased later (erase.c).
 *
 * Every function needs the runtime's lock, except where it says otherwise. */
#pragma once

#include "base/task.h"
#include "store/catalog.h"
#include "store/device.h"
#include "store/journal.h"
#include "store/view.h"

enum clio_policy { CLIO_MAX_BW, CLIO_ROUND_ROBIN, CLIO_RANDOM };

enum clio_change_kind { CLIO_SET_TAG = 1, CLIO_DROP_TAG, CLIO_SET_BLOB, CLIO_DROP_BLOB, CLIO_SET_CLOCK };

/* In the journal it is followed by `added` extents and then the name. */
typedef struct {
    uint8_t kind, replica, flags, unused;
    uint32_t name_len;
    uint32_t first, removed, added, unused_too; /* the splice of a blob's extents */
    uint64_t tag, size, version;
    double score;
} clio_change;

typedef struct {
    clio_device *device; /* borrowed */
    double score;
    bool accepts; /* false for a tier that is only read */
} clio_tier;

typedef struct {
    uint32_t tier, page;
} clio_erase_position;

typedef struct {
    pthread_mutex_t *lock;
    clio_catalog catalog;
    clio_view view;
    uint32_t root;     /* tag 0 */
    uint32_t last_tag; /* a guess at the next task's tag */
    uint64_t clock;    /* the last version or tag id given out */
    uint64_t tag_count, blob_count, entry_bytes;

    clio_tier tiers[CLIO_TIERS_MAX];
    uint8_t ranking[CLIO_TIERS_MAX]; /* the tiers that accept bytes, hottest first */
    uint32_t ranked;
    enum clio_policy policy;
    uint64_t turn;

    bool persistent, replaying;
    int folder; /* borrowed */
    clio_journal journal;
    pthread_mutex_t sync_lock; /* taken before the runtime's lock */
    uint64_t sync_floor;       /* no sync, done or begun, refers to bytes that a later version wrote */
    clio_buffer deferred;      /* extents that the last sync may refer to, and that the next one frees */
    int sync_failure; /* it stays: the kernel reports a lost write once, so a later success would be a lie */
    uint64_t compact_after;
    bool has_old_names; /* the journal holds names that are gone from the catalog */

    pthread_mutex_t erase_lock; /* taken before the sync's lock */
    clio_erase_position erase_next;
    bool erasing;     /* some free space may be lent out */
    clio_buffer cuts; /* the ends of units in use, which the next sync erases */
    uint64_t staged;  /* bytes in uploads */
    bool lost_track;  /* some bytes are left for the next start to erase */
} clio_store;

/* Where a key stands: its tag and its blob, as refs, each zero if absent. */
typedef struct {
    uint32_t tag, blob;
} clio_place;

/* store.c */
int clio_store_open(clio_store *store, pthread_mutex_t *lock, int catalog_fd, enum clio_policy policy);
void clio_store_close(clio_store *store);
uint32_t clio_store_find(clio_store *store, uint64_t tag, const char *name, size_t name_len,
                         uint32_t replica);
clio_place clio_store_locate(clio_store *store, uint64_t tag, const char *name, size_t name_len,
                             uint32_t replica);
uint32_t clio_store_find_label(clio_store *store, const clio_record *source);
uint64_t clio_store_tick(clio_store *store);
/* Add the record that heads a tag's blobs. The catalog must have room reserved. */
uint32_t clio_store_insert_tag(clio_store *store, uint64_t id);

/* changes.c */
int clio_store_commit(clio_store *store, clio_place place, const clio_change *change, const char *name,
                      const clio_extent *extents);
int clio_store_log(clio_journal *journal, const clio_change *change, const char *name,
                   const clio_extent *extents);

/* placement.c */
void clio_store_set_tier(clio_store *store, uint32_t number, clio_device *device, double score, bool accepts);
uint32_t clio_store_choose_rank(clio_store *store, double score);
/* Add bytes that belong at `at` to an upload. On failure the upload may hold some of them. */
int clio_store_stage(clio_store *store, clio_upload *upload, uint64_t at, const char *data, size_t len);
/* Free the upload's extents from index `keep` on. */
void clio_store_unstage(clio_upload *upload, size_t keep);
/* Empty an upload whose extents a blob now has. */
void clio_store_hand_over(clio_store *store, clio_upload *upload);
void clio_store_free(clio_store *store, const clio_extent *extent);

/* erase.c */
bool clio_store_owes_erasing(const clio_store *store);
/* Make one pass over the free space that may hold old bytes; space that awaits a sync is not yet free. It
 * lets go of the lock meanwhile, and has nothing lent out when it returns. With `gives_way`, a write ends it
 * after the batch in hand with CLIO_INTERRUPTED, and the next such call goes on from there. */
int clio_store_erase(clio_store *store, bool gives_way);
/* An extent was cut short, so the rest of its last unit holds old bytes. A record with such an extent is
 * never CLIO_WHOLE, so the unit is not freed before the sync that erases them. */
void clio_store_note_cut(clio_store *store, const clio_extent *kept);
/* For a sync, without the lock: erase the first `len` bytes' worth of `cuts`. */
void clio_store_erase_cuts(clio_store *store, size_t len);
/* After a stop that was not clean, old bytes may be anywhere that no blob is. */
void clio_store_suspect_all(clio_store *store);

/* replay.c */
/* Fill the catalog and the allocators from the journal. With `roll_back`, stop at the last sync. */
int clio_store_replay(clio_store *store, bool rebooted, bool roll_back);

/* durable.c. Call these without the runtime's lock. */
/* Make the store persistent in `folder`, with a new journal or the one that is there. After CLIO_TORN, close
 * the store and load it again with `roll_back`. */
int clio_store_create(clio_store *store, int folder, const char *boot_id);
int clio_store_load(clio_store *store, int folder, const char *boot_id, bool roll_back);
int clio_store_sync(clio_store *store);
/* Rewrite the journal if most of it is history. */
int clio_store_compact(clio_store *store);
/* Rewrite the journal if it holds a name that has been deleted. */
int clio_store_forget_names(clio_store *store);
/* At a clean stop: if nothing is left to erase, record that, so that the next start need not look. */
int clio_store_seal(clio_store *store);

static inline clio_record *clio_store_record(clio_store *store, uint32_t ref) {
    return clio_record_at(&store->catalog, ref);
}

static inline size_t clio_upload_count(const clio_upload *upload) {
    return upload->extents.len / sizeof(clio_extent);
}

/* Walk the ring that `head` heads: the blobs of a tag, or the names under the root. */
#define CLIO_EACH(store, head, record)                                                         \
    for (clio_record *record = clio_store_record(store, clio_store_record(store, head)->next); \
         record->replica != CLIO_TAG_REPLICA; record = clio_store_record(store, record->next))

#define CLIO_EACH_BLOB(store, blob)        \
    CLIO_EACH(store, (store)->root, named) \
        CLIO_EACH(store, clio_store_locate(store, named->id, "", 0, 0).tag, blob)
