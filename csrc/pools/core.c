/* The core's method table. */
#include "pools/core.h"

#include "pools/core_verbs.h"

void clio_core_install(clio_pool *pool, clio_store *store) {
    pool->native = store;
    clio_handler *table = pool->table;
    table[CLIO_GET_OR_CREATE_TAG] = clio_core_get_or_create_tag;
    table[CLIO_FIND_TAG] = clio_core_find_tag;
    table[CLIO_RENAME_TAG] = clio_core_rename_tag;
    table[CLIO_DEL_TAG] = clio_core_delete_tag;
    table[CLIO_GET_TAG_NAME] = table[CLIO_GET_TAG_SIZE] = clio_core_describe_tag;
    table[CLIO_GET_CONTAINED_BLOBS] = table[CLIO_SCAN] = clio_core_list;
    table[CLIO_STAGE] = clio_core_stage;
    table[CLIO_PUT_BLOB] = clio_core_put;
    table[CLIO_TRUNCATE_BLOB] = clio_core_truncate;
    table[CLIO_REORGANIZE_BLOB] = clio_core_reorganize;
    table[CLIO_DEL_BLOB] = clio_core_delete;
    table[CLIO_GET_BLOB] = clio_core_get;
    table[CLIO_GET_BLOB_SIZE] = table[CLIO_GET_BLOB_SCORE] = clio_core_stat;
    table[CLIO_GET_BLOB_INFO] = clio_core_info;
}
