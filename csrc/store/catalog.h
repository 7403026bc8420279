/* The writer's side of the catalog: its heap, its table and its rings. See records.h for the layout.
 *
 * Only `clio_catalog_reserve` can fail, so a change that has been journaled can always be made. */
#pragma once

#include "store/records.h"

#define CLIO_EXTENTS_MAX (UINT32_C(1) << 21) /* so that a list fits one window */

typedef struct {
    clio_segment segment;
    uint64_t table, top, record_count;
    uint32_t free_records[(sizeof(clio_record) + CLIO_LABEL_NAME_MAX) / CLIO_REF_STEP + 2];
    uint32_t free_lists[32];
} clio_catalog;

/* Opens on a zeroed catalog, and takes over `fd`, an empty file in memory. */
int clio_catalog_open(clio_catalog *catalog, int fd);

/* Make room for two records, and for one record's extents to go from `before` to `after`. */
int clio_catalog_reserve(clio_catalog *catalog, uint32_t before, uint64_t after);

/* Add a record, at the end of the ring that `owner` heads, if any. It is hidden until `clio_record_end`. */
uint32_t clio_catalog_insert(clio_catalog *catalog, const clio_key *key, uint32_t owner);
void clio_catalog_remove(clio_catalog *catalog, uint32_t ref);

/* Between begin and end: replace `removed` extents, from `first` on, with `added` new ones. */
void clio_catalog_splice(clio_catalog *catalog, clio_record *record, uint32_t first, uint32_t removed,
                         const clio_extent *extents, uint32_t added);

/* The writer has mapped all that it has reserved. */
static inline clio_record *clio_record_at(clio_catalog *catalog, uint32_t ref) {
    clio_record *record = (clio_record *)clio_deref(&catalog->segment, ref);
    if (!record) __builtin_unreachable();
    return record;
}

static inline clio_extent *clio_extents_of(clio_catalog *catalog, clio_record *record) {
    if (record->extent_count <= 1) return &record->only;
    return (clio_extent *)clio_deref(&catalog->segment, record->extent_list);
}

static inline void clio_record_begin(clio_record *record) {
    uint32_t seq = atomic_load_explicit(&record->seq, memory_order_relaxed);
    atomic_store_explicit(&record->seq, seq | 1, memory_order_relaxed);
    /* Release fence: the odd `seq` is seen before any later write, to the record or to bytes it let go of. */
    atomic_thread_fence(memory_order_release);
}

static inline void clio_record_end(clio_record *record) {
    uint32_t seq = atomic_load_explicit(&record->seq, memory_order_relaxed);
    /* Release: the fields, and the bytes they point to, are seen before the even `seq`. */
    atomic_store_explicit(&record->seq, seq + 1, memory_order_release);
}
