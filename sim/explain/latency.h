/* A histogram of latencies that also counts the transactions still running at the end. */
#ifndef WALSIM_SIM_EXPLAIN_LATENCY_H
#define WALSIM_SIM_EXPLAIN_LATENCY_H

#include "model/machine.h"

enum {
    BUCKETS_PER_DOUBLING = 32,
    LATENCY_BUCKETS = 41 * BUCKETS_PER_DOUBLING, /* from a nanosecond to half an hour */
};

/* Starts out as {0}. */
typedef struct {
    double finished[LATENCY_BUCKETS];
    double cut_off[LATENCY_BUCKETS];
} latencies_t;

void latencies_add(latencies_t *latencies, picos_t duration, bool finished);

void latencies_merge(latencies_t *sum, const latencies_t *part);

/* In picoseconds, to about 1%. NAN if too few transactions lasted that long to tell. */
double latencies_percentile(const latencies_t *latencies, double fraction);

#endif
