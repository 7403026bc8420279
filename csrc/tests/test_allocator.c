/* Ranges never overlap, a request fails only if no run is long enough, and freed neighbours merge. */
#include "store/alloc.h"
#include "support/check.h"

#define PAGES 4
#define UNITS (PAGES * CLIO_PAGE_UNITS)

static clio_allocator allocator;
static bool in_use[UNITS];
static struct {
    uint64_t offset;
    uint32_t len;
} held[UNITS];
static size_t held_count;

static void mark(uint64_t offset, uint32_t len, bool used) {
    CHECK(offset % CLIO_UNIT == 0 && offset / CLIO_PAGE == (offset + len - 1) / CLIO_PAGE);
    for (uint64_t at = offset; at < offset + len; at += CLIO_UNIT) {
        CHECK(in_use[at / CLIO_UNIT] != used);
        in_use[at / CLIO_UNIT] = used;
    }
}

static uint32_t longest_run(void) {
    uint32_t longest = 0;
    for (uint32_t unit = 0, run = 0; unit < UNITS; unit++) {
        run = in_use[unit] ? 0 : unit % CLIO_PAGE_UNITS ? run + 1 : 1;
        longest = CLIO_MAX(longest, run);
    }
    return longest * CLIO_UNIT;
}

static void take(uint32_t len) {
    uint64_t offset;
    if (!clio_alloc_take(&allocator, len, &offset)) {
        CHECK(len > longest_run());
        return;
    }
    mark(offset, len, true);
    held[held_count].offset = offset;
    held[held_count++].len = len;
}

static void free_one(void) {
    size_t i = below(held_count);
    CHECK(!clio_alloc_claim(&allocator, held[i].offset, 1));
    clio_alloc_free(&allocator, held[i].offset, held[i].len);
    mark(held[i].offset, held[i].len, false);
    held[i] = held[--held_count];
}

int main(void) {
    CHECK(!clio_alloc_take(&allocator, 1, &(uint64_t){0}) && !clio_alloc_longest(&allocator));
    CHECK(clio_alloc_grow(&allocator, PAGES));
    for (int i = 0; i < 20000; i++) {
        if (held_count && below(9) < 4) free_one();
        else take(1 + (uint32_t)below(ONE_OF(CLIO_UNIT, 1000, 10000, CLIO_PAGE)));
        if (i % 20 == 0) CHECK_EQ(clio_alloc_longest(&allocator), longest_run());
    }
    while (held_count) free_one();
    CHECK_EQ(allocator.used, 0);

    CHECK(!clio_alloc_claim(&allocator, 0, 0) && !clio_alloc_claim(&allocator, 1, 1));
    CHECK(!clio_alloc_claim(&allocator, CLIO_PAGE - CLIO_UNIT, CLIO_UNIT + 1));
    CHECK(!clio_alloc_claim(&allocator, PAGES * CLIO_PAGE, 1) &&
          !clio_alloc_claim(&allocator, 0, UINT32_MAX));
    for (int i = 0; i <= PAGES; i++) take(CLIO_PAGE);
    CHECK_EQ(held_count, PAGES);
    clio_alloc_destroy(&allocator);
}
