#include "store/view.h"

#include "base/system.h"
#include "store/device.h"

static bool still_holds(const clio_snapshot *blob) {
    /* Acquire fence: everything read so far is read before `seq` is read again. */
    atomic_thread_fence(memory_order_acquire);
    return atomic_load_explicit(&blob->record->seq, memory_order_relaxed) == blob->seq;
}

static bool snapshot(const clio_view *view, uint32_t ref, const clio_key *key, clio_snapshot *blob) {
    clio_record *record = clio_deref(view->catalog, ref);
    if (!record) return false;
    /* Acquire: the fields are read after `seq`. */
    blob->seq = atomic_load_explicit(&record->seq, memory_order_acquire);
    if (blob->seq & 1 || record->tag != key->tag || record->replica != key->replica ||
        record->name_len != key->name_len || memcmp(record->name, key->name, key->name_len))
        return false;
    blob->record = record;
    blob->ref = ref;
    blob->size = record->size;
    blob->version = record->version;
    blob->score = record->score;
    blob->flags = record->flags & CLIO_STORED_FLAGS;
    blob->extent_count = record->extent_count;
    uint32_t list = record->extent_list;
    if (!still_holds(blob)) return false;
    blob->extents = blob->extent_count > 1 ? clio_deref(view->catalog, list) : &record->only;
    return blob->extents != NULL;
}

bool clio_view_find(const clio_view *view, const clio_key *key, clio_snapshot *blob) {
    clio_catalog_header *header = clio_segment_at(view->catalog, 0);
    if (!header) return false;
    uint64_t table = atomic_load_explicit(&header->table, memory_order_acquire),
             mask = clio_table_mask(table);
    uint32_t hash = clio_key_hash(key);
    for (uint64_t index = hash;; index++) {
        clio_slot *slot = clio_slot_at(view->catalog, table, index & mask);
        uint64_t entry = slot ? atomic_load_explicit(slot, memory_order_acquire) : 0;
        if (!entry) return false;
        if (entry >> 32 == hash && snapshot(view, (uint32_t)entry, key, blob)) return true;
    }
}

int clio_view_bytes(const clio_view *view, const clio_extent *extent, const char **bytes) {
    clio_segment *tier = view->tiers[extent->tier];
    if (!tier || !(*bytes = clio_segment_at(tier, CLIO_DEVICE_HEADER + (uint64_t)extent->offset)))
        return CLIO_ASK_RUNTIME;
    bool sound = !view->on_disk[extent->tier] || clio_checksum(*bytes, extent->len) == extent->checksum;
    return sound ? CLIO_OK : CLIO_DAMAGED;
}

int clio_view_read(const clio_view *view, const clio_snapshot *blob, uint64_t offset, uint64_t len,
                   char *out) {
    uint64_t at = offset, end = offset + len;
    int status = CLIO_OK;
    for (uint32_t i = clio_extent_after(blob->extents, blob->extent_count, at); i < blob->extent_count; i++) {
        clio_extent extent = blob->extents[i];
        if (!still_holds(blob)) return CLIO_ASK_RUNTIME; /* the list may be another blob's by now */
        if (extent.at >= end || at == end) break;
        const char *bytes;
        if ((status = clio_view_bytes(view, &extent, &bytes))) break;
        if (extent.at > at) {
            memset(out + (at - offset), 0, extent.at - at);
            at = extent.at;
        }
        uint64_t count = CLIO_MIN(clio_extent_end(&extent), end) - at;
        memcpy(out + (at - offset), bytes + (at - extent.at), count);
        at += count;
    }
    if (!status && at < end) memset(out + (at - offset), 0, end - at);
    return still_holds(blob) ? status : CLIO_ASK_RUNTIME;
}
