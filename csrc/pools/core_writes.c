/* The core's verbs that change a blob. One that fails leaves the blob and the upload as they were. */
#include "base/system.h"
#include "pools/core_verbs.h"

#define DEFAULT_SCORE 1.0
#define SHORT_EXTENT 4096 /* a write right after a shorter extent is merged with it */

/* A change that would leave the blob as it is, or create it empty. */
static clio_change no_change(clio_store *store, const clio_task *task, clio_place place) {
    clio_change change = {.kind = CLIO_SET_BLOB,
                          .replica = (uint8_t)task->in.replica,
                          .name_len = task->in.name_len,
                          .tag = task->in.tag,
                          .score = DEFAULT_SCORE};
    if (place.blob) {
        const clio_record *blob = clio_store_record(store, place.blob);
        change.flags = blob->flags & CLIO_STORED_FLAGS;
        change.size = blob->size;
        change.version = blob->version;
        change.score = blob->score;
    }
    return change;
}

static int commit_content(clio_store *store, clio_task *task, clio_place place, clio_change *change,
                          const clio_extent *extents) {
    change->version = clio_store_tick(store);
    bool had_label = place.blob && clio_store_find_label(store, clio_store_record(store, place.blob));
    task->out = (clio_args){.flags = had_label ? CLIO_DROPPED_LABEL : 0,
                            .size = change->size,
                            .version = change->version,
                            .score = change->score};
    return clio_store_commit(store, place, change, task->name, extents);
}

/* `as_it_is` has version 0 for a blob that is absent. */
static int check_condition(const clio_args *in, const clio_change *as_it_is) {
    if (!(in->flags & CLIO_IF_VERSION)) return CLIO_OK;
    if (in->flags & CLIO_DERIVED) return CLIO_INVALID; /* `version` is then the source's */
    return in->version == as_it_is->version ? CLIO_OK : CLIO_STALE;
}

/* A label is stored only for the version that was read, and never over a user's blob. */
static int admit_label(clio_store *store, const clio_task *task, clio_place place, clio_change *change) {
    const clio_args *in = &task->in;
    if (!clio_is_label(task->name, in->name_len) || in->replica || in->flags & CLIO_AT_OFFSET)
        return CLIO_INVALID;
    uint32_t source = clio_store_find(store, in->tag, task->name, in->name_len - CLIO_SUFFIX_LEN, 0);
    if (!source || clio_store_record(store, source)->version != in->version) return CLIO_STALE;
    if (clio_store_record(store, source)->flags & CLIO_DERIVED) return CLIO_INVALID;
    if (place.blob && !(change->flags & CLIO_DERIVED)) return CLIO_TAKEN;
    change->score = clio_store_record(store, source)->score;
    return CLIO_OK;
}

/* Check a put or a piece of one, and work out its score and its tier. */
static int plan_put(clio_store *store, const clio_task *task, clio_place *place, clio_change *change) {
    const clio_args *in = &task->in;
    int status = clio_core_locate(store, task, false, place);
    if (status) return status;
    if (in->offset > CLIO_BLOB_MAX || task->upload->bytes + task->data_len > CLIO_BLOB_MAX - in->offset)
        return CLIO_INVALID;
    if (in->offset && !(in->flags & CLIO_AT_OFFSET)) return CLIO_INVALID;
    if (task->upload->bytes) { /* its pieces must all be parts of one put */
        const clio_extent *first = (const clio_extent *)task->upload->extents.data;
        if (first->at != in->offset) return CLIO_INVALID;
    }
    *change = no_change(store, task, *place);
    if ((status = check_condition(in, change))) return status;
    if (in->flags & CLIO_HAS_SCORE && !clio_is_score(change->score = in->score)) return CLIO_INVALID;
    if (in->flags & CLIO_DERIVED && (status = admit_label(store, task, *place, change))) return status;
    change->flags = in->flags & CLIO_STORED_FLAGS;
    if (!task->upload->bytes) task->upload->rank = clio_store_choose_rank(store, change->score);
    return CLIO_OK;
}

static int stage_data(clio_store *store, const clio_task *task) {
    return clio_store_stage(store, task->upload, task->in.offset + task->upload->bytes, task->data,
                            task->data_len);
}

static int try_stage(clio_store *store, clio_task *task) {
    clio_place place;
    clio_change change;
    size_t staged = clio_upload_count(task->upload);
    int status = plan_put(store, task, &place, &change);
    if (!status && (status = stage_data(store, task))) clio_store_unstage(task->upload, staged);
    return status;
}

static int bytes_of(clio_store *store, const clio_extent *extent, const char **bytes) {
    int status = clio_view_bytes(&store->view, extent, bytes);
    return status == CLIO_ASK_RUNTIME ? CLIO_NO_SPACE : status;
}

/* Cut an extent short where it lies. */
static int shorten(clio_store *store, clio_extent *extent, uint64_t end) {
    const char *bytes;
    int status = bytes_of(store, extent, &bytes);
    extent->len = (uint32_t)(end - extent->at);
    if (!status && store->view.on_disk[extent->tier]) extent->checksum = clio_checksum(bytes, extent->len);
    return status;
}

/* Stage a write in place, with what survives of the extents at its two ends, and set the change's splice.
 * `head` gets a length if the start of the first extent stays where it is. */
static int stage_in_place(clio_store *store, const clio_task *task, clio_record *blob, clio_change *change,
                          clio_extent *head) {
    const clio_extent *old = clio_extents_of(&store->catalog, blob);
    uint64_t start = task->in.offset, end = start + task->upload->bytes + task->data_len;
    uint32_t count = blob->extent_count, first = clio_extent_after(old, count, start);
    uint32_t last = clio_extent_after(old, count, end);
    bool has_head = first < count && old[first].at < start, has_tail = last < count && old[last].at < end;
    bool merges = !has_head && first && clio_extent_end(&old[first - 1]) == start && !task->upload->bytes &&
                  old[first - 1].len + task->data_len <= SHORT_EXTENT;
    change->first = first - merges;
    change->removed = last + has_tail - change->first;

    const char *bytes;
    int status = CLIO_OK;
    if (merges) {
        const clio_extent *before = &old[first - 1];
        if ((status = bytes_of(store, before, &bytes))) return status;
        char joined[SHORT_EXTENT];
        memcpy(mempcpy(joined, bytes, before->len), task->data, task->data_len);
        status = clio_store_stage(store, task->upload, before->at, joined, before->len + task->data_len);
    } else {
        if (has_head) *head = old[first];
        if (has_head) status = shorten(store, head, start);
        if (!status) status = stage_data(store, task);
    }
    if (status || !has_tail || (status = bytes_of(store, &old[last], &bytes))) return status;
    return clio_store_stage(store, task->upload, end, bytes + (end - old[last].at),
                            clio_extent_end(&old[last]) - end);
}

/* Commit the upload's extents, after `head` if it has a length. */
static int commit_upload(clio_store *store, clio_task *task, clio_place place, clio_change *change,
                         const clio_extent *head) {
    clio_buffer *staged = &task->upload->extents, joined = {0};
    if (head->len && !(clio_buffer_add(&joined, head, sizeof *head) &&
                       clio_buffer_add(&joined, staged->data, staged->len))) {
        clio_buffer_free(&joined);
        return CLIO_NO_SPACE;
    }
    const clio_buffer *added = head->len ? &joined : staged;
    change->added = (uint32_t)(added->len / sizeof *head);
    int status = commit_content(store, task, place, change, (const clio_extent *)added->data);
    if (head->len) clio_buffer_free(&joined);
    return status;
}

static int try_put(clio_store *store, clio_task *task) {
    clio_place place;
    clio_change change;
    int status = plan_put(store, task, &place, &change);
    if (status) return status;
    clio_record *blob = place.blob ? clio_store_record(store, place.blob) : NULL;
    size_t staged = clio_upload_count(task->upload);
    uint64_t len = task->upload->bytes + task->data_len;
    clio_extent head = {0};
    if (blob && task->in.flags & CLIO_AT_OFFSET) {
        change.size = CLIO_MAX(change.size, task->in.offset + len);
        if (len) status = stage_in_place(store, task, blob, &change, &head);
    } else {
        change.size = task->in.offset + len;
        change.removed = blob ? blob->extent_count : 0;
        change.flags |= CLIO_WHOLE;
        status = stage_data(store, task);
    }
    if (!status) status = commit_upload(store, task, place, &change, &head);
    if (status) clio_store_unstage(task->upload, staged);
    else clio_store_hand_over(store, task->upload);
    return status;
}

/* Run a verb that stores bytes. If it finds no room, try again after each thing that can make some: a sync
 * frees what was let go of, and erasing gives the disk its space back. */
static int with_room(int (*verb)(clio_store *, clio_task *), clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    int status = verb(store, task);
    if (status != CLIO_NO_SPACE || !(store->deferred.len || clio_store_owes_erasing(store))) return status;
    if (!task->may_block) return CLIO_WOULD_BLOCK;
    pthread_mutex_unlock(pool->lock);
    clio_store_sync(store);
    pthread_mutex_lock(pool->lock);
    if ((status = verb(store, task)) != CLIO_NO_SPACE) return status;
    clio_store_erase(store, false);
    return verb(store, task);
}

int clio_core_stage(clio_pool *pool, clio_task *task) { return with_room(try_stage, pool, task); }
int clio_core_put(clio_pool *pool, clio_task *task) { return with_room(try_put, pool, task); }

int clio_core_truncate(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    clio_place place;
    int status = task->in.size > CLIO_BLOB_MAX ? CLIO_INVALID : clio_core_locate(store, task, true, &place);
    if (status) return status;
    clio_record *blob = clio_store_record(store, place.blob);
    const clio_extent *old = clio_extents_of(&store->catalog, blob);
    clio_change change = no_change(store, task, place);
    change.flags = task->in.flags & CLIO_WATCHED;
    change.size = task->in.size;
    change.first = clio_extent_after(old, blob->extent_count, change.size);
    change.removed = blob->extent_count - change.first;
    change.added = change.removed && old[change.first].at < change.size;
    clio_extent head = change.added ? old[change.first] : (clio_extent){0};
    if (change.added && (status = shorten(store, &head, change.size))) return status;
    return commit_content(store, task, place, &change, &head);
}

/* Copy a blob to the tier that `score` calls for. Leaves the upload empty if it is there or does not fit. */
static void stage_move(clio_store *store, clio_record *blob, double score, clio_upload *upload) {
    if (store->policy != CLIO_MAX_BW || !store->ranked) return;
    const clio_extent *old = clio_extents_of(&store->catalog, blob);
    upload->rank = clio_store_choose_rank(store, score);
    uint32_t in_place = 0;
    while (in_place < blob->extent_count && old[in_place].tier == store->ranking[upload->rank]) in_place++;
    if (in_place == blob->extent_count) return;
    for (uint32_t i = 0; i < blob->extent_count; i++) {
        const char *bytes;
        if (!bytes_of(store, &old[i], &bytes) &&
            !clio_store_stage(store, upload, old[i].at, bytes, old[i].len))
            continue;
        clio_upload_discard(upload);
        return;
    }
}

/* The version stays, as the content does. */
static int rescore(clio_store *store, clio_task *task, clio_place place) {
    clio_record *blob = clio_store_record(store, place.blob);
    clio_upload *upload = task->upload;
    clio_change change = no_change(store, task, place);
    change.name_len = blob->name_len;
    change.score = task->in.score;
    stage_move(store, blob, change.score, upload);
    change.added = (uint32_t)clio_upload_count(upload);
    change.removed = change.added ? blob->extent_count : 0;
    int status =
        clio_store_commit(store, place, &change, blob->name, (const clio_extent *)upload->extents.data);
    if (status) clio_upload_discard(upload);
    else clio_store_hand_over(store, upload);
    return status;
}

int clio_core_reorganize(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    clio_place place;
    if (!clio_is_score(task->in.score) || task->upload->bytes) return CLIO_INVALID;
    int status = clio_core_locate(store, task, true, &place);
    if (status) return status;
    /* The label goes first, so that a failure of either change leaves the blob as it was. */
    clio_place label = {place.tag, clio_store_find_label(store, clio_store_record(store, place.blob))};
    if (label.blob && (status = rescore(store, task, label))) return status;
    return rescore(store, task, place);
}

/* With CLIO_DERIVED, deletes only a machine's label. */
int clio_core_delete(clio_pool *pool, clio_task *task) {
    clio_store *store = pool->native;
    clio_place place;
    int status = clio_core_locate(store, task, true, &place);
    if (status) return status;
    clio_change change = no_change(store, task, place);
    if ((status = check_condition(&task->in, &change))) return status;
    if (task->in.flags & CLIO_DERIVED && !(change.flags & CLIO_DERIVED)) return CLIO_TAKEN;
    change.kind = CLIO_DROP_BLOB;
    return commit_content(store, task, place, &change, NULL);
}
