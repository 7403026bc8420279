"""Method ids, statuses and flags, as in `csrc/base/wire.h`. Methods below 100 have IOWarp's numbers."""

import enum


class Method(enum.IntEnum):
    CREATE = 0
    DESTROY = 1
    MONITOR = 9
    REGISTER_TARGET = 10
    UNREGISTER_TARGET = 11
    LIST_TARGETS = 12
    STAT_TARGETS = 13
    GET_OR_CREATE_TAG = 14
    PUT_BLOB = 15
    GET_BLOB = 16
    REORGANIZE_BLOB = 17
    DEL_BLOB = 18
    DEL_TAG = 19
    GET_TAG_SIZE = 20
    GET_BLOB_SCORE = 22
    GET_BLOB_SIZE = 23
    GET_CONTAINED_BLOBS = 24
    GET_BLOB_INFO = 25
    TAG_QUERY = 30
    BLOB_QUERY = 31
    SEMANTIC_SEARCH = 35
    TEMPORAL_SEARCH = 36
    TRUNCATE_BLOB = 37
    RENAME_TAG = 38
    GET_TAG_NAME = 40
    GET_CAPACITY = 41
    MULTI_PUT_BLOB = 48
    SYNC_TAG = 56
    MORE = 100
    STAGE = 101
    FIND_TAG = 102
    SCAN = 103
    LABEL_INFO = 110
    WAIT_FOR_LABELS = 111
    RETRY_LABELS = 112
    BACKFILL = 113
    AWAIT_ATTEMPTS = 114
    ASSIMILATE = 120
    SEARCH_SOURCES = 130
    CONCEPT = 140


# What a client may answer from shared memory, unless a Python handler intercepts one of them.
DIRECT_READS = frozenset(
    {
        Method.GET_OR_CREATE_TAG,
        Method.FIND_TAG,
        Method.GET_BLOB,
        Method.GET_BLOB_SCORE,
        Method.GET_BLOB_SIZE,
        Method.GET_BLOB_INFO,
    }
)


class Status(enum.IntEnum):
    OK = 0
    NO_BLOB = 1
    NO_TAG = 2
    NO_SPACE = 3
    INVALID = 4
    UNSUPPORTED = 5
    DAMAGED = 6
    STALE = 7
    TAKEN = 8
    IO = 9
    FAILED = 10
    UNAVAILABLE = 11
    CONFIG = 12
    NEWER = 67
    TORN = 68


class Flag(enum.IntEnum):
    AT_OFFSET = 4
    DERIVED = 8
    WATCHED = 16
    HAS_SCORE = 32
    DROPPED_LABEL = 64
    IF_VERSION = 128
    IF_EMPTY = 256
    WAITS_LATER = 512
    LABEL_OWED = 1024
