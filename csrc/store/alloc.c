#include "store/alloc.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"

static uint32_t units(uint32_t len) { return (len + CLIO_UNIT - 1) / CLIO_UNIT; }

/* The first bit at or after `from` that equals `value`, or `count` if there is none. */
static uint32_t next_bit(const uint64_t *bits, uint32_t from, uint32_t count, bool value) {
    for (; from < count; from = (from / 64 + 1) * 64) {
        uint64_t word = (value ? bits[from / 64] : ~bits[from / 64]) >> from % 64;
        if (word) return from + (uint32_t)__builtin_ctzll(word);
    }
    return count;
}

/* One past the last set bit before `before`, or 0 if there is none. */
static uint32_t after_last_set(const uint64_t *bits, uint32_t before) {
    for (; before; before = (before - 1) / 64 * 64) {
        uint64_t word = bits[(before - 1) / 64] << (63 - (before - 1) % 64);
        if (word) return before - (uint32_t)__builtin_clzll(word);
    }
    return 0;
}

static void flip(uint64_t *bits, uint32_t from, uint32_t count) {
    while (count) {
        uint32_t span = CLIO_MIN(count, 64 - from % 64);
        bits[from / 64] ^= UINT64_MAX >> (64 - span) << from % 64;
        from += span;
        count -= span;
    }
}

/* Move a page to the front of the bin for `bound`. Full pages are in no bin. */
static void rebin(clio_allocator *allocator, uint32_t number, uint32_t bound) {
    clio_page *page = &allocator->pages[number];
    if (page->bound) {
        *(page->prev ? &allocator->pages[page->prev - 1].next : &allocator->bins[page->bound]) = page->next;
        if (page->next) allocator->pages[page->next - 1].prev = page->prev;
        if (!allocator->bins[page->bound]) flip(allocator->filled_bins, page->bound, 1);
    }
    if (!(page->bound = bound)) return;
    page->prev = 0;
    page->next = allocator->bins[bound];
    if (page->next) allocator->pages[page->next - 1].prev = number + 1;
    else flip(allocator->filled_bins, bound, 1);
    allocator->bins[bound] = number + 1;
}

/* The start of the page's first free run of `count` units. Failing that, corrects the page's bound. */
static bool find_run(clio_allocator *allocator, uint32_t number, uint32_t count, uint32_t *start) {
    const uint64_t *used = allocator->pages[number].used;
    uint32_t longest = 0;
    for (uint32_t end = 0; (*start = next_bit(used, end, CLIO_PAGE_UNITS, false)) < CLIO_PAGE_UNITS;) {
        end = next_bit(used, *start, CLIO_MIN(*start + count, CLIO_PAGE_UNITS), true);
        if (end - *start >= count) return true;
        longest = CLIO_MAX(longest, end - *start);
    }
    rebin(allocator, number, longest);
    return false;
}

static void mark_used(clio_allocator *allocator, uint32_t number, uint32_t start, uint32_t count) {
    flip(allocator->pages[number].used, start, count);
    allocator->used += count * CLIO_UNIT;
}

static void mark_stale(clio_allocator *allocator, uint32_t number) {
    allocator->stale[number / 64] |= UINT64_C(1) << number % 64;
    allocator->has_stale = true;
}

bool clio_alloc_grow(clio_allocator *allocator, uint32_t page_count) {
    if (page_count <= allocator->page_count) return true;
    if (page_count > allocator->page_room) {
        uint32_t room = CLIO_ROUND_UP(page_count + page_count / 2, 64);
        clio_page *pages = realloc(allocator->pages, room * sizeof *pages);
        if (!pages) return false;
        allocator->pages = pages;
        uint64_t *stale = realloc(allocator->stale, room / 8);
        if (!stale) return false;
        memset(stale + allocator->page_room / 64, 0, (room - allocator->page_room) / 8);
        allocator->stale = stale;
        allocator->page_room = room;
    }
    for (uint32_t number = page_count; number-- > allocator->page_count;) { /* the lowest ends up in front */
        allocator->pages[number] = (clio_page){0};
        rebin(allocator, number, CLIO_PAGE_UNITS);
    }
    allocator->page_count = page_count;
    return true;
}

void clio_alloc_destroy(clio_allocator *allocator) {
    free(allocator->pages);
    free(allocator->stale);
    *allocator = (clio_allocator){0};
}

bool clio_alloc_take(clio_allocator *allocator, uint32_t len, uint64_t *offset) {
    uint32_t count = units(len), bin, start;
    while ((bin = next_bit(allocator->filled_bins, count, CLIO_PAGE_UNITS + 1, true)) <= CLIO_PAGE_UNITS) {
        uint32_t number = allocator->bins[bin] - 1;
        if (!find_run(allocator, number, count, &start)) continue;
        mark_used(allocator, number, start, count);
        *offset = (uint64_t)number * CLIO_PAGE + start * CLIO_UNIT;
        return true;
    }
    return false;
}

uint32_t clio_alloc_longest(clio_allocator *allocator) {
    for (uint32_t after, start; (after = after_last_set(allocator->filled_bins, CLIO_PAGE_UNITS + 1));)
        if (find_run(allocator, allocator->bins[after - 1] - 1, after - 1, &start))
            return (after - 1) * CLIO_UNIT;
    return 0;
}

void clio_alloc_free(clio_allocator *allocator, uint64_t offset, uint32_t len) {
    uint32_t number = (uint32_t)(offset / CLIO_PAGE), start = offset % CLIO_PAGE / CLIO_UNIT,
             count = units(len);
    clio_page *page = &allocator->pages[number];
    flip(page->used, start, count);
    allocator->used -= count * CLIO_UNIT;
    mark_stale(allocator, number);
    uint32_t run =
        next_bit(page->used, start + count, CLIO_PAGE_UNITS, true) - after_last_set(page->used, start);
    /* To the front even if the bound stands: the memory just freed is the likeliest to be in the cache. */
    rebin(allocator, number, CLIO_MAX(run, page->bound));
}

bool clio_alloc_claim(clio_allocator *allocator, uint64_t offset, uint32_t len) {
    if (!clio_alloc_is_range(offset, len) || offset / CLIO_PAGE >= allocator->page_count) return false;
    uint32_t number = (uint32_t)(offset / CLIO_PAGE), start = offset % CLIO_PAGE / CLIO_UNIT,
             count = units(len);
    if (next_bit(allocator->pages[number].used, start, start + count, true) < start + count) return false;
    mark_used(allocator, number, start, count);
    return true;
}

void clio_alloc_mark_all_stale(clio_allocator *allocator) {
    for (uint32_t number = 0; number < allocator->page_count; number++) mark_stale(allocator, number);
}

bool clio_alloc_lend(clio_allocator *allocator, uint32_t page, clio_loan *loan) {
    uint32_t count = allocator->page_count;
    if ((loan->page = next_bit(allocator->stale, page, count, true)) == count) {
        allocator->has_stale = next_bit(allocator->stale, 0, count, true) < count;
        return false;
    }
    flip(allocator->stale, loan->page, 1);
    uint64_t *used = allocator->pages[loan->page].used;
    for (uint32_t i = 0; i < CLIO_PAGE_UNITS / 64; i++) {
        loan->units[i] = ~used[i];
        used[i] = UINT64_MAX;
    }
    rebin(allocator, loan->page, 0);
    return true;
}

void clio_alloc_end_loan(clio_allocator *allocator, const clio_loan *loan, bool erased) {
    for (uint32_t i = 0; i < CLIO_PAGE_UNITS / 64; i++)
        allocator->pages[loan->page].used[i] &= ~loan->units[i];
    uint32_t start;
    find_run(allocator, loan->page, CLIO_PAGE_UNITS + 1, &start); /* fails, and so finds the true bound */
    if (!erased) mark_stale(allocator, loan->page);
}

uint32_t clio_loan_run(const clio_loan *loan, uint32_t *start) {
    uint32_t first = next_bit(loan->units, *start / CLIO_UNIT, CLIO_PAGE_UNITS, true);
    *start = first * CLIO_UNIT;
    return (next_bit(loan->units, first, CLIO_PAGE_UNITS, false) - first) * CLIO_UNIT;
}
