/* The hook notes exactly the changes that happened, and waits for a label only where it may. */
#include <sys/eventfd.h>

#include "pools/watch.h"
#include "support/rig.h"

static rig *core;
static clio_pool top;
static clio_watch watch;
static uint64_t tag;
static int awaited;

/* Drain the watch. `expected` has a comma after each name. */
static bool noted(const char *expected) {
    char names[200] = "", *end = names;
    for (size_t at = 0; at < watch.changed.keys.len;) {
        const clio_keyset_item *item = (const clio_keyset_item *)(watch.changed.keys.data + at);
        CHECK_EQ(item->tag, tag);
        end = stpcpy(mempcpy(end, item + 1, item->name_len), ",");
        at += clio_keyset_item_size(item->name_len);
    }
    eventfd_t rings = 0;
    eventfd_read(watch.bell, &rings);
    CHECK_EQ(rings, end > names);
    clio_keyset_free(&watch.changed);
    return !strcmp(names, expected);
}

static int put(const char *name) { return put_filled(&top, tag, name, 10, 0); }

static void put_label_of_a(clio_pool *pool) {
    clio_task *source = TASK("a", CLIO_GET_BLOB_SIZE, .tag = tag);
    CHECK_EQ(call(pool, source), CLIO_OK);
    clio_task *label =
        TASK("a_label", CLIO_PUT_BLOB, .flags = CLIO_DERIVED, .tag = tag, .version = source->out.version);
    CHECK_EQ(call_with(pool, label, "text", 4), CLIO_OK);
}

/* It takes the runtime's lock, so it hangs if the hook has not let go. */
static void await_label(clio_watch *from, uint64_t awaited_tag, const char *name, size_t name_len) {
    CHECK(from == &watch && awaited_tag == tag && name_len == 1 && *name == 'a');
    put_label_of_a(&core->pool);
    awaited++;
}

static void only_real_changes_are_noted(void) {
    CHECK(!put("b") && !put("a") && !put("b") && noted("b,a,"));
    CHECK_EQ(watch.latest, core->store.clock);
    CHECK_EQ(call(&top, TASK("a", CLIO_PUT_BLOB, .tag = tag, .replica = 1)), CLIO_OK);
    CHECK_EQ(call(&top, TASK("a", CLIO_PUT_BLOB, .tag = tag, .offset = 1)), CLIO_INVALID);
    CHECK_EQ(call(&top, TASK("absent", CLIO_DEL_BLOB, .tag = tag)), CLIO_NO_BLOB);
    CHECK(noted(""));
    CHECK(!call(&top, TASK("a", CLIO_TRUNCATE_BLOB, .tag = tag)) &&
          !call(&top, TASK("b", CLIO_DEL_BLOB, .tag = tag)));
    CHECK(noted("a,b,"));
    CHECK(!call(&top, TASK("renamed", CLIO_RENAME_TAG, .tag = tag)) && noted(","));
}

static void the_indexer_hears_of_labels(void) {
    put_label_of_a(&top);
    CHECK(noted("a_label,"));
    CHECK(!put("a") && noted("a,a_label,"));
}

static void the_summarizer_hears_only_of_sources(void) {
    put_label_of_a(&top);
    CHECK(noted(""));
    CHECK(!put("a") && noted("a,"));
    clio_watch_set_ignored(&watch, tag, true);
    CHECK(!put("a") && noted(""));
    CHECK_EQ(call(&top, TASK("a_label", CLIO_GET_BLOB, .tag = tag)), CLIO_NO_BLOB);
    CHECK(!call(&top, TASK("matching", CLIO_RENAME_TAG, .tag = tag)) && !put("a") && noted(",a,"));
    put_label_of_a(&top);
    CHECK(!call(&top, TASK("a", CLIO_TRUNCATE_BLOB, .flags = CLIO_DERIVED, .tag = tag)) && noted("a,"));
}

static void waits_only_on_a_worker(clio_task *task, const char *expected) {
    uint64_t clock = core->store.clock;
    awaited = 0;
    CHECK_EQ(call(&top, task), CLIO_WOULD_BLOCK);
    CHECK(!awaited && core->store.clock == clock && noted(""));
    task->may_block = true;
    CHECK_EQ(call(&top, task), CLIO_OK);
    CHECK(awaited == 1 && noted(expected));
    CHECK_EQ(call(&top, TASK("a_label", CLIO_GET_BLOB, .tag = tag)), CLIO_OK);
}

int main(void) {
    core = rig_in_memory(ROOMY, NULL);
    top = (clio_pool){.next = &core->pool, .lock = core->pool.lock};
    watch = (clio_watch){.bell = eventfd(0, EFD_NONBLOCK), .await_label = await_label};
    tag = make_tag(&top, "tag");
    clio_watch_install(&top, &watch);
    only_real_changes_are_noted();
    the_indexer_hears_of_labels();

    clio_watch_install_labeling(&top, &watch);
    the_summarizer_hears_only_of_sources();
    only_real_changes_are_noted();
    waits_only_on_a_worker(TASK("a_label", CLIO_GET_BLOB, .tag = tag), "");
    watch.inline_labels = true;
    waits_only_on_a_worker(TASK("a", CLIO_PUT_BLOB, .tag = tag), "a,");
    CHECK(!call(&top, TASK("", CLIO_DEL_TAG, .tag = tag)) && noted(","));
    rig_close(core);
}
