#include "check.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <sys/mman.h>

#define GOLDEN UINT64_C(0x9e3779b97f4a7c15)

#ifdef __aarch64__
#define FIND_LEAKS "0" /* there GCC 12's search takes seconds, even in an empty program */
#else
#define FIND_LEAKS "1"
#endif

/* A request for too much memory fails, as it does under a limit, instead of ending the test. */
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1:max_allocation_size_mb=64:detect_leaks=" FIND_LEAKS;
}
const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }
const char *__tsan_default_options(void) { return "halt_on_error=1:atexit_sleep_ms=0"; }

static uint64_t seed(void) {
    const char *given = getenv("CLIO_TEST_SEED");
    return given ? strtoull(given, NULL, 10) : 1;
}

void check_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed with CLIO_TEST_SEED=%" PRIu64 ": %s\n", file, line, seed(), condition);
    _exit(1);
}

void check_equal(const char *file, int line, const char *condition, uint64_t found, uint64_t expected) {
    if (found == expected) return;
    fprintf(stderr, "found %" PRIu64 ", expected %" PRIu64 "\n", found, expected);
    check_failed(file, line, condition);
}

uint64_t random_word(void) {
    static _Atomic uint64_t threads;
    static _Thread_local uint64_t state;
    if (!state) state = seed() << 20 | (atomic_fetch_add_explicit(&threads, 1, memory_order_relaxed) + 1);
    uint64_t word = state += GOLDEN;
    for (int round = 0; round < 3; round++) word = (word ^ word >> 31) * GOLDEN;
    return word ^ word >> 32;
}

uint64_t below(uint64_t limit) { return random_word() % limit; }

void randomize(void *bytes, size_t len) {
    for (size_t at = 0; at < len; at += 8)
        memcpy((char *)bytes + at, &(uint64_t){random_word()}, CLIO_MIN(8, len - at));
}

static uint64_t word_at(size_t at, uint64_t stamp) { return stamp + at * GOLDEN; }

void fill(char *bytes, size_t len, uint64_t stamp) {
    size_t at = 0;
    for (; at + 8 <= len; at += 8) memcpy(bytes + at, &(uint64_t){word_at(at, stamp)}, 8);
    memcpy(bytes + at, &(uint64_t){word_at(at, stamp)}, len - at);
}

bool is_filled(const char *bytes, size_t len, uint64_t stamp) {
    size_t at = 0;
    for (uint64_t word; at + 8 <= len; at += 8) {
        memcpy(&word, bytes + at, 8);
        if (word != word_at(at, stamp)) return false;
    }
    return !memcmp(bytes + at, &(uint64_t){word_at(at, stamp)}, len - at);
}

pthread_t spawn(void *(*run)(void *), void *argument) {
    pthread_t thread;
    CHECK_EQ(pthread_create(&thread, NULL, run, argument), 0);
    return thread;
}

int memory_file(size_t size) {
    int fd = memfd_create("clio-test", MFD_CLOEXEC);
    CHECK(fd >= 0 && !ftruncate(fd, (off_t)size));
    return fd;
}
