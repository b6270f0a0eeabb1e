/*
 * A sketch is simulated, and each figure that was only inferred is scaled by the time that a real
 * transaction spent on it over the time that a simulated one does. A few rounds of that allow for
 * SMT, run queues and quotas, of which the server tells nothing.
 */
#include "calibrate/observe/portrait.h"

#include <math.h>

#include "sim/hardware/hardware.h"
#include "sim/stats/evidence.h"

#define NEAR 1.07        /* a factor that is not worth another round */
#define LONGEST_STEP 4.0 /* a factor */
#define MOST_BENT 2.0    /* the factor by which CPU time may move for the sake of TPS alone */

enum {
    MOST_ROUNDS = 6,
    ROUNDS_BY_TIME = 2 /* after these, CPU time goes by the TPS */
};

/* In seconds, of one transaction. */
typedef struct {
    double running;
    double for_rows;
    double for_standby;
    double busy;
} times_t;

static times_t simulated_times(const portrait_t *portrait)
{
    const double *metric = portrait->result.metric;
    const double each = portrait->scenario.value[SETTING_CLIENTS] / metric[METRIC_TPS];
    double running = 1;

    for (metric_t wait = METRIC_FIRST_WAIT; wait < METRIC_COUNT; wait++)
        running -= metric[wait];
    return (times_t){
        each * fmax(running, 0),
        each * (metric[metric_of_wait(WAIT_TRANSACTION_ID)] + metric[metric_of_wait(WAIT_TUPLE)]),
        each * metric[metric_of_wait(WAIT_SYNC_REP)],
        each * (1 - metric[metric_of_wait(WAIT_CLIENT_READ)])};
}

static times_t real_times(const sighting_t *seen)
{
    return (times_t){(seen->waiting[WAIT_NONE] + 0.5 / seen->samples) / seen->tps,
                     (seen->waiting[WAIT_TRANSACTION_ID] + seen->waiting[WAIT_TUPLE]) / seen->tps,
                     seen->waiting[WAIT_SYNC_REP] / seen->tps,
                     (sighting_busy(seen) + 0.5 / seen->samples) / seen->tps};
}

static double tps_ratio(const portrait_t *portrait)
{
    return portrait->result.metric[METRIC_TPS] / portrait->observed.tps;
}

static bool is_like(const portrait_t *portrait)
{
    return !is_conflict(&portrait->conflict) &&
           (isnan(portrait->value[SETTING_RATE]) || portrait->result.bottleneck == CAUSE_RATE);
}

static double unlikeness(const sitting_t *sitting, const portrait_t *portrait)
{
    const times_t real = real_times(sitting->seen);
    const times_t own = simulated_times(portrait);
    const double gaps = fabs(real.running - own.running) + fabs(real.for_rows - own.for_rows) +
                        fabs(real.for_standby - own.for_standby);

    return fabs(log(tps_ratio(portrait))) + gaps / real.busy / 4;
}

static bool is_more_like(const sitting_t *sitting, const portrait_t *one, const portrait_t *other)
{
    return is_like(one) != is_like(other) ? is_like(one)
                                          : unlikeness(sitting, one) < unlikeness(sitting, other);
}

/* Returns whether that is a change worth simulating. */
static bool scale(const sitting_t *sitting, portrait_t *portrait, setting_id_t id, double factor,
                  const char *source)
{
    const double before = portrait->scenario.value[id];
    const double after = before * fmin(fmax(factor, 1 / LONGEST_STEP), LONGEST_STEP);

    sketch_set(sitting, portrait, id, setting(id)->type == TYPE_INTEGER ? round(after) : after,
               source);
    return fabs(log(portrait->value[id] / before)) > log(NEAR);
}

/* How many lone cores would do the work of the busy CPUs. A core's further threads add little. */
static double working_cores(const portrait_t *portrait)
{
    const double *value = portrait->scenario.value;
    const double threads = value[SETTING_THREADS_PER_CORE];
    const double busy = fmin(1, portrait->result.metric[METRIC_CPU_BUSY]) * threads;

    return scenario_cpus(&portrait->scenario) / threads *
           core_throughput(value[SETTING_SMT_GAIN], busy, threads);
}

/*
 * Scales a transaction's whole CPU time, through the part of it that is the workload's own. Of the
 * rest, such as copying and writing the WAL, the model knows the cost.
 */
static bool scale_cpu_time(const sitting_t *sitting, portrait_t *portrait, double factor)
{
    const double *value = portrait->scenario.value;
    const double *metric = portrait->result.metric;
    const double all = working_cores(portrait) / metric[METRIC_TPS] * value[SETTING_CPU_GHZ] *
                       value[SETTING_CORE_SPEED] * 1e9;
    const double own = fmin(
        fmax(1 + (factor - 1) * fmax(1, all / portrait->cycles), 1 / LONGEST_STEP), LONGEST_STEP);

    portrait->cycles *= own;
    if (script_uses(portrait->scenario.script, SETTING_ROW_CYCLES))
        (void)scale(sitting, portrait, SETTING_ROW_CYCLES, own, "");
    return scale(sitting, portrait, SETTING_STATEMENT_CYCLES, own,
                 "from the backends that waited for nothing") &&
           fabs(log(factor)) > log(NEAR);
}

/* Returns false if nothing is left to do. `bent` is how far the TPS has moved the CPU time. */
static bool retouch(const sitting_t *sitting, portrait_t *portrait, int round, double *bent)
{
    const times_t real = real_times(sitting->seen);
    const times_t own = simulated_times(portrait);
    const bool is_closed = !scenario_has_rate(&portrait->scenario);
    const bool is_off = is_closed && fabs(log(tps_ratio(portrait))) > log(NEAR);
    bool has_moved = real.for_standby > 0 && own.for_standby > 0 &&
                     scale(sitting, portrait, sketch_standby_cost(portrait),
                           real.for_standby / own.for_standby, "from the waits in SyncRep");

    if (!isnan(portrait->value[SETTING_SCALE]))
        has_moved |= scale(sitting, portrait, SETTING_SCALE, own.for_rows / real.for_rows, NULL);
    if (round < ROUNDS_BY_TIME || !is_closed || has_moved)
        return scale_cpu_time(sitting, portrait, real.running / own.running) || has_moved || is_off;

    const double before = *bent;
    *bent = fmin(fmax(before * tps_ratio(portrait), 1 / MOST_BENT), MOST_BENT);
    return is_off && scale_cpu_time(sitting, portrait, *bent / before);
}

static bool paint(const sitting_t *sitting, const char *workload, bool as_rate, portrait_t *best,
                  failure_t *failure)
{
    portrait_t portrait;
    double bent = 1;

    if (!sketch(sitting, workload, as_rate, &portrait, failure))
        return false;

    const evidence_t evidence = evidence_of_observed(&portrait.observed);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!sketch_resolve(sitting, &portrait, failure) ||
            !evidence_try(&evidence, &portrait.scenario, &sitting->options, &portrait.result,
                          &portrait.conflict, failure))
            return false;
        if (round == 0 || is_more_like(sitting, &portrait, best))
            *best = portrait;
        if (!(tps_ratio(&portrait) > 0) || !retouch(sitting, &portrait, round, &bent))
            break;
    }
    return true;
}

/* A server that is overloaded under the rate is one whose clients wait for it, and then pause. */
static bool paint_with(const sitting_t *sitting, const char *workload, portrait_t *portrait,
                       failure_t *failure)
{
    const bool as_rate = sketch_suggests_rate(sitting);

    return paint(sitting, workload, as_rate, portrait, failure) &&
           (!as_rate || portrait->result.bottleneck == CAUSE_RATE ||
            paint(sitting, workload, false, portrait, failure));
}

static bool could_be_mended(const portrait_t *portrait)
{
    return is_conflict(&portrait->conflict) &&
           (portrait->conflict.kind != CONFLICT_LACKS_WAIT ||
            conflict_cause(&portrait->conflict) != CAUSE_NOT_MODELLED);
}

bool portrait_make(const sitting_t *sitting, portrait_t *portrait, failure_t *failure)
{
    const char *const *plain = sketch_plain_workloads(sitting->seen);

    if (!paint_with(sitting, sitting->learnt != NULL ? sitting->learnt : *plain++, portrait,
                    failure))
        return false;
    for (; *plain != NULL && could_be_mended(portrait); plain++) {
        portrait_t other;

        if (!paint_with(sitting, *plain, &other, failure))
            return false;
        if (is_like(&other))
            *portrait = other;
    }
    return true;
}
