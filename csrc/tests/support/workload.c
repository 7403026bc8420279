#include "workload.h"

static const char *const NAMES[WORKLOAD_SOURCES][ROLES] = {
    {"a", "a_label", "a"}, {"b", "b_label", "b"}, {"c", "c_label", "c"}, {"d", "d_label", "d"}};

/* The task's blob, and the source, label and replica that it is one of. */
typedef struct {
    clio_pool *pool;
    clio_task task;
    model_blob *family, *blob;
} target;

static target aim(workload *work, rig *core, size_t tag, size_t source, size_t role) {
    model_blob *family = work->blobs[tag][source];
    clio_task task = {.name = NAMES[source][role],
                      .in = {.tag = work->tags[tag], .replica = role == REPLICA}};
    return (target){&core->pool, task, family, &family[role]};
}

static void forget(model_blob *blob) {
    clio_buffer_free(&blob->content);
    *blob = (model_blob){0};
}

static void resize(model_blob *blob, size_t size) {
    size_t more = size > blob->content.len ? size - blob->content.len : 0;
    memset(clio_buffer_grow(&blob->content, more), 0, more);
    blob->content.len = size;
}

static int run(target *at, uint16_t method, int expected) {
    at->task.in.method = method;
    int status = call(at->pool, &at->task);
    if (expected || (status != CLIO_NO_SPACE && status != CLIO_WOULD_BLOCK && status != CLIO_IO))
        CHECK_EQ(status, expected);
    return status;
}

static int run_on_existing(target *at, uint16_t method) {
    return run(at, method, at->blob->exists ? CLIO_OK : CLIO_NO_BLOB);
}

static void note_new_content(target *at) {
    bool drops_label = at->blob == &at->family[SOURCE] && at->family[LABEL].derived;
    CHECK_EQ(at->task.out.flags, drops_label ? CLIO_DROPPED_LABEL : 0);
    CHECK(at->task.out.version > at->blob->version);
    if (drops_label) forget(&at->family[LABEL]);
    if (!at->blob->exists) at->blob->score = 1;
    at->blob->exists = true;
    at->blob->derived = at->task.in.flags & CLIO_DERIVED;
    at->blob->version = at->task.out.version;
}

static size_t any_size(const workload *work) {
    return below(ONE_OF(2, 130, CLIO_MIN(5000, work->longest), work->longest));
}

static int put(target *at, size_t len, int expected) {
    const clio_args *in = &at->task.in;
    char *data = malloc(len + 1);
    fill(data, len, random_word());
    at->task.data = data;
    at->task.data_len = len;
    int status = run(at, CLIO_PUT_BLOB, expected);
    if (!status) {
        note_new_content(at);
        resize(at->blob, CLIO_MAX(in->offset + len, in->flags & CLIO_AT_OFFSET ? at->blob->content.len : 0));
        memcpy(at->blob->content.data + in->offset, data, len);
        if (in->flags & CLIO_HAS_SCORE) at->blob->score = in->score;
        if (in->flags & CLIO_DERIVED) at->blob->score = at->family[SOURCE].score;
    }
    free(data);
    return status;
}

static int put_label(target *at, size_t len) {
    at->task.in.flags = CLIO_DERIVED;
    at->task.in.version = at->family[SOURCE].version - !below(8);
    bool stale = !at->family[SOURCE].exists || at->task.in.version != at->family[SOURCE].version;
    return put(at, len, stale ? CLIO_STALE : at->blob->exists && !at->blob->derived ? CLIO_TAKEN : CLIO_OK);
}

static int truncate_blob(target *at, size_t size) {
    at->task.in.size = size;
    int status = run_on_existing(at, CLIO_TRUNCATE_BLOB);
    if (status) return status;
    note_new_content(at);
    resize(at->blob, size);
    return CLIO_OK;
}

static int rescore(target *at) {
    int status = run_on_existing(at, CLIO_REORGANIZE_BLOB);
    if (status) return status;
    at->blob->score = at->task.in.score;
    if (at->blob == &at->family[SOURCE] && at->family[LABEL].derived)
        at->family[LABEL].score = at->blob->score;
    return CLIO_OK;
}

static int delete_blob(target *at) {
    int status = run_on_existing(at, CLIO_DEL_BLOB);
    if (status) return status;
    note_new_content(at);
    if (at->blob == &at->family[SOURCE]) forget(&at->family[REPLICA]);
    forget(at->blob);
    return CLIO_OK;
}

static void forget_tag(workload *work, size_t tag) {
    work->tags[tag] = 0;
    for (size_t source = 0; source < WORKLOAD_SOURCES; source++)
        for (size_t role = 0; role < ROLES; role++) forget(&work->blobs[tag][source][role]);
}

/* Create the tag if it is missing. Otherwise rename it or, more rarely, delete it. */
static int change_tag(workload *work, target *at, size_t tag) {
    char name[32];
    snprintf(name, sizeof name, "tag %zu", (size_t)work->renames++);
    at->task.name = name;
    uint16_t method = !work->tags[tag] ? CLIO_GET_OR_CREATE_TAG : below(4) ? CLIO_RENAME_TAG : CLIO_DEL_TAG;
    int status = run(at, method, CLIO_OK);
    if (!status) work->tags[tag] = at->task.out.tag;
    if (!status && method == CLIO_DEL_TAG) forget_tag(work, tag);
    at->task.name = NULL;
    return status;
}

int workload_step(workload *work, rig *core) {
    size_t tag = below(WORKLOAD_TAGS), role = ONE_OF(SOURCE, SOURCE, SOURCE, LABEL, REPLICA);
    target at = aim(work, core, tag, below(WORKLOAD_SOURCES), role);
    if (!work->tags[tag] || !below(40)) return change_tag(work, &at, tag);
    if (role == LABEL && below(4)) return put_label(&at, any_size(work));
    clio_args *in = &at.task.in;
    in->score = (double)below(5) / 4;
    switch (below(10)) {
    case 0: return delete_blob(&at);
    case 1: return truncate_blob(&at, any_size(work));
    case 2: return rescore(&at);
    case 3: in->flags = CLIO_HAS_SCORE; break;
    case 4:
    case 5: break;
    default:
        in->flags = CLIO_AT_OFFSET;
        in->offset = below(3) ? any_size(work) : CLIO_MIN(at.blob->content.len, work->longest);
    }
    return put(&at, any_size(work), CLIO_OK);
}

static void verify_range(target at, uint64_t offset, uint64_t size) {
    clio_buffer reply = {0};
    const model_blob *blob = at.blob;
    at.task.in.offset = offset;
    at.task.in.size = size;
    at.task.reply = &reply;
    if (run_on_existing(&at, CLIO_GET_BLOB) == CLIO_NO_BLOB) return;
    CHECK_EQ(at.task.out.version, blob->version);
    CHECK_EQ(at.task.out.size, blob->content.len);
    CHECK_EQ(at.task.out.flags, blob->derived ? CLIO_DERIVED : 0);
    CHECK(blob->derived || at.task.out.score == blob->score); /* a failed call may have rescored a label */
    CHECK_EQ(reply.len, offset < blob->content.len ? CLIO_MIN(size, blob->content.len - offset) : 0);
    CHECK(!reply.len || !memcmp(reply.data, blob->content.data + offset, reply.len));
    clio_buffer_free(&reply);
}

void workload_verify(workload *work, rig *core) {
    for (size_t tag = 0; tag < WORKLOAD_TAGS; tag++)
        for (size_t i = 0; work->tags[tag] && i < WORKLOAD_SOURCES * ROLES; i++) {
            target at = aim(work, core, tag, i / ROLES, i % ROLES);
            verify_range(at, 0, UINT64_MAX);
            verify_range(at, any_size(work), any_size(work));
        }
    rig_audit(core);
}

void workload_free(workload *work) {
    for (size_t tag = 0; tag < WORKLOAD_TAGS; tag++) forget_tag(work, tag);
}
