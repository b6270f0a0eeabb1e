/* What a fit does not know: the [uncertainty] section of a FIT file. */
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
 * A measured point that was fitted. Its figures are in log TPS. It has a value for `rate` only if
 * it kept up with one, and then says no more of the server's capacity than that.
 */
typedef struct {
    const char *machine;
    const char *workload;
    double residual;             /* what was measured, less what the fit gives */
    double error;                /* the standard deviation that chance gives the residual */
    double fit_sd;               /* the standard deviation of what the fit gives */
    double value[SETTING_COUNT]; /* NAN for a setting that does not tell it from others */
} fitted_run_t;

/* Of one fit or several. Starts out as {0}, which stands for no fit. */
typedef struct {
    bool present;
    bool of_other_model; /* than this version's */
    double discrepancy;  /* how far the model is from a fitted run: a deviation of log TPS */
    double worst_miss;   /* of a fitted run, as a share; 0 if all were met within their errors */
    double drift;        /* from the first repeats to the last, as a share; 0 if none shows */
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
 * Adds the [uncertainty] section of a scenario file, if it has one. A fit of an earlier model adds
 * to the file's `settings` what were that model's defaults. Free both even on failure.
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

/* The same for each setting of a scenario that a fit can be carried too far along. */
void uncertainty_cover_scenario(uncertainty_t *uncertainty, const scenario_t *scenario);

void uncertainty_free(uncertainty_t *uncertainty);

/* Writes the name of a machine or a workload into a fit, in quotes if it needs them. */
void owner_write(const char *name, FILE *stream);

#endif
