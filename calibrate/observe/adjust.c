/*
 * A sketch is simulated, and each figure that was only inferred is scaled by the time that a real
 * transaction spent on it over the time that a simulated one does. A few rounds of that allow for
 * SMT, run queues and quotas, of which the server tells nothing.
 */
#include "calibrate/observe/replica.h"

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

static times_t simulated_times(const replica_t *replica)
{
    const double *metric = replica->result.metric;
    const double each = replica->scenario.value[SETTING_CLIENTS] / metric[METRIC_TPS];
    double running = 1;

    for (metric_t wait = METRIC_FIRST_WAIT; wait < METRIC_COUNT; wait++)
        running -= metric[wait];
    return (times_t){
        each * fmax(running, 0),
        each * (metric[metric_of_wait(WAIT_TRANSACTION_ID)] + metric[metric_of_wait(WAIT_TUPLE)]),
        each * metric[metric_of_wait(WAIT_SYNC_REP)],
        each * (1 - metric[metric_of_wait(WAIT_CLIENT_READ)])};
}

static times_t real_times(const observation_t *seen)
{
    return (times_t){(seen->waiting[WAIT_NONE] + 0.5 / seen->samples) / seen->tps,
                     (seen->waiting[WAIT_TRANSACTION_ID] + seen->waiting[WAIT_TUPLE]) / seen->tps,
                     seen->waiting[WAIT_SYNC_REP] / seen->tps,
                     (observation_busy(seen) + 0.5 / seen->samples) / seen->tps};
}

static double tps_ratio(const replica_t *replica)
{
    return replica->result.metric[METRIC_TPS] / replica->observed.tps;
}

static bool is_like(const replica_t *replica)
{
    return !is_conflict(&replica->conflict) &&
           (isnan(replica->value[SETTING_RATE]) || replica->result.bottleneck == CAUSE_RATE);
}

static double unlikeness(const replica_inputs_t *inputs, const replica_t *replica)
{
    const times_t real = real_times(inputs->seen);
    const times_t own = simulated_times(replica);
    const double gaps = fabs(real.running - own.running) + fabs(real.for_rows - own.for_rows) +
                        fabs(real.for_standby - own.for_standby);

    return fabs(log(tps_ratio(replica))) + gaps / real.busy / 4;
}

static bool is_more_like(const replica_inputs_t *inputs, const replica_t *one,
                         const replica_t *other)
{
    return is_like(one) != is_like(other) ? is_like(one)
                                          : unlikeness(inputs, one) < unlikeness(inputs, other);
}

/* Returns whether that is a change worth simulating. */
static bool scale(const replica_inputs_t *inputs, replica_t *replica, setting_id_t id,
                  double factor, const char *source)
{
    const double before = replica->scenario.value[id];
    const double after = before * fmin(fmax(factor, 1 / LONGEST_STEP), LONGEST_STEP);

    replica_set(inputs, replica, id, setting(id)->type == TYPE_INTEGER ? round(after) : after,
                source);
    return fabs(log(replica->value[id] / before)) > log(NEAR);
}

/* How many lone cores would do the work of the busy CPUs. A core's further threads add little. */
static double working_cores(const replica_t *replica)
{
    const double *value = replica->scenario.value;
    const double threads = value[SETTING_THREADS_PER_CORE];
    const double busy = fmin(1, replica->result.metric[METRIC_CPU_BUSY]) * threads;

    return scenario_cpus(&replica->scenario) / threads *
           core_throughput(value[SETTING_SMT_GAIN], busy, threads);
}

/*
 * Scales a transaction's whole CPU time, through the part of it that is the workload's own. Of the
 * rest, such as copying and writing the WAL, the model knows the cost.
 */
static bool scale_cpu_time(const replica_inputs_t *inputs, replica_t *replica, double factor)
{
    const double *value = replica->scenario.value;
    const double *metric = replica->result.metric;
    const double all = working_cores(replica) / metric[METRIC_TPS] * value[SETTING_CPU_GHZ] *
                       value[SETTING_CORE_SPEED] * 1e9;
    const double own = fmin(
        fmax(1 + (factor - 1) * fmax(1, all / replica->cycles), 1 / LONGEST_STEP), LONGEST_STEP);

    replica->cycles *= own;
    if (script_uses(replica->scenario.script, SETTING_ROW_CYCLES))
        (void)scale(inputs, replica, SETTING_ROW_CYCLES, own, "");
    return scale(inputs, replica, SETTING_STATEMENT_CYCLES, own,
                 "from the backends that waited for nothing") &&
           fabs(log(factor)) > log(NEAR);
}

/* Returns false if nothing is left to do. `bent` is how far the TPS has moved the CPU time. */
static bool retouch(const replica_inputs_t *inputs, replica_t *replica, int round, double *bent)
{
    const times_t real = real_times(inputs->seen);
    const times_t own = simulated_times(replica);
    const bool is_closed = !scenario_has_rate(&replica->scenario);
    const bool is_off = is_closed && fabs(log(tps_ratio(replica))) > log(NEAR);
    bool has_moved = real.for_standby > 0 && own.for_standby > 0 &&
                     scale(inputs, replica, replica_standby_cost(replica),
                           real.for_standby / own.for_standby, "from the waits in SyncRep");

    if (!isnan(replica->value[SETTING_SCALE]))
        has_moved |= scale(inputs, replica, SETTING_SCALE, own.for_rows / real.for_rows, NULL);
    if (round < ROUNDS_BY_TIME || !is_closed || has_moved)
        return scale_cpu_time(inputs, replica, real.running / own.running) || has_moved || is_off;

    const double before = *bent;
    *bent = fmin(fmax(before * tps_ratio(replica), 1 / MOST_BENT), MOST_BENT);
    return is_off && scale_cpu_time(inputs, replica, *bent / before);
}

static bool paint(const replica_inputs_t *inputs, const char *workload, bool as_rate,
                  replica_t *best, failure_t *failure)
{
    replica_t replica;
    double bent = 1;

    if (!replica_guess(inputs, workload, as_rate, &replica, failure))
        return false;

    const evidence_t evidence = evidence_of_observed(&replica.observed);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!replica_resolve(inputs, &replica, failure) ||
            !evidence_try(&evidence, &replica.scenario, &inputs->options, &replica.result,
                          &replica.conflict, failure))
            return false;
        if (round == 0 || is_more_like(inputs, &replica, best))
            *best = replica;
        if (!(tps_ratio(&replica) > 0) || !retouch(inputs, &replica, round, &bent))
            break;
    }
    return true;
}

/* A server that is overloaded under the rate is one whose clients wait for it, and then pause. */
static bool paint_with(const replica_inputs_t *inputs, const char *workload, replica_t *replica,
                       failure_t *failure)
{
    const bool as_rate = replica_suggests_rate(inputs);

    return paint(inputs, workload, as_rate, replica, failure) &&
           (!as_rate || replica->result.bottleneck == CAUSE_RATE ||
            paint(inputs, workload, false, replica, failure));
}

static bool could_be_mended(const replica_t *replica)
{
    return is_conflict(&replica->conflict) &&
           (replica->conflict.kind != CONFLICT_LACKS_WAIT ||
            conflict_cause(&replica->conflict) != CAUSE_NOT_MODELLED);
}

bool replica_make(const replica_inputs_t *inputs, replica_t *replica, failure_t *failure)
{
    const char *const *plain = replica_plain_workloads(inputs->seen);

    if (!paint_with(inputs, inputs->learnt != NULL ? inputs->learnt : *plain++, replica, failure))
        return false;
    for (; *plain != NULL && could_be_mended(replica); plain++) {
        replica_t other;

        if (!paint_with(inputs, *plain, &other, failure))
            return false;
        if (is_like(&other))
            *replica = other;
    }
    return true;
}
