/* After a power loss the store opens as of its last completed sync or later, with no torn blob.
 *
 * The power also fails within syncs, compactions and erasing, and soon after the runtime was killed in one.
 * Whatever a loss leaves of deleted bytes is erased after the next start. */
#include "support/power.h"
#include "support/workload.h"

#define CAPACITY (2 * CLIO_PAGE) /* small, so that freed space is soon written over */

static rig *core;
static workload work;
static int folder, wreck;
static uint64_t history[4096];
static size_t now, synced; /* indexes in `history` */
static int syncs_to_live;  /* the runtime is killed as it enters the sync that makes this zero */
static bool killed;
static bool quiet; /* syncs pass with no cuts or writes in them */
static int cuts, rollbacks, kept_unsynced;

static void remember(void) {
    CHECK(++now < COUNT(history));
    history[now] = rig_digest(core);
}

static void write_some(uint64_t count) {
    for (; count; count--) {
        workload_step(&work, core);
        remember();
    }
}

static void check_a_cut(void) {
    int (*hook)(disk_call, int) = disk_hook;
    disk_hook = NULL;
    power_cut(wreck);
    rig *survivor;
    CHECK_EQ(rig_load(wreck, CAPACITY, "next boot", &survivor), CLIO_OK);
    rig_audit(survivor);
    uint64_t digest = rig_digest(survivor);
    CHECK(digest != RIG_DAMAGED);
    size_t at = synced;
    while (at <= now && history[at] != digest) at++;
    CHECK(at <= now);
    CHECK(!clio_store_sync(&survivor->store) && !erase(&survivor->store) && rig_is_erased(survivor));
    CHECK_EQ(rig_digest(survivor), digest);
    cuts++;
    rollbacks += survivor->rolled_back;
    kept_unsynced += at > synced;
    rig_close(survivor);
    disk_hook = hook;
}

static bool is_tier(int fd) { return fd == core->devices[0].segment.fd || fd == core->devices[1].segment.fd; }

/* The runtime's lock is free during a sync, so other clients go on writing before and after the disk acts. */
static int watch_disk(disk_call kind, int fd) {
    bool is_sync = kind == DISK_SYNC || kind == DISK_SYNC_FOLDER;
    if (killed || (killed = is_sync && !--syncs_to_live)) return EIO;
    if (kind == DISK_PUNCH && !quiet && is_tier(fd)) {
        check_a_cut();
        write_some(below(2));
    }
    if (!is_sync) return 0;
    if (!quiet && !below(3)) check_a_cut();
    power_note_sync(kind, fd);
    if (!quiet && syncs_to_live < 0) write_some(below(3));
    return 0;
}

/* Run a sync or a compaction, and restart the runtime if it dies in it. */
static void keep(int (*chore)(clio_store *), int syncs_before_death) {
    size_t covered = now;
    syncs_to_live = syncs_before_death < 0 ? -1 : syncs_before_death + 1;
    int status = chore(&core->store);
    syncs_to_live = -1;
    CHECK_EQ(status, killed ? CLIO_IO : CLIO_OK);
    if (!killed) {
        synced = covered;
        return;
    }
    rig_close(core);
    killed = false;
    quiet = true;
    CHECK_EQ(rig_load(folder, CAPACITY, "boot", &core), CLIO_OK);
    quiet = false;
    CHECK_EQ(rig_digest(core), history[now]);
}

static void live(int syncs_before_death) {
    disk_hook = NULL;
    core = rig_create(folder = scratch_folder(), CAPACITY, "boot");
    syncs_to_live = -1;
    work = (workload){.longest = 6000};
    uint64_t tag = make_tag(&core->pool, "history");
    CHECK_EQ(clio_store_sync(&core->store), CLIO_OK);
    history[now = synced = 0] = rig_digest(core);
    power_follow(folder);
    disk_hook = watch_disk;
    for (int round = 0; round < 8; round++) {
        write_some(20);
        if (round == 6) {
            quiet = true; /* no cut may fall among states that are not remembered */
            make_compaction_due(core, tag);
            remember();
            keep(clio_store_sync, -1);
            quiet = false;
            write_some(20);
        }
        keep(round == 6 ? clio_store_compact : clio_store_sync, round % 3 ? -1 : syncs_before_death);
        for (int i = 0; i < 4; i++) {
            write_some(6);
            check_a_cut();
        }
        if (round % 2) CHECK_EQ(erase(&core->store), CLIO_OK);
        if (round % 2) check_a_cut();
    }
    workload_verify(&work, core);
    workload_free(&work);
    rig_close(core);
}

int main(void) {
    wreck = scratch_folder();
    for (int syncs = -1; syncs <= RIG_TIERS + 2; syncs++) live(syncs);
    CHECK(rollbacks && kept_unsynced && rollbacks < cuts);
}
