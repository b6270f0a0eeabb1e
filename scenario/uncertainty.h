/*
 * The [uncertainty] section of a FIT file. It holds the posterior of the fitted costs, the runs
 * that they were fitted to, and how well the model matched those runs.
 */
#ifndef WALSIM_SCENARIO_UNCERTAINTY_H
#define WALSIM_SCENARIO_UNCERTAINTY_H

#include <stdio.h>

#include "base/pool.h"
#include "base/text.h"
#include "scenario/conflict.h"
#include "scenario/layer.h"

#define Z_95 1.96 /* half of a 95% interval, in standard deviations */

typedef struct {
    setting_id_t id;   /* SETTING_COUNT for one that this version does not have */
    const char *owner; /* the machine or the workload */
    double value;
    double deviation; /* the standard deviation of its logarithm */
} fitted_cost_t;

/* The values that a setting had in the fitted runs. */
typedef struct {
    bool known;
    double low;
    double high;
} fitted_range_t;

/*
 * A measured point that was fitted, with its figures in log TPS. It has a value for `rate` only if
 * it kept up with that rate. It then shows only that the capacity is at least the rate.
 */
typedef struct {
    const char *machine;
    const char *workload;
    double residual; /* the measured value, less the fitted one */
    double error;    /* the standard deviation of the residual due to noise */
    double fit_sd;   /* the standard deviation of the fitted value */
    /* NAN for a setting that does not distinguish this run from others. */
    double value[SETTING_COUNT];
} fitted_run_t;

/* Of one fit or several. Starts out as {0}, which stands for no fit. */
typedef struct {
    bool present;
    bool of_other_model; /* made with another revision of the model than this one */
    /* The standard deviation of the model's error at a fitted run, in log TPS. */
    double discrepancy;
    /* The worst relative error at a fitted run; 0 if all are within their noise. */
    double worst_miss;
    double drift;        /* the relative change in TPS from the first repeats to the last, or 0 */
    conflict_t conflict; /* with a measurement; there can be one without a fit */
    fitted_cost_t *costs;
    size_t cost_count;
    double *correlations; /* the lower triangle, row by row, without the diagonal */
    fitted_range_t ranges[SETTING_COUNT];
    fitted_run_t *runs; /* none in a file that does not list them */
    size_t run_count;
    size_t run_capacity;
    pool_t strings;
} uncertainty_t;

/*
 * Adds the [uncertainty] section of a scenario file, if it has one. If the fit was made with an
 * earlier model, that model's defaults are added to `settings`. Free both even on failure.
 */
bool uncertainty_parse(uncertainty_t *uncertainty, const text_t *text, const char *source,
                       layer_t *settings, failure_t *failure);

void uncertainty_write(const uncertainty_t *uncertainty, FILE *stream);

/* Appends a cost that is not correlated with the others. Copies its owner's name. */
bool uncertainty_add_cost(uncertainty_t *uncertainty, fitted_cost_t cost, failure_t *failure);

/* Appends a run, with copies of its names. */
bool uncertainty_add_run(uncertainty_t *uncertainty, fitted_run_t run, failure_t *failure);

/* Where the correlation of two different costs is kept. */
double *uncertainty_correlation(const uncertainty_t *uncertainty, size_t a, size_t b);

/* Widens a setting's range to hold `value`. */
void uncertainty_cover(uncertainty_t *uncertainty, setting_id_t id, double value);

/* The same for each setting of a scenario in which a later question could extrapolate. */
void uncertainty_cover_scenario(uncertainty_t *uncertainty, const scenario_t *scenario);

void uncertainty_free(uncertainty_t *uncertainty);

/* Writes the name of a machine or a workload into a fit, in quotes if it needs them. */
void owner_write(const char *name, FILE *stream);

/* Whether a line of this name is read in the section. Any other is ignored. */
bool uncertainty_has_entry(const char *name);

#endif
