/* The core's verbs on tags, and its listings. */
#include "pools/core_verbs.h"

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
int clio_core_list(clio_pool *pool, clio_task *task) {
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

int clio_core_find_tag(clio_pool *pool, clio_task *task) {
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

int clio_core_get_or_create_tag(clio_pool *pool, clio_task *task) {
    int status = clio_core_find_tag(pool, task);
    return status == CLIO_NO_TAG ? name_tag(pool->native, task, 0) : status;
}

int clio_core_rename_tag(clio_pool *pool, clio_task *task) {
    uint32_t tag = tag_of(pool->native, task);
    if (!tag) return CLIO_NO_TAG;
    int status = clio_core_find_tag(pool, task);
    if (status == CLIO_NO_TAG) return name_tag(pool->native, task, tag);
    return status || task->out.tag == task->in.tag ? status : CLIO_TAKEN;
}

static bool lists_a_blob(clio_store *store, uint32_t tag) {
    CLIO_EACH(store, tag, record) {
        if (!record->replica) return true;
    }
    return false;
}

int clio_core_delete_tag(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    uint32_t tag = tag_of(store, task);
    if (!tag) return CLIO_NO_TAG;
    if (task->in.flags & CLIO_IF_EMPTY && lists_a_blob(store, tag)) return CLIO_TAKEN;
    clio_change change = {.kind = CLIO_DROP_TAG, .tag = task->in.tag, .version = clio_store_tick(store)};
    task->out.version = change.version;
    return clio_store_commit(store, (clio_place){tag, 0}, &change, "", NULL);
}

int clio_core_describe_tag(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    uint32_t tag = tag_of(store, task);
    if (!tag) return CLIO_NO_TAG;
    task->out.size = clio_store_record(store, tag)->size;
    const clio_record *named = clio_store_record(store, clio_store_record(store, tag)->name_ref);
    return clio_buffer_add(task->reply, named->name, named->name_len) ? CLIO_OK : CLIO_NO_SPACE;
}
