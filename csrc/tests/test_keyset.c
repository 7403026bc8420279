/* Each key is kept once, in order of arrival, however the set grows. */
#include "pools/keyset.h"
#include "support/check.h"

#define KEYS 5000

/* Keys share tags and share names, and one name is empty. */
static size_t name_of(size_t key, char name[32]) {
    return key < 3 ? 0 : (size_t)sprintf(name, "%0*zu", (int)(key / 3 % 20), key / 3);
}

int main(void) {
    static bool seen[KEYS];
    static size_t order[KEYS];
    clio_keyset set = {0};
    size_t count = 0, at = 0;
    char name[32];
    for (size_t i = 0, key = 0; i < 4 * KEYS; i++) {
        if (below(4)) key = below(KEYS);
        CHECK(clio_keyset_add(&set, key % 3, name, name_of(key, name)));
        if (!seen[key]) order[count++] = key;
        seen[key] = true;
        CHECK_EQ(set.count, count);
    }
    for (size_t i = 0; i < count; i++) {
        const clio_keyset_item *item = (const clio_keyset_item *)(set.keys.data + at);
        CHECK(item->tag == order[i] % 3 && item->name_len == name_of(order[i], name));
        CHECK(!memcmp(item + 1, name, item->name_len));
        at += clio_keyset_item_size(item->name_len);
    }
    CHECK_EQ(at, set.keys.len);
    clio_keyset_free(&set);
}
