/*
 * An inspection is the raw data for a profile, gathered by following every process through one
 * replication. Times are in picoseconds.
 */
#ifndef WALSIM_SIM_EXPLAIN_INSPECTION_H
#define WALSIM_SIM_EXPLAIN_INSPECTION_H

#include "sim/explain/latency.h"
#include "sim/explain/profile.h"
#include "sim/study/tally.h"

typedef struct {
    const char *name;
    int lines;
    double transfers;
    double stall;
    double busiest; /* the time that the busiest of the lines spent in transfer */
} traffic_t;

/* Starts out as {0}. */
typedef struct {
    tally_t tally;
    double time[PART_COUNT]; /* backends' time; PART_WORK still includes the machine's overheads */
    double woken[PART_COUNT];
    double waking; /* time on a CPU after a wake-up, with the wait event still shown */

    double samples;
    double locks_held;                 /* summed over the samples */
    holder_t holders[PROFILE_HOLDERS]; /* `share` holds the sleepers, summed over the samples */
    int holder_count;

    traffic_t traffic[PROFILE_LINES];
    int traffic_count;
    latencies_t latencies;
} inspection_t;

/* `duration` includes the warm-up. If it is 0, it follows from how long the warm-up takes. */
bool inspect(const scenario_t *scenario, seed_t seed, picos_t duration, inspection_t *inspection,
             failure_t *failure);

void inspection_merge(inspection_t *sum, const inspection_t *part);

#endif
