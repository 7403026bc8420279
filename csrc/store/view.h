/* Reading a store without a lock. Clients and the runtime read through the same code. */
#pragma once

#include "store/records.h"

typedef struct {
    clio_segment *catalog;
    clio_segment *tiers[CLIO_TIERS_MAX]; /* NULL for a tier that this process has not opened */
    bool on_disk[CLIO_TIERS_MAX];
} clio_view;

/* A blob as it was at one moment. */
typedef struct {
    clio_record *record;
    const clio_extent *extents;
    uint32_t ref, seq, extent_count, flags;
    uint64_t size, version;
    double score;
} clio_snapshot;

/* Returns false if the key is absent, or is changing. */
bool clio_view_find(const clio_view *view, const clio_key *key, clio_snapshot *blob);

/* Copy a range that lies within the blob. Returns CLIO_OK, CLIO_DAMAGED, or CLIO_ASK_RUNTIME if the blob
 * has changed since the snapshot or cannot be mapped here. */
int clio_view_read(const clio_view *view, const clio_snapshot *blob, uint64_t offset, uint64_t len,
                   char *out);

/* Point at an extent's bytes, after testing their checksum if they have one. */
int clio_view_bytes(const clio_view *view, const clio_extent *extent, const char **bytes);

/* How much of a range lies within a blob. */
static inline uint64_t clio_clip(uint64_t blob_size, uint64_t offset, uint64_t len) {
    return offset >= blob_size ? 0 : len < blob_size - offset ? len : blob_size - offset;
}
