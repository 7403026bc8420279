/* Rebuilding a store from its journal.
 *
 * A checksum shows only that an entry is as it was written, so each one must also be a change that the verbs
 * could have made. No file is touched until the whole journal has passed. */
#include "base/system.h"
#include "store/store.h"

static bool is_sound_extent(clio_store *store, const clio_extent *extent) {
    return extent->tier < CLIO_TIERS_MAX && store->tiers[extent->tier].device &&
           extent->at <= CLIO_BLOB_MAX && extent->offset < CLIO_DEVICE_MAX &&
           clio_alloc_is_range(extent->offset, extent->len);
}

/* The blob's extents must stay in order and within its size. */
static bool is_sound_splice(clio_store *store, clio_record *blob, const clio_change *change,
                            const clio_extent *added) {
    const clio_extent *old = blob ? clio_extents_of(&store->catalog, blob) : NULL;
    uint64_t count = blob ? blob->extent_count : 0, rest = (uint64_t)change->first + change->removed;
    if (rest > count) return false;
    uint64_t end = change->first ? clio_extent_end(&old[change->first - 1]) : 0;
    for (uint32_t i = 0; i < change->added; i++) {
        if (!is_sound_extent(store, &added[i]) || added[i].at < end) return false;
        end = clio_extent_end(&added[i]);
    }
    if (rest == count) return end <= change->size;
    return end <= old[rest].at && clio_extent_end(&old[count - 1]) <= change->size;
}

static bool is_sound_blob(clio_store *store, clio_place place, const clio_change *change, const char *name,
                          const clio_extent *extents) {
    if (!place.tag || !clio_is_blob_name(name, change->name_len)) return false;
    if (change->size > CLIO_BLOB_MAX || !clio_is_score(change->score)) return false;
    clio_record *blob = place.blob ? clio_store_record(store, place.blob) : NULL;
    if (change->flags & CLIO_DERIVED) {
        if (!clio_is_label(name, change->name_len) || change->replica) return false;
        uint32_t source = clio_store_find(store, change->tag, name, change->name_len - CLIO_SUFFIX_LEN, 0);
        if (!source || clio_store_record(store, source)->flags & CLIO_DERIVED) return false;
        if (blob && !(blob->flags & CLIO_DERIVED)) return false;
    }
    return is_sound_splice(store, blob, change, extents);
}

static bool is_sound(clio_store *store, clio_place place, const clio_change *change, const char *name,
                     const clio_extent *extents) {
    if (change->tag > INT64_MAX || change->version > INT64_MAX) return false; /* the clock must never wrap */
    if (change->kind != CLIO_SET_BLOB && (change->removed || change->added)) return false;
    switch (change->kind) {
    case CLIO_SET_TAG:
        return change->tag && clio_is_tag_name(change->name_len) &&
               !clio_store_find(store, 0, name, change->name_len, 0);
    case CLIO_DROP_TAG: return place.tag;
    case CLIO_SET_BLOB: return is_sound_blob(store, place, change, name, extents);
    case CLIO_DROP_BLOB: return place.blob;
    default: return change->kind == CLIO_SET_CLOCK;
    }
}

static int replay_entry(void *context, const char *entry, size_t len, bool synced) {
    clio_store *store = context;
    clio_change change;
    if (len < sizeof change) return CLIO_DAMAGED;
    memcpy(&change, entry, sizeof change);
    if (len != sizeof change + change.added * sizeof(clio_extent) + change.name_len) return CLIO_DAMAGED;
    if (change.name_len > CLIO_LABEL_NAME_MAX || change.replica > CLIO_REPLICA_MAX) return CLIO_DAMAGED;
    const clio_extent *extents = (const clio_extent *)(entry + sizeof change);
    const char *name = (const char *)(extents + change.added);
    bool is_blob = change.kind == CLIO_SET_BLOB || change.kind == CLIO_DROP_BLOB;
    clio_place place =
        clio_store_locate(store, change.tag, name, is_blob ? change.name_len : 0, change.replica);
    if (!is_sound(store, place, &change, name, extents)) return CLIO_DAMAGED;
    store->clock = CLIO_MAX(store->clock, CLIO_MAX(change.version, change.tag));
    change.flags = (change.flags & CLIO_JOURNALED_FLAGS) | (synced ? 0 : CLIO_UNSYNCED);
    return clio_store_commit(store, place, &change, name, extents);
}

static int check_unsynced_blobs(clio_store *store) {
    CLIO_EACH_BLOB(store, blob) {
        const clio_extent *extents = clio_extents_of(&store->catalog, blob);
        for (uint32_t i = 0; blob->flags & CLIO_UNSYNCED && i < blob->extent_count; i++) {
            const char *bytes;
            uint64_t end = CLIO_DEVICE_HEADER + (uint64_t)extents[i].offset + extents[i].len;
            if (end > store->view.tiers[extents[i].tier]->reserved) return CLIO_TORN;
            if (clio_view_bytes(&store->view, &extents[i], &bytes)) return CLIO_TORN;
        }
    }
    return CLIO_OK;
}

static int claim_extents(clio_store *store) {
    CLIO_EACH_BLOB(store, blob) {
        const clio_extent *extents = clio_extents_of(&store->catalog, blob);
        for (uint32_t i = 0; i < blob->extent_count; i++) {
            int status =
                clio_device_claim(store->tiers[extents[i].tier].device, extents[i].offset, extents[i].len);
            if (status) return status;
        }
    }
    return CLIO_OK;
}

int clio_store_replay(clio_store *store, bool rebooted, bool roll_back) {
    clio_journal *journal = &store->journal;
    store->replaying = true;
    int status = clio_journal_replay(journal, roll_back, replay_entry, store);
    store->replaying = false;
    if (!status && !rebooted && journal->has_gap) status = CLIO_DAMAGED; /* a kill cuts only the last entry */
    if (!status && rebooted && journal->length > journal->synced) status = check_unsynced_blobs(store);
    if (!status) status = claim_extents(store);
    for (int tier = 0; tier < CLIO_TIERS_MAX && !status; tier++)
        if (store->tiers[tier].device) status = clio_device_regrow(store->tiers[tier].device);
    return status;
}
