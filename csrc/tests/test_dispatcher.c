/* Many clients at once, with tasks that block and clients that leave in the middle of them. */
#include <sched.h>

#include "support/runtime.h"

#define CLIENTS 6
#define BATCH 40

static runtime *host;
static uint64_t waited; /* under the runtime's lock */

/* Waits, as a Python handler does, for a third of the puts and gets. */
static int forward_slowly(clio_pool *pool, clio_task *task) {
    if (!below(3)) {
        if (!task->may_block) return CLIO_WOULD_BLOCK;
        pthread_mutex_unlock(pool->lock);
        sched_yield();
        pthread_mutex_lock(pool->lock);
        waited++;
    }
    return clio_pool_call(pool->next, task);
}

/* A batch that blocks part of the way must go on from there, and stop at its first bad item. */
static void put_batch(client *peer, uint64_t tag) {
    clio_args put = {.method = CLIO_PUT_BLOB, .tag = tag};
    uint64_t stamp = random_word(), bad = 1 + below(2 * BATCH);
    char data[4000];
    for (uint64_t i = 0; i < BATCH; i++) {
        fill(data, sizeof data, stamp + i);
        if (clio_link_batch(&peer->link, &put, "item", i == bad ? 0 : 4, data, sizeof data)) break;
    }
    clio_link_flush_batch(&peer->link, &put);
    CHECK_EQ(clio_link_finish(&peer->link), bad < BATCH ? CLIO_INVALID : CLIO_OK);
    if (bad < BATCH) CHECK_EQ(peer->link.result.size, bad);
    client_check_blob(peer, tag, "item", sizeof data, stamp + CLIO_MIN(bad, BATCH) - 1);
}

static void *come_and_go(void *name) {
    static const char abandoned[2 * CLIO_PIECE_MAX + 1];
    uint64_t tag = make_tag(&host->top, name);
    for (int visit = 0; visit < 12; visit++) {
        client peer = client_attach(host, visit % 2);
        for (int i = 0; i < 10; i++) client_round_trip(&peer, tag, "blob", below(ONE_OF(100, 5000, 150000)));
        put_batch(&peer, tag);
        client_send(&peer, (clio_args){.method = CLIO_PUT_BLOB, .tag = tag}, "abandoned", abandoned,
                    sizeof abandoned);
        usleep((useconds_t)below(200));
        client_detach(host, &peer);
        clio_task *size = TASK("abandoned", CLIO_GET_BLOB_SIZE, .tag = tag);
        CHECK(call(&host->top, size) == CLIO_NO_BLOB || size->out.size == sizeof abandoned);
    }
    return NULL;
}

int main(void) {
    host = runtime_start(3);
    host->top.table[CLIO_PUT_BLOB] = host->top.table[CLIO_GET_BLOB] = forward_slowly;
    static char names[CLIENTS][2] = {"a", "b", "c", "d", "e", "f"};
    pthread_t clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) clients[i] = spawn(come_and_go, names[i]);
    for (int i = 0; i < CLIENTS; i++) pthread_join(clients[i], NULL);
    WAIT_UNTIL(!attached_count(host));
    CHECK(waited);
    runtime_stop(host);
}
