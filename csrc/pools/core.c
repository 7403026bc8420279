/* The core's method table, its reads and its tag verbs. */
#include "pools/core.h"

int clio_core_locate(clio_store *store, const clio_task *task, bool must_exist, clio_place *place) {
    const clio_args *in = &task->in;
    if (!clio_is_blob_name(task->name, in->name_len) || in->replica > CLIO_REPLICA_MAX) return CLIO_INVALID;
    *place = clio_store_locate(store, in->tag, task->name, in->name_len, in->replica);
    return !place->tag ? CLIO_NO_TAG : must_exist && !place->blob ? CLIO_NO_BLOB : CLIO_OK;
}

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

static int stat_blob(clio_pool *pool, clio_task *task) {
    clio_snapshot blob;
    return find_blob(pool->native, task, &blob);
}

/* The reply is the blob's bytes on each tier, up to the last tier that has any. */
static int blob_info(clio_pool *pool, clio_task *task) {
    clio_snapshot blob;
    int status = find_blob(pool->native, task, &blob);
    if (status) return status;
    uint64_t bytes[CLIO_TIERS_MAX] = {0};
    size_t tiers = CLIO_TIERS_MAX;
    for (uint32_t i = 0; i < blob.extent_count; i++) bytes[blob.extents[i].tier] += blob.extents[i].len;
    while (tiers && !bytes[tiers - 1]) tiers--;
    return clio_buffer_add(task->reply, bytes, tiers * sizeof *bytes) ? CLIO_OK : CLIO_NO_SPACE;
}

static int get_blob(clio_pool *pool, clio_task *task) {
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

static uint32_t tag_of(clio_store *store, const clio_task *task) {
    return clio_store_locate(store, task->in.tag, "", 0, 0).tag;
}

/* Whether a name has each of the NUL-separated texts in the task's data. */
static bool fits_hint(const clio_record *record, const clio_task *task) {
    for (size_t at = 0, len; at < task->data_len; at += len + 1) {
        len = strnlen(task->data + at, task->data_len - at);
        if (!memmem(record->name, record->name_len, task->data + at, len)) return false;
    }
    return true;
}

/* With tag 0 these two list the tags. A scan then gives each one's id as its version, and the version of
 * its last rename as its size. */
static int list(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    uint32_t head = task->in.tag ? tag_of(store, task) : store->root;
    if (!head) return CLIO_NO_TAG;
    bool names_only = task->in.method == CLIO_GET_CONTAINED_BLOBS;
    CLIO_EACH(store, head, record) {
        if (record->replica || record->version <= task->in.version || !fits_hint(record, task)) continue;
        clio_scan_item item = {record->size, record->version, record->score,
                               record->flags & CLIO_STORED_FLAGS, record->name_len};
        bool added = names_only ? clio_buffer_add(task->reply, &record->name_len, sizeof record->name_len)
                                : clio_buffer_add(task->reply, &item, sizeof item);
        if (!added || !clio_buffer_add(task->reply, record->name, record->name_len)) {
            clio_buffer_clear(task->reply);
            return CLIO_NO_SPACE;
        }
    }
    return CLIO_OK;
}

static int find_tag(clio_pool *pool, clio_task *task) {
    if (!clio_is_tag_name(task->in.name_len)) return CLIO_INVALID;
    uint32_t named = clio_store_find(pool->native, 0, task->name, task->in.name_len, 0);
    if (named) task->out.tag = clio_store_record(pool->native, named)->id;
    return named ? CLIO_OK : CLIO_NO_TAG;
}

static int name_tag(clio_store *store, clio_task *task, uint32_t tag) {
    uint64_t version = clio_store_tick(store);
    task->out = (clio_args){.tag = tag ? task->in.tag : version, .version = version};
    clio_change change = {.kind = CLIO_SET_TAG,
                          .size = tag ? version : 0,
                          .tag = task->out.tag,
                          .name_len = task->in.name_len,
                          .version = version};
    return clio_store_commit(store, (clio_place){tag, 0}, &change, task->name, NULL);
}

static int get_or_create_tag(clio_pool *pool, clio_task *task) {
    int status = find_tag(pool, task);
    return status == CLIO_NO_TAG ? name_tag(pool->native, task, 0) : status;
}

static int rename_tag(clio_pool *pool, clio_task *task) {
    uint32_t tag = tag_of(pool->native, task);
    if (!tag) return CLIO_NO_TAG;
    int status = find_tag(pool, task);
    if (status == CLIO_NO_TAG) return name_tag(pool->native, task, tag);
    return status || task->out.tag == task->in.tag ? status : CLIO_TAKEN;
}

static bool lists_a_blob(clio_store *store, uint32_t tag) {
    CLIO_EACH(store, tag, record) {
        if (!record->replica) return true;
    }
    return false;
}

static int delete_tag(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    uint32_t tag = tag_of(store, task);
    if (!tag) return CLIO_NO_TAG;
    if (task->in.flags & CLIO_IF_EMPTY && lists_a_blob(store, tag)) return CLIO_TAKEN;
    clio_change change = {.kind = CLIO_DROP_TAG, .tag = task->in.tag, .version = clio_store_tick(store)};
    task->out.version = change.version;
    return clio_store_commit(store, (clio_place){tag, 0}, &change, "", NULL);
}

static int describe_tag(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    uint32_t tag = tag_of(store, task);
    if (!tag) return CLIO_NO_TAG;
    task->out.size = clio_store_record(store, tag)->size;
    const clio_record *named = clio_store_record(store, clio_store_record(store, tag)->name_ref);
    return clio_buffer_add(task->reply, named->name, named->name_len) ? CLIO_OK : CLIO_NO_SPACE;
}

/* Run a verb that stores bytes. If it finds no room, try again after each thing that can make some: a sync
 * frees what was let go of, and erasing gives the disk its space back. */
static int with_room(clio_verb *verb, clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    int status = verb(store, task);
    if (status != CLIO_NO_SPACE || !(store->deferred.len || clio_store_owes_erasing(store))) return status;
    if (!task->may_block) return CLIO_WOULD_BLOCK;
    pthread_mutex_unlock(pool->lock);
    clio_store_sync(store);
    pthread_mutex_lock(pool->lock);
    if ((status = verb(store, task)) != CLIO_NO_SPACE) return status;
    clio_store_erase(store, false);
    return verb(store, task);
}

static int stage(clio_pool *pool, clio_task *task) { return with_room(clio_core_stage, pool, task); }
static int put_blob(clio_pool *pool, clio_task *task) { return with_room(clio_core_put, pool, task); }
static int reorganize(clio_pool *pool, clio_task *task) { return clio_core_reorganize(pool->native, task); }
static int truncate_blob(clio_pool *pool, clio_task *task) { return clio_core_truncate(pool->native, task); }
static int delete_blob(clio_pool *pool, clio_task *task) { return clio_core_delete(pool->native, task); }

void clio_core_install(clio_pool *pool, clio_store *store) {
    pool->native = store;
    clio_handler *table = pool->table;
    table[CLIO_GET_OR_CREATE_TAG] = get_or_create_tag;
    table[CLIO_FIND_TAG] = find_tag;
    table[CLIO_RENAME_TAG] = rename_tag;
    table[CLIO_DEL_TAG] = delete_tag;
    table[CLIO_GET_TAG_NAME] = table[CLIO_GET_TAG_SIZE] = describe_tag;
    table[CLIO_GET_CONTAINED_BLOBS] = table[CLIO_SCAN] = list;
    table[CLIO_STAGE] = stage;
    table[CLIO_PUT_BLOB] = put_blob;
    table[CLIO_TRUNCATE_BLOB] = truncate_blob;
    table[CLIO_REORGANIZE_BLOB] = reorganize;
    table[CLIO_DEL_BLOB] = delete_blob;
    table[CLIO_GET_BLOB] = get_blob;
    table[CLIO_GET_BLOB_SIZE] = table[CLIO_GET_BLOB_SCORE] = stat_blob;
    table[CLIO_GET_BLOB_INFO] = blob_info;
}
