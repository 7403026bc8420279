/* The dispatcher: one thread that serves every session, and hands tasks that would block to workers.
 *
 * Only the dispatcher reads or changes its list of sessions. The others leave requests for it under the lock.
 */
#pragma once

#include "ipc/session.h"

#define CLIO_SESSIONS_MAX 1024

typedef struct {
    pthread_mutex_t lock; /* the runtime's lock: it guards every pool */
    pthread_cond_t blocked_arrived, started;
    clio_session *blocked, *arriving[CLIO_SESSIONS_MAX];
    size_t arriving_count, attached;
    bool stopping, stopped;
    _Atomic bool has_chores;

    clio_pulse *pulse;
    int doorbell; /* borrowed */
    pthread_t thread;
    clio_session *sessions[CLIO_SESSIONS_MAX];
    size_t session_count;
} clio_server;

/* Starts on a zeroed server. `pulse` is a file the size of a clio_pulse. Returns 0 or an errno. */
int clio_server_start(clio_server *server, int pulse, int doorbell);
/* Ends the dispatcher, and closes each session: at once, or when its worker is done with it. */
void clio_server_stop(clio_server *server);

/* Takes over the session. Returns false, having closed it, if there are too many. */
bool clio_server_attach(clio_server *server, clio_session *session);
/* No request of the session starts after this returns. */
void clio_server_detach(clio_server *server, clio_session *session);

/* For worker threads: wait for a session whose task would block (NULL once stopping), then run that task. */
clio_session *clio_server_next_blocked(clio_server *server);
void clio_server_run_blocked(clio_server *server, clio_session *session);
