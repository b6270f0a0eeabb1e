/*
 * Adjusts the first guess until its simulation matches the server.
 *
 * Each round simulates the replica, and compares the time that a real and a simulated transaction
 * spend running, waiting for rows and waiting for a standby. The setting behind each time is scaled
 * by the ratio of the two. A few rounds of this allow for SMT, run queues and CPU quotas, which the
 * server does not report. We keep the round that matched best.
 */
#include "calibrate/observe/replica.h"

#include <math.h>

#include "sim/hardware/hardware.h"
#include "sim/stats/evidence.h"

#define CLOSE_ENOUGH 1.07      /* a ratio this close to 1 is not worth another round */
#define MAX_STEP_FACTOR 4.0    /* the largest factor applied in one round */
#define MAX_TPS_CORRECTION 2.0 /* the factor by which CPU time may change just to match TPS */

enum {
    MAX_ROUNDS = 6,
    ROUNDS_BY_TIME = 2 /* after these rounds, CPU time is adjusted to match TPS */
};

/* Where one transaction spends its time, in seconds. */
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

static bool matches_server(const replica_t *replica)
{
    return !is_conflict(&replica->conflict) &&
           (isnan(replica->value[SETTING_RATE]) || replica->result.bottleneck == CAUSE_RATE);
}

static double mismatch(const replica_inputs_t *inputs, const replica_t *replica)
{
    const times_t real = real_times(inputs->seen);
    const times_t own = simulated_times(replica);
    const double gaps = fabs(real.running - own.running) + fabs(real.for_rows - own.for_rows) +
                        fabs(real.for_standby - own.for_standby);

    return fabs(log(tps_ratio(replica))) + gaps / real.busy / 4;
}

static bool is_better_match(const replica_inputs_t *inputs, const replica_t *one,
                            const replica_t *other)
{
    return matches_server(one) != matches_server(other)
               ? matches_server(one)
               : mismatch(inputs, one) < mismatch(inputs, other);
}

/* Multiplies a setting by `factor`. Returns whether the change is worth another simulation. */
static bool scale(const replica_inputs_t *inputs, replica_t *replica, setting_id_t id,
                  double factor, const char *source)
{
    const double before = replica->scenario.value[id];
    const double after = before * fmin(fmax(factor, 1 / MAX_STEP_FACTOR), MAX_STEP_FACTOR);

    replica_set(inputs, replica, id, setting(id)->type == TYPE_INTEGER ? round(after) : after,
                source);
    return fabs(log(replica->value[id] / before)) > log(CLOSE_ENOUGH);
}

/* The work of the busy CPUs, in cores that run one thread each. SMT siblings add only a little. */
static double working_cores(const replica_t *replica)
{
    const double *value = replica->scenario.value;
    const double threads = value[SETTING_THREADS_PER_CORE];
    const double busy = fmin(1, replica->result.metric[METRIC_CPU_BUSY]) * threads;

    return scenario_cpus(&replica->scenario) / threads *
           core_throughput(value[SETTING_SMT_GAIN], busy, threads);
}

/*
 * Scales a transaction's total CPU time by `factor`. Only the workload's own cycles are changed,
 * because the model knows the cost of the rest, such as copying and writing WAL.
 */
static bool scale_cpu_time(const replica_inputs_t *inputs, replica_t *replica, double factor)
{
    const double *value = replica->scenario.value;
    const double *metric = replica->result.metric;
    const double all = working_cores(replica) / metric[METRIC_TPS] * value[SETTING_CPU_GHZ] *
                       value[SETTING_CORE_SPEED] * 1e9;
    const double own =
        fmin(fmax(1 + (factor - 1) * fmax(1, all / replica->cycles), 1 / MAX_STEP_FACTOR),
             MAX_STEP_FACTOR);

    replica->cycles *= own;
    if (script_uses(replica->scenario.script, SETTING_ROW_CYCLES))
        (void)scale(inputs, replica, SETTING_ROW_CYCLES, own, "");
    return scale(inputs, replica, SETTING_STATEMENT_CYCLES, own,
                 "from the backends that waited for nothing") &&
           fabs(log(factor)) > log(CLOSE_ENOUGH);
}

/*
 * Makes one round of adjustments, and returns false if no more are needed. `tps_correction` is the
 * factor by which CPU time has so far been changed just to match TPS.
 */
static bool adjust(const replica_inputs_t *inputs, replica_t *replica, int round,
                   double *tps_correction)
{
    const times_t real = real_times(inputs->seen);
    const times_t own = simulated_times(replica);
    const bool is_closed = !scenario_has_rate(&replica->scenario);
    const bool is_off = is_closed && fabs(log(tps_ratio(replica))) > log(CLOSE_ENOUGH);
    bool has_moved = real.for_standby > 0 && own.for_standby > 0 &&
                     scale(inputs, replica, replica_standby_cost(replica),
                           real.for_standby / own.for_standby, "from the waits in SyncRep");

    if (!isnan(replica->value[SETTING_SCALE]))
        has_moved |= scale(inputs, replica, SETTING_SCALE, own.for_rows / real.for_rows, NULL);
    if (round < ROUNDS_BY_TIME || !is_closed || has_moved)
        return scale_cpu_time(inputs, replica, real.running / own.running) || has_moved || is_off;

    const double before = *tps_correction;
    *tps_correction =
        fmin(fmax(before * tps_ratio(replica), 1 / MAX_TPS_CORRECTION), MAX_TPS_CORRECTION);
    return is_off && scale_cpu_time(inputs, replica, *tps_correction / before);
}

static bool build_replica(const replica_inputs_t *inputs, const char *workload, bool as_rate,
                          replica_t *best, failure_t *failure)
{
    replica_t replica;
    double tps_correction = 1;

    if (!replica_guess(inputs, workload, as_rate, &replica, failure))
        return false;

    const evidence_t evidence = evidence_of_observed(&replica.observed);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!replica_resolve(inputs, &replica, failure) ||
            !evidence_simulate_and_check(&evidence, &replica.scenario, &inputs->options,
                                         &replica.result, &replica.conflict, failure))
            return false;
        if (round == 0 || is_better_match(inputs, &replica, best))
            *best = replica;
        if (!(tps_ratio(&replica) > 0) || !adjust(inputs, &replica, round, &tps_correction))
            break;
    }
    return true;
}

/*
 * Builds a replica with one workload. Mostly idle connections suggest an offered rate. If the
 * simulation cannot keep up with that rate, we use a closed loop instead, in which each client
 * waits for its transaction and then pauses.
 */
static bool build_with_workload(const replica_inputs_t *inputs, const char *workload,
                                replica_t *replica, failure_t *failure)
{
    const bool as_rate = replica_suggests_rate(inputs);

    return build_replica(inputs, workload, as_rate, replica, failure) &&
           (!as_rate || replica->result.bottleneck == CAUSE_RATE ||
            build_replica(inputs, workload, false, replica, failure));
}

static bool other_workload_may_help(const replica_t *replica)
{
    return is_conflict(&replica->conflict) &&
           (replica->conflict.kind != CONFLICT_LACKS_WAIT ||
            conflict_cause(&replica->conflict) != CAUSE_NOT_MODELLED);
}

bool replica_make(const replica_inputs_t *inputs, replica_t *replica, failure_t *failure)
{
    const char *const *plain = replica_plain_workloads(inputs->seen);

    if (!build_with_workload(inputs, inputs->learnt != NULL ? inputs->learnt : *plain++, replica,
                             failure))
        return false;
    for (; *plain != NULL && other_workload_may_help(replica); plain++) {
        replica_t other;

        if (!build_with_workload(inputs, *plain, &other, failure))
            return false;
        if (matches_server(&other))
            *replica = other;
    }
    return true;
}
