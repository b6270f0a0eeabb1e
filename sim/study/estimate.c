#include "sim/study/estimate.h"

#include <math.h>

#include "sim/study/bottleneck.h"
#include "sim/study/student.h"

/*
 * Replications stop once their interval is narrow, which favours those that agree by chance. An
 * interval of this nominal confidence then holds the mean 95 times in 100.
 */
#define NOMINAL_CONFIDENCE 0.975

/* Replications of fewer events can stay in one of several states, so it takes more to see all. */
#define SMALL_REPLICATION 1e6

/* And n of them may all miss a rare state, which would move the mean by this share over n. */
#define UNSEEN_STATE 0.06

#define ROUNDING_VARIANCE (1.0 / 12)

enum {
    FEWEST_FOR_P99 = 100,
    FIRST_ROUND = 4,
    FEWEST_SMALL = 8,
    MOST_REPLICATIONS = 64, /* at the default precision; a finer one gets more */
    STRETCH_STEP = 3,
    LONGEST_STRETCH = STRETCH_STEP * STRETCH_STEP,
};

estimate_t estimate_start(const scenario_t *scenario, const study_options_t *options)
{
    return (estimate_t){
        .scenario = scenario,
        .wanted = options->replications > 0 ? options->replications : FIRST_ROUND,
        .stretch = 1,
    };
}

static void moments_add(moments_t *moments, double value, int count)
{
    const double deviation = value - moments->mean;
    moments->mean += deviation / count;
    moments->squares += deviation * (value - moments->mean);
}

static double margin(moments_t moments, int count, double confidence)
{
    if (count < 2)
        return 0;
    return student_bound(confidence, count - 1) * sqrt(moments.squares / (count - 1) / count);
}

void estimate_add(estimate_t *estimate, const replication_t *replication)
{
    const tally_t *measured = &replication->measured;

    estimate->done++;
    tally_add(&estimate->tally, measured, 1 / measured->time);
    moments_add(&estimate->tps, tally_tps(measured), estimate->done);
    moments_add(&estimate->drift, replication->drift, estimate->done);
    estimate->simulated_seconds += (double)replication->duration / (double)PICOS_PER_SECOND;
    estimate->measured_seconds += measured->time / (double)PICOS_PER_SECOND;
    estimate->finished += measured->finished;
    if (replication->too_short)
        estimate->doubts |= DOUBT_TOO_SHORT;
}

double estimate_margin(const estimate_t *estimate)
{
    const bool is_small = estimate->done > 1 && estimate_events(estimate) < SMALL_REPLICATION;

    return hypot(margin(estimate->tps, estimate->done, NOMINAL_CONFIDENCE),
                 is_small ? UNSEEN_STATE * estimate->tps.mean / estimate->done : 0);
}

/* Whether the replications agree that TPS was still moving, by more than `tolerance`. */
static bool is_drifting(const estimate_t *estimate, double tolerance)
{
    return fabs(estimate->drift.mean) > tolerance + margin(estimate->drift, estimate->done, 0.99);
}

/* A replication's tally is scaled to one picosecond. */
double estimate_events(const estimate_t *estimate)
{
    const double each = estimate->simulated_seconds * (double)PICOS_PER_SECOND / estimate->done;
    return fmax(1, estimate->tally.accounts.events / estimate->done * each);
}

void estimate_plan(estimate_t *estimate, const study_options_t *options, double slack)
{
    const double precision = options->precision > 0 ? options->precision : STUDY_DEFAULT_PRECISION;
    const double allowed = slack * precision * estimate->tps.mean;

    if (options->replications > 0 || (options->duration > 0 && options->precision == 0))
        return;
    if (options->duration == 0 && estimate->stretch < LONGEST_STRETCH &&
        is_drifting(estimate, allowed)) {
        const int stretch = estimate->stretch * STRETCH_STEP;
        *estimate = estimate_start(estimate->scenario, options);
        estimate->stretch = stretch;
        return;
    }

    const double finer = fmax(1, STUDY_DEFAULT_PRECISION / precision);
    const double most = fmin(MOST_REPLICATIONS * finer * finer, STUDY_MAX_REPLICATIONS);
    const double excess = estimate_margin(estimate) / allowed;

    estimate->doubts &= ~(unsigned)DOUBT_IMPRECISE;
    if (slack == 1 && estimate->done < FEWEST_SMALL &&
        estimate_events(estimate) < SMALL_REPLICATION)
        estimate->wanted = FEWEST_SMALL;
    else if (excess > 1 && estimate->done >= (int)most)
        estimate->doubts |= DOUBT_IMPRECISE;
    else if (excess > 1) /* a margin falls with the root of the count, and faster at first */
        estimate->wanted = (int)fmin(most, ceil(estimate->done * fmin(2, excess) / 2) * 2);
}

/*
 * Where replications cannot be compared, the two halves of the measurement stand in for two of
 * them. Those can agree by chance too, so each is taken as rounded to whole transactions.
 */
static double rough_margin(const estimate_t *estimate)
{
    const double drift = estimate->drift.mean;
    const double half = estimate->measured_seconds / estimate->done / 2;
    const double rounding = 2 * ROUNDING_VARIANCE / (half * half);
    const moments_t halves = {.squares = (drift * drift + rounding) / 2};

    return margin(halves, 2, 0.95);
}

/* A short run must have a transaction or a WAL record for each CPU in use, in the mean. */
bool estimate_saw_work(const estimate_t *estimate)
{
    const scenario_t *scenario = estimate->scenario;
    const double measured = estimate->measured_seconds / estimate->done;
    const double rate = fmax(estimate->tally.transactions, estimate->tally.wal_records) /
                        estimate->tally.time * (double)PICOS_PER_SECOND;

    return (estimate->doubts & DOUBT_TOO_SHORT) == 0 ||
           rate * measured >= fmin(scenario_cpus(scenario), scenario->value[SETTING_CLIENTS]);
}

result_t estimate_result(const estimate_t *estimate)
{
    /* Replications in which chance has had no say agree exactly. */
    const bool comparable =
        estimate->done > 1 && estimate->tps.squares > pow(1e-9 * estimate->tps.mean, 2);
    const double half_width = comparable ? estimate_margin(estimate) : rough_margin(estimate);
    result_t result = {
        .bottleneck = estimate_saw_work(estimate)
                          ? bottleneck_find(&estimate->tally, estimate->scenario)
                          : CAUSE_UNKNOWN,
        .replications = estimate->done,
        .tps_error = estimate->done > 1
                         ? sqrt(estimate->tps.squares / (estimate->done - 1) / estimate->done)
                         : 0,
        .simulated_seconds = estimate->simulated_seconds,
        .measured_seconds = estimate->measured_seconds,
        .doubts = estimate->doubts | (estimate->done < 2 ? DOUBT_ONE_REPLICATION : 0U),
    };

    tally_metrics(&estimate->tally, estimate->scenario, result.metric);
    for (access_t access = 0; access < ACCESS_COUNT; access++)
        result.accesses[access] = estimate->tally.accesses[access] / estimate->tally.transactions;
    if (tally_is_overloaded(&estimate->tally, estimate->scenario))
        result.doubts |= DOUBT_OVERLOADED;
    else if (estimate->finished < FEWEST_FOR_P99)
        result.metric[METRIC_LATENCY_P99_MS] = NAN;
    result.tps_low = fmax(0, result.metric[METRIC_TPS] - half_width);
    result.tps_high = result.metric[METRIC_TPS] + half_width;
    return result;
}
