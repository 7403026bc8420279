/* The core's verbs that read a blob. */
#include "pools/core_verbs.h"

static int find_blob(clio_store *store, clio_task *task, clio_snapshot *blob) {
    clio_place place;
    int status = clio_core_locate(store, task, true, &place);
    if (status) return status;
    clio_view_find(&store->view, &(clio_key){task->in.tag, task->name, task->in.name_len, task->in.replica},
                   blob);
    task->out = (clio_args){
        .flags = (uint16_t)blob->flags, .size = blob->size, .version = blob->version, .score = blob->score};
    return task->in.version && task->in.version != blob->version ? CLIO_STALE : CLIO_OK;
}

int clio_core_stat(clio_pool *pool, clio_task *task) {
    clio_snapshot blob;
    return find_blob(pool->native, task, &blob);
}

/* The reply is the blob's bytes on each tier, up to the last tier that has any. */
int clio_core_info(clio_pool *pool, clio_task *task) {
    clio_snapshot blob;
    int status = find_blob(pool->native, task, &blob);
    if (status) return status;
    uint64_t bytes[CLIO_TIERS_MAX] = {0};
    size_t tiers = CLIO_TIERS_MAX;
    for (uint32_t i = 0; i < blob.extent_count; i++) bytes[blob.extents[i].tier] += blob.extents[i].len;
    while (tiers && !bytes[tiers - 1]) tiers--;
    return clio_buffer_add(task->reply, bytes, tiers * sizeof *bytes) ? CLIO_OK : CLIO_NO_SPACE;
}

int clio_core_get(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    clio_snapshot blob;
    int status = find_blob(store, task, &blob);
    if (status) return status;
    uint64_t len = clio_clip(blob.size, task->in.offset, task->in.size);
    if (len > CLIO_HELD_MAX) return CLIO_INVALID;
    char *out = clio_buffer_grow(task->reply, len);
    if (!out) return CLIO_NO_SPACE;
    if ((status = clio_view_read(&store->view, &blob, task->in.offset, len, out))) task->reply->len = 0;
    return status == CLIO_ASK_RUNTIME ? CLIO_NO_SPACE : status;
}
