/* Syncs and compactions beside a writer lose nothing, and keep the journal short. */
#include <fcntl.h>

#include "support/disk.h"
#include "support/workload.h"

#define COMPACTIONS 3

static rig *core;
static _Atomic int steps, compactions;

/* Each wait for the disk lasts until the writer has moved on. */
static int slow_disk(disk_call kind, int fd) {
    (void)fd;
    for (int before = steps; kind == DISK_SYNC && steps < before + 2;) usleep(50);
    compactions += kind == DISK_RENAME;
    return 0;
}

static _Atomic int keepers = 2;

static void *keep(void *compacts) {
    while (compactions < COMPACTIONS) {
        CHECK_EQ(compacts ? clio_store_compact(&core->store) : clio_store_sync(&core->store), CLIO_OK);
        usleep(1000);
    }
    keepers--;
    return NULL;
}

int main(void) {
    int folder = scratch_folder();
    core = rig_create(folder, ROOMY, "boot");
    workload work = {.longest = 2000};
    uint64_t tag = make_tag(&core->pool, "history");
    disk_hook = slow_disk;
    pthread_t threads[] = {spawn(keep, NULL), spawn(keep, core)};
    for (; keepers; steps++) {
        char name[32];
        snprintf(name, sizeof name, "%d", steps);
        CHECK_EQ(put_filled(&core->pool, tag, name, 8, (uint64_t)steps), CLIO_OK);
        workload_step(&work, core);
        lengthen_journal(core, tag);
    }
    for (size_t i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
    disk_hook = NULL;
    CHECK_EQ(clio_store_compact(&core->store), CLIO_OK);
    CHECK(core->store.journal.length < (uint64_t)steps * CLIO_NAME_MAX / 2);
    CHECK(faccessat(folder, "journal.new", F_OK, 0));

    uint64_t digest = rig_digest(core);
    rig_close(core);
    CHECK_EQ(rig_load(folder, ROOMY, "boot", &core), CLIO_OK);
    CHECK_EQ(rig_digest(core), digest);
    workload_verify(&work, core);
    workload_free(&work);
    rig_close(core);
}
