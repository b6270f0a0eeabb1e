/* Aggregates the outcomes of validations into the columns that docs/calibration.md lists. */
#include "calibrate/validate/error_summary.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum {
    SAMPLES_IN_TOTALS = 4
};

typedef struct {
    double sum;
    double count;
} mean_t;

/* Values that are kept, for their quantiles. */
typedef struct {
    double *values;
    mean_t mean;
} sample_t;

typedef struct {
    sample_t error;
    sample_t width;
    sample_t linear;
    sample_t best;
    mean_t within_20;
    mean_t within_25;
    mean_t within_35;
    mean_t covered;
    mean_t flat;
    mean_t error_where_flat;
    mean_t usl;
    mean_t loss;
    mean_t stock_loss;
} totals_t;

/* Ignores a NAN. */
static void add(mean_t *mean, double value)
{
    if (!isnan(value))
        *mean = (mean_t){mean->sum + value, mean->count + 1};
}

static double mean_of(mean_t mean)
{
    return mean.count > 0 ? mean.sum / mean.count : NAN;
}

/* Also ignores a NAN: the count does not advance, so the next value overwrites it. */
static void keep(sample_t *sample, double value)
{
    sample->values[(size_t)sample->mean.count] = value;
    add(&sample->mean, value);
}

static double quantile_of(sample_t sample, double share)
{
    size_t count = (size_t)sample.mean.count;

    gsl_sort(sample.values, 1, count);
    return count > 0 ? gsl_stats_quantile_from_sorted_data(sample.values, 1, count, share) : NAN;
}

static void add_prediction(totals_t *totals, const outcome_t *outcome)
{
    const result_t *result = &outcome->result;
    double measured = outcome->point->measured[METRIC_TPS];
    double error = fabs(outcome_error(outcome));
    double tps = result->metric[METRIC_TPS];

    keep(&totals->error, error);
    if (outcome->has_interval) {
        keep(&totals->width, tps > 0 ? (result->tps_high - result->tps_low) / tps : 0);
        add(&totals->covered, outcome_is_covered(outcome));
    }
    keep(&totals->linear, fabs(outcome->linear / measured - 1));
    keep(&totals->best, fabs(outcome->best / measured - 1));
    add(&totals->within_20, error <= 0.2);
    add(&totals->within_25, error <= 0.25);
    add(&totals->within_35, error <= 0.35);
    add(&totals->flat, fabs(outcome->flat / measured - 1));
    add(&totals->error_where_flat, isnan(outcome->flat) ? NAN : error);
    add(&totals->usl, fabs(outcome->usl / measured - 1));
}

static void add_set(totals_t *totals, const validation_t *validation)
{
    mean_t loss = {0};
    mean_t stock_loss = {0};

    for (size_t i = 0; validation->outcomes != NULL && i < validation->points->count; i++) {
        const outcome_t *outcome = &validation->outcomes[i];

        add(&loss, outcome->loss);
        add(&stock_loss, outcome->stock_loss);
        if (!outcome->fitted)
            add_prediction(totals, outcome);
    }
    add(&totals->loss, mean_of(loss));
    add(&totals->stock_loss, mean_of(stock_loss));
}

static error_summary_t summary_of(const totals_t *totals, size_t points)
{
    size_t predicted = (size_t)totals->within_20.count;

    return (error_summary_t){
        .fitted = points - predicted,
        .predicted = predicted,
        .median_error = quantile_of(totals->error, 0.5),
        .mean_error = mean_of(totals->error.mean),
        .error_90 = quantile_of(totals->error, 0.9),
        .worst_error = quantile_of(totals->error, 1),
        .within_20 = mean_of(totals->within_20),
        .within_25 = mean_of(totals->within_25),
        .within_35 = mean_of(totals->within_35),
        .loss = mean_of(totals->loss),
        .stock_loss = mean_of(totals->stock_loss),
        .coverage = mean_of(totals->covered),
        .median_width = quantile_of(totals->width, 0.5),
        .flat_error = mean_of(totals->flat),
        .usl_error = mean_of(totals->usl),
        .linear = {quantile_of(totals->linear, 0.5), mean_of(totals->linear.mean)},
        .best = {quantile_of(totals->best, 0.5), mean_of(totals->best.mean)},
        .error_over_flat = mean_of(totals->error_where_flat) / mean_of(totals->flat),
    };
}

bool counts_in_summary(const validation_t *validation, size_t among)
{
    return among == 1 || !validation->is_excluded;
}

static bool counts(const validation_t *validation, size_t among)
{
    return validation->outcomes != NULL && counts_in_summary(validation, among);
}

bool summarize_errors(const validation_t *validations, size_t count, error_summary_t *summary,
                      failure_t *failure)
{
    size_t points = 0;

    for (size_t i = 0; i < count; i++)
        points += counts(&validations[i], count) ? validations[i].points->count : 0;

    double *values = calloc(SAMPLES_IN_TOTALS * points + 1, sizeof *values);
    if (values == NULL)
        return fail_no_memory(failure);

    totals_t totals = {.error.values = values,
                       .width.values = values + points,
                       .linear.values = values + 2 * points,
                       .best.values = values + 3 * points};
    for (size_t i = 0; i < count; i++)
        if (counts(&validations[i], count))
            add_set(&totals, &validations[i]);
    *summary = summary_of(&totals, points);
    free(values);
    return true;
}

static void add_gains(totals_t *totals, const gain_checks_t *checks, bool what_ifs)
{
    mean_t loss = {0};
    mean_t stock_loss = {0};

    for (size_t i = 0; i < checks->gain_count; i++) {
        const gain_t gain = checks->gains[i].gain;
        const double measured = expm1(checks->gains[i].measured);

        if (checks->gains[i].is_what_if != what_ifs || isnan(gain.value))
            continue;
        keep(&totals->error, fabs(gain.value - measured));
        keep(&totals->width, gain.high - gain.low);
        keep(&totals->best, fabs(measured));
        add(&totals->covered, gain_is_covered(&checks->gains[i]));
    }
    for (size_t i = 0; !what_ifs && i < checks->advice_count; i++) {
        add(&loss, advice_loss(checks->points, checks->advice[i].stock, checks->advice[i].locks));
        add(&stock_loss, advice_loss(checks->points, checks->advice[i].stock, STOCK_LOCKS));
    }
    add(&totals->loss, mean_of(loss));
    add(&totals->stock_loss, mean_of(stock_loss));
}

bool summarize_gains(const validation_t *validations, size_t count, gain_kind_t kind,
                     gain_summary_t *summary, failure_t *failure)
{
    size_t points = 0;

    for (size_t i = 0; i < count; i++)
        points += validations[i].points->count;
    double *values = calloc(SAMPLES_IN_TOTALS * points + 1, sizeof *values);
    if (values == NULL)
        return fail_no_memory(failure);

    totals_t totals = {.error.values = values,
                       .width.values = values + points,
                       .best.values = values + 2 * points};
    for (size_t i = 0; i < count; i++)
        if (counts_in_summary(&validations[i], count))
            add_gains(&totals,
                      kind == GAINS_FITTED ? &validations[i].fitted : &validations[i].unfitted,
                      kind == GAINS_WHAT_IFS);
    *summary = (gain_summary_t){(size_t)totals.covered.count,   mean_of(totals.covered),
                                quantile_of(totals.width, 0.5), quantile_of(totals.error, 0.5),
                                quantile_of(totals.best, 0.5),  mean_of(totals.loss),
                                mean_of(totals.stock_loss)};
    free(values);
    return true;
}
