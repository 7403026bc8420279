/* Opening, syncing and compacting a persistent store.
 *
 * A killed process loses nothing that it had written, so within one boot the whole journal is true. A power
 * loss keeps any subset of the writes since the last sync. So the bytes that a sync refers to are not reused
 * until the next one is complete, and after a reboot the later changes stand only if all their bytes are
 * there. */
#include <fcntl.h>
#include <stdio.h>

#include "base/system.h"
#include "store/store.h"

#define JOURNAL "journal"
#define NEXT_JOURNAL "journal.new"
#define COMPACT_SLACK (UINT64_C(4) << 20)

/* What a sync covers: the store as it was at one moment. */
typedef struct {
    uint64_t length;
    size_t deferred, cuts;
    bool seals;
    int tiers[CLIO_TIERS_MAX], tier_count;
} moment;

static moment begin_sync(clio_store *store) {
    moment now = {.length = store->journal.length, .deferred = store->deferred.len, .cuts = store->cuts.len};
    for (int tier = 0; tier < CLIO_TIERS_MAX; tier++)
        if (store->view.on_disk[tier]) now.tiers[now.tier_count++] = store->view.tiers[tier]->fd;
    store->sync_floor = store->clock;
    return now;
}

static int sync_tiers(clio_store *store, const moment *covered) {
    for (int i = 0; i < covered->tier_count && !store->sync_failure; i++)
        if (fdatasync(covered->tiers[i])) store->sync_failure = CLIO_IO;
    return store->sync_failure;
}

/* Nothing on disk refers any longer to what the store had let go of at that moment. */
static void let_go(clio_store *store, const moment *covered) {
    clio_store_erase_cuts(store, covered->cuts); /* first, as their units may be among the deferred */
    if (!covered->deferred) return;
    pthread_mutex_lock(store->lock);
    clio_buffer *deferred = &store->deferred;
    for (size_t at = 0; at < covered->deferred; at += sizeof(clio_extent))
        clio_store_free(store, (const clio_extent *)(deferred->data + at));
    clio_buffer_drop_front(deferred, covered->deferred);
    pthread_mutex_unlock(store->lock);
}

static int sync_up_to(clio_store *store, const moment *covered) {
    int status = sync_tiers(store, covered);
    if (!status) status = clio_journal_sync(&store->journal, covered->length, covered->seals);
    if (status == CLIO_IO) store->sync_failure = status;
    if (!status) let_go(store, covered);
    return status;
}

int clio_store_sync(clio_store *store) {
    if (!store->persistent) return CLIO_OK;
    pthread_mutex_lock(&store->sync_lock);
    pthread_mutex_lock(store->lock);
    moment now = begin_sync(store);
    pthread_mutex_unlock(store->lock);
    bool idle = now.length == store->journal.synced && !now.deferred && !now.cuts;
    int status = idle ? store->sync_failure : sync_up_to(store, &now);
    pthread_mutex_unlock(&store->sync_lock);
    return status;
}

int clio_store_seal(clio_store *store) {
    if (!store->persistent) return CLIO_OK;
    pthread_mutex_lock(&store->sync_lock);
    pthread_mutex_lock(store->lock);
    moment now = begin_sync(store);
    now.seals =
        !(now.deferred || now.cuts || store->staged || store->lost_track || clio_store_owes_erasing(store));
    pthread_mutex_unlock(store->lock);
    int status = sync_up_to(store, &now);
    pthread_mutex_unlock(&store->sync_lock);
    return status;
}

static int log_snapshot(clio_store *store, clio_journal *journal) {
    int status =
        clio_store_log(journal, &(clio_change){.kind = CLIO_SET_CLOCK, .version = store->clock}, "", NULL);
    CLIO_EACH(store, store->root, named) {
        clio_change change = {
            .kind = CLIO_SET_TAG, .tag = named->id, .size = named->size, .name_len = named->name_len};
        if (status || (status = clio_store_log(journal, &change, named->name, NULL))) return status;
        CLIO_EACH(store, clio_store_locate(store, named->id, "", 0, 0).tag, blob) {
            change = (clio_change){.kind = CLIO_SET_BLOB,
                                   .replica = blob->replica,
                                   .flags = blob->flags & CLIO_JOURNALED_FLAGS,
                                   .name_len = blob->name_len,
                                   .added = blob->extent_count,
                                   .tag = blob->tag,
                                   .size = blob->size,
                                   .version = blob->version,
                                   .score = blob->score};
            status = clio_store_log(journal, &change, blob->name, clio_extents_of(&store->catalog, blob));
            if (!status && journal->pending.len > (1 << 18)) status = clio_journal_flush(journal, false);
            if (status) return status;
        }
    }
    return status ? status : clio_journal_flush(journal, false);
}

/* Replace the journal with one that holds only the present. Writers wait for the copy, not for the disk. */
static int rewrite(clio_store *store) {
    clio_journal next = {.length = CLIO_JOURNAL_START};
    memcpy(next.boot_id, store->journal.boot_id, sizeof next.boot_id);
    next.fd = openat(store->folder, NEXT_JOURNAL, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (next.fd < 0) return clio_status_of(errno);
    pthread_mutex_lock(store->lock);
    moment now = begin_sync(store);
    int status = log_snapshot(store, &next);
    bool had_old_names = store->has_old_names;
    store->has_old_names = false;
    pthread_mutex_unlock(store->lock);
    if (!status) status = sync_tiers(store, &now);
    if (!status) status = clio_journal_sync(&next, next.length, false);

    pthread_mutex_lock(store->lock);
    if (!status) status = clio_journal_copy(&next, &store->journal, now.length);
    if (!status && renameat(store->folder, NEXT_JOURNAL, store->folder, JOURNAL))
        status = clio_status_of(errno);
    clio_journal spent = status ? next : store->journal;
    if (status) store->has_old_names |= had_old_names;
    else store->journal = next;
    pthread_mutex_unlock(store->lock);

    clio_journal_close(&spent);
    if (status) unlinkat(store->folder, NEXT_JOURNAL, 0);
    else if (fsync(store->folder)) status = store->sync_failure = CLIO_IO;
    else let_go(store, &now);
    return status;
}

int clio_store_compact(clio_store *store) {
    if (!store->persistent) return CLIO_OK;
    pthread_mutex_lock(&store->sync_lock);
    pthread_mutex_lock(store->lock);
    uint64_t length = store->journal.length;
    bool due = length > CLIO_MAX(2 * store->entry_bytes + COMPACT_SLACK, store->compact_after);
    pthread_mutex_unlock(store->lock);
    int status = due ? rewrite(store) : CLIO_OK;
    /* A full disk is not tried every second. */
    if (due) store->compact_after = status ? length + COMPACT_SLACK : 0;
    pthread_mutex_unlock(&store->sync_lock);
    return status;
}

int clio_store_forget_names(clio_store *store) {
    if (!store->persistent) return CLIO_OK;
    pthread_mutex_lock(&store->sync_lock);
    pthread_mutex_lock(store->lock);
    bool due = store->has_old_names;
    pthread_mutex_unlock(store->lock);
    int status = due ? rewrite(store) : CLIO_OK;
    pthread_mutex_unlock(&store->sync_lock);
    return status;
}

static void set_boot_id(clio_store *store, const char *boot_id) {
    snprintf(store->journal.boot_id, CLIO_BOOT_ID_LEN, "%s", boot_id);
}

int clio_store_create(clio_store *store, int folder, const char *boot_id) {
    store->folder = folder;
    store->persistent = true;
    set_boot_id(store, boot_id);
    return rewrite(store);
}

int clio_store_load(clio_store *store, int folder, const char *boot_id, bool roll_back) {
    clio_journal *journal = &store->journal;
    store->folder = folder;
    if ((journal->fd = openat(folder, JOURNAL, O_RDWR | O_CLOEXEC)) < 0)
        return errno == ENOENT ? CLIO_DAMAGED : CLIO_IO;
    int status = clio_journal_read_header(journal);
    bool rebooted = strncmp(journal->boot_id, boot_id, CLIO_BOOT_ID_LEN);
    if (!status) status = clio_store_replay(store, rebooted, roll_back);
    if (!status) status = clio_journal_trim(journal);
    if (status) return status;
    clio_journal_flush(journal, true); /* holds room back again, if the disk has any */
    unlinkat(folder, NEXT_JOURNAL, 0);
    store->persistent = true;
    set_boot_id(store, boot_id);
    /* The last runtime may have been killed with a new header, or the journal's new name, not yet on disk.
     * The sync before that one then still stands, and it refers to space that is about to be reused. */
    moment now = begin_sync(store);
    if (!journal->sealed || journal->length != journal->synced || roll_back) clio_store_suspect_all(store);
    return fsync(folder) ? CLIO_IO : sync_up_to(store, &now);
}
