/* How a wait is spent before it sleeps: spinning, then giving the core to whoever else wants it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t since;         /* when this wait began; zero it to begin another */
    uint64_t crowded_until; /* while in the future, yielding would lose a whole time slice */
} clio_patience;

/* Each takes one short step and returns true, or returns false once its share of the wait is used up. */
bool clio_patience_spin(clio_patience *patience);
bool clio_patience_yield(clio_patience *patience);
