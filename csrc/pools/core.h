/* The native verbs of clio_cte_core. */
#pragma once

#include "store/store.h"

/* Make `pool` answer from `store`. */
void clio_core_install(clio_pool *pool, clio_store *store);
