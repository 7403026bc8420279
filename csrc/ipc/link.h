/* A client's end of a channel. It carries one call at a time, as one request or as a pipeline of them.
 *
 * Each function returns CLIO_OK, the status of a request that failed, CLIO_GONE or CLIO_INTERRUPTED.
 * After the last two the runtime may still be using the segment: close the link and never reuse it. */
#pragma once

#include "ipc/patience.h"
#include "ipc/ring.h"

typedef struct clio_link {
    clio_requester ring;
    const clio_pulse *pulse;
    int doorbell, wake, socket; /* borrowed */
    /* Called once spinning is over, so that the caller can release its locks around `clio_link_sleep`. */
    int (*sleep)(struct clio_link *);
    clio_patience patience;
    bool in_call;
    size_t filled; /* data in the body that is reserved but not yet submitted */
    clio_args result;
    const char *result_body;
} clio_link;

/* Send a request with its data. Unless `last` is set, the data goes on in the next send. */
int clio_link_send(clio_link *link, const clio_args *request, const char *name, const char *data, size_t len,
                   bool last);

/* Add a small blob to a batch of puts. Name, data and one clio_batch_item must fit CLIO_PIECE_MAX. */
int clio_link_batch(clio_link *link, const clio_args *request, const char *name, size_t name_len,
                    const char *data, size_t len);
void clio_link_flush_batch(clio_link *link, const clio_args *request);

/* Wait for everything sent, and end the call. Its outcome is in `result`. */
int clio_link_finish(clio_link *link);

/* Copy out the reply of the finished call: `result.offset` bytes. */
int clio_link_fetch(clio_link *link, char *reply);

/* Wait for a result, a signal or a tenth of a second. */
int clio_link_sleep(clio_link *link);
