/* The shared counters of the extension pg_stat_statements. */
#ifndef WALSIM_MODEL_STATEMENT_STATISTICS_H
#define WALSIM_MODEL_STATEMENT_STATISTICS_H

#include "model/lock/lwlock.h"
#include "model/lock/spinlock.h"

/* pgssEntry. The counters fill six cache lines, but those are fetched together, as if one. */
typedef struct {
    _Alignas(CACHE_LINE_SIZE) char counters;
    _Alignas(CACHE_LINE_SIZE) spinlock_t mutex;
} statement_entry_t;

typedef struct {
    lwlock_padded_t table;
    statement_entry_t entries[WORKLOAD_MAX_STEPS]; /* each step stands for one statement's text */
} statement_statistics_t;

/* Counts one execution of the statement that `step` stands for. */
void statement_statistics_store(proc_t *proc, const step_t *step);

#endif
