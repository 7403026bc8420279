/* Two threads see each entry whole and in order, while the sequence numbers wrap around. */
#include <sched.h>

#include "ipc/ring.h"
#include "support/check.h"

#define ROUNDS 20000
#define START (UINT32_MAX - ROUNDS / 2)
#define BODY 200

static clio_channel channel;

static void *respond(void *unused) {
    clio_responder ring = {&channel, START};
    for (uint64_t i = 0; i < ROUNDS; i++) {
        clio_args request;
        char *body;
        while (!(body = clio_responder_take(&ring, &request))) sched_yield();
        CHECK(request.tag == i && request.version == ~i && is_filled(body, BODY, i));
        fill(body, BODY, ~i);
        clio_responder_complete(&ring, &(clio_args){.size = i});
    }
    return unused;
}

int main(void) {
    for (uint32_t position = START - CLIO_DEPTH; position != START;
         position++) /* as the lap before left them */
        channel.requests[position % CLIO_DEPTH].seq = channel.results[position % CLIO_DEPTH].seq =
            position + 1;
    pthread_t responder = spawn(respond, NULL);
    clio_requester ring = {&channel, START, START};
    for (uint64_t sent = 0, reaped = 0; reaped < ROUNDS;) {
        char *body = sent < ROUNDS ? clio_requester_reserve(&ring) : NULL;
        const char *reply;
        clio_args result;
        if (body) {
            fill(body, BODY, sent);
            clio_requester_submit(&ring, &(clio_args){.tag = sent, .version = ~sent});
            sent++;
        }
        if ((reply = clio_requester_reap(&ring, &result))) {
            CHECK(result.size == reaped && is_filled(reply, BODY, ~reaped));
            reaped++;
        }
        if (!body && !reply) sched_yield();
    }
    pthread_join(responder, NULL);
    CHECK(ring.sent < START);
}
