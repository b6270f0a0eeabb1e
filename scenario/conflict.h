/*
 * A conflict records how a measurement contradicts a simulation. sim/stats/evidence.c finds
 * conflicts, and a fit stores the most serious one.
 */
#ifndef WALSIM_SCENARIO_CONFLICT_H
#define WALSIM_SCENARIO_CONFLICT_H

#include <stdbool.h>

#include "base/words.h"

/*
 * Of several conflicts, the first in this order is reported, because a wrong wait event usually
 * causes the others.
 */
typedef enum {
    CONFLICT_NONE,
    CONFLICT_LACKS_WAIT,
    CONFLICT_INVENTS_WAIT,
    CONFLICT_COST,    /* matching the measurement would take an implausible cost */
    CONFLICT_FIGURE,  /* TPS, cpu_busy or a counter */
    CONFLICT_PROFILE, /* a function's share of the CPU time */
} conflict_kind_t;

#define CONFLICT_NAMES "none lacks-wait invents-wait cost figure profile"

/* The factor by which a simulation that was tuned to match a TPS may miss it without a conflict. */
#define FITTED_TPS_TOLERANCE 1.25

/* Starts out as {0}. */
typedef struct {
    conflict_kind_t kind;
    word_t subject;   /* such as "LWLock:WALInsert", "statement_cycles" or "tps" */
    double measured;  /* for CONFLICT_COST, the value that the fit needed */
    double simulated; /* for CONFLICT_COST, the usual value */
} conflict_t;

static inline bool is_conflict(const conflict_t *conflict)
{
    return conflict->kind != CONFLICT_NONE;
}

#endif
