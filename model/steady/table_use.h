/* How much a workload uses each of its tables, on average. */
#ifndef WALSIM_MODEL_STEADY_TABLE_USE_H
#define WALSIM_MODEL_STEADY_TABLE_USE_H

#include "model/workload.h"

/* For one transaction. A page that is used twice in a row counts once. */
typedef struct {
    double look_ups[WORKLOAD_MAX_TABLES];
    double updates[WORKLOAD_MAX_TABLES];
    double pages_updated[WORKLOAD_MAX_TABLES];
    double xids;
} table_counts_t;

/* Counts, and sets each table's `updates` and `update_share`. */
void table_use_count(workload_t *workload, table_counts_t *counts);

#endif
