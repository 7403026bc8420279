/* No freed byte stays in a tier's file, and none goes before the journal entry that frees it is on disk. */
#include "support/disk.h"
#include "support/workload.h"

#define LARGE (8 * CLIO_PAGE)

static rig *core;
static int folder;

static uint64_t fresh_store(uint64_t capacity) {
    disk_hook = NULL;
    core = rig_create(folder = scratch_folder(), capacity, "boot");
    return make_tag(&core->pool, "own tag");
}

static void sync_and_erase(void) { CHECK(!clio_store_sync(&core->store) && !erase(&core->store)); }

static void restart(void) {
    rig_close(core);
    CHECK_EQ(rig_load(folder, ROOMY, "boot", &core), CLIO_OK);
}

static void put_and_delete(uint64_t tag, size_t len) {
    CHECK_EQ(put_filled(&core->pool, tag, "blob", len, 1), CLIO_OK);
    CHECK_EQ(call(&core->pool, TASK("blob", CLIO_DEL_BLOB, .tag = tag)), CLIO_OK);
}

static int has_no_holes(disk_call kind, int fd) {
    (void)fd;
    return kind == DISK_PUNCH ? EOPNOTSUPP : 0;
}

static void whatever_the_verbs_free_is_erased(int (*disk)(disk_call, int)) {
    fresh_store(ROOMY);
    disk_hook = disk;
    workload work = {.longest = 70000};
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 40; i++) {
            workload_step(&work, core);
            if (!below(20)) CHECK_EQ(clio_store_sync(&core->store), CLIO_OK);
        }
        if (!below(4)) CHECK_EQ(clio_store_forget_names(&core->store), CLIO_OK);
        if (!below(3)) restart();
        sync_and_erase();
        CHECK(rig_is_erased(core) && !clio_store_owes_erasing(&core->store));
        workload_verify(&work, core);
    }
    workload_free(&work);
    rig_close(core);
}

static int punches;

static int expect_a_synced_journal(disk_call kind, int fd) {
    (void)fd;
    punches += kind == DISK_PUNCH;
    if (kind == DISK_PUNCH) CHECK_EQ(core->store.journal.synced, core->store.journal.length);
    return 0;
}

static int fail_syncs(disk_call kind, int fd) {
    (void)fd;
    CHECK(kind != DISK_PUNCH && kind != DISK_WRITE);
    return EIO;
}

static void the_journal_is_on_disk_first(void) {
    uint64_t tag = fresh_store(ROOMY);
    put_and_delete(tag, LARGE);
    disk_hook = expect_a_synced_journal;
    CHECK(!erase(&core->store) && punches && rig_is_erased(core));
    put_and_delete(tag, LARGE);
    disk_hook = fail_syncs;
    CHECK_EQ(erase(&core->store), CLIO_IO);
    CHECK(!rig_is_erased(core) && clio_store_owes_erasing(&core->store));
    rig_audit(core);
    rig_close(core);
}

static void only_a_sealed_store_starts_with_nothing_to_erase(void) {
    uint64_t tag = fresh_store(ROOMY);
    put_and_delete(tag, LARGE);
    CHECK_EQ(clio_store_seal(&core->store), CLIO_OK);
    restart();
    CHECK(clio_store_owes_erasing(&core->store));

    sync_and_erase();
    CHECK_EQ(clio_store_seal(&core->store), CLIO_OK);
    restart();
    CHECK(!clio_store_owes_erasing(&core->store));

    clio_upload unfinished = {0};
    CHECK_EQ(clio_store_stage(&core->store, &unfinished, 0, "secret", 6), CLIO_OK);
    CHECK_EQ(clio_store_seal(&core->store), CLIO_OK);
    clio_buffer_free(&unfinished.extents);
    restart();
    CHECK(!rig_is_erased(core));
    sync_and_erase();
    CHECK(rig_is_erased(core));
    rig_close(core);
}

static uint64_t busy_tag;

static int write_at_each_hole(disk_call kind, int fd) {
    (void)fd;
    if (kind == DISK_PUNCH) CHECK_EQ(put_filled(&core->pool, busy_tag, "busy", 0, 0), CLIO_OK);
    return 0;
}

static void a_pass_that_gives_way_to_writes_still_ends(void) {
    put_and_delete(busy_tag = fresh_store(ROOMY), 40 << 20);
    disk_hook = write_at_each_hole;
    int interruptions = 0, status;
    pthread_mutex_lock(core->store.lock);
    while ((status = clio_store_erase(&core->store, true)) == CLIO_INTERRUPTED) interruptions++;
    pthread_mutex_unlock(core->store.lock);
    CHECK(!status && interruptions > 1 && rig_is_erased(core));
    rig_close(core);
}

static _Atomic bool writing;

static void *keep_erasing(void *unused) {
    while (writing) sync_and_erase();
    return unused;
}

/* The tiers hold two blobs and no more, so each put needs the very space that is being erased. */
static void a_put_waits_for_space_that_is_lent_out(void) {
    static char data[LARGE];
    uint64_t tag = fresh_store(LARGE);
    writing = true;
    pthread_t eraser = spawn(keep_erasing, NULL);
    for (uint64_t stamp = 0; stamp < 200; stamp++) {
        clio_task *put = TASK("blob", CLIO_PUT_BLOB, .tag = tag);
        put->may_block = true;
        fill(data, sizeof data, stamp);
        CHECK_EQ(call_with(&core->pool, put, data, sizeof data), CLIO_OK);
        CHECK(holds_filled(&core->pool, tag, "blob", sizeof data, stamp));
    }
    writing = false;
    pthread_join(eraser, NULL);
    rig_audit(core);
    rig_close(core);
}

static void erasing_beside_a_writer_harms_no_blob(void) {
    fresh_store(ROOMY);
    workload work = {.longest = 20000};
    writing = true;
    pthread_t eraser = spawn(keep_erasing, NULL);
    for (int i = 0; i < 3000; i++) {
        CHECK(workload_step(&work, core) != CLIO_NO_SPACE);
        if (i % 50 == 0) workload_verify(&work, core);
    }
    writing = false;
    pthread_join(eraser, NULL);
    sync_and_erase();
    CHECK(rig_is_erased(core));
    workload_verify(&work, core);
    workload_free(&work);
    rig_close(core);
}

int main(void) {
    whatever_the_verbs_free_is_erased(NULL);
    whatever_the_verbs_free_is_erased(has_no_holes);
    the_journal_is_on_disk_first();
    only_a_sealed_store_starts_with_nothing_to_erase();
    a_pass_that_gives_way_to_writes_still_ends();
    a_put_waits_for_space_that_is_lent_out();
    erasing_beside_a_writer_harms_no_blob();
}
