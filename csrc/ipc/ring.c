#include "ipc/ring.h"

#include <sys/eventfd.h>

static void publish(clio_entry *ring, uint32_t position, const clio_args *args) {
    clio_entry *entry = &ring[position % CLIO_DEPTH];
    entry->args = *args;
    /* Release: the fields and the body are seen before the sequence number. */
    atomic_store_explicit(&entry->seq, position + 1, memory_order_release);
}

static char *consume(clio_channel *channel, const clio_entry *ring, uint32_t position, clio_args *args) {
    if (!clio_entry_is_ready(ring, position)) return NULL;
    *args = ring[position % CLIO_DEPTH].args;
    /* The caller checks the copy, so the compiler must not go back to the shared entry for a field. */
    __asm__ volatile("" ::: "memory");
    return channel->bodies[position % CLIO_DEPTH];
}

char *clio_requester_reserve(clio_requester *ring) {
    return ring->sent - ring->reaped < CLIO_DEPTH ? ring->channel->bodies[ring->sent % CLIO_DEPTH] : NULL;
}

void clio_requester_submit(clio_requester *ring, const clio_args *request) {
    publish(ring->channel->requests, ring->sent++, request);
}

const char *clio_requester_reap(clio_requester *ring, clio_args *result) {
    const char *body = consume(ring->channel, ring->channel->results, ring->reaped, result);
    ring->reaped += body != NULL;
    return body;
}

char *clio_responder_take(clio_responder *ring, clio_args *request) {
    return consume(ring->channel, ring->channel->requests, ring->served, request);
}

void clio_responder_complete(clio_responder *ring, const clio_args *result) {
    publish(ring->channel->results, ring->served++, result);
}

void clio_wake(const _Atomic uint32_t *asleep, int eventfd) {
    /* Full fence: the entry is seen before the flag is read. With the fence below, either this side sees
     * the flag or the sleeper sees the entry. */
    atomic_thread_fence(memory_order_seq_cst);
    if (atomic_load_explicit(asleep, memory_order_relaxed)) eventfd_write(eventfd, 1);
}

void clio_announce_sleep(_Atomic uint32_t *asleep) {
    atomic_store_explicit(asleep, 1, memory_order_relaxed);
    /* Full fence: the flag is seen before the ring is read again. */
    atomic_thread_fence(memory_order_seq_cst);
}
