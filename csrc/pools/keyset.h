/* A set of (tag, name) keys, kept in order of arrival. A zeroed set is empty. */
#pragma once

#include "base/buffer.h"
#include "base/checksum.h"

/* In `keys`, each of these is followed by a name, padded to a multiple of 8 bytes. */
typedef struct {
    uint64_t tag;
    uint64_t name_len;
} clio_keyset_item;

typedef struct {
    clio_buffer keys;
    uint64_t *slots; /* a hash above an item's offset in units of 8, plus one; or zero */
    size_t slot_count, count;
    size_t last; /* the offset of the item added or found last */
} clio_keyset;

/* Returns false if memory ran out. */
bool clio_keyset_add(clio_keyset *set, uint64_t tag, const char *name, size_t name_len);
void clio_keyset_free(clio_keyset *set);

static inline size_t clio_keyset_item_size(size_t name_len) {
    return sizeof(clio_keyset_item) + (name_len + 7) / 8 * 8;
}
