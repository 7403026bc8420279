/* A client that sends nonsense and writes over its own segment harms no other. */
#include <sched.h>

#include "pools/watch.h"
#include "support/runtime.h"

static const char *const NAMES[] = {"a", "b", "a_label", "b_label", "a_label_label", "_label", ""};

static runtime *host;
static _Atomic bool finished;
static uint64_t outcomes[CLIO_CONFIG + 1];

static uint64_t any_number(void) {
    return below(8) ? below(ONE_OF(1, 100, 150000))
                    : ONE_OF(CLIO_BLOB_MAX - below(3), -below(70000), random_word());
}

static size_t write_name(char *out) {
    if (below(20)) return (size_t)(stpcpy(out, NAMES[below(COUNT(NAMES))]) - out);
    size_t len = CLIO_NAME_MAX - 1 + below(CLIO_SUFFIX_LEN + 3);
    memset(out, 'n', len);
    if (below(2)) memcpy(out + len - CLIO_SUFFIX_LEN, CLIO_LABEL_SUFFIX, CLIO_SUFFIX_LEN);
    return len;
}

static uint32_t write_batch(char *out) {
    size_t len = 0;
    for (uint64_t count = below(6); count--;) {
        clio_batch_item item = {(uint32_t)write_name(out + len + sizeof item), (uint32_t)below(3000)};
        size_t size = sizeof item + item.name_len + item.data_len;
        if (!below(10)) *(below(2) ? &item.name_len : &item.data_len) = (uint32_t)any_number();
        memcpy(out + len, &item, sizeof item);
        len += size;
    }
    return (uint32_t)(len - (below(10) ? 0 : below(len + 1)));
}

/* Near enough to a real request to get past the first checks, most of the time. */
static clio_args write_request(char *body, uint64_t tag, uint64_t version) {
    clio_args request = {
        .tag = below(20) ? tag : below(2), .version = below(2) * version, .size = any_number()};
    request.method = (uint16_t)ONE_OF(CLIO_PUT_BLOB, CLIO_PUT_BLOB, CLIO_PUT_BLOB, CLIO_MULTI_PUT_BLOB,
                                      CLIO_GET_BLOB, CLIO_TRUNCATE_BLOB, CLIO_REORGANIZE_BLOB + below(2),
                                      CLIO_MORE + below(4), below(50));
    request.flags = (uint16_t)((random_word() & random_word()) | (below(2) ? CLIO_FIRST : 0));
    request.replica = (uint16_t)(below(8) ? 0 : ONE_OF(1, CLIO_REPLICA_MAX, CLIO_TAG_REPLICA, 256));
    request.offset = request.flags & CLIO_AT_OFFSET || !below(4) ? any_number() : 0;
    request.score = (double)below(12) / 10;
    request.name_len = (uint16_t)write_name(body);
    request.data_len = (uint32_t)ONE_OF(0, below(200), below(5000), CLIO_PIECE_MAX + below(2));
    if (request.method == CLIO_MULTI_PUT_BLOB)
        request.data_len = write_batch(body + clio_data_start(request.name_len));
    if (!below(8)) randomize((char *)&request + below(sizeof request - 1), 2);
    return request;
}

static void send_nonsense(client *peer, uint64_t tag) {
    clio_args result = {0};
    for (int i = 0; i < 200; i++) {
        char *body = clio_requester_reserve(&peer->link.ring);
        clio_args request = write_request(body, tag, result.version);
        clio_requester_submit(&peer->link.ring, &request);
        clio_wake(&peer->link.pulse->asleep, peer->link.doorbell);
        for (uint64_t left = below(4) ? 0 : 100; left--;) randomize(body + below(ONE_OF(100, 5000)), 4);
        while (!clio_requester_reap(&peer->link.ring, &result))
            CHECK_EQ(clio_link_sleep(&peer->link), CLIO_OK);
        CHECK(result.status < COUNT(outcomes) && result.data_len <= CLIO_PIECE_MAX);
        outcomes[result.status]++;
    }
}

/* Everything in the segment is noise, except that a sequence number is now and then the one awaited. */
static void scribble(client *peer) {
    clio_channel *channel = peer->link.ring.channel;
    randomize(channel, sizeof *channel);
    for (uint32_t i = 0; i < 200; i++) {
        randomize(channel, offsetof(clio_channel, bodies));
        for (uint32_t position = peer->link.ring.sent + below(i / 8 + 1), n = CLIO_DEPTH; n--; position++)
            channel->requests[position % CLIO_DEPTH].seq = position + 1;
        clio_wake(&peer->link.pulse->asleep, peer->link.doorbell);
        if (!below(20)) sched_yield();
    }
}

static void *behave(void *tag) {
    client peer = client_attach(host, true);
    do {
        client_round_trip(&peer, *(uint64_t *)tag, "b", below(ONE_OF(100, 150000)));
        client_check_blob(&peer, *(uint64_t *)tag, "a", 100000, 7);
        usleep(200);
    } while (!finished);
    client_detach(host, &peer);
    return NULL;
}

int main(void) {
    static clio_watch watch = {.bell = -1};
    host = runtime_start(1);
    clio_watch_install(&host->top, &watch);
    uint64_t kept = make_tag(&host->top, "kept");
    CHECK_EQ(put_filled(&host->top, kept, "a", 100000, 7), CLIO_OK);
    pthread_t neighbour = spawn(behave, &kept);
    for (int round = 0; round < 60; round++) {
        uint64_t tag = make_tag(&host->top, "abused");
        client peer = client_attach(host, round % 2);
        send_nonsense(&peer, tag);
        scribble(&peer);
        client_detach(host, &peer);
        if (round % 4 == 0) call(&host->top, TASK("", CLIO_DEL_TAG, .tag = tag));
    }
    finished = true;
    pthread_join(neighbour, NULL);
    CHECK(holds_filled(&host->top, kept, "a", 100000, 7));
    CHECK(outcomes[CLIO_OK] > 1000 && outcomes[CLIO_INVALID] && outcomes[CLIO_UNSUPPORTED] &&
          outcomes[CLIO_STALE]);
    runtime_stop(host);
    clio_keyset_free(&watch.changed);
}
