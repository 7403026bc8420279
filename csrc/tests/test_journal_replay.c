/* A journal that is cut short, altered or forged is refused untouched, or opens as a sound store. */
#include "support/disk.h"
#include "support/workload.h"

#define STEPS 120
#define SYNCED_STEPS 60
#define HEADER_BYTES 64
#define FRAME_BYTES 8

static int folder;
static clio_buffer journal, tiers[RIG_TIERS], altered, found;
static struct {
    uint64_t digest, length;
} history[STEPS + 1];

static void record_a_store(void) {
    rig *core = rig_create(folder, 2 * CLIO_PAGE, "boot");
    workload work = {.longest = 1000};
    for (int step = 0; step <= STEPS; step++) {
        if (step) workload_step(&work, core);
        if (step == SYNCED_STEPS) CHECK_EQ(clio_store_sync(&core->store), CLIO_OK);
        history[step].digest = rig_digest(core);
        history[step].length = core->store.journal.length;
    }
    workload_free(&work);
    rig_close(core);
    read_named(folder, "journal", &journal);
    journal.len = history[STEPS].length;
    for (int tier = 0; tier < RIG_TIERS; tier++) read_named(folder, TIER_FILES[tier], &tiers[tier]);
}

static bool holds(const char *name, const clio_buffer *expected) {
    read_named(folder, name, &found);
    return found.len == expected->len && !memcmp(found.data, expected->data, found.len);
}

static void start_from_the_record(void) {
    altered.len = 0;
    clio_buffer_add(&altered, journal.data, journal.len);
    for (int tier = 0; tier < RIG_TIERS; tier++)
        if (!holds(TIER_FILES[tier], &tiers[tier])) write_file(folder, TIER_FILES[tier], &tiers[tier]);
}

/* Returns NULL if the store is refused. */
static rig *open_altered(const char *boot_id) {
    write_file(folder, "journal", &altered);
    rig *core = NULL;
    int status = rig_load(folder, ROOMY, boot_id, &core);
    if (core) {
        rig_audit(core);
        return core;
    }
    CHECK(status == CLIO_DAMAGED || status == CLIO_NEWER || status == CLIO_NO_SPACE);
    CHECK(holds("journal", &altered));
    for (int tier = 0; tier < RIG_TIERS; tier++) CHECK(holds(TIER_FILES[tier], &tiers[tier]));
    return NULL;
}

/* Harm to what was synced is damage. After that, it is where a power loss cut the journal short. */
static void check_harm_at(uint64_t at) {
    rig *core = open_altered("next boot");
    CHECK_EQ(!core, at < history[SYNCED_STEPS].length);
    if (!core) return;
    int step = STEPS;
    while (history[step].length > at) step--;
    CHECK_EQ(rig_digest(core), history[core->rolled_back ? SYNCED_STEPS : step].digest);
    rig_close(core);
}

static uint32_t entry_len(uint64_t frame) { return ((const uint32_t *)(journal.data + frame))[1]; }

static uint64_t any_frame(void) {
    uint64_t frame = CLIO_JOURNAL_START, aim = frame + below(journal.len - frame);
    for (uint64_t next; (next = frame + FRAME_BYTES + CLIO_ROUND_UP(entry_len(frame), 8)) <= aim;)
        frame = next;
    return frame;
}

static void cut_or_flip(void) {
    uint64_t frame = any_frame(),
             at = below(8) ? frame + below(FRAME_BYTES + entry_len(frame)) : below(HEADER_BYTES);
    if (below(2)) altered.len = at;
    else altered.data[at] ^= (char)(1 << below(8));
    /* The entries of one step may be two, with a state between them that no digest records. */
    bool starts_a_step = at < CLIO_JOURNAL_START;
    for (int step = 0; step < STEPS; step++) starts_a_step |= history[step].length == frame;
    if (starts_a_step) check_harm_at(at);
}

static uint64_t near(uint64_t value) {
    return ONE_OF(0, 1, value + 1, value - 1, value + CLIO_UNIT, below(2000),
                  value ^ UINT64_C(1) << below(64), random_word());
}

static void forge_extent(clio_extent *extent) {
    switch (below(4)) {
    case 0: extent->at = near(extent->at); break;
    case 1: extent->offset = near(extent->offset); break;
    case 2: extent->tier = near(extent->tier); break;
    default: extent->len = (uint32_t)near(extent->len);
    }
}

static void forge_field(clio_change *change, size_t len) {
    clio_extent *extents = (clio_extent *)(change + 1);
    switch (below(12)) {
    case 0: change->kind = (uint8_t)below(7); break;
    case 1: change->replica = (uint8_t)near(change->replica); break;
    case 2: change->flags = (uint8_t)random_word(); break;
    case 3: change->first = (uint32_t)near(change->first); break;
    case 4: change->removed = (uint32_t)near(change->removed); break;
    case 5: change->size = near(change->size); break;
    case 6: change->tag = near(change->tag); break;
    case 7: change->version = near(change->version); break;
    case 8: randomize((char *)change + below(len), 1); break;
    default:
        if (len >= sizeof *change + sizeof *extents)
            forge_extent(extents + below((len - sizeof *change) / sizeof *extents));
    }
}

/* Alter an entry and give it a valid checksum. The journal may end there, before a later entry undoes it. */
static bool forge(void) {
    uint64_t frame = any_frame();
    uint32_t len = entry_len(frame);
    char *entry = altered.data + frame + FRAME_BYTES;
    for (uint64_t count = ONE_OF(1, 1, 2); count--;) forge_field((clio_change *)entry, len);
    if (!below(50)) randomize(entry, len);
    *(uint32_t *)(altered.data + frame) = clio_checksum(entry - sizeof len, sizeof len + len);
    if (below(2))
        altered.len = CLIO_MAX(history[SYNCED_STEPS].length, frame + FRAME_BYTES + CLIO_ROUND_UP(len, 8));

    rig *core = open_altered(below(4) ? "boot" : "next boot");
    if (!core) return false;
    uint64_t digest = rig_digest(core);
    rig_close(core);
    CHECK_EQ(rig_load(folder, ROOMY, "boot", &core), CLIO_OK);
    CHECK_EQ(rig_digest(core), digest);
    CHECK_EQ(put_filled(&core->pool, make_tag(&core->pool, "new"), "blob", 1000, 1), CLIO_OK);
    rig_audit(core);
    rig_close(core);
    return true;
}

int main(void) {
    folder = scratch_folder();
    record_a_store();
    for (int i = 0; i < 200; i++) {
        start_from_the_record();
        cut_or_flip();
    }
    int opened = 0, forgeries = 800;
    for (int i = 0; i < forgeries; i++) {
        start_from_the_record();
        opened += forge();
    }
    CHECK(opened > 0 && opened < forgeries);
}
