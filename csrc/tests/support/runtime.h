/* A dispatcher and its workers over a core in memory, and clients of it.
 *
 * A client uses its session's own mapping of the segment, because TSan knows memory only by its address. */
#pragma once

#include "ipc/link.h"
#include "ipc/server.h"
#include "rig.h"

#define WORKERS_MAX 4

typedef struct {
    clio_server server;
    clio_pool top; /* forwards all that a test does not put in its table */
    rig *core;
    pthread_t workers[WORKERS_MAX];
    size_t worker_count;
} runtime;

typedef struct {
    clio_link link;
    clio_session *session;
    int quiet_peer; /* the other end of the link's socket */
} client;

/* `pulse` is a file the size of a clio_pulse. */
runtime *runtime_start_on(int pulse, size_t workers);
runtime *runtime_start(size_t workers);
/* Call once the server is stopped. Checks that the core is sound and that no space has leaked. */
void runtime_free(runtime *host);
void runtime_stop(runtime *host);

client client_attach(runtime *host, bool stages);
void client_detach(runtime *host, client *peer);

void client_send(client *peer, clio_args request, const char *name, const void *data, size_t len);
/* Make a whole call, and return its status. */
int client_call(client *peer, clio_args request, const char *name, const void *data, size_t len);
/* Put a blob, and check that a get returns it. */
void client_round_trip(client *peer, uint64_t tag, const char *name, size_t len);
void client_check_blob(client *peer, uint64_t tag, const char *name, size_t len, uint64_t stamp);

/* For a wait on another thread. The test's watchdog is its only limit. */
#define WAIT_UNTIL(condition) \
    while (!(condition)) usleep(100)

size_t attached_count(runtime *host);
