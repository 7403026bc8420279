/* A full or failing disk gives an error and changes nothing, and a failed sync is never reported as done. */
#include <fcntl.h>
#include <sys/stat.h>

#include "support/disk.h"
#include "support/workload.h"

static int folder, error, calls_left;
static disk_call failing;

static int fail_at_random(disk_call kind, int fd) {
    (void)fd;
    return (kind == DISK_WRITE && !below(20)) || (kind == DISK_ALLOCATE && below(2))
               ? (int)ONE_OF(ENOSPC, EIO)
               : 0;
}

/* Fail one call: the one after `calls_left` others of its kind. */
static int fail_once(disk_call kind, int fd) {
    (void)fd;
    return kind == failing && !calls_left-- ? error : 0;
}

static void plan_failure(disk_call kind, int after, int with) {
    failing = kind, calls_left = after, error = with;
    disk_hook = fail_once;
}

static int refuse_growth(disk_call kind, int fd) {
    struct stat file;
    bool in_memory = !fstat(fd, &file) && !file.st_nlink; /* such a file also grows by being written */
    return kind == DISK_ALLOCATE || (kind == DISK_WRITE && in_memory) ? ENOSPC : 0;
}

static rig *fresh_store(uint64_t *tag) {
    disk_hook = NULL;
    rig *core = rig_create(folder = scratch_folder(), ROOMY, "boot");
    *tag = make_tag(&core->pool, "tag");
    CHECK_EQ(put_filled(&core->pool, *tag, "blob", 1000, 1), CLIO_OK);
    return core;
}

static void check_reopens_the_same(rig *core) {
    disk_hook = NULL;
    uint64_t digest = rig_digest(core);
    rig_audit(core);
    rig_close(core);
    CHECK_EQ(rig_load(folder, ROOMY, "boot", &core), CLIO_OK);
    CHECK(digest != RIG_DAMAGED && rig_digest(core) == digest);
    rig_close(core);
}

static void a_failed_change_changes_nothing(void) {
    rig *core = rig_create(folder = scratch_folder(), ROOMY, "boot");
    workload work = {.longest = 70000};
    int failures = 0;
    disk_hook = fail_at_random;
    for (int i = 0; i < 2000; i++) {
        int status = workload_step(&work, core);
        if (status != CLIO_IO && status != CLIO_NO_SPACE && status != CLIO_WOULD_BLOCK) continue;
        failures++;
        workload_verify(&work, core);
    }
    CHECK(failures);
    workload_free(&work);
    check_reopens_the_same(core);
}

/* As on a worker thread, where a put does all it can to make room. */
static int put_zeros(rig *core, uint64_t tag, const char *name, size_t len) {
    static char zeros[4 << 20];
    clio_task *put = TASK(name, CLIO_PUT_BLOB, .tag = tag);
    put->may_block = true;
    return call_with(&core->pool, put, zeros, len);
}

static void growth_is_refused_before_memory_is_touched(rig *core) {
    uint64_t tag = make_tag(&core->pool, "tag");
    char name[32];
    size_t count = 0;
    CHECK_EQ(put_filled(&core->pool, tag, "blob", 1000, 1), CLIO_OK);
    disk_hook = refuse_growth;
    CHECK_EQ(put_zeros(core, tag, "blob", 4 << 20), CLIO_NO_SPACE);
    int status;
    do snprintf(name, sizeof name, "%zu", count++);
    while (!(status = put_zeros(core, tag, name, 0)));
    CHECK_EQ(status, CLIO_NO_SPACE);
    CHECK(holds_filled(&core->pool, tag, "blob", 1000, 1));
    CHECK_EQ(call(&core->pool, TASK("blob", CLIO_DEL_BLOB, .tag = tag)), CLIO_OK);
    disk_hook = NULL;
    rig_audit(core);
    rig_close(core);
}

static void a_signal_is_no_failure(void) {
    uint64_t tag;
    rig *core = fresh_store(&tag);
    plan_failure(DISK_ALLOCATE, 0, EINTR);
    make_compaction_due(core, tag);
    CHECK(calls_left < 0);
    check_reopens_the_same(core);
}

/* The kernel forgets a write that it has once reported lost. A sync has one call for each tier, then two. */
static void a_failed_sync_stays_failed(int after) {
    uint64_t tag;
    rig *core = fresh_store(&tag);
    plan_failure(DISK_SYNC, after, EIO);
    CHECK_EQ(clio_store_sync(&core->store), CLIO_IO);
    CHECK_EQ(clio_store_sync(&core->store), CLIO_IO);
    check_reopens_the_same(core);
}

static void a_failed_compaction_loses_nothing(disk_call kind, int after, int next_sync) {
    uint64_t tag;
    rig *core = fresh_store(&tag);
    make_compaction_due(core, tag);
    plan_failure(kind, after, EIO);
    CHECK_EQ(clio_store_compact(&core->store), CLIO_IO);
    CHECK(faccessat(folder, "journal.new", F_OK, 0));
    CHECK_EQ(clio_store_sync(&core->store), next_sync);
    check_reopens_the_same(core);
}

static void a_tier_cut_short_costs_only_its_lost_blobs(void) {
    uint64_t tag;
    rig *core = fresh_store(&tag);
    CHECK_EQ(put_filled(&core->pool, tag, "lost", 3 * CLIO_PAGE, 2), CLIO_OK);
    CHECK(!clio_store_sync(&core->store) && !ftruncate(core->devices[0].segment.fd, 2 * CLIO_PAGE + 100));
    rig_close(core);
    CHECK_EQ(rig_load(folder, ROOMY, "boot", &core), CLIO_OK);
    CHECK(holds_filled(&core->pool, tag, "blob", 1000, 1));
    CHECK_EQ(call(&core->pool, TASK("lost", CLIO_GET_BLOB, .tag = tag, .offset = 2 * CLIO_PAGE, .size = 1)),
             CLIO_DAMAGED);
    CHECK_EQ(put_filled(&core->pool, tag, "lost", 3 * CLIO_PAGE, 3), CLIO_OK);
    check_reopens_the_same(core);
}

int main(void) {
    a_failed_change_changes_nothing();
    growth_is_refused_before_memory_is_touched(rig_in_memory(ROOMY, NULL));
    growth_is_refused_before_memory_is_touched(rig_create(scratch_folder(), ROOMY, "boot"));
    a_tier_cut_short_costs_only_its_lost_blobs();
    for (int after = 0; after < RIG_TIERS + 2; after++) a_failed_sync_stays_failed(after);
    a_failed_compaction_loses_nothing(DISK_WRITE, 0, CLIO_OK);
    a_failed_compaction_loses_nothing(DISK_SYNC, RIG_TIERS, CLIO_OK);
    a_failed_compaction_loses_nothing(DISK_RENAME, 0, CLIO_OK);
    a_failed_compaction_loses_nothing(DISK_SYNC_FOLDER, 0, CLIO_IO);
    a_signal_is_no_failure();
}
