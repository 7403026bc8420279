/* A core over two tiers, called as the pool above would call it. */
#pragma once

#include "check.h"
#include "pools/core.h"

#define RIG_TIERS 2
#define ROOMY (UINT64_C(1) << 27)

/* A task for `call`: its name, and then fields of its request. */
#define TASK(name_, ...) (&(clio_task){.name = name_, .in = {.method = __VA_ARGS__}})

extern const char *const TIER_FILES[RIG_TIERS];

typedef struct {
    pthread_mutex_t own_lock;
    clio_pool pool;
    clio_store store;
    clio_device devices[RIG_TIERS];
    bool rolled_back;
} rig;

/* `capacity` is of each tier. Without a `lock` the rig has its own. */
rig *rig_in_memory(uint64_t capacity, pthread_mutex_t *lock);
rig *rig_create(int folder, uint64_t capacity, const char *boot_id);
/* Opens as the runtime does, rolling back if need be. Sets `loaded` only if it returns CLIO_OK. */
int rig_load(int folder, uint64_t capacity, const char *boot_id, rig **loaded);
void rig_close(rig *core);

/* Run a task under the lock, with its name's length, an upload and, if it has none, a reply filled in. */
int call(clio_pool *pool, clio_task *task);
int call_with(clio_pool *pool, clio_task *task, const void *data, size_t len);
int ask(clio_pool *pool, clio_task *task, clio_buffer *reply);
uint64_t make_tag(clio_pool *pool, const char *name);
int put_filled(clio_pool *pool, uint64_t tag, const char *name, size_t len, uint64_t stamp);
bool holds_filled(clio_pool *pool, uint64_t tag, const char *name, size_t len, uint64_t stamp);

/* Add 4 KiB of history, by writing an empty blob with the longest name. */
void lengthen_journal(rig *core, uint64_t tag);
/* Add history until a compaction is due. */
void make_compaction_due(rig *core, uint64_t tag);

/* `clio_store_erase`, for a caller without the lock. */
int erase(clio_store *store);
/* Whether the tiers' files are all zeros but for the blobs' bytes. */
bool rig_is_erased(rig *core);

/* Check that the catalog, its totals and the allocators agree. No upload may be under way. */
void rig_audit(rig *core);
/* A hash of all that the store holds, or RIG_DAMAGED if a blob fails its checksum. */
uint64_t rig_digest(rig *core);
#define RIG_DAMAGED 0
