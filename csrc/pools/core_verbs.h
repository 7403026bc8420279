/* The handlers in the core's method table. Each pool's `native` is its store. */
#pragma once

#include "store/store.h"

typedef int clio_verb(clio_pool *pool, clio_task *task);

/* core_reads.c */
clio_verb clio_core_get, clio_core_stat, clio_core_info;
/* core_writes.c */
clio_verb clio_core_stage, clio_core_put, clio_core_truncate, clio_core_reorganize, clio_core_delete;
/* core_tags.c */
clio_verb clio_core_find_tag, clio_core_get_or_create_tag, clio_core_rename_tag, clio_core_delete_tag,
    clio_core_describe_tag, clio_core_list;

/* Find the task's tag and blob. A missing blob is an error only if `must_exist`. */
static inline int clio_core_locate(clio_store *store, const clio_task *task, bool must_exist,
                                   clio_place *place) {
    const clio_args *in = &task->in;
    if (!clio_is_blob_name(task->name, in->name_len) || in->replica > CLIO_REPLICA_MAX) return CLIO_INVALID;
    *place = clio_store_locate(store, in->tag, task->name, in->name_len, in->replica);
    return !place->tag ? CLIO_NO_TAG : must_exist && !place->blob ? CLIO_NO_BLOB : CLIO_OK;
}
