/* What an answer rests on: how far a scenario lies from the runs that were fitted. */
#ifndef WALSIM_SIM_STATS_BASIS_H
#define WALSIM_SIM_STATS_BASIS_H

#include "base/notes.h"
#include "scenario/uncertainty.h"
#include "sim/study/result.h"

/* Here and below, `uncertainty` is empty if there is no fit. */
basis_t basis_of(const uncertainty_t *uncertainty, const scenario_t *scenario);

/* The word in the column `basis`. */
const char *basis_name(basis_t basis);

/* Warns of what is wrong with a fit, and with using it for this scenario. */
void basis_warn(const uncertainty_t *uncertainty, const scenario_t *scenario, notes_t *notes);

/* How far the busy CPUs lie beyond those of the fitted runs. */
double cpu_doublings(const uncertainty_t *uncertainty, const scenario_t *scenario);

/* A scenario's anchor is the fitted run that is most like it, with the figures of fitted_run_t. */
typedef struct {
    scenario_t scenario;
    double residual;
    double error;
    double fit_sd;
} anchor_t;

/* The highest rate with which a fitted run of this server kept up; 0 if there is none. */
double rate_kept(const uncertainty_t *uncertainty, const scenario_t *scenario);

/* False if no fitted run shows the capacity of the scenario's machine and workload. */
bool anchor_find(const uncertainty_t *uncertainty, const scenario_t *scenario, anchor_t *anchor);

#endif
