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
    double lag; /* how far the clients fell behind the schedule of a rate, summed */
    double latencies[LATENCY_CLASSES];
    double stalls;
    double stall_time;
    double accesses[ACCESS_COUNT];
    accounts_t accounts;

    /* The number of samples, and the backends that they found held up, summed by cause. */
    double samples;
    double waiting[CAUSE_COUNT];
    double wasting[CAUSE_COUNT]; /* those that were held up while using a CPU */
    double queued_in_faults;
} tally_t;

/* The counts from time 0 to the present, without the samples of backends. */
tally_t tally_so_far(const simulation_t *simulation);

/* The same with the histogram of latencies, which takes longer. */
tally_t tally_in_full(const simulation_t *simulation);

/* Thresholds for the lag behind a rate's schedule, as shares of the clients' time. */
#define SMALL_LAG 0.02 /* lowers the TPS by no more than the default precision */
#define LARGE_LAG 0.08 /* is more than a passing stall causes */

/*
 * Whether the clients' queues are still filling. Under a rate each client is a queue, which fills
 * slowly near capacity. In the steady state the clients either fall no further behind or have no
 * idle time. Until then, the measured TPS is too low.
 */
bool tally_queues_fill(const tally_t *tally, int clients, double lag);

/* Whether the offered rate exceeds what the server can do. */
bool tally_is_overloaded(const tally_t *tally, const scenario_t *scenario);

/* sum += factor * part */
void tally_add(tally_t *sum, const tally_t *part, double factor);

double tally_tps(const tally_t *tally);

/* The per-transaction metrics are NAN if there was no transaction. */
void tally_metrics(const tally_t *tally, const scenario_t *scenario, double metric[METRIC_COUNT]);

#endif
