/* Readers with their own read-only mappings never see torn, foreign or older bytes beside a writer. */
#include "support/disk.h"
#include "support/rig.h"

#define KEYS 4
#define LONGEST 140000

static const char *const NAMES[KEYS] = {"a", "b", "c", "d"};

static rig *core;
static uint64_t tag;
static _Atomic bool finished;
static _Atomic uint64_t reads, overtaken;

/* A stamp gives its blob's key, its length and its turn. */
static uint64_t stamp_of(uint64_t key, uint64_t len, uint64_t turn) { return turn << 24 | len << 4 | key; }

static clio_segment *reopen(clio_segment *copy, const clio_segment *original) {
    CHECK_EQ(clio_segment_open(copy, dup(original->fd), false), CLIO_OK);
    return copy;
}

static void *read_on(void *unused) {
    clio_segment segments[RIG_TIERS + 1];
    clio_view view = {.catalog = reopen(&segments[RIG_TIERS], &core->store.catalog.segment)};
    for (int tier = 0; tier < RIG_TIERS; tier++) {
        view.tiers[tier] = reopen(&segments[tier], &core->devices[tier].segment);
        view.on_disk[tier] = core->devices[tier].on_disk;
    }
    char *content = malloc(LONGEST);
    for (uint64_t latest[KEYS] = {0}; !finished;) {
        uint64_t key = below(KEYS), stamp;
        clio_snapshot blob;
        if (!clio_view_find(&view, &(clio_key){tag, NAMES[key], 1, 0}, &blob)) continue;
        if (!below(1000)) usleep(100); /* as if descheduled, which one core alone would seldom show */
        int status = clio_view_read(&view, &blob, 0, blob.size, content);
        overtaken += status == CLIO_ASK_RUNTIME;
        if (status == CLIO_ASK_RUNTIME) continue;
        CHECK_EQ(status, CLIO_OK);
        memcpy(&stamp, content, sizeof stamp);
        CHECK_EQ(stamp, stamp_of(key, blob.size, stamp >> 24));
        CHECK(is_filled(content, blob.size, stamp) && stamp >> 24 >= latest[key]);
        latest[key] = stamp >> 24;
        reads++;
    }
    free(content);
    for (size_t i = 0; i < COUNT(segments); i++) clio_segment_close(&segments[i]);
    return unused;
}

static void write_once(uint64_t turn) {
    uint64_t key = below(KEYS), len = 8 + below(ONE_OF(100, 100, 5000, 5000, LONGEST - 8));
    CHECK_EQ(put_filled(&core->pool, tag, NAMES[key], len, stamp_of(key, len, turn)), CLIO_OK);
    clio_task *also =
        TASK(NAMES[key], below(2) ? CLIO_DEL_BLOB : CLIO_REORGANIZE_BLOB, .tag = tag, .score = 0.2);
    if (!below(4)) CHECK_EQ(call(&core->pool, also), CLIO_OK);
    char filler[32]; /* these take over freed records, and make the table move */
    snprintf(filler, sizeof filler, "%zu", (size_t)turn % 10000);
    CHECK_EQ(put_filled(&core->pool, tag, filler, 8, 0), CLIO_OK);
}

static void race(rig *raced) {
    core = raced;
    tag = make_tag(&core->pool, "tag");
    reads = overtaken = finished = 0;
    pthread_t readers[] = {spawn(read_on, NULL), spawn(read_on, NULL)};
    for (uint64_t turn = 0; turn < 10000 || reads < 10000 || overtaken < 100; turn++) write_once(turn);
    finished = true;
    for (size_t i = 0; i < COUNT(readers); i++) pthread_join(readers[i], NULL);
    rig_audit(core);
    rig_close(core);
}

int main(void) {
    race(rig_in_memory(ROOMY, NULL));
    race(rig_create(scratch_folder(), ROOMY, "boot"));
}
