#include "ipc/session.h"

#include <fcntl.h>
#include <sys/mman.h>

#include "base/system.h"

clio_session *clio_session_open(clio_pool *pool, int segment, int wake, bool stages) {
    clio_session *session = calloc(1, sizeof *session);
    if (!session) return NULL;
    session->pool = pool;
    session->stages = stages;
    session->ring.channel = mmap(NULL, sizeof(clio_channel), PROT_READ | PROT_WRITE, MAP_SHARED, segment, 0);
    session->wake = fcntl(wake, F_DUPFD_CLOEXEC, 0);
    if (session->ring.channel != MAP_FAILED && session->wake >= 0) return session;
    int error = errno;
    clio_session_close(session);
    errno = error;
    return NULL;
}

void clio_session_close(clio_session *session) {
    clio_upload_discard(&session->upload);
    clio_buffer_free(&session->upload.extents);
    clio_buffer_free(&session->gathered);
    clio_buffer_free(&session->reply);
    if (session->ring.channel != MAP_FAILED) munmap(session->ring.channel, sizeof(clio_channel));
    if (session->wake >= 0) close(session->wake);
    free(session);
}

static void drop_pieces(clio_session *session) {
    clio_upload_discard(&session->upload);
    clio_buffer_clear(&session->gathered);
}

static bool is_staged(const clio_session *session, const clio_args *request) {
    return session->stages && request->method == CLIO_PUT_BLOB;
}

/* Make the task for a request. Unlike `run`, this happens once. */
static int prepare(clio_session *session, const clio_args *request) {
    if (request->name_len > CLIO_LABEL_NAME_MAX || request->data_len > CLIO_PIECE_MAX) return CLIO_INVALID;
    if (request->method == CLIO_STAGE) return CLIO_INVALID;
    clio_task *task = &session->task;
    *task = (clio_task){.in = *request,
                        .name = session->name,
                        .data_len = request->data_len,
                        .data = session->body + clio_data_start(request->name_len),
                        .upload = &session->upload,
                        .reply = &session->reply};
    /* The data is in the client's cache. Start it moving while the name is looked up. */
    for (size_t at = 0; at < CLIO_MIN(task->data_len, 1024); at += 64) __builtin_prefetch(task->data + at);
    memcpy(session->name, session->body, request->name_len);
    session->batch_done = 0;
    if (is_staged(session, request) || !(request->flags & CLIO_PIECE || session->gathered.len))
        return CLIO_OK;
    if (session->gathered.len + task->data_len > CLIO_HELD_MAX) return CLIO_INVALID;
    if (!clio_buffer_add(&session->gathered, task->data, task->data_len)) return CLIO_NO_SPACE;
    task->data = session->gathered.data;
    task->data_len = session->gathered.len;
    return CLIO_OK;
}

static int call(clio_session *session, clio_task *task) {
    int status = clio_pool_call(session->pool, task);
    session->stored += status == CLIO_OK && task->in.method == CLIO_PUT_BLOB;
    return status;
}

/* A batch goes down the chain as single puts, so that no pool has to know about batches. */
static int put_each(clio_session *session) {
    clio_task *batch = &session->task;
    while (session->batch_done < batch->data_len) {
        const char *next = batch->data + session->batch_done;
        size_t left = batch->data_len - session->batch_done;
        clio_batch_item item;
        if (left < sizeof item) return CLIO_INVALID;
        memcpy(&item, next, sizeof item);
        __asm__ volatile("" ::: "memory"); /* check and use the copy, never the shared bytes */
        size_t size = sizeof item + (size_t)item.name_len + item.data_len;
        if (item.name_len > CLIO_LABEL_NAME_MAX || size > left) return CLIO_INVALID;
        memcpy(session->name, next + sizeof item, item.name_len);
        clio_task put = *batch;
        put.in.method = CLIO_PUT_BLOB;
        put.in.name_len = (uint16_t)item.name_len;
        put.data = next + sizeof item + item.name_len;
        put.data_len = item.data_len;
        int status = call(session, &put);
        if (status) return status;
        batch->out.flags |= put.out.flags & CLIO_LABEL_OWED;
        session->batch_done += size;
    }
    return CLIO_OK;
}

static int run(clio_session *session) {
    clio_task *task = &session->task;
    session->reply.len = 0;
    if (!(task->in.flags & CLIO_PIECE))
        return task->in.method == CLIO_MULTI_PUT_BLOB ? put_each(session) : call(session, task);
    if (!is_staged(session, &task->in)) return CLIO_OK;
    clio_task stage = *task;
    stage.in.method = CLIO_STAGE;
    return call(session, &stage);
}

/* Publish the result, with as much of the reply from `from` on as a body holds. */
static void complete(clio_session *session, uint64_t from) {
    clio_buffer *reply = &session->reply;
    clio_args result = session->task.out;
    result.status = (uint16_t)session->failure;
    if (session->failure) result.size = session->stored;
    result.offset = reply->len;
    result.data_len = from < reply->len ? (uint32_t)CLIO_MIN(reply->len - from, CLIO_PIECE_MAX) : 0;
    if (result.data_len) memcpy(session->body, reply->data + from, result.data_len);
    clio_responder_complete(&session->ring, &result);
    if (from && from + result.data_len >= reply->len) clio_buffer_clear(reply);
    clio_wake(&session->ring.channel->client_asleep, session->wake);
}

bool clio_session_serve(clio_session *session, bool may_block) {
    if (!may_block) {
        clio_args request;
        if (!(session->body = clio_responder_take(&session->ring, &request))) return true;
        if (request.method == CLIO_MORE) {
            complete(session, request.offset);
            return true;
        }
        if (request.flags & CLIO_FIRST) {
            drop_pieces(session);
            session->failure = CLIO_OK;
            session->stored = session->reply.len = 0;
        }
        if (!session->failure) session->failure = prepare(session, &request);
    }
    if (!session->failure) {
        session->task.may_block = may_block;
        int status = run(session);
        if (status == CLIO_WOULD_BLOCK && !may_block) return false;
        session->failure = status;
    }
    if (session->failure || !(session->task.in.flags & CLIO_PIECE)) drop_pieces(session);
    complete(session, 0);
    return true;
}
