/* The core's verbs agree with a model: with room, on full tiers, and across restarts. */
#include "support/disk.h"
#include "support/workload.h"

#define TIGHT 300000

static void in_memory(uint64_t capacity) {
    rig *core = rig_in_memory(capacity, NULL);
    workload work = {.longest = 100000};
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
        refused += workload_step(&work, core) == CLIO_NO_SPACE;
        if (i % 10 == 0) workload_verify(&work, core);
        for (int tier = 0; tier < RIG_TIERS; tier++) CHECK(core->devices[tier].allocator.used <= capacity);
    }
    CHECK_EQ(refused > 0, capacity == TIGHT);
    workload_free(&work);
    rig_close(core);
}

static void across_restarts(void) {
    int folder = scratch_folder();
    rig *core = rig_create(folder, TIGHT, "boot");
    workload work = {.longest = 70000};
    for (int restart = 0; restart < 30; restart++) {
        for (int i = 0; i < 100; i++) {
            workload_step(&work, core);
            if (!below(30)) CHECK_EQ(clio_store_sync(&core->store), CLIO_OK);
        }
        workload_verify(&work, core);
        rig_close(core);
        CHECK_EQ(rig_load(folder, TIGHT, "boot", &core), CLIO_OK);
        workload_verify(&work, core);
    }
    workload_free(&work);
    rig_close(core);
}

static void a_put_waits_for_the_sync_that_frees_its_room(void) {
    static char data[2 * CLIO_PAGE];
    rig *core = rig_create(scratch_folder(), CLIO_PAGE, "boot");
    uint64_t tag = make_tag(&core->pool, "tag");
    clio_task *put = TASK("blob", CLIO_PUT_BLOB, .tag = tag);
    CHECK_EQ(call_with(&core->pool, put, data, sizeof data), CLIO_OK);
    CHECK_EQ(call(&core->pool, put), CLIO_NO_SPACE);
    CHECK_EQ(clio_store_sync(&core->store), CLIO_OK);
    CHECK_EQ(call(&core->pool, TASK("blob", CLIO_DEL_BLOB, .tag = tag)), CLIO_OK);
    CHECK_EQ(call(&core->pool, put), CLIO_WOULD_BLOCK);
    put->may_block = true;
    CHECK_EQ(call(&core->pool, put), CLIO_OK);
    rig_audit(core);
    rig_close(core);
}

int main(void) {
    in_memory(ROOMY);
    in_memory(TIGHT);
    across_restarts();
    a_put_waits_for_the_sync_that_frees_its_room();
}
