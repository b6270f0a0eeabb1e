/* Confidence intervals from replications, and the sequential rule for when to stop adding them. */
#include "sim/study/estimate.h"

#include <math.h>

#include "sim/study/bottleneck.h"
#include "sim/study/student.h"

/*
 * We stop once the interval is narrow enough, which favours replications that agree by chance. To
 * keep the true coverage at 95%, the nominal confidence for n replications is raised by this over
 * n.
 */
#define STOPPING_ALLOWANCE 0.1

/*
 * A replication with fewer events can stay in one of several states throughout, so more
 * replications are needed to see all the states.
 */
#define SMALL_REPLICATION_EVENTS 1e6

/*
 * All n small replications may still miss a rare state. The interval allows for that to move the
 * mean by this share over n.
 */
#define UNSEEN_STATE_SHARE 0.06

/*
 * Bounds on the factor by which one round raises the number of replications. The lower keeps the
 * rounds few, and the upper keeps a round from overshooting far.
 */
#define LEAST_GROWTH 1.25
#define MOST_GROWTH 4.0

#define ROUNDING_VARIANCE (1.0 / 12)

enum {
    FEWEST_FOR_P99 = 100,
    FIRST_ROUND = 4,
    MIN_SMALL_REPLICATIONS = 8,
    MOST_REPLICATIONS = 64, /* at the default precision; a finer one gets more */
};

estimate_t estimate_start(const scenario_t *scenario, const study_options_t *options)
{
    return (estimate_t){
        .scenario = *scenario,
        .brief = options->brief,
        .wanted = options->replications > 0 ? options->replications : FIRST_ROUND,
    };
}

static void moments_add(moments_t *moments, double value, int count)
{
    const double deviation = value - moments->mean;
    moments->mean += deviation / count;
    moments->squares += deviation * (value - moments->mean);
}

void estimate_add(estimate_t *estimate, const replication_t *replication)
{
    const tally_t *measured = &replication->measured;

    estimate->done++;
    tally_add(&estimate->tally, measured, 1 / measured->time);
    moments_add(&estimate->tps, tally_tps(measured), estimate->done);
    estimate->half_squares += replication->drift * replication->drift;
    estimate->simulated_seconds += (double)replication->duration / (double)PICOS_PER_SECOND;
    estimate->measured_seconds += measured->time / (double)PICOS_PER_SECOND;
    estimate->finished += measured->finished;
    if (replication->too_short)
        estimate->warning_flags |= WARNING_TOO_SHORT;
}

static double student_for(int count)
{
    return student_bound(0.95 + STOPPING_ALLOWANCE / fmax(count, FIRST_ROUND), count - 1);
}

/* Half the width of the 95% interval of TPS; 0 with one replication. */
static double estimate_margin(const estimate_t *estimate)
{
    const int n = estimate->done;
    const bool is_small = estimate_events(estimate) < SMALL_REPLICATION_EVENTS;

    return n > 1 ? hypot(student_for(n) * sqrt(estimate->tps.squares / (n - 1) / n),
                         is_small ? UNSEEN_STATE_SHARE * estimate->tps.mean / n : 0)
                 : 0;
}

/* The tally holds events per picosecond, so multiply by the mean length of a replication. */
double estimate_events(const estimate_t *estimate)
{
    const double each = estimate->simulated_seconds * (double)PICOS_PER_SECOND / estimate->done;
    return fmax(1, estimate->tally.accounts.events / estimate->done * each);
}

void estimate_plan(estimate_t *estimate, const study_options_t *options, double slack)
{
    const double allowed = slack * study_precision(options) * estimate->tps.mean;
    const double most = fmin(MOST_REPLICATIONS * study_effort(options), STUDY_MAX_REPLICATIONS);
    const double excess = estimate_margin(estimate) / allowed;

    if (study_is_fixed(options))
        return;
    estimate->warning_flags &= ~(unsigned)WARNING_IMPRECISE;
    if (excess > 1 && estimate->done >= (int)most) {
        estimate->warning_flags |= WARNING_IMPRECISE;
    } else if (excess > 1) {
        /* The margin shrinks with the square root of the count, and Student's t shrinks too. */
        const double falls = student_for(4 * estimate->done) / student_for(estimate->done);
        const double needed =
            estimate->done * fmin(MOST_GROWTH, fmax(LEAST_GROWTH, pow(excess * falls, 2)));

        estimate->wanted = (int)fmin(most, ceil(needed / 2) * 2);
    }
    if (estimate_events(estimate) < SMALL_REPLICATION_EVENTS)
        estimate->wanted = (int)fmax(estimate->wanted, ceil(MIN_SMALL_REPLICATIONS / slack));
}

/*
 * The margin for a single replication, or for identical ones. The two halves of the measurement
 * stand in for two replications. Since the halves can agree by chance too, we add the variance of
 * rounding each to whole transactions.
 */
static double rough_margin(const estimate_t *estimate)
{
    const double half = estimate->measured_seconds / estimate->done / 2;
    const double rounding = 2 * ROUNDING_VARIANCE / (half * half);

    return student_bound(0.95, 1) * sqrt(estimate->half_squares / estimate->done + rounding) / 2;
}

/*
 * Whether there is enough to name a bottleneck. A run that was too short needs, on average, one
 * transaction or WAL record for each CPU in use.
 */
static bool estimate_saw_work(const estimate_t *estimate)
{
    const scenario_t *scenario = &estimate->scenario;
    const double measured = estimate->measured_seconds / estimate->done;
    const double rate = fmax(estimate->tally.transactions, estimate->tally.wal_records) /
                        estimate->tally.time * (double)PICOS_PER_SECOND;

    return (estimate->warning_flags & WARNING_TOO_SHORT) == 0 ||
           rate * measured >= fmin(scenario_cpus(scenario), scenario->value[SETTING_CLIENTS]);
}

/*
 * The variance of log TPS due to simulation noise. It pools the differences between replications
 * with those between their halves, which helps when replications are few.
 */
static double noise_variance(const estimate_t *estimate)
{
    const double each =
        (estimate->tps.squares + estimate->half_squares / 4) / (2 * estimate->done - 1);

    return estimate->tps.mean > 0 ? each / estimate->done / pow(estimate->tps.mean, 2) : 1;
}

result_t estimate_result(const estimate_t *estimate)
{
    const scenario_t *scenario = &estimate->scenario;
    /* Replications in which nothing was random agree exactly, and give no interval. */
    const bool comparable =
        estimate->done > 1 && estimate->tps.squares > pow(1e-9 * estimate->tps.mean, 2);
    const double half_width = comparable ? estimate_margin(estimate) : rough_margin(estimate);
    result_t result = {
        .bottleneck = estimate_saw_work(estimate) ? bottleneck_find(&estimate->tally, scenario)
                                                  : CAUSE_UNKNOWN,
        .replications = estimate->done,
        .behind_locks = bottleneck_behind_locks(&estimate->tally, scenario),
        .basis = BASIS_PRESETS,
        .noise = noise_variance(estimate),
        .lag = estimate->tally.lag / estimate->tally.time / scenario->value[SETTING_CLIENTS],
        .image_share = estimate->tally.wal_bytes > 0
                           ? estimate->tally.image_bytes / estimate->tally.wal_bytes
                           : 0,
        .headroom = NAN,
        .simulated_seconds = estimate->simulated_seconds,
        .measured_seconds = estimate->measured_seconds,
        .warning_flags =
            estimate->warning_flags | (estimate->done < 2 ? WARNING_ONE_REPLICATION : 0U),
    };

    tally_metrics(&estimate->tally, scenario, result.metric);
    for (scope_t scope = 0; scope < SCOPE_COUNT; scope++)
        result.time_share[scope] = bottleneck_time_share(&estimate->tally, scenario, scope);
    for (access_t access = 0; access < ACCESS_COUNT; access++)
        result.accesses[access] = estimate->tally.accesses[access] / estimate->tally.transactions;
    if (tally_queues_fill(&estimate->tally, scenario_int(scenario, SETTING_CLIENTS), SMALL_LAG))
        result.warning_flags |= WARNING_TOO_SHORT;
    if (tally_is_overloaded(&estimate->tally, scenario))
        result.warning_flags |= WARNING_OVERLOADED;
    else if (estimate->finished < FEWEST_FOR_P99)
        result.metric[METRIC_LATENCY_P99_MS] = NAN;
    result.tps_low = fmax(0, result.metric[METRIC_TPS] - half_width);
    result.tps_high = result.metric[METRIC_TPS] + half_width;
    return result;
}
