/* The table grows and closes its gaps without losing a key, and the heap reuses what is deleted. */
#include "support/rig.h"

#define KEYS 30000

static bool present[KEYS];

static const char *name_of(size_t key) {
    static char name[CLIO_NAME_MAX + 1];
    snprintf(name, sizeof name, "%0*zu", key % 1000 ? (int)(key % 70) : CLIO_NAME_MAX, key);
    return name;
}

static void toggle(rig *core, uint64_t tag, size_t key) {
    if (present[key]) CHECK_EQ(call(&core->pool, TASK(name_of(key), CLIO_DEL_BLOB, .tag = tag)), CLIO_OK);
    else CHECK_EQ(put_filled(&core->pool, tag, name_of(key), 8, key), CLIO_OK);
    present[key] = !present[key];
}

static void verify(rig *core, uint64_t tag) {
    for (size_t key = 0; key < KEYS; key++)
        CHECK_EQ(holds_filled(&core->pool, tag, name_of(key), 8, key), present[key]);
    rig_audit(core);
}

static void keys_come_and_go(rig *core) {
    uint64_t tag = make_tag(&core->pool, "tag"), first_table = core->store.catalog.table;
    for (size_t key = 0; key < KEYS; key++) toggle(core, tag, key);
    CHECK(clio_table_mask(core->store.catalog.table) > 4 * clio_table_mask(first_table));
    verify(core, tag);
    uint64_t top = core->store.catalog.top;
    for (int i = 0; i < KEYS; i++) toggle(core, tag, below(KEYS));
    verify(core, tag);
    CHECK_EQ(call(&core->pool, TASK("", CLIO_DEL_TAG, .tag = tag)), CLIO_OK);
    CHECK_EQ(core->store.catalog.record_count, 1);
    CHECK_EQ(put_filled(&core->pool, tag, "late", 8, 0), CLIO_NO_TAG);
    CHECK(make_tag(&core->pool, "tag") != tag);
    CHECK_EQ(core->store.catalog.top, top);
}

/* Each gap keeps two writes apart, so the blob's list of extents passes through every size. */
static void records_and_lists_keep_within_a_window(rig *core) {
    uint64_t tag = make_tag(&core->pool, "tag");
    core->store.catalog.top = CLIO_WINDOW - 4096;
    for (uint64_t i = 0; i < 1000; i++) {
        clio_task *write =
            TASK("sparse", CLIO_PUT_BLOB, .flags = CLIO_AT_OFFSET, .tag = tag, .offset = 16 * i);
        CHECK_EQ(call_with(&core->pool, write, &i, sizeof i), CLIO_OK);
    }
    clio_buffer reply = {0};
    CHECK_EQ(ask(&core->pool, TASK("sparse", CLIO_GET_BLOB, .tag = tag, .size = UINT64_MAX), &reply),
             CLIO_OK);
    CHECK_EQ(reply.len, 1999 * 8);
    for (uint64_t i = 0; i < 1999; i++) CHECK_EQ(((uint64_t *)reply.data)[i], i % 2 ? 0 : i / 2);
    CHECK(core->store.catalog.top > CLIO_WINDOW);
    clio_buffer_free(&reply);
    rig_audit(core);
}

int main(void) {
    rig *core = rig_in_memory(ROOMY, NULL);
    keys_come_and_go(core);
    records_and_lists_keep_within_a_window(core);
    rig_close(core);
}
