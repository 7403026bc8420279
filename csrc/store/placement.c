/* Which tier takes a blob's bytes, and what happens when it is full. */
#include "base/system.h"
#include "store/store.h"

void clio_store_set_tier(clio_store *store, uint32_t number, clio_device *device, double score,
                         bool accepts) {
    store->tiers[number] = (clio_tier){device, score, accepts};
    store->view.tiers[number] = &device->segment;
    store->view.on_disk[number] = device->on_disk;
    store->ranked = 0;
    for (uint32_t tier = 0; tier < CLIO_TIERS_MAX; tier++) {
        if (!store->tiers[tier].accepts) continue;
        uint32_t rank = store->ranked++;
        for (; rank && store->tiers[store->ranking[rank - 1]].score < store->tiers[tier].score; rank--)
            store->ranking[rank] = store->ranking[rank - 1];
        store->ranking[rank] = (uint8_t)tier;
    }
}

uint32_t clio_store_choose_rank(clio_store *store, double score) {
    if (store->ranked <= 1) return 0;
    if (store->policy == CLIO_ROUND_ROBIN) return (uint32_t)(store->turn++ % store->ranked);
    if (store->policy == CLIO_RANDOM) return (uint32_t)random() % store->ranked;
    uint32_t rank = 0;
    while (rank + 1 < store->ranked && store->tiers[store->ranking[rank]].score > score) rank++;
    return rank;
}

void clio_store_free(clio_store *store, const clio_extent *extent) {
    clio_alloc_free(&store->tiers[extent->tier].device->allocator, extent->offset, extent->len);
}

void clio_store_unstage(clio_upload *upload, size_t keep) {
    const clio_extent *extents = (const clio_extent *)upload->extents.data;
    clio_store *store = upload->store;
    for (size_t i = clio_upload_count(upload); i > keep; i--) {
        clio_store_free(store, &extents[i - 1]);
        store->staged -= extents[i - 1].len;
        upload->bytes -= extents[i - 1].len;
    }
    upload->extents.len = keep * sizeof *extents;
}

void clio_store_hand_over(clio_store *store, clio_upload *upload) {
    clio_buffer_clear(&upload->extents);
    store->staged -= upload->bytes;
    upload->bytes = 0;
}

static void discard(clio_upload *upload) { clio_store_unstage(upload, 0); }

/* Store one extent: on the chosen tier, else on each colder one, else on each hotter one. */
static int spill(clio_store *store, uint32_t chosen, const char *data, size_t len, clio_extent *extent) {
    int status = CLIO_NO_SPACE;
    for (uint32_t tried = 0; tried < store->ranked && status == CLIO_NO_SPACE; tried++) {
        uint32_t tier =
            store->ranking[chosen + tried < store->ranked ? chosen + tried : store->ranked - 1 - tried];
        clio_device *device = store->tiers[tier].device;
        uint64_t offset;
        if ((status = clio_device_put(device, data, &len, &offset))) continue;
        *extent = (clio_extent){extent->at, offset, tier, (uint32_t)len,
                                device->on_disk ? clio_checksum(data, len) : 0};
    }
    return status;
}

int clio_store_stage(clio_store *store, clio_upload *upload, uint64_t at, const char *data, size_t len) {
    upload->store = store;
    upload->discard = discard;
    for (size_t done = 0; done < len;) {
        clio_extent extent = {.at = at + done};
        if (!clio_buffer_reserve(&upload->extents, sizeof extent)) return CLIO_NO_SPACE;
        int status = spill(store, upload->rank, data + done, len - done, &extent);
        if (status) return status;
        clio_buffer_add(&upload->extents, &extent, sizeof extent);
        upload->bytes += extent.len;
        store->staged += extent.len;
        done += extent.len;
    }
    return CLIO_OK;
}
