#include "runtime.h"

#include <sys/eventfd.h>
#include <sys/socket.h>

static void *work(void *server) {
    for (clio_session *session; (session = clio_server_next_blocked(server));)
        clio_server_run_blocked(server, session);
    return NULL;
}

runtime *runtime_start_on(int pulse, size_t workers) {
    runtime *host = calloc(1, sizeof *host);
    CHECK_EQ(clio_server_start(&host->server, pulse, eventfd(0, EFD_NONBLOCK)), 0);
    close(pulse);
    host->core = rig_in_memory(ROOMY, &host->server.lock);
    host->top = (clio_pool){.next = &host->core->pool, .lock = &host->server.lock};
    while (host->worker_count < workers) host->workers[host->worker_count++] = spawn(work, &host->server);
    return host;
}

runtime *runtime_start(size_t workers) { return runtime_start_on(memory_file(sizeof(clio_pulse)), workers); }

void runtime_free(runtime *host) {
    while (host->worker_count) pthread_join(host->workers[--host->worker_count], NULL);
    CHECK_EQ(host->server.attached, 0);
    rig_audit(host->core);
    rig_close(host->core);
    close(host->server.doorbell);
    free(host);
}

void runtime_stop(runtime *host) {
    clio_server_stop(&host->server);
    runtime_free(host);
}

client client_attach(runtime *host, bool stages) {
    int segment = memory_file(sizeof(clio_channel)), wake = eventfd(0, EFD_NONBLOCK), ends[2];
    clio_session *session = clio_session_open(&host->top, segment, wake, stages);
    CHECK(session && !socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    close(segment);
    clio_link link = {.ring.channel = session->ring.channel,
                      .pulse = host->server.pulse,
                      .doorbell = host->server.doorbell,
                      .wake = wake,
                      .socket = ends[0],
                      .sleep = clio_link_sleep};
    CHECK(clio_server_attach(&host->server, session));
    return (client){link, session, ends[1]};
}

void client_detach(runtime *host, client *peer) {
    clio_server_detach(&host->server, peer->session);
    close(peer->link.wake);
    close(peer->link.socket);
    close(peer->quiet_peer);
    *peer = (client){0};
}

void client_send(client *peer, clio_args request, const char *name, const void *data, size_t len) {
    request.name_len = (uint16_t)strlen(name);
    clio_link_send(&peer->link, &request, name, data, len, true); /* a failure shows when the call ends */
}

int client_call(client *peer, clio_args request, const char *name, const void *data, size_t len) {
    client_send(peer, request, name, data, len);
    return clio_link_finish(&peer->link);
}

void client_check_blob(client *peer, uint64_t tag, const char *name, size_t len, uint64_t stamp) {
    clio_args get = {.method = CLIO_GET_BLOB, .tag = tag, .size = UINT64_MAX};
    CHECK_EQ(client_call(peer, get, name, "", 0), CLIO_OK);
    CHECK_EQ(peer->link.result.offset, len);
    char *data = malloc(len + 1);
    CHECK_EQ(clio_link_fetch(&peer->link, data), CLIO_OK);
    CHECK(is_filled(data, len, stamp));
    free(data);
}

void client_round_trip(client *peer, uint64_t tag, const char *name, size_t len) {
    uint64_t stamp = random_word();
    char *data = malloc(len + 1);
    fill(data, len, stamp);
    CHECK_EQ(client_call(peer, (clio_args){.method = CLIO_PUT_BLOB, .tag = tag}, name, data, len), CLIO_OK);
    free(data);
    client_check_blob(peer, tag, name, len, stamp);
}

size_t attached_count(runtime *host) {
    pthread_mutex_lock(&host->server.lock);
    size_t count = host->server.attached;
    pthread_mutex_unlock(&host->server.lock);
    return count;
}
