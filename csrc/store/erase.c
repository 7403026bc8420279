/* Erasing the freed bytes in a persistent store's files, and giving their space back to the disk.
 *
 * A write only marks the pages in which it frees something. Their free units are erased here, a batch at a
 * time: borrowed under the runtime's lock, and erased without it. A sync comes in between, so the journal
 * entries that freed them are on disk first. */
#include "base/system.h"
#include "store/store.h"

#define BATCH_PAGES 256
#define HOLE_MAX (UINT64_C(1) << 20) /* the kernel holds up a put to the file while it makes one */

static int erase_loans(const clio_device *device, const clio_loan *loans, uint32_t count) {
    uint64_t start = 0, end = 0; /* neighbouring runs, which go in one call */
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t at = 0, len; (len = clio_loan_run(&loans[i], &at)); at += len) {
            uint64_t run = (uint64_t)loans[i].page * CLIO_PAGE + at;
            if (run != end || (!at && end - start >= HOLE_MAX)) {
                int status = clio_device_erase(device, start, end - start);
                if (status) return status;
                start = run;
            }
            end = run + len;
        }
    }
    return clio_device_erase(device, start, end - start);
}

static bool is_stale(const clio_device *device) {
    return device && device->on_disk && device->allocator.has_stale;
}

bool clio_store_owes_erasing(const clio_store *store) {
    for (int tier = 0; tier < CLIO_TIERS_MAX; tier++)
        if (is_stale(store->tiers[tier].device)) return true;
    return store->erasing;
}

/* Erase the next stale pages of a tier, and move `next` past them. Lets go of the lock meanwhile. */
static int erase_batch(clio_store *store, clio_erase_position *next) {
    clio_device *device = store->tiers[next->tier].device;
    clio_loan loans[BATCH_PAGES];
    uint32_t count = 0;
    while (count < BATCH_PAGES && is_stale(device) &&
           clio_alloc_lend(&device->allocator, next->page, &loans[count]))
        next->page = loans[count++].page + 1;
    int status = CLIO_OK;
    if (count) {
        pthread_mutex_unlock(store->lock);
        status = clio_store_sync(store);
        if (!status) status = erase_loans(device, loans, count);
        pthread_mutex_lock(store->lock);
    }
    if (status || count < BATCH_PAGES) *next = (clio_erase_position){.tier = next->tier + 1};
    while (count--) clio_alloc_end_loan(&device->allocator, &loans[count], !status); /* the lowest last */
    return status;
}

int clio_store_erase(clio_store *store, bool gives_way) {
    pthread_mutex_unlock(store->lock);
    pthread_mutex_lock(&store->erase_lock);
    pthread_mutex_lock(store->lock);
    clio_erase_position *next = &store->erase_next;
    if (!gives_way) *next = (clio_erase_position){0};
    uint64_t clock = store->clock;
    int status = CLIO_OK;
    store->erasing = true;
    while (next->tier < CLIO_TIERS_MAX && !(gives_way && store->clock != clock)) {
        int failure = erase_batch(store, next);
        if (failure) status = failure; /* the next tier may be on a sound disk */
    }
    store->erasing = false;
    if (next->tier == CLIO_TIERS_MAX) *next = (clio_erase_position){0};
    else if (!status) status = CLIO_INTERRUPTED;
    pthread_mutex_unlock(&store->erase_lock);
    return status;
}

void clio_store_note_cut(clio_store *store, const clio_extent *kept) {
    clio_extent cut = {.offset = kept->offset + kept->len, .tier = kept->tier, .len = -kept->len % CLIO_UNIT};
    if (cut.len && !clio_buffer_add(&store->cuts, &cut, sizeof cut)) store->lost_track = true;
}

void clio_store_erase_cuts(clio_store *store, size_t len) {
    if (!len) return;
    clio_buffer taken = {0};
    pthread_mutex_lock(store->lock);
    bool erased = clio_buffer_add(&taken, store->cuts.data, len);
    clio_buffer_drop_front(&store->cuts, len);
    pthread_mutex_unlock(store->lock);
    for (size_t at = 0; at < taken.len; at += sizeof(clio_extent)) {
        const clio_extent *cut = (const clio_extent *)(taken.data + at);
        erased &= !clio_device_erase(store->tiers[cut->tier].device, cut->offset, cut->len);
    }
    clio_buffer_free(&taken);
    pthread_mutex_lock(store->lock);
    store->lost_track |= !erased;
    pthread_mutex_unlock(store->lock);
}

void clio_store_suspect_all(clio_store *store) {
    for (int tier = 0; tier < CLIO_TIERS_MAX; tier++)
        if (store->tiers[tier].device) clio_alloc_mark_all_stale(&store->tiers[tier].device->allocator);
    CLIO_EACH_BLOB(store, blob) {
        const clio_extent *extents = clio_extents_of(&store->catalog, blob);
        for (uint32_t i = 0; !(blob->flags & CLIO_WHOLE) && i < blob->extent_count; i++)
            clio_store_note_cut(store, &extents[i]);
    }
}
