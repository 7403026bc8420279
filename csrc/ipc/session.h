/* The runtime's end of a channel: it turns requests into tasks, and trusts nothing in the segment.
 *
 * Once a request of a call fails, the rest of that call gets the same result without running. */
#pragma once

#include "base/task.h"
#include "ipc/ring.h"

typedef struct clio_session {
    clio_responder ring;
    _Atomic bool busy; /* a worker thread has it */
    bool closing;
    bool stages; /* pieces of a put may go straight to the devices */
    int wake;
    clio_pool *pool;
    struct clio_session *next_blocked;

    clio_task task;
    char *body;
    int failure;
    size_t batch_done; /* bytes of the current batch */
    uint64_t stored;   /* puts of the current call */
    clio_upload upload;
    clio_buffer gathered, reply;
    char name[CLIO_LABEL_NAME_MAX];
} clio_session;

/* Maps `segment` and duplicates `wake`. NULL on failure, with errno set. */
clio_session *clio_session_open(clio_pool *pool, int segment, int wake, bool stages);

/* These two need the runtime's lock. */
void clio_session_close(clio_session *session);
/* Serve the next request, if any. Returns false if it would block: then call again, with `may_block`. */
bool clio_session_serve(clio_session *session, bool may_block);
