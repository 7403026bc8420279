/* Hands out ranges of a device: whole units, never across a page.
 *
 * A bitmap for each page marks the units in use, so neighbours merge as they are freed. Pages are binned by
 * an upper bound on their longest free run. A search that finds the bound too high corrects it.
 *
 * A page is stale from the moment anything in it is freed until its free units are lent out to be erased. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CLIO_UNIT 64
#define CLIO_PAGE 65536
#define CLIO_PAGE_UNITS (CLIO_PAGE / CLIO_UNIT)

typedef struct {
    uint64_t used[CLIO_PAGE_UNITS / 64];
    uint32_t prev, next; /* in its bin: page number plus one, or zero */
    uint32_t bound;
} clio_page;

/* A zeroed allocator has no pages. */
typedef struct {
    clio_page *pages;
    uint64_t *stale; /* a bit for each page */
    uint32_t page_count, page_room;
    bool has_stale; /* false only if no page is stale */
    uint64_t used;  /* bytes, in whole units */
    uint32_t bins[CLIO_PAGE_UNITS + 1];
    uint64_t filled_bins[CLIO_PAGE_UNITS / 64 + 1];
} clio_allocator;

/* The units of a page that were free. Nobody can take them while they are lent, yet they are not `used`. */
typedef struct {
    uint64_t units[CLIO_PAGE_UNITS / 64];
    uint32_t page;
} clio_loan;

/* Grow to at least `page_count` pages. */
bool clio_alloc_grow(clio_allocator *allocator, uint32_t page_count);
void clio_alloc_destroy(clio_allocator *allocator);

/* Take `len` bytes, from 1 to CLIO_PAGE, in one run. Returns false if no run is that long. */
bool clio_alloc_take(clio_allocator *allocator, uint32_t len, uint64_t *offset);
/* The longest free run, in bytes. */
uint32_t clio_alloc_longest(clio_allocator *allocator);
void clio_alloc_free(clio_allocator *allocator, uint64_t offset, uint32_t len);
/* Take a given range. Returns false if it is malformed or any of it is in use. */
bool clio_alloc_claim(clio_allocator *allocator, uint64_t offset, uint32_t len);

void clio_alloc_mark_all_stale(clio_allocator *allocator);
/* Lend the free units of the first stale page from `page` on. Returns false if there is none. */
bool clio_alloc_lend(clio_allocator *allocator, uint32_t page, clio_loan *loan);
void clio_alloc_end_loan(clio_allocator *allocator, const clio_loan *loan, bool erased);
/* The loan's first run of bytes from `start` on, counted within its page. Returns its length, or 0. */
uint32_t clio_loan_run(const clio_loan *loan, uint32_t *start);

/* Whether an allocator with enough pages could hand out this range. */
static inline bool clio_alloc_is_range(uint64_t offset, uint32_t len) {
    return len && offset % CLIO_UNIT == 0 && offset % CLIO_PAGE + len <= CLIO_PAGE;
}
