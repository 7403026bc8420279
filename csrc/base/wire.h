/* The words that clients and pools exchange. `clio_summarizer/protocol/methods.py` lists every method. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define CLIO_LABEL_SUFFIX "_label"
#define CLIO_SUFFIX_LEN (sizeof CLIO_LABEL_SUFFIX - 1)
#define CLIO_NAME_MAX 4096
#define CLIO_LABEL_NAME_MAX (CLIO_NAME_MAX + CLIO_SUFFIX_LEN)
#define CLIO_BLOB_MAX (UINT64_C(1) << 37)
#define CLIO_REPLICA_MAX 254

enum clio_method {
    CLIO_GET_OR_CREATE_TAG = 14,
    CLIO_PUT_BLOB = 15,
    CLIO_GET_BLOB = 16,
    CLIO_REORGANIZE_BLOB = 17,
    CLIO_DEL_BLOB = 18,
    CLIO_DEL_TAG = 19,
    CLIO_GET_TAG_SIZE = 20,
    CLIO_GET_BLOB_SCORE = 22,
    CLIO_GET_BLOB_SIZE = 23,
    CLIO_GET_CONTAINED_BLOBS = 24,
    CLIO_GET_BLOB_INFO = 25,
    CLIO_TRUNCATE_BLOB = 37,
    CLIO_RENAME_TAG = 38,
    CLIO_GET_TAG_NAME = 40,
    CLIO_MULTI_PUT_BLOB = 48,
    CLIO_MORE = 100,
    CLIO_STAGE = 101,
    CLIO_FIND_TAG = 102,
    CLIO_SCAN = 103,
};

enum clio_status {
    CLIO_OK = 0,
    CLIO_NO_BLOB = 1,
    CLIO_NO_TAG = 2,
    CLIO_NO_SPACE = 3,
    CLIO_INVALID = 4,
    CLIO_UNSUPPORTED = 5,
    CLIO_DAMAGED = 6,
    CLIO_STALE = 7, /* the blob is not at the version that the task names */
    CLIO_TAKEN = 8, /* the name is in use */
    CLIO_IO = 9,
    CLIO_FAILED = 10,
    CLIO_UNAVAILABLE = 11,
    CLIO_CONFIG = 12,
    /* The rest never cross a ring. */
    CLIO_WOULD_BLOCK = 64,
    CLIO_INTERRUPTED = 65,
    CLIO_ASK_RUNTIME = 66, /* a direct read cannot answer */
    CLIO_NEWER = 67,       /* a file has a later format */
    CLIO_TORN = 68,        /* a power loss cut into the writes since the last sync */
    CLIO_GONE = 69,        /* the runtime ended during the call */
};

enum clio_flag {
    CLIO_FIRST = 1,          /* opens a call */
    CLIO_PIECE = 2,          /* more of the call's data follows */
    CLIO_AT_OFFSET = 4,      /* write in place, rather than replace */
    CLIO_DERIVED = 8,        /* a machine's label, which lives only as long as its source's version */
    CLIO_WATCHED = 16,       /* written through a summarizer that has rules */
    CLIO_HAS_SCORE = 32,     /* `score` is set */
    CLIO_DROPPED_LABEL = 64, /* in a result: the blob's label went with the change */
    CLIO_IF_VERSION = 128,   /* put or delete only if the blob is at `version`; 0 stands for absent */
    CLIO_IF_EMPTY = 256,     /* delete a tag only if it lists no blob */
    CLIO_WAITS_LATER = 512,  /* a put waits for no inline label; its client does that for many at once */
    CLIO_LABEL_OWED = 1024,  /* in a result: but for CLIO_WAITS_LATER, the put would have waited */
};

/* A request or its result. In a result, `offset` is the length of the whole reply. */
typedef struct {
    uint16_t method, flags, replica, name_len;
    uint32_t data_len;
    uint16_t status, cpu;
    uint64_t tag, offset, size, version;
    double score;
} clio_args;

/* In CLIO_MULTI_PUT_BLOB, each of these is followed by a name and then data. */
typedef struct {
    uint32_t name_len, data_len;
} clio_batch_item;

/* In the reply to CLIO_SCAN, each of these is followed by a name. */
typedef struct {
    uint64_t size, version;
    double score;
    uint32_t flags, name_len;
} clio_scan_item;

static inline bool clio_is_score(double score) { return score >= 0 && score <= 1; }

static inline bool clio_is_tag_name(size_t len) { return len && len <= CLIO_NAME_MAX; }

static inline bool clio_is_label(const char *name, size_t len) {
    return len > CLIO_SUFFIX_LEN && !memcmp(name + len - CLIO_SUFFIX_LEN, CLIO_LABEL_SUFFIX, CLIO_SUFFIX_LEN);
}

/* The longest name's label must have a name too. */
static inline bool clio_is_blob_name(const char *name, size_t len) {
    return len && (len <= CLIO_NAME_MAX || (len <= CLIO_LABEL_NAME_MAX && clio_is_label(name, len)));
}

/* Write the name of a blob's label to `out`, and return its length: 0 if it can have none. */
static inline size_t clio_label_name(char out[CLIO_LABEL_NAME_MAX], const char *name, size_t len) {
    if (len > CLIO_NAME_MAX) return 0;
    memcpy(out, name, len);
    memcpy(out + len, CLIO_LABEL_SUFFIX, CLIO_SUFFIX_LEN);
    return len + CLIO_SUFFIX_LEN;
}
