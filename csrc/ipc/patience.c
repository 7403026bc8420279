#include "ipc/patience.h"

#include <sched.h>

#include "base/system.h"

#define SPIN_NS 8000
#define YIELD_NS 60000
#define SLOW_YIELD_NS 700000
#define CROWDED_NS 50000000

static uint64_t now_ns(clio_patience *patience) {
    uint64_t now = clio_clock_ns(CLOCK_MONOTONIC);
    if (!patience->since) patience->since = now;
    return now;
}

bool clio_patience_spin(clio_patience *patience) {
    uint64_t now = now_ns(patience); /* reading the clock is the pause between two looks */
    return now - patience->since < SPIN_NS;
}

bool clio_patience_yield(clio_patience *patience) {
    uint64_t before = now_ns(patience);
    if (before - patience->since >= YIELD_NS || before < patience->crowded_until) return false;
    sched_yield();
    /* A busy program took the core. A sleeper is let back in at once when woken, but a yielder is not. */
    uint64_t after = now_ns(patience);
    if (after - before > SLOW_YIELD_NS) patience->crowded_until = after + CROWDED_NS;
    return true;
}
