/*
 * The one comparison of a simulation with a measurement, whether that is a fitted run, an
 * observation or --measured. Where they conflict, the simulation is of another server, and what it
 * says about the locks is not to be had from this one. PEST++ calls that a prior-data conflict.
 */
#ifndef WALSIM_SIM_STATS_EVIDENCE_H
#define WALSIM_SIM_STATS_EVIDENCE_H

#include "scenario/conflict.h"
#include "scenario/measured_profile.h"
#include "scenario/observed.h"
#include "sim/study/options.h"
#include "sim/study/result.h"

/* The factor by which presets, which have seen no run of a server, may miss its TPS. */
#define UNFITTED 3.0

typedef struct {
    double metric[METRIC_COUNT]; /* NAN for what was not measured */
    word_t other_wait;           /* the largest that is no event of the model's... */
    double other_share;
    measured_profile_t profile;
    double tps_factor; /* by which a simulation may miss the TPS */
} evidence_t;

/* Of a server of which nothing was measured. */
evidence_t evidence_none(void);

evidence_t evidence_of_observed(const observed_t *observed);

/* The simulation is of the measured scenario, which has so many clients. */
conflict_t evidence_weigh(const evidence_t *evidence, const result_t *result, double clients);

/* The part of that which needs no simulation: whether the model lacks a large wait altogether. */
conflict_t evidence_weigh_other(const evidence_t *evidence, double clients);

/*
 * The shares that a simulated profile would have in that report. One of the server alone has no
 * clients, and one that was taken without privileges has no kernel.
 */
void profile_as_measured(const measured_profile_t *measured, const double simulated[FUNCTION_COUNT],
                         double shares[FUNCTION_COUNT]);

/* Whether a function is large in one profile and small in the other. */
conflict_t evidence_weigh_profile(const evidence_t *evidence,
                                  const double simulated[FUNCTION_COUNT]);

/* Simulates it first, always with the same effort, so that no option changes the verdict. */
bool evidence_try(const evidence_t *evidence, const scenario_t *scenario,
                  const study_options_t *options, result_t *result, conflict_t *conflict,
                  failure_t *failure);

/* Whether a cost that a fit has moved from `start` to `value` stands in for something else. */
conflict_t evidence_weigh_cost(setting_id_t id, double start, double value);

/* The one that is to be told. */
conflict_t graver_conflict(conflict_t one, conflict_t other);

/* What the wait of a conflict is a sign of. */
cause_t conflict_cause(const conflict_t *conflict);

/* What a result says under a conflict: its basis, and a limit that the measurement allows. */
result_t result_under(const conflict_t *conflict, result_t result);

#endif
