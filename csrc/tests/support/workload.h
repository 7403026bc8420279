/* Random changes to a store, beside a model of what it should then hold. */
#pragma once

#include "rig.h"

#define WORKLOAD_TAGS 2
#define WORKLOAD_SOURCES 4

enum { SOURCE, LABEL, REPLICA, ROLES };

typedef struct {
    bool exists, derived;
    double score;
    uint64_t version;
    clio_buffer content;
} model_blob;

/* Start from a zeroed one, with `longest` set, on an empty store. */
typedef struct {
    size_t longest; /* of a write, and of an offset */
    uint64_t tags[WORKLOAD_TAGS], renames;
    model_blob blobs[WORKLOAD_TAGS][WORKLOAD_SOURCES][ROLES];
} workload;

/* Try one change, and return its status. One that fails for want of room or of a disk must change nothing. */
int workload_step(workload *work, rig *core);
void workload_verify(workload *work, rig *core);
void workload_free(workload *work);
