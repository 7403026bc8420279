/* A full ring reports, and a call longer than both rings cannot jam them. */
#include "support/runtime.h"

static void a_slot_is_free_only_once_its_result_is_reaped(void) {
    static clio_channel channel;
    clio_requester requester = {.channel = &channel};
    clio_responder responder = {.channel = &channel};
    clio_args args;
    CHECK(!clio_responder_take(&responder, &args) && !clio_requester_reap(&requester, &args));
    for (uint64_t i = 0; i < CLIO_DEPTH; i++) {
        CHECK(clio_requester_reserve(&requester) == channel.bodies[i]);
        clio_requester_submit(&requester, &(clio_args){.tag = i});
    }
    CHECK(!clio_requester_reserve(&requester));
    while (clio_responder_take(&responder, &args)) clio_responder_complete(&responder, &args);
    CHECK_EQ(responder.served, CLIO_DEPTH);
    CHECK(!clio_requester_reserve(&requester));
    CHECK(clio_requester_reap(&requester, &args) && args.tag == 0);
    CHECK(clio_requester_reserve(&requester) == channel.bodies[0]);
}

static void long_calls_pass(runtime *host, uint64_t tag, bool stages) {
    client peer = client_attach(host, stages);
    size_t pieces[] = {1, CLIO_DEPTH, 3 * CLIO_DEPTH};
    for (size_t i = 0; i < COUNT(pieces); i++)
        for (size_t len = pieces[i] * CLIO_PIECE_MAX - 1; len <= pieces[i] * CLIO_PIECE_MAX + 1; len++)
            client_round_trip(&peer, tag, "long", len);

    static char data[3 * CLIO_DEPTH * CLIO_PIECE_MAX];
    clio_args misdirected = {.method = CLIO_PUT_BLOB, .tag = tag + 1};
    CHECK_EQ(client_call(&peer, misdirected, "long", data, sizeof data), CLIO_NO_TAG);
    client_round_trip(&peer, tag, "long", 0);
    client_detach(host, &peer);
}

static void a_client_that_never_reaps_delays_no_other(runtime *host, uint64_t tag) {
    client stuck = client_attach(host, true), other = client_attach(host, true);
    while (clio_requester_reserve(&stuck.link.ring))
        client_send(&stuck, (clio_args){.method = CLIO_SCAN}, "", "", 0);
    WAIT_UNTIL(clio_entry_is_ready(stuck.link.ring.channel->results, CLIO_DEPTH - 1));
    client_round_trip(&other, tag, "other", 100);
    client_detach(host, &stuck);
    client_detach(host, &other);
}

int main(void) {
    a_slot_is_free_only_once_its_result_is_reaped();
    runtime *host = runtime_start(0);
    uint64_t tag = make_tag(&host->top, "tag");
    long_calls_pass(host, tag, true);
    long_calls_pass(host, tag, false);
    a_client_that_never_reaps_delays_no_other(host, tag);
    runtime_stop(host);
}
