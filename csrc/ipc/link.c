#include "ipc/link.h"

#include <poll.h>
#include <sched.h>
#include <sys/eventfd.h>

#include "base/system.h"

static bool has_result(const clio_link *link) {
    return clio_entry_is_ready(link->ring.channel->results, link->ring.reaped);
}

int clio_link_sleep(clio_link *link) {
    while (clio_patience_yield(&link->patience))
        if (has_result(link)) return CLIO_OK;
    struct pollfd watched[] = {{.fd = link->wake, .events = POLLIN}, {.fd = link->socket, .events = POLLIN}};
    clio_announce_sleep(&link->ring.channel->client_asleep);
    if (!has_result(link)) poll(watched, 2, 100);
    atomic_store_explicit(&link->ring.channel->client_asleep, 0, memory_order_relaxed);
    eventfd_t count;
    if (watched[0].revents) eventfd_read(link->wake, &count);
    bool gone = watched[1].revents || !clio_pulse_beats(link->pulse);
    return gone && !has_result(link) ? CLIO_GONE : CLIO_OK;
}

static int reap(clio_link *link, clio_args *result) {
    link->patience.since = 0;
    /* A runtime on this core cannot run while we spin. */
    bool spin = atomic_load_explicit(&link->pulse->cpu, memory_order_relaxed) != (uint32_t)sched_getcpu();
    while (!(link->result_body = clio_requester_reap(&link->ring, result))) {
        if (spin && (spin = clio_patience_spin(&link->patience))) continue;
        int status = link->sleep(link);
        if (status) return status;
    }
    return CLIO_OK;
}

static int reserve(clio_link *link, char **body) {
    while (!(*body = clio_requester_reserve(&link->ring))) {
        int status = reap(link, &link->result);
        if (status || link->result.status) return status ? status : link->result.status;
    }
    return CLIO_OK;
}

static void submit(clio_link *link, clio_args request) {
    if (!link->in_call) request.flags |= CLIO_FIRST;
    link->in_call = true;
    request.cpu = (uint16_t)sched_getcpu();
    clio_requester_submit(&link->ring, &request);
    clio_wake(&link->pulse->asleep, link->doorbell);
}

int clio_link_send(clio_link *link, const clio_args *request, const char *name, const char *data, size_t len,
                   bool last) {
    do {
        char *body;
        int status = reserve(link, &body);
        if (status) return status;
        clio_args piece = *request;
        size_t taken = CLIO_MIN(len, CLIO_PIECE_MAX - link->filled);
        if (!link->filled) memcpy(body, name, piece.name_len);
        memcpy(body + clio_data_start(piece.name_len) + link->filled, data, taken);
        data += taken;
        len -= taken;
        link->filled += taken;
        if (!last && link->filled < CLIO_PIECE_MAX) break; /* each piece becomes an extent, so fill it */
        piece.data_len = (uint32_t)link->filled;
        link->filled = 0;
        if (len || !last) piece.flags |= CLIO_PIECE;
        submit(link, piece);
    } while (len);
    return CLIO_OK;
}

void clio_link_flush_batch(clio_link *link, const clio_args *request) {
    if (!link->filled) return;
    clio_args batch = *request;
    batch.method = CLIO_MULTI_PUT_BLOB;
    batch.name_len = 0;
    batch.data_len = (uint32_t)link->filled;
    link->filled = 0;
    submit(link, batch);
}

int clio_link_batch(clio_link *link, const clio_args *request, const char *name, size_t name_len,
                    const char *data, size_t len) {
    clio_batch_item item = {(uint32_t)name_len, (uint32_t)len};
    size_t size = sizeof item + name_len + len;
    if (link->filled + size > CLIO_PIECE_MAX) clio_link_flush_batch(link, request);
    char *body;
    int status = reserve(link, &body);
    if (status) return status;
    body += link->filled;
    memcpy(body, &item, sizeof item);
    memcpy(body + sizeof item, name, name_len);
    memcpy(body + sizeof item + name_len, data, len);
    link->filled += size;
    return CLIO_OK;
}

int clio_link_finish(clio_link *link) {
    link->in_call = false;
    link->filled = 0;
    while (link->ring.reaped != link->ring.sent) {
        int status = reap(link, &link->result);
        if (status) return status;
    }
    return link->result.status;
}

int clio_link_fetch(clio_link *link, char *reply) {
    uint64_t total = link->result.offset, got = link->result.data_len, asked = got;
    memcpy(reply, link->result_body, got);
    link->in_call = got < total; /* these requests belong to the call that made the reply */
    while (got < total) {
        for (; asked < total && clio_requester_reserve(&link->ring); asked += CLIO_PIECE_MAX)
            submit(link, (clio_args){.method = CLIO_MORE, .offset = asked});
        clio_args piece;
        int status = reap(link, &piece);
        if (status) return status;
        if (piece.data_len != CLIO_MIN(total - got, CLIO_PIECE_MAX)) return CLIO_GONE;
        memcpy(reply + got, link->result_body, piece.data_len);
        got += piece.data_len;
    }
    link->in_call = false;
    return CLIO_OK;
}
