/* The buckets ("classes") of a latency histogram: eight to each doubling, from a microsecond up. */
#ifndef WALSIM_MODEL_LATENCY_H
#define WALSIM_MODEL_LATENCY_H

#include "model/machine.h"

enum {
    LATENCY_STEP_BITS = 3,
    LATENCY_STEPS = 1 << LATENCY_STEP_BITS,
    LATENCY_FIRST_BIT = 20,
    LATENCY_CLASSES = 31 * LATENCY_STEPS,
};

static inline int latency_class(picos_t latency)
{
    const uint64_t least = UINT64_C(1) << LATENCY_FIRST_BIT;
    const uint64_t value = (uint64_t)latency < least ? least : (uint64_t)latency;
    const int bit = 63 - __builtin_clzll(value);
    const int number = (bit - LATENCY_FIRST_BIT) * LATENCY_STEPS +
                       (int)(value >> (bit - LATENCY_STEP_BITS)) % LATENCY_STEPS;

    return number < LATENCY_CLASSES ? number : LATENCY_CLASSES - 1;
}

/* The least latency of a class. */
static inline picos_t latency_class_start(int number)
{
    return (picos_t)(LATENCY_STEPS + number % LATENCY_STEPS)
           << (LATENCY_FIRST_BIT - LATENCY_STEP_BITS + number / LATENCY_STEPS);
}

#endif
