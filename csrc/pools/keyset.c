#include "pools/keyset.h"

static bool is_at(const clio_keyset *set, size_t offset, const clio_key *key) {
    const clio_keyset_item *item = (const clio_keyset_item *)(set->keys.data + offset);
    return item->tag == key->tag && item->name_len == key->name_len &&
           !memcmp(item + 1, key->name, key->name_len);
}

static bool grow(clio_keyset *set) {
    size_t count = set->slot_count ? set->slot_count * 4 : 256;
    uint64_t *slots = calloc(count, sizeof *slots);
    if (!slots) return false;
    for (size_t old = 0; old < set->slot_count; old++) {
        if (!set->slots[old]) continue;
        size_t index = set->slots[old] >> 32 & (count - 1);
        while (slots[index]) index = (index + 1) & (count - 1);
        slots[index] = set->slots[old];
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    return true;
}

bool clio_keyset_add(clio_keyset *set, uint64_t tag, const char *name, size_t name_len) {
    clio_key key = {tag, name, (uint32_t)name_len, 0};
    if (set->count && is_at(set, set->last, &key)) return true;
    if (set->count >= set->slot_count / 2 && !grow(set)) return false;
    uint32_t hash = clio_key_hash(&key);
    size_t mask = set->slot_count - 1, index = hash & mask;
    for (uint64_t slot; (slot = set->slots[index]); index = (index + 1) & mask)
        if (slot >> 32 == hash && is_at(set, set->last = ((uint32_t)slot - 1) * (size_t)8, &key)) return true;
    size_t offset = set->keys.len;
    clio_keyset_item *item =
        offset / 8 < UINT32_MAX ? clio_buffer_grow(&set->keys, clio_keyset_item_size(name_len)) : NULL;
    if (!item) return false;
    *item = (clio_keyset_item){tag, name_len};
    memcpy(item + 1, name, name_len);
    set->slots[index] = (uint64_t)hash << 32 | (offset / 8 + 1);
    set->last = offset;
    set->count++;
    return true;
}

void clio_keyset_free(clio_keyset *set) {
    clio_buffer_free(&set->keys);
    free(set->slots);
    *set = (clio_keyset){0};
}
