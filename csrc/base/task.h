/* A task, and the pools that it passes through.
 *
 * Rules for a handler:
 * - It runs with the runtime's lock held.
 * - It may wait, with the lock released, only if the task says `may_block`. Otherwise it returns
 *   CLIO_WOULD_BLOCK before it has changed anything, and the task runs again on a worker thread.
 * - `data` may lie in a client's segment, where it can change at any moment. `name` never does. */
#pragma once

#include <pthread.h>

#include "base/buffer.h"
#include "base/wire.h"

/* The most of a blob that the runtime holds in private memory: for a Python handler, or a queued read. */
#define CLIO_HELD_MAX (UINT64_C(1) << 31)

/* The part of a large put that is already on the devices, but that no blob refers to yet. */
typedef struct clio_upload {
    clio_buffer extents;
    uint64_t bytes;
    uint32_t rank; /* the tier to try first */
    void *store;
    void (*discard)(struct clio_upload *);
} clio_upload;

typedef struct {
    clio_args in, out;
    const char *name;
    const char *data;
    size_t data_len;
    clio_upload *upload;
    clio_buffer *reply;
    bool may_block;
} clio_task;

typedef struct clio_pool clio_pool;
typedef int (*clio_handler)(clio_pool *, clio_task *);

#define CLIO_METHODS 1024

struct clio_pool {
    clio_pool *next;
    pthread_mutex_t *lock;
    void *native; /* the state behind the native handlers */
    void *owner;  /* the object behind the Python handlers */
    clio_handler table[CLIO_METHODS];
};

/* Run a task in the first pool, from this one down, that handles its method. */
static inline int clio_pool_call(clio_pool *pool, clio_task *task) {
    unsigned method = task->in.method;
    for (; pool && method < CLIO_METHODS; pool = pool->next)
        if (pool->table[method]) return pool->table[method](pool, task);
    return CLIO_UNSUPPORTED;
}

/* Move a pool's handlers and their state to `inner`, so that new ones can stand before them for every caller.
 */
static inline void clio_pool_wrap(clio_pool *pool, clio_pool *inner) {
    *inner = *pool;
    *pool = (clio_pool){.next = inner, .lock = inner->lock};
}

static inline void clio_upload_discard(clio_upload *upload) {
    if (upload->bytes) upload->discard(upload);
}
