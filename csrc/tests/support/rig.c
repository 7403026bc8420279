#include "rig.h"

#include <fcntl.h>

#include "disk.h"

const char *const TIER_FILES[RIG_TIERS] = {"hot.tier", "cold.tier"};

static void open_store(rig *core) {
    core->store = (clio_store){0};
    CHECK_EQ(clio_store_open(&core->store, core->pool.lock, memory_file(0), CLIO_MAX_BW), CLIO_OK);
    for (uint32_t tier = 0; tier < RIG_TIERS; tier++)
        clio_store_set_tier(&core->store, tier, &core->devices[tier], tier ? 0.2 : 0.8, true);
    clio_core_install(&core->pool, &core->store);
}

static rig *open_rig(int folder, uint64_t capacity, pthread_mutex_t *lock) {
    rig *core = calloc(1, sizeof *core);
    pthread_mutex_init(&core->own_lock, NULL);
    core->pool.lock = lock ? lock : &core->own_lock;
    for (int tier = 0; tier < RIG_TIERS; tier++) {
        int fd = folder < 0 ? memory_file(0) : openat(folder, TIER_FILES[tier], O_RDWR | O_CREAT, 0600);
        CHECK_EQ(clio_device_open(&core->devices[tier], fd, capacity, folder >= 0), CLIO_OK);
        core->devices[tier].takes_holes = true; /* even if the tests run on a tmpfs */
    }
    open_store(core);
    return core;
}

rig *rig_in_memory(uint64_t capacity, pthread_mutex_t *lock) { return open_rig(-1, capacity, lock); }

rig *rig_create(int folder, uint64_t capacity, const char *boot_id) {
    rig *core = open_rig(folder, capacity, NULL);
    CHECK_EQ(clio_store_create(&core->store, folder, boot_id), CLIO_OK);
    return core;
}

int rig_load(int folder, uint64_t capacity, const char *boot_id, rig **loaded) {
    rig *core = open_rig(folder, capacity, NULL);
    int status = clio_store_load(&core->store, folder, boot_id, false);
    if ((core->rolled_back = status == CLIO_TORN)) {
        clio_store_close(&core->store);
        open_store(core);
        status = clio_store_load(&core->store, folder, boot_id, true);
    }
    if (status) rig_close(core);
    else *loaded = core;
    return status;
}

void rig_close(rig *core) {
    clio_store_close(&core->store);
    for (int tier = 0; tier < RIG_TIERS; tier++) clio_device_close(&core->devices[tier]);
    free(core);
}

int call(clio_pool *pool, clio_task *task) {
    clio_upload upload = {0};
    clio_buffer unread = {0};
    clio_task filled = *task;
    filled.in.name_len = (uint16_t)strlen(task->name);
    filled.upload = &upload;
    if (!filled.reply) filled.reply = &unread;
    if (!filled.data) filled.data = "";
    filled.reply->len = 0;
    pthread_mutex_lock(pool->lock);
    int status = clio_pool_call(pool, &filled);
    pthread_mutex_unlock(pool->lock);
    CHECK_EQ(upload.bytes, 0);
    clio_buffer_free(&upload.extents);
    clio_buffer_free(&unread);
    task->out = filled.out;
    return status;
}

int call_with(clio_pool *pool, clio_task *task, const void *data, size_t len) {
    task->data = data;
    task->data_len = len;
    return call(pool, task);
}

int ask(clio_pool *pool, clio_task *task, clio_buffer *reply) {
    task->reply = reply;
    return call(pool, task);
}

uint64_t make_tag(clio_pool *pool, const char *name) {
    clio_task *task = TASK(name, CLIO_GET_OR_CREATE_TAG);
    CHECK_EQ(call(pool, task), CLIO_OK);
    return task->out.tag;
}

int put_filled(clio_pool *pool, uint64_t tag, const char *name, size_t len, uint64_t stamp) {
    char *data = malloc(len + 1);
    fill(data, len, stamp);
    int status = call_with(pool, TASK(name, CLIO_PUT_BLOB, .tag = tag), data, len);
    free(data);
    return status;
}

bool holds_filled(clio_pool *pool, uint64_t tag, const char *name, size_t len, uint64_t stamp) {
    clio_buffer reply = {0};
    bool holds = !ask(pool, TASK(name, CLIO_GET_BLOB, .tag = tag, .size = UINT64_MAX), &reply) &&
                 reply.len == len && is_filled(reply.data, len, stamp);
    clio_buffer_free(&reply);
    return holds;
}

void lengthen_journal(rig *core, uint64_t tag) {
    char name[CLIO_NAME_MAX + 1] = "";
    memset(name, 'n', CLIO_NAME_MAX);
    CHECK_EQ(put_filled(&core->pool, tag, name, 0, 0), CLIO_OK);
}

void make_compaction_due(rig *core, uint64_t tag) {
    for (int i = 0; i < 1100; i++) lengthen_journal(core, tag);
}

int erase(clio_store *store) {
    pthread_mutex_lock(store->lock);
    int status = clio_store_erase(store, false);
    pthread_mutex_unlock(store->lock);
    return status;
}

bool rig_is_erased(rig *core) {
    clio_store *store = &core->store;
    clio_buffer files[RIG_TIERS] = {0};
    for (int tier = 0; tier < RIG_TIERS; tier++) read_file(core->devices[tier].segment.fd, &files[tier]);
    CLIO_EACH_BLOB(store, blob) {
        const clio_extent *extents = clio_extents_of(&store->catalog, blob);
        for (uint32_t i = 0; i < blob->extent_count; i++)
            memset(files[extents[i].tier].data + CLIO_DEVICE_HEADER + extents[i].offset, 0, extents[i].len);
    }
    bool erased = true;
    for (int tier = 0; tier < RIG_TIERS; tier++) {
        const clio_buffer *file = &files[tier];
        erased &= !file->len || (!file->data[0] && !memcmp(file->data, file->data + 1, file->len - 1));
        clio_buffer_free(&files[tier]);
    }
    return erased;
}

static uint64_t room_of(const clio_extent *extent) { return CLIO_ROUND_UP((uint64_t)extent->len, CLIO_UNIT); }

/* Returns the room that the blob takes. */
static uint64_t audit_blob(clio_store *store, clio_record *blob) {
    uint32_t ref = clio_store_find(store, blob->tag, blob->name, blob->name_len, blob->replica);
    CHECK(clio_store_record(store, ref) == blob);
    CHECK(blob->score >= 0 && blob->score <= 1 && blob->version <= store->clock);
    if (blob->flags & CLIO_DERIVED) {
        uint32_t source = clio_store_find(store, blob->tag, blob->name, blob->name_len - CLIO_SUFFIX_LEN, 0);
        CHECK(source && clio_store_find_label(store, clio_store_record(store, source)) == ref);
    }
    const clio_extent *extents = clio_extents_of(&store->catalog, blob);
    uint64_t end = 0, room = 0;
    for (uint32_t i = 0; i < blob->extent_count; i++) {
        CHECK(extents[i].len && extents[i].at >= end);
        end = extents[i].at + extents[i].len;
        room += room_of(&extents[i]);
    }
    CHECK(end <= blob->size);
    return room;
}

void rig_audit(rig *core) {
    clio_store *store = &core->store;
    pthread_mutex_lock(store->lock);
    uint64_t tags = 0, blobs = 0, replicas = 0, room = 0;
    CLIO_EACH(store, store->root, named) {
        uint32_t tag = clio_store_locate(store, named->id, "", 0, 0).tag;
        CHECK(tag && named->id <= store->clock && named->name_len && named->name_len <= CLIO_NAME_MAX);
        uint64_t size = 0;
        CLIO_EACH(store, tag, blob) {
            room += audit_blob(store, blob);
            size += blob->replica ? 0 : blob->size;
            *(blob->replica ? &replicas : &blobs) += 1;
        }
        CHECK_EQ(clio_store_record(store, tag)->size, size);
        tags++;
    }
    for (size_t at = 0; at < store->deferred.len; at += sizeof(clio_extent))
        room += room_of((const clio_extent *)(store->deferred.data + at));
    CHECK_EQ(core->devices[0].allocator.used + core->devices[1].allocator.used, room);
    CHECK_EQ(store->staged, 0);
    CHECK_EQ(store->tag_count, tags);
    CHECK_EQ(store->blob_count, blobs);
    CHECK_EQ(store->catalog.record_count, 1 + 2 * tags + blobs + replicas);
    pthread_mutex_unlock(store->lock);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static uint64_t hash_record(const clio_record *record) {
    /* A label takes its source's new score in a change of its own, so a crash may come between the two. */
    double score = record->flags & CLIO_DERIVED ? 0 : record->score;
    uint64_t fields[] = {record->tag,
                         record->replica,
                         record->flags & (CLIO_DERIVED | CLIO_WATCHED),
                         record->size,
                         record->version,
                         clio_checksum(&score, sizeof score),
                         clio_checksum(record->name, record->name_len)};
    uint64_t hash = 1;
    for (size_t i = 0; i < COUNT(fields); i++) hash = mix(hash, fields[i]);
    return hash;
}

uint64_t rig_digest(rig *core) {
    clio_store *store = &core->store;
    static char content[1 << 18];
    uint64_t digest = 1;
    bool damaged = false;
    pthread_mutex_lock(store->lock);
    CLIO_EACH(store, store->root, named) {
        digest += hash_record(named);
        CLIO_EACH(store, clio_store_locate(store, named->id, "", 0, 0).tag, blob) {
            clio_snapshot found;
            CHECK(clio_view_find(&store->view,
                                 &(clio_key){blob->tag, blob->name, blob->name_len, blob->replica}, &found));
            size_t len = CLIO_MIN(blob->size, sizeof content);
            damaged |= clio_view_read(&store->view, &found, 0, len, content) != CLIO_OK;
            digest += mix(hash_record(blob), clio_checksum(content, len));
        }
    }
    pthread_mutex_unlock(store->lock);
    return damaged ? RIG_DAMAGED : digest;
}
