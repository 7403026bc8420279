/* The native verbs of clio_cte_core. */
#pragma once

#include "store/store.h"

/* Make `pool` answer from `store`. */
void clio_core_install(clio_pool *pool, clio_store *store);

typedef int clio_verb(clio_store *store, clio_task *task);

/* core_writes.c */
clio_verb clio_core_stage, clio_core_put, clio_core_truncate, clio_core_reorganize, clio_core_delete;

/* Find the task's tag and blob. A missing blob is an error only if `must_exist`. */
int clio_core_locate(clio_store *store, const clio_task *task, bool must_exist, clio_place *place);
