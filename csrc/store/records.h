/* The layout of the catalog, which the runtime writes and clients read in place.
 *
 * Rules that make an unlocked read safe:
 * - A record's `seq` is odd while the record changes or is free, and moves on with every change.
 * - Memory that once held a record only ever holds records of that size, so `seq` stays a `seq`.
 * - Stored bytes are never changed in place, and are freed only after their record's `seq` has moved.
 * - The table may hide a record while it changes, so only the runtime can say that a blob is absent.
 *
 * Three kinds of record share the table:
 *   a blob         key (tag id, replica, name)
 *   a tag's name   key (0, 0, name); `id` is the tag's id, `size` the version of its last rename
 *   a tag          key (tag id, CLIO_TAG_REPLICA, ""); heads the ring of its blobs. Tag 0 heads the names. */
#pragma once

#include "base/checksum.h"
#include "base/segment.h"
#include "base/wire.h"

#define CLIO_TAG_REPLICA 255
#define CLIO_REF_STEP 32 /* a ref is an offset in the catalog, divided by this */
#define CLIO_TIERS_MAX 64

/* Flags of a record. Only the stored ones reach a client. */
#define CLIO_STORED_FLAGS (CLIO_DERIVED | CLIO_WATCHED)
#define CLIO_HAS_LABEL 1 /* a derived label may exist */
#define CLIO_WHOLE 2     /* every extent was written at the current version */
#define CLIO_UNSYNCED 4  /* while opening: changed after the last sync */
#define CLIO_JOURNALED_FLAGS (CLIO_STORED_FLAGS | CLIO_WHOLE)

/* Part of a blob, within one page of one device. A blob's extents are in order, and gaps read as zeros. */
typedef struct {
    uint64_t at; /* in the blob */
    uint64_t offset : 56, tier : 8;
    uint32_t len;
    uint32_t checksum; /* only on disk */
} clio_extent;

typedef struct {
    _Atomic uint32_t seq;
    uint16_t name_len;
    uint8_t replica, flags;
    uint64_t tag;
    uint64_t size; /* of a tag: of all its blobs */
    union {
        uint64_t version, id;
    };
    double score;
    union {
        uint32_t extent_count, top_replica;
    };
    union {
        uint32_t extent_list, name_ref;
    };
    uint32_t prev, next;
    clio_extent only; /* stands in for the list while there is one extent at most */
    char name[];
} clio_record;

typedef struct {
    _Atomic uint64_t table; /* its offset times 256, plus log2 of its slot count */
} clio_catalog_header;

/* A slot holds a key's hash above its record's ref, or zero. Collisions go to the next slot. */
typedef _Atomic uint64_t clio_slot;

static inline clio_slot *clio_slot_at(clio_segment *catalog, uint64_t table, uint64_t index) {
    return (clio_slot *)clio_segment_at(catalog, (table >> 8) + index * sizeof(clio_slot));
}

static inline uint64_t clio_table_mask(uint64_t table) { return (UINT64_C(1) << (table & 255)) - 1; }

static inline void *clio_deref(clio_segment *catalog, uint32_t ref) {
    return clio_segment_at(catalog, (uint64_t)ref * CLIO_REF_STEP);
}

static inline uint64_t clio_extent_end(const clio_extent *extent) { return extent->at + extent->len; }

/* The index of the first extent that ends after `at`. */
static inline uint32_t clio_extent_after(const clio_extent *extents, uint32_t count, uint64_t at) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (clio_extent_end(&extents[middle]) > at) count = middle;
        else low = middle + 1;
    }
    return low;
}
