/* The native hook of an interposer that derives something from blobs: it forwards each change, and notes the
 * key.
 *
 * A failed or replica-addressed change is not noted. A tag's rename or deletion is noted with an empty name.
 */
#pragma once

#include "base/task.h"
#include "pools/keyset.h"

#define CLIO_IGNORED_TAGS 4096

typedef struct clio_watch {
    clio_keyset changed;
    uint64_t latest; /* the highest version noted */
    bool lost_keys;  /* memory ran out, so `changed` is incomplete */
    int bell;        /* an eventfd, rung when `changed` stops being empty; borrowed */

    /* The rest is for the summarizer. */
    uint64_t ignored[CLIO_IGNORED_TAGS]; /* a cache of the tags that no rule can match */
    bool inline_labels;
    /* Wait for the attempt at a source's label. Called without the runtime's lock. */
    void (*await_label)(struct clio_watch *, uint64_t tag, const char *name, size_t name_len);
    void *owner;
} clio_watch;

/* For the indexer: note every key whose content changed, labels that went with their source included. */
void clio_watch_install(clio_pool *pool, clio_watch *watch);
/* For the summarizer: note sources, and make a read of a missing label wait for its attempt. */
void clio_watch_install_labeling(clio_pool *pool, clio_watch *watch);

void clio_watch_set_ignored(clio_watch *watch, uint64_t tag, bool ignored);
