/*
 * Relates a scenario to the benchmark runs that a fit was made from. The basis of an answer tells
 * the user whether it lies near those runs, extrapolates from them, or rests on presets alone.
 */
#ifndef WALSIM_SIM_STATS_BASIS_H
#define WALSIM_SIM_STATS_BASIS_H

#include "base/notes.h"
#include "scenario/uncertainty.h"
#include "sim/study/result.h"

/* Here and below, `uncertainty` is empty if there is no fit. */
basis_t basis_of(const uncertainty_t *uncertainty, const scenario_t *scenario);

/* The word in the column `basis`. */
const char *basis_name(basis_t basis);

/* Warns about the faults of a fit, and about the ways in which this scenario lies outside it. */
void basis_warn(const uncertainty_t *uncertainty, const scenario_t *scenario, notes_t *notes);

/* The number of doublings by which the scenario's busy CPUs exceed those of the fitted runs. */
double cpu_doublings(const uncertainty_t *uncertainty, const scenario_t *scenario);

/*
 * A scenario's anchor is the fitted run that is most like it. Its TPS is predicted as the anchor's
 * TPS times the simulated gain from there. See fitted_run_t for the other fields.
 */
typedef struct {
    scenario_t scenario;
    double residual;
    double error;
    double fit_sd;
} anchor_t;

/* The highest offered rate that this server kept up with in a fitted run, or 0 if none. */
double rate_kept(const uncertainty_t *uncertainty, const scenario_t *scenario);

/* False if no fitted run shows the capacity of the scenario's machine and workload. */
bool anchor_find(const uncertainty_t *uncertainty, const scenario_t *scenario, anchor_t *anchor);

#endif
