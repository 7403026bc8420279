/* The one place where an open store's catalog changes. */
#include "base/system.h"
#include "store/store.h"

/* What a record would take in a fresh journal. */
static uint64_t entry_bytes(const clio_record *record) {
    return sizeof(clio_change) + 16 + record->name_len + record->extent_count * sizeof(clio_extent);
}

/* Let go of an extent of a record that is changing. */
static void release(clio_store *store, const clio_record *record, const clio_extent *extent) {
    if (store->replaying) return;
    bool never_synced = record->flags & CLIO_WHOLE && record->version > store->sync_floor;
    if (!store->persistent || never_synced) clio_store_free(store, extent);
    else if (!clio_buffer_add(&store->deferred, extent, sizeof *extent)) store->lost_track = true;
}

static void remove_blob(clio_store *store, uint32_t tag, uint32_t ref) {
    clio_record *record = clio_store_record(store, ref);
    clio_record_begin(record);
    const clio_extent *extents = clio_extents_of(&store->catalog, record);
    for (uint32_t i = 0; i < record->extent_count; i++) release(store, record, &extents[i]);
    if (!record->replica) clio_store_record(store, tag)->size -= record->size;
    store->blob_count -= !record->replica;
    store->entry_bytes -= entry_bytes(record);
    clio_catalog_remove(&store->catalog, ref);
}

static void drop_label(clio_store *store, uint32_t tag, clio_record *source) {
    uint32_t label = clio_store_find_label(store, source);
    if (label) remove_blob(store, tag, label);
    source->flags &= (uint8_t)~CLIO_HAS_LABEL;
}

static void drop_blob(clio_store *store, clio_place place) {
    clio_record *record = clio_store_record(store, place.blob);
    drop_label(store, place.tag, record);
    uint32_t replicas = record->replica ? 0 : clio_store_record(store, place.tag)->top_replica;
    for (uint32_t replica = 1, ref; replica <= replicas; replica++)
        if ((ref = clio_store_find(store, record->tag, record->name, record->name_len, replica)))
            remove_blob(store, place.tag, ref);
    remove_blob(store, place.tag, place.blob);
}

static void release_replaced(clio_store *store, clio_record *record, const clio_change *change,
                             const clio_extent *added) {
    const clio_extent *old = clio_extents_of(&store->catalog, record) + change->first;
    for (uint32_t i = 0; i < change->removed; i++) {
        clio_extent gone = old[i];
        if (!i && change->added && added->tier == gone.tier && added->offset == gone.offset) {
            uint32_t kept = CLIO_ROUND_UP(added->len, CLIO_UNIT); /* the same extent, cut short */
            if (store->persistent) clio_store_note_cut(store, added);
            if (kept >= gone.len) continue;
            gone.offset += kept;
            gone.len -= kept;
        }
        release(store, record, &gone);
    }
}

static void set_blob(clio_store *store, clio_place place, const clio_change *change, const char *name,
                     const clio_extent *extents) {
    clio_record *tag = clio_store_record(store, place.tag), *record;
    if (place.blob) {
        record = clio_store_record(store, place.blob);
        /* The label goes first: a reader that sees the new content can no longer see the old label. */
        if (record->version != change->version) drop_label(store, place.tag, record);
        clio_record_begin(record);
        store->entry_bytes -= entry_bytes(record);
    } else {
        clio_key key = {change->tag, name, change->name_len, change->replica};
        record = clio_store_record(store, clio_catalog_insert(&store->catalog, &key, place.tag));
        store->blob_count += !change->replica;
        if (change->replica > tag->top_replica) tag->top_replica = change->replica;
    }
    release_replaced(store, record, change, extents);
    clio_catalog_splice(&store->catalog, record, change->first, change->removed, extents, change->added);
    if (!change->replica) tag->size += change->size - record->size;
    record->size = change->size;
    record->version = change->version;
    record->score = change->score;
    record->flags = (record->flags & CLIO_HAS_LABEL) | change->flags;
    clio_record_end(record);
    store->entry_bytes += entry_bytes(record);
    if (change->flags & CLIO_DERIVED) {
        uint32_t source = clio_store_find(store, change->tag, name, change->name_len - CLIO_SUFFIX_LEN, 0);
        if (source) clio_store_record(store, source)->flags |= CLIO_HAS_LABEL;
    }
}

static void remove_name(clio_store *store, const clio_record *tag) {
    store->entry_bytes -= entry_bytes(clio_store_record(store, tag->name_ref));
    store->tag_count--;
    clio_catalog_remove(&store->catalog, tag->name_ref);
}

static void set_tag(clio_store *store, uint32_t ref, const clio_change *change, const char *name) {
    clio_record *tag = clio_store_record(store, ref ? ref : clio_store_insert_tag(store, change->tag));
    if (ref) remove_name(store, tag);
    tag->name_ref =
        clio_catalog_insert(&store->catalog, &(clio_key){0, name, change->name_len, 0}, store->root);
    clio_record *named = clio_store_record(store, tag->name_ref);
    named->id = change->tag;
    named->size = change->size;
    clio_record_end(named);
    store->entry_bytes += entry_bytes(named);
    store->tag_count++;
}

static void drop_tag(clio_store *store, uint32_t ref) {
    clio_record *tag = clio_store_record(store, ref);
    remove_name(store, tag);
    while (tag->prev != ref) remove_blob(store, ref, tag->prev); /* newest first, so labels before sources */
    clio_catalog_remove(&store->catalog, ref);
    store->last_tag = store->root;
}

int clio_store_log(clio_journal *journal, const clio_change *change, const char *name,
                   const clio_extent *extents) {
    struct iovec parts[] = {
        {(void *)change, sizeof *change},
        {(void *)extents, change->added * sizeof *extents},
        {(void *)name, change->name_len},
    };
    return clio_journal_add(journal, parts, 3);
}

int clio_store_commit(clio_store *store, clio_place place, const clio_change *change, const char *name,
                      const clio_extent *extents) {
    bool drops = change->kind == CLIO_DROP_BLOB || change->kind == CLIO_DROP_TAG;
    uint32_t before = place.blob ? clio_store_record(store, place.blob)->extent_count : 0;
    int status = drops ? CLIO_OK
                       : clio_catalog_reserve(&store->catalog, before,
                                              (uint64_t)before - change->removed + change->added);
    if (!status && store->persistent) status = clio_store_log(&store->journal, change, name, extents);
    if (!status && store->persistent) status = clio_journal_flush(&store->journal, drops);
    if (status) return status;
    store->has_old_names |= drops || (change->kind == CLIO_SET_TAG && place.tag);
    switch (change->kind) {
    case CLIO_SET_TAG: set_tag(store, place.tag, change, name); break;
    case CLIO_DROP_TAG: drop_tag(store, place.tag); break;
    case CLIO_SET_BLOB: set_blob(store, place, change, name, extents); break;
    case CLIO_DROP_BLOB: drop_blob(store, place); break;
    }
    return CLIO_OK;
}
