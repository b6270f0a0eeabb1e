/*
 * Checks a simulation against a measurement, which we call evidence. It may be a fitted run, an
 * observation of a live server or --measured.
 *
 * If the two conflict, the simulation does not reproduce the real server, so its conclusions about
 * the locks may not apply there. PEST++ calls this a prior-data conflict.
 */
#ifndef WALSIM_SIM_STATS_EVIDENCE_H
#define WALSIM_SIM_STATS_EVIDENCE_H

#include "scenario/conflict.h"
#include "scenario/measured_profile.h"
#include "scenario/observed.h"
#include "sim/study/options.h"
#include "sim/study/result.h"

/* The factor by which an uncalibrated simulation may miss the measured TPS without a conflict. */
#define UNFITTED_TPS_TOLERANCE 3.0

typedef struct {
    double metric[METRIC_COUNT]; /* NAN for what was not measured */
    word_t other_wait;           /* the largest wait event that the model lacks, and its share */
    double other_share;
    measured_profile_t profile;
    double tps_factor; /* by which a simulation may miss the TPS */
} evidence_t;

/* Returns evidence in which nothing has been measured. */
evidence_t evidence_none(void);

evidence_t evidence_of_observed(const observed_t *observed);

/* Compares the evidence with a simulation of the measured scenario, which has `clients` clients. */
conflict_t evidence_check(const evidence_t *evidence, const result_t *result, double clients);

/* The part of that check which needs no simulation: is there a large wait that the model lacks? */
conflict_t evidence_check_other(const evidence_t *evidence, double clients);

/*
 * Rescales a simulated CPU profile to cover the same code as the measured one. A profile of the
 * server alone lacks the clients, and one taken without privileges lacks the kernel.
 */
void profile_as_measured(const measured_profile_t *measured, const double simulated[FUNCTION_COUNT],
                         double shares[FUNCTION_COUNT]);

/* Whether a function is large in one profile and small in the other. */
conflict_t evidence_check_profile(const evidence_t *evidence,
                                  const double simulated[FUNCTION_COUNT]);

/*
 * Simulates the scenario and then calls evidence_check(). The number of replications is fixed, so
 * that options such as --precision cannot change the verdict.
 */
bool evidence_simulate_and_check(const evidence_t *evidence, const scenario_t *scenario,
                                 const study_options_t *options, result_t *result,
                                 conflict_t *conflict, failure_t *failure);

/*
 * Reports a conflict if a fit has moved a cost implausibly far, from `start` to `value`. The cost
 * is then probably making up for something that the model lacks.
 */
conflict_t evidence_check_cost(setting_id_t id, double start, double value);

/* Returns the more serious of two conflicts, which is the one to report. */
conflict_t worse_conflict(conflict_t one, conflict_t other);

/* The bottleneck that the conflict's wait event points to. */
cause_t conflict_cause(const conflict_t *conflict);

/*
 * Marks a result as a poor fit if there is a conflict. If the simulation lacks a measured wait,
 * that wait also replaces the simulated bottleneck.
 */
result_t result_with_conflict(const conflict_t *conflict, result_t result);

#endif
