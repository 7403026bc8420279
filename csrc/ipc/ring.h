/* One client's segment: a ring of requests, a ring of results, and a body for each slot.
 *
 * Each ring has one producer. An entry is published by writing its sequence number last, and each side
 * keeps its position in private memory, so nothing a client writes can mislead the runtime about another.
 * Results come in order, and a slot is reused only once its result is reaped: neither ring can overflow. */
#pragma once

#include <stdalign.h>
#include <stdatomic.h>

#include "base/wire.h"

#define CLIO_DEPTH 8
#define CLIO_PIECE_MAX 65536
#define CLIO_BODY_MAX (4160 + CLIO_PIECE_MAX) /* the longest name, padded, and then one piece */

typedef struct {
    alignas(128) _Atomic uint32_t seq;
    clio_args args;
} clio_entry;

typedef struct {
    _Atomic uint32_t client_asleep;
    clio_entry requests[CLIO_DEPTH];
    clio_entry results[CLIO_DEPTH];
    alignas(128) char bodies[CLIO_DEPTH][CLIO_BODY_MAX];
} clio_channel;

/* The runtime's page, which clients can only read. The kernel clears `alive` when the dispatcher dies. */
typedef struct {
    _Atomic uint32_t alive;
    alignas(128) _Atomic uint32_t asleep;
    _Atomic uint32_t cpu;
} clio_pulse;

typedef struct {
    clio_channel *channel;
    uint32_t sent, reaped;
} clio_requester;

typedef struct {
    clio_channel *channel;
    uint32_t served;
} clio_responder;

/* The body of the next request, or NULL if the ring is full. */
char *clio_requester_reserve(clio_requester *ring);
void clio_requester_submit(clio_requester *ring, const clio_args *request);
/* The body of the oldest result, or NULL if there is none yet. It holds until its slot is reserved again. */
const char *clio_requester_reap(clio_requester *ring, clio_args *result);

/* Copy out the next request and return its body, or NULL if there is none. */
char *clio_responder_take(clio_responder *ring, clio_args *request);
void clio_responder_complete(clio_responder *ring, const clio_args *result);

/* After publishing: wake the peer if it said that it would sleep. */
void clio_wake(const _Atomic uint32_t *asleep, int eventfd);
/* Before the last look at the ring: say that this side will sleep. */
void clio_announce_sleep(_Atomic uint32_t *asleep);

/* Acquire: the entry's fields and body are read after its sequence number. */
static inline bool clio_entry_is_ready(const clio_entry *ring, uint32_t position) {
    return atomic_load_explicit(&ring[position % CLIO_DEPTH].seq, memory_order_acquire) == position + 1;
}

static inline bool clio_pulse_beats(const clio_pulse *pulse) {
    const uint32_t owner_bits = 0x3fffffff; /* FUTEX_TID_MASK */
    return atomic_load_explicit(&pulse->alive, memory_order_relaxed) & owner_bits;
}

/* Where a request's data starts in its body. */
static inline size_t clio_data_start(size_t name_len) { return (name_len + 63) / 64 * 64; }
