/* The tests for a conflict between a simulation and a measurement. See evidence.h. */
#include "sim/stats/evidence.h"

#include <math.h>
#include <string.h>

#include "scenario/costs.h"
#include "scenario/outside.h"
#include "sim/study/study.h"

/* A wait is large if it takes this share of the active backends, and at least half a backend. */
#define LARGE_WAIT 0.3
#define FEWEST_WAITING 0.5
#define SMALL_PART (1 / 3.0) /* a side with less than this part of a large wait lacks it */

#define LARGE_FUNCTION 0.15 /* of the CPU time */

/* If a profile leaves less than this share unlisted, we trust that what it omits is absent. */
#define MAX_UNLISTED_SHARE 0.2

#define CPU_GAP 0.4           /* in cpu_busy */
#define RECORDS_FACTOR 2.0    /* the factor by which the records per transaction may differ */
#define BYTES_FACTOR 4.0      /* the same for bytes, which full-page images make more variable */
#define MAX_COST_SHIFT_SD 3.5 /* standard deviations of the prior */

enum {
    REPLICATIONS = 3
};

/*
 * Waits are compared in groups, by the bottleneck that they point to. The events of one queue are
 * interchangeable: chance decides whether a committer flushes or waits for another's flush.
 */
static cause_t cause_of(wait_event_t event)
{
    static const cause_t causes[WAIT_EVENT_COUNT] = {
        [WAIT_NONE] = CAUSE_NOT_MODELLED,
        [WAIT_WAL_INSERT] = CAUSE_INSERTION_LOCKS,
        [WAIT_WAL_BUF_MAPPING] = CAUSE_WAL_BUFFER_MAPPING,
        [WAIT_WAL_WRITE] = CAUSE_FLUSH,
        [WAIT_IO_WAL_WRITE] = CAUSE_FLUSH,
        [WAIT_IO_WAL_SYNC] = CAUSE_FLUSH,
        [WAIT_LOCK_MANAGER] = CAUSE_LOCK_MANAGER,
        [WAIT_BUFFER_MAPPING] = CAUSE_BUFFER_MAPPING,
        [WAIT_BUFFER_CONTENT] = CAUSE_PAGE_LOCKS,
        [WAIT_XID_GEN] = CAUSE_XID_GENERATION,
        [WAIT_PROC_ARRAY] = CAUSE_PROC_ARRAY,
        [WAIT_PROC_ARRAY_GROUP] = CAUSE_PROC_ARRAY,
        [WAIT_XACT_SLRU] = CAUSE_CLOG,
        [WAIT_XACT_GROUP] = CAUSE_CLOG,
        [WAIT_MULTI_XACT] = CAUSE_CLOG,
        [WAIT_SUBTRANS] = CAUSE_CLOG,
        [WAIT_COMMIT_TS] = CAUSE_CLOG,
        [WAIT_STATEMENTS] = CAUSE_STATISTICS,
        [WAIT_COMMIT_DELAY] = CAUSE_FLUSH,
        [WAIT_WAL_BUFFER_INIT] = CAUSE_WAL_BUFFER_MAPPING,
        [WAIT_TRANSACTION_ID] = CAUSE_ROW_LOCKS,
        [WAIT_TUPLE] = CAUSE_ROW_LOCKS,
        [WAIT_EXTEND] = CAUSE_EXTENSION,
        [WAIT_SPIN_DELAY] = CAUSE_RESERVATION,
        [WAIT_CLIENT_READ] = CAUSE_CLIENTS,
        [WAIT_SYNC_REP] = CAUSE_REPLICATION,
    };
    return causes[event];
}

static word_t word_for(const char *text)
{
    return word_of(text, strlen(text));
}

evidence_t evidence_none(void)
{
    evidence_t evidence = {.tps_factor = UNFITTED_TPS_TOLERANCE};

    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        evidence.metric[metric] = NAN;
    return evidence;
}

evidence_t evidence_of_observed(const observed_t *observed)
{
    evidence_t evidence = evidence_none();

    evidence.metric[METRIC_TPS] = observed->tps;
    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        evidence.metric[metric_of_wait(event)] = observed->waits[event];
    evidence.other_wait = observed->other_wait;
    evidence.other_share = observed->other_share;
    evidence.tps_factor = FITTED_TPS_TOLERANCE;
    return evidence;
}

/* The backends that wait for one cause, in either the measurement or the simulation. */
typedef struct {
    double share;  /* of all backends */
    double active; /* the share of all that is not idle */
    wait_event_t largest;
} waiting_t;

/* Only the events that were measured count, on either side. */
static waiting_t waiting_for(cause_t cause, const double *metric, const double *measured)
{
    const metric_t idle = metric_of_wait(WAIT_CLIENT_READ);
    waiting_t waiting = {0, isnan(measured[idle]) ? 1 : 1 - metric[idle], WAIT_NONE};

    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++) {
        const double share = metric[metric_of_wait(event)];

        if (cause_of(event) != cause || isnan(measured[metric_of_wait(event)]))
            continue;
        waiting.share += share;
        if (waiting.largest == WAIT_NONE || share > metric[metric_of_wait(waiting.largest)])
            waiting.largest = event;
    }
    return waiting;
}

static bool is_missing_from(waiting_t one, waiting_t other, double clients)
{
    return one.share >= LARGE_WAIT * one.active && one.share * clients >= FEWEST_WAITING &&
           other.share < SMALL_PART * one.share &&
           other.share * one.active <= SMALL_PART * one.share * other.active;
}

static double size_of(conflict_t conflict)
{
    return conflict.kind <= CONFLICT_INVENTS_WAIT || conflict.kind == CONFLICT_PROFILE
               ? fabs(conflict.measured - conflict.simulated)
               : fabs(log(conflict.measured / conflict.simulated));
}

conflict_t worse_conflict(conflict_t one, conflict_t other)
{
    if (one.kind == other.kind)
        return size_of(other) > size_of(one) ? other : one;
    return !is_conflict(&one) || (is_conflict(&other) && other.kind < one.kind) ? other : one;
}

conflict_t evidence_check_other(const evidence_t *evidence, double clients)
{
    waiting_t other = waiting_for(CAUSE_NOT_MODELLED, evidence->metric, evidence->metric);

    other.share = evidence->other_share;
    if (is_missing_from(other, (waiting_t){0}, clients))
        return (conflict_t){CONFLICT_LACKS_WAIT, evidence->other_wait, other.share, 0};
    return (conflict_t){0};
}

static conflict_t weigh_waits(const evidence_t *evidence, const result_t *result, double clients)
{
    conflict_t gravest = evidence_check_other(evidence, clients);

    for (cause_t cause = CAUSE_INSERTION_LOCKS; cause < CAUSE_COUNT; cause++) {
        const waiting_t real = waiting_for(cause, evidence->metric, evidence->metric);
        const waiting_t simulated = waiting_for(cause, result->metric, evidence->metric);
        const bool lacks = is_missing_from(real, simulated, clients);

        if (lacks || is_missing_from(simulated, real, clients))
            gravest = worse_conflict(
                gravest,
                (conflict_t){lacks ? CONFLICT_LACKS_WAIT : CONFLICT_INVENTS_WAIT,
                             word_for(wait_event_label((lacks ? real : simulated).largest)),
                             real.share, simulated.share});
    }
    return gravest;
}

conflict_t evidence_check(const evidence_t *evidence, const result_t *result, double clients)
{
    const struct {
        metric_t metric;
        double factor;
        double gap;
    } figures[] = {
        {METRIC_TPS, evidence->tps_factor, 0},
        {METRIC_WAL_RECORDS_PER_TXN, RECORDS_FACTOR, 1},
        {METRIC_WAL_BYTES_PER_TXN, BYTES_FACTOR, COMMIT_RECORD_SIZE},
        {METRIC_CPU_BUSY, 1, CPU_GAP},
    };
    conflict_t conflict = weigh_waits(evidence, result, clients);

    for (size_t i = 0; i < sizeof figures / sizeof *figures && !is_conflict(&conflict); i++) {
        const double measured = evidence->metric[figures[i].metric];
        const double simulated = result->metric[figures[i].metric];

        if (measured > figures[i].factor * simulated + figures[i].gap ||
            simulated > figures[i].factor * measured + figures[i].gap)
            conflict = (conflict_t){CONFLICT_FIGURE, word_for(metric_name(figures[i].metric)),
                                    measured, simulated};
    }
    return conflict;
}

void profile_as_measured(const measured_profile_t *measured, const double simulated[FUNCTION_COUNT],
                         double shares[FUNCTION_COUNT])
{
    double whole = 0;

    for (function_t function = 0; function < FUNCTION_COUNT; function++) {
        const bool was_left_out = (function == FUNCTION_KERNEL || function == FUNCTION_CLIENTS) &&
                                  measured->share[function] == 0 &&
                                  measured->unlisted < MAX_UNLISTED_SHARE;

        whole += shares[function] = was_left_out ? 0 : simulated[function];
    }
    for (function_t function = 0; whole > 0 && function < FUNCTION_COUNT; function++)
        shares[function] /= whole;
}

/* An upper bound on a function's share, counting the unlisted time that could be its own. */
static double at_most(const measured_profile_t *profile, function_t function)
{
    const bool has_many_symbols = function < FUNCTION_FIRST_NAMED;

    return profile->share[function] +
           (has_many_symbols ? profile->unlisted
                             : fmin(profile->unlisted, profile->smallest) + profile->nameless);
}

conflict_t evidence_check_profile(const evidence_t *evidence,
                                  const double simulated[FUNCTION_COUNT])
{
    const measured_profile_t *profile = &evidence->profile;
    double shares[FUNCTION_COUNT];
    conflict_t gravest = {0};

    profile_as_measured(profile, simulated, shares);
    /*
     * The processor decides whether spinning is sampled in s_lock or in perform_spin_delay, so the
     * two are counted together.
     */
    for (function_t function = 0; function < FUNCTION_COUNT; function++) {
        const function_t twin = function == FUNCTION_s_lock ? FUNCTION_perform_spin_delay
                                : function == FUNCTION_perform_spin_delay ? FUNCTION_s_lock
                                                                          : function;
        const double real =
            profile->share[function] - (function == FUNCTION_QUERIES ? profile->nameless : 0);
        const bool lacks = real >= LARGE_FUNCTION &&
                           shares[function] + (twin != function) * shares[twin] < SMALL_PART * real;
        const bool invents =
            shares[function] >= LARGE_FUNCTION &&
            at_most(profile, function) + (twin != function) * at_most(profile, twin) <
                SMALL_PART * shares[function];

        if (lacks || invents)
            gravest = worse_conflict(gravest, (conflict_t){CONFLICT_PROFILE,
                                                           word_for(function_name(function)), real,
                                                           shares[function]});
    }
    return gravest;
}

bool evidence_simulate_and_check(const evidence_t *evidence, const scenario_t *scenario,
                                 const study_options_t *options, result_t *result,
                                 conflict_t *conflict, failure_t *failure)
{
    study_options_t fixed = study_without_fit(*options);

    fixed.precision = fixed.duration = 0;
    fixed.replications = REPLICATIONS;
    fixed.brief = false;
    if (!study_run(scenario, 1, &fixed, result, failure))
        return false;
    *conflict = evidence_check(evidence, result, scenario->value[SETTING_CLIENTS]);
    return true;
}

/*
 * Disks and networks differ a thousandfold, so their costs conflict only at the setting's limits.
 */
conflict_t evidence_check_cost(setting_id_t id, double start, double value)
{
    const double z = fabs(log(value / start)) / cost_prior_deviation(id);
    const bool at_limit = z > 1 && (value <= setting(id)->min || value >= setting(id)->max);

    if (at_limit || (z > MAX_COST_SHIFT_SD && !setting_is_of_device(id)))
        return (conflict_t){CONFLICT_COST, word_for(setting(id)->name), value, start};
    return (conflict_t){0};
}

cause_t conflict_cause(const conflict_t *conflict)
{
    const char *name = strchr(conflict->subject.text, ':');

    if (name == NULL)
        return CAUSE_NOT_MODELLED;
    const word_t type = word_of(conflict->subject.text, (size_t)(name - conflict->subject.text));
    return cause_of(wait_event_find(type.text, name + 1));
}

result_t result_with_conflict(const conflict_t *conflict, result_t result)
{
    if (is_conflict(conflict))
        result.basis = BASIS_POOR_FIT;
    if (conflict->kind == CONFLICT_LACKS_WAIT)
        result.bottleneck = result.behind_locks = conflict_cause(conflict);
    return result;
}
