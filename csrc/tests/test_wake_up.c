/* No wake-up is lost, whenever the other side chooses to sleep. */
#include <poll.h>
#include <sys/eventfd.h>

#include "support/runtime.h"

#define ROUNDS 10000

static clio_channel channel;
static _Atomic uint32_t responder_asleep;
static int responder_bell, requester_bell;

static void dawdle(uint64_t longest_ns) {
    for (uint64_t end = clio_clock_ns(CLOCK_MONOTONIC) + below(longest_ns);
         clio_clock_ns(CLOCK_MONOTONIC) < end;) {}
}

/* Sleeps with no time limit, so a lost wake-up hangs the test. */
static void await(const clio_entry *ring, uint32_t position, _Atomic uint32_t *asleep, int bell) {
    while (!clio_entry_is_ready(ring, position)) {
        dawdle(1000);
        clio_announce_sleep(asleep);
        if (!clio_entry_is_ready(ring, position)) poll(&(struct pollfd){.fd = bell, .events = POLLIN}, 1, -1);
        atomic_store_explicit(asleep, 0, memory_order_relaxed);
        eventfd_read(bell, &(eventfd_t){0});
    }
}

static void *echo(void *unused) {
    for (clio_responder ring = {.channel = &channel}; ring.served < ROUNDS;) {
        clio_args request;
        await(channel.requests, ring.served, &responder_asleep, responder_bell);
        CHECK(clio_responder_take(&ring, &request));
        clio_responder_complete(&ring, &request);
        clio_wake(&channel.client_asleep, requester_bell);
    }
    return unused;
}

static void both_sides_sleep_at_once(void) {
    responder_bell = eventfd(0, EFD_NONBLOCK);
    requester_bell = eventfd(0, EFD_NONBLOCK);
    pthread_t responder = spawn(echo, NULL);
    for (clio_requester ring = {.channel = &channel}; ring.sent < ROUNDS;) {
        clio_args result;
        clio_requester_submit(&ring, &(clio_args){.tag = ring.sent});
        clio_wake(&responder_asleep, responder_bell);
        await(channel.results, ring.reaped, &channel.client_asleep, requester_bell);
        CHECK(clio_requester_reap(&ring, &result) && result.tag == ring.sent - 1);
    }
    pthread_join(responder, NULL);
}

static int sleep_without_limit(clio_link *link) {
    await(link->ring.channel->results, link->ring.reaped, &link->ring.channel->client_asleep, link->wake);
    return CLIO_OK;
}

static void requests_arrive_as_the_dispatcher_dozes_off(void) {
    runtime *host = runtime_start(0);
    uint64_t tag = make_tag(&host->top, "tag");
    client peer = client_attach(host, true);
    peer.link.sleep = sleep_without_limit;
    for (int i = 0; i < 1000; i++) {
        if (i % 50) dawdle(120000);
        else WAIT_UNTIL(host->server.pulse->asleep);
        client_round_trip(&peer, tag, "blob", 10);
    }
    WAIT_UNTIL(host->server.pulse->asleep);
    client_detach(host, &peer);
    WAIT_UNTIL(!attached_count(host));
    runtime_stop(host);
}

int main(void) {
    both_sides_sleep_at_once();
    requests_arrive_as_the_dispatcher_dozes_off();
}
