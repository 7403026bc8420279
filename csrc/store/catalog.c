#include "store/catalog.h"

#include <fcntl.h>

#include "base/system.h"

#define GROWTH (UINT64_C(1) << 18)
#define HEAP_MAX ((uint64_t)CLIO_REF_STEP << 32)
#define FIRST_TABLE_BITS 13

static uint32_t record_steps(size_t name_len) {
    return (uint32_t)((sizeof(clio_record) + name_len + CLIO_REF_STEP - 1) / CLIO_REF_STEP);
}

/* A list has room for the next power of two of extents. Class 0 lives in the record itself. */
static uint32_t list_class(uint64_t count) {
    return count <= 1 ? 0 : 64 - (uint32_t)__builtin_clzll(count - 1);
}

static uint64_t list_bytes(uint32_t size_class) {
    return CLIO_ROUND_UP(sizeof(clio_extent) << size_class, CLIO_REF_STEP);
}

/* Where `size` bytes from `top` on would start, given that nothing may straddle two windows. */
static uint64_t fit(uint64_t top, uint64_t size) {
    return top % CLIO_WINDOW + size > CLIO_WINDOW ? CLIO_ROUND_UP(top, CLIO_WINDOW) : top;
}

static uint32_t bump(clio_catalog *catalog, uint64_t size) {
    uint64_t start = fit(catalog->top, size);
    catalog->top = start + size;
    return (uint32_t)(start / CLIO_REF_STEP);
}

static int reserve_up_to(clio_catalog *catalog, uint64_t end) {
    if (end <= catalog->segment.reserved) return CLIO_OK;
    return end > HEAP_MAX ? CLIO_NO_SPACE
                          : clio_segment_reserve(&catalog->segment, CLIO_ROUND_UP(end, GROWTH));
}

static uint64_t load(clio_catalog *catalog, uint64_t table, uint64_t index) {
    return atomic_load_explicit(clio_slot_at(&catalog->segment, table, index), memory_order_relaxed);
}

static void store(clio_catalog *catalog, uint64_t table, uint64_t index, uint64_t entry) {
    atomic_store_explicit(clio_slot_at(&catalog->segment, table, index), entry, memory_order_release);
}

static void place(clio_catalog *catalog, uint64_t table, uint64_t entry) {
    uint64_t mask = clio_table_mask(table), index = entry >> 32 & mask;
    while (load(catalog, table, index)) index = (index + 1) & mask;
    store(catalog, table, index, entry);
}

/* Move to a new table. The old one's memory is given back, and reads as empty to anyone still in it. */
static int rehash(clio_catalog *catalog, uint64_t bits) {
    uint64_t start = CLIO_ROUND_UP(catalog->top, 65536), size = sizeof(clio_slot) << bits;
    int status = reserve_up_to(catalog, start + size);
    if (status) return status;
    uint64_t old = catalog->table, old_slots = old ? clio_table_mask(old) + 1 : 0;
    catalog->top = start + size;
    catalog->table = start << 8 | bits;
    for (uint64_t index = 0, entry; index < old_slots; index++)
        if ((entry = load(catalog, old, index))) place(catalog, catalog->table, entry);
    clio_catalog_header *header = clio_segment_at(&catalog->segment, 0);
    atomic_store_explicit(&header->table, catalog->table, memory_order_release);
    if (old)
        fallocate(catalog->segment.fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)(old >> 8),
                  (off_t)(old_slots * sizeof(clio_slot)));
    return CLIO_OK;
}

int clio_catalog_open(clio_catalog *catalog, int fd) {
    catalog->top = sizeof(clio_catalog_header);
    int status = clio_segment_open(&catalog->segment, fd, true);
    return status ? status : rehash(catalog, FIRST_TABLE_BITS);
}

int clio_catalog_reserve(clio_catalog *catalog, uint32_t before, uint64_t after) {
    if (after > CLIO_EXTENTS_MAX) return CLIO_NO_SPACE;
    if (catalog->record_count > clio_table_mask(catalog->table) / 2) {
        int status = rehash(catalog, (catalog->table & 255) + 1);
        if (status) return status;
    }
    uint64_t size = 2 * record_steps(CLIO_LABEL_NAME_MAX) * CLIO_REF_STEP;
    uint32_t size_class = list_class(after);
    if (size_class != list_class(before) && !catalog->free_lists[size_class]) size += list_bytes(size_class);
    return reserve_up_to(catalog, fit(catalog->top, size) + size);
}

uint32_t clio_catalog_insert(clio_catalog *catalog, const clio_key *key, uint32_t owner) {
    uint32_t steps = record_steps(key->name_len), ref = catalog->free_records[steps];
    if (ref) catalog->free_records[steps] = clio_record_at(catalog, ref)->next;
    else ref = bump(catalog, steps * CLIO_REF_STEP);
    clio_record *record = clio_record_at(catalog, ref);
    clio_record_begin(record);
    memset((char *)record + sizeof record->seq, 0, sizeof *record - sizeof record->seq);
    record->tag = key->tag;
    record->replica = (uint8_t)key->replica;
    record->name_len = (uint16_t)key->name_len;
    memcpy(record->name, key->name, key->name_len);
    record->prev = owner ? clio_record_at(catalog, owner)->prev : ref;
    record->next = owner ? owner : ref;
    clio_record_at(catalog, record->prev)->next = clio_record_at(catalog, record->next)->prev = ref;
    place(catalog, catalog->table, (uint64_t)clio_key_hash(key) << 32 | ref);
    catalog->record_count++;
    return ref;
}

/* Empty a slot, and pull back the entries that had been pushed past it. */
static void vacate(clio_catalog *catalog, uint64_t hole) {
    uint64_t table = catalog->table, mask = clio_table_mask(table), entry;
    for (uint64_t index = (hole + 1) & mask; (entry = load(catalog, table, index));
         index = (index + 1) & mask) {
        if (((index - (entry >> 32)) & mask) < ((index - hole) & mask)) continue;
        store(catalog, table, hole, entry);
        hole = index;
    }
    store(catalog, table, hole, 0);
}

void clio_catalog_remove(clio_catalog *catalog, uint32_t ref) {
    clio_record *record = clio_record_at(catalog, ref);
    clio_record_begin(record);
    if (record->replica != CLIO_TAG_REPLICA)
        clio_catalog_splice(catalog, record, 0, record->extent_count, NULL, 0);
    uint64_t mask = clio_table_mask(catalog->table);
    uint64_t index =
        clio_key_hash(&(clio_key){record->tag, record->name, record->name_len, record->replica}) & mask;
    while ((uint32_t)load(catalog, catalog->table, index) != ref) index = (index + 1) & mask;
    vacate(catalog, index);
    clio_record_at(catalog, record->prev)->next = record->next;
    clio_record_at(catalog, record->next)->prev = record->prev;
    record->next = catalog->free_records[record_steps(record->name_len)];
    catalog->free_records[record_steps(record->name_len)] = ref;
    catalog->record_count--;
}

static uint32_t take_list(clio_catalog *catalog, uint32_t size_class) {
    uint32_t ref = catalog->free_lists[size_class];
    if (!ref) return bump(catalog, list_bytes(size_class));
    memcpy(&catalog->free_lists[size_class], clio_deref(&catalog->segment, ref), sizeof ref);
    return ref;
}

void clio_catalog_splice(clio_catalog *catalog, clio_record *record, uint32_t first, uint32_t removed,
                         const clio_extent *extents, uint32_t added) {
    clio_extent *from = clio_extents_of(catalog, record);
    uint32_t old_ref = record->extent_list, old_class = list_class(record->extent_count);
    uint32_t rest = record->extent_count - first - removed;
    record->extent_count = first + added + rest;
    uint32_t new_class = list_class(record->extent_count);
    if (new_class != old_class) record->extent_list = new_class ? take_list(catalog, new_class) : 0;
    clio_extent *to = clio_extents_of(catalog, record);
    if (to != from) memcpy(to, from, first * sizeof *to);
    if (rest) memmove(to + first + added, from + first + removed, rest * sizeof *to);
    if (added) memcpy(to + first, extents, added * sizeof *to);
    if (old_class && new_class != old_class) {
        memcpy(from, &catalog->free_lists[old_class], sizeof old_ref);
        catalog->free_lists[old_class] = old_ref;
    }
}
