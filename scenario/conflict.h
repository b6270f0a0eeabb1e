/* How a measurement contradicts a simulation, as sim/stats/evidence.c finds and a fit stores. */
#ifndef WALSIM_SCENARIO_CONFLICT_H
#define WALSIM_SCENARIO_CONFLICT_H

#include <stdbool.h>

#include "base/words.h"

/* Of several, the first in this order is told: a wrong wait is the usual cause of the others. */
typedef enum {
    CONFLICT_NONE,
    CONFLICT_LACKS_WAIT,
    CONFLICT_INVENTS_WAIT,
    CONFLICT_COST,    /* only an implausible cost would meet the measurement */
    CONFLICT_FIGURE,  /* TPS, cpu_busy or a counter */
    CONFLICT_PROFILE, /* a function's share of the CPU time */
} conflict_kind_t;

#define CONFLICT_NAMES "none lacks-wait invents-wait cost figure profile"

/* The factor by which a simulation that was made to meet a TPS may miss it. */
#define REPRODUCED 1.25

/* Starts out as {0}. */
typedef struct {
    conflict_kind_t kind;
    word_t subject;   /* such as "LWLock:WALInsert", "statement_cycles" or "tps" */
    double measured;  /* for a cost, the value that was needed... */
    double simulated; /* ...and the usual one */
} conflict_t;

static inline bool is_conflict(const conflict_t *conflict)
{
    return conflict->kind != CONFLICT_NONE;
}

#endif
