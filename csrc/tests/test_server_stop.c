/* A session outlives its client for as long as a worker writes to it, and no session outlives the server. */
#include <semaphore.h>

#include "support/runtime.h"

static sem_t released;
static _Atomic int entered, left;

static int hold(clio_pool *pool, clio_task *task) {
    if (!task->may_block) return CLIO_WOULD_BLOCK;
    pthread_mutex_unlock(pool->lock);
    entered++;
    sem_wait(&released);
    pthread_mutex_lock(pool->lock);
    CHECK(!memcmp(task->data, "data", 4));
    left++;
    return clio_buffer_add(task->reply, "reply", 5) ? CLIO_OK : CLIO_NO_SPACE;
}

static client start_held_call(runtime *host) {
    client peer = client_attach(host, true);
    client_send(&peer, (clio_args){.method = CLIO_SCAN}, "", "data", 4);
    WAIT_UNTIL(peer.session->busy);
    return peer;
}

static int interrupt(clio_link *link) {
    (void)link;
    return CLIO_INTERRUPTED;
}

static void an_interrupted_client_leaves(runtime *host) {
    client peer = start_held_call(host), other = client_attach(host, true);
    WAIT_UNTIL(entered == 1);
    peer.link.sleep = interrupt;
    CHECK_EQ(clio_link_finish(&peer.link), CLIO_INTERRUPTED);
    client_detach(host, &peer);
    client_round_trip(&other, make_tag(&host->top, "tag"), "blob", 100);
    client_detach(host, &other);
    WAIT_UNTIL(attached_count(host) == 1);
    sem_post(&released);
    WAIT_UNTIL(!attached_count(host));
    CHECK_EQ(left, 1);
}

static void the_server_stops_with_tasks_running_and_queued(runtime *host) {
    client running = start_held_call(host);
    WAIT_UNTIL(entered == 2);
    client queued = start_held_call(host), idle = client_attach(host, true);
    clio_server_stop(&host->server);
    CHECK_EQ(attached_count(host), 1);
    CHECK_EQ(clio_link_finish(&running.link), CLIO_GONE);
    sem_post(&released);
    client_detach(host, &running);
    client_detach(host, &queued);
    client_detach(host, &idle);
    runtime_free(host);
    CHECK(entered == 2 && left == 2);
}

int main(void) {
    sem_init(&released, 0, 0);
    runtime *host = runtime_start(1);
    host->top.table[CLIO_SCAN] = hold;
    an_interrupted_client_leaves(host);
    the_server_stops_with_tasks_running_and_queued(host);
}
