/* Opening and closing a store, finding things in it, and its clock. */
#include "store/store.h"

#include "base/system.h"

uint32_t clio_store_insert_tag(clio_store *store, uint64_t id) {
    uint32_t ref = clio_catalog_insert(&store->catalog, &(clio_key){id, "", 0, CLIO_TAG_REPLICA}, 0);
    clio_record_end(clio_store_record(store, ref));
    return ref;
}

int clio_store_open(clio_store *store, pthread_mutex_t *lock, int catalog_fd, enum clio_policy policy) {
    store->lock = lock;
    store->policy = policy;
    store->journal.fd = -1;
    store->view.catalog = &store->catalog.segment;
    pthread_mutex_init(&store->sync_lock, NULL);
    pthread_mutex_init(&store->erase_lock, NULL);
    int status = clio_catalog_open(&store->catalog, catalog_fd);
    if (!status) status = clio_catalog_reserve(&store->catalog, 0, 0);
    if (!status) store->last_tag = store->root = clio_store_insert_tag(store, 0);
    return status;
}

void clio_store_close(clio_store *store) {
    clio_segment_close(&store->catalog.segment);
    clio_journal_close(&store->journal);
    clio_buffer_free(&store->deferred);
    clio_buffer_free(&store->cuts);
}

uint32_t clio_store_find(clio_store *store, uint64_t tag, const char *name, size_t name_len,
                         uint32_t replica) {
    clio_snapshot found;
    return clio_view_find(&store->view, &(clio_key){tag, name, (uint32_t)name_len, replica}, &found)
               ? found.ref
               : 0;
}

clio_place clio_store_locate(clio_store *store, uint64_t tag, const char *name, size_t name_len,
                             uint32_t replica) {
    if (clio_store_record(store, store->last_tag)->tag != tag) {
        uint32_t ref = clio_store_find(store, tag, "", 0, CLIO_TAG_REPLICA);
        if (!ref) return (clio_place){0};
        store->last_tag = ref;
    }
    if (!tag) return (clio_place){0};
    return (clio_place){store->last_tag, name_len ? clio_store_find(store, tag, name, name_len, replica) : 0};
}

uint32_t clio_store_find_label(clio_store *store, const clio_record *source) {
    if (!(source->flags & CLIO_HAS_LABEL)) return 0;
    char name[CLIO_LABEL_NAME_MAX];
    uint32_t ref =
        clio_store_find(store, source->tag, name, clio_label_name(name, source->name, source->name_len), 0);
    return ref && clio_store_record(store, ref)->flags & CLIO_DERIVED ? ref : 0;
}

uint64_t clio_store_tick(clio_store *store) {
    uint64_t now = clio_clock_ns(CLOCK_REALTIME);
    return store->clock = CLIO_MAX(now, store->clock + 1);
}
