/* What is counted during a stretch of simulated time. Tallies can be added and subtracted. */
#ifndef WALSIM_SIM_STUDY_TALLY_H
#define WALSIM_SIM_STUDY_TALLY_H

#include "sim/study/result.h"
#include "sim/study/simulation.h"

/* Times are in picoseconds. */
typedef struct {
    double time;
    double transactions;
    double wal_records;
    double wal_bytes;
    double image_bytes;
    double round_trips;
    double wal_buffers_full;
    double finished;
    double latency;
    double unasked;
    double lag; /* by which the clients fell behind the schedule of a rate, summed */
    double latencies[LATENCY_CLASSES];
    double stalls;
    double stall_time;
    double accesses[ACCESS_COUNT];
    accounts_t accounts;

    /* Backends that were found held up, by the cause, summed over the samples. */
    double samples;
    double waiting[CAUSE_COUNT];
    double wasting[CAUSE_COUNT]; /* those that use a CPU meanwhile */
    double queued_in_faults;
} tally_t;

/* From time 0 to now, without samples. */
tally_t tally_so_far(const simulation_t *simulation);

/* The same with the histogram of latencies, which takes longer. */
tally_t tally_in_full(const simulation_t *simulation);

/* Shares of the clients' time by which they fall behind the schedule of a rate. */
#define SMALL_LAG 0.02 /* lowers the TPS by no more than the default precision */
#define LARGE_LAG 0.08 /* is more than a passing stall leaves */

/*
 * Under a rate each client is a queue, and near capacity it fills slowly. In the end the clients
 * either fall no further behind, or have no time to spare. Until then, the TPS is too low.
 */
bool tally_queues_fill(const tally_t *tally, int clients, double lag);

/* Whether a rate offers more than the server takes. */
bool tally_is_overloaded(const tally_t *tally, const scenario_t *scenario);

/* sum += factor * part */
void tally_add(tally_t *sum, const tally_t *part, double factor);

double tally_tps(const tally_t *tally);

/* A figure for each transaction is NAN if there was none. */
void tally_metrics(const tally_t *tally, const scenario_t *scenario, double metric[METRIC_COUNT]);

#endif
