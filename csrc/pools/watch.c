#include "pools/watch.h"

#include <sys/eventfd.h>

static uint64_t *ignored_slot(clio_watch *watch, uint64_t tag) {
    return &watch->ignored[(tag * UINT64_C(0x9e3779b97f4a7c15) >> 40) % CLIO_IGNORED_TAGS];
}

void clio_watch_set_ignored(clio_watch *watch, uint64_t tag, bool ignored) {
    uint64_t *slot = ignored_slot(watch, tag);
    if (ignored || *slot == tag) *slot = ignored ? tag : 0;
}

static bool concerns(clio_watch *watch, const clio_task *task) {
    return !task->in.replica && *ignored_slot(watch, task->in.tag) != task->in.tag;
}

static void note(clio_watch *watch, const clio_task *task, const char *name, size_t name_len) {
    if (!watch->changed.count) eventfd_write(watch->bell, 1);
    if (!clio_keyset_add(&watch->changed, task->in.tag, name, name_len)) watch->lost_keys = true;
    if (task->out.version > watch->latest) watch->latest = task->out.version;
}

static int change_tag(clio_pool *pool, clio_task *task) {
    int status = clio_pool_call(pool->next, task);
    if (status) return status;
    clio_watch_set_ignored(pool->native, task->in.tag, false);
    note(pool->native, task, "", 0);
    return CLIO_OK;
}

static int change_blob(clio_pool *pool, clio_task *task) {
    int status = clio_pool_call(pool->next, task);
    if (status || task->in.replica) return status;
    note(pool->native, task, task->name, task->in.name_len);
    if (task->out.flags & CLIO_DROPPED_LABEL) {
        char label[CLIO_LABEL_NAME_MAX];
        note(pool->native, task, label, clio_label_name(label, task->name, task->in.name_len));
    }
    return CLIO_OK;
}

static void await_label(clio_pool *pool, const clio_task *task, size_t source_len) {
    clio_watch *watch = pool->native;
    pthread_mutex_unlock(pool->lock);
    watch->await_label(watch, task->in.tag, task->name, source_len);
    pthread_mutex_lock(pool->lock);
}

static int change_source(clio_pool *pool, clio_task *task) {
    clio_watch *watch = pool->native;
    bool of_label = task->in.flags & CLIO_DERIVED && task->in.method != CLIO_TRUNCATE_BLOB;
    bool noted = concerns(watch, task) && !of_label;
    bool owed = noted && watch->inline_labels && task->in.method != CLIO_DEL_BLOB;
    bool waits = owed && !(task->in.flags & CLIO_WAITS_LATER);
    if (waits && !task->may_block) return CLIO_WOULD_BLOCK;
    task->in.flags |= CLIO_WATCHED;
    int status = clio_pool_call(pool->next, task);
    if (status || !noted) return status;
    note(watch, task, task->name, task->in.name_len);
    if (waits) await_label(pool, task, task->in.name_len);
    else if (owed) task->out.flags |= CLIO_LABEL_OWED;
    return CLIO_OK;
}

static int read_blob(clio_pool *pool, clio_task *task) {
    int status = clio_pool_call(pool->next, task);
    if (status != CLIO_NO_BLOB || !clio_is_label(task->name, task->in.name_len) ||
        !concerns(pool->native, task))
        return status;
    if (!task->may_block) return CLIO_WOULD_BLOCK;
    await_label(pool, task, task->in.name_len - CLIO_SUFFIX_LEN);
    task->reply->len = 0;
    return clio_pool_call(pool->next, task);
}

static void install(clio_pool *pool, clio_watch *watch, clio_handler on_change) {
    pool->native = watch;
    pool->table[CLIO_PUT_BLOB] = pool->table[CLIO_TRUNCATE_BLOB] = pool->table[CLIO_DEL_BLOB] = on_change;
    pool->table[CLIO_RENAME_TAG] = pool->table[CLIO_DEL_TAG] = change_tag;
}

void clio_watch_install(clio_pool *pool, clio_watch *watch) { install(pool, watch, change_blob); }

void clio_watch_install_labeling(clio_pool *pool, clio_watch *watch) {
    install(pool, watch, change_source);
    pool->table[CLIO_GET_BLOB] = pool->table[CLIO_GET_BLOB_INFO] = read_blob;
    pool->table[CLIO_GET_BLOB_SIZE] = pool->table[CLIO_GET_BLOB_SCORE] = read_blob;
}
