#include "calibrate/validate/error_summary.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum {
    SAMPLES_IN_SCORES = 4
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
} scores_t;

/* Passes over a NAN. */
static void add(mean_t *mean, double value)
{
    if (!isnan(value))
        *mean = (mean_t){mean->sum + value, mean->count + 1};
}

static double mean_of(mean_t mean)
{
    return mean.count > 0 ? mean.sum / mean.count : NAN;
}

/* So does this: the next value takes its place. */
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

static void add_prediction(scores_t *scores, const outcome_t *outcome)
{
    const result_t *result = &outcome->result;
    double measured = outcome->point->measured[METRIC_TPS];
    double error = fabs(outcome_error(outcome));
    double tps = result->metric[METRIC_TPS];

    keep(&scores->error, error);
    if (outcome->has_interval) {
        keep(&scores->width, tps > 0 ? (result->tps_high - result->tps_low) / tps : 0);
        add(&scores->covered, outcome_is_covered(outcome));
    }
    keep(&scores->linear, fabs(outcome->linear / measured - 1));
    keep(&scores->best, fabs(outcome->best / measured - 1));
    add(&scores->within_20, error <= 0.2);
    add(&scores->within_25, error <= 0.25);
    add(&scores->within_35, error <= 0.35);
    add(&scores->flat, fabs(outcome->flat / measured - 1));
    add(&scores->error_where_flat, isnan(outcome->flat) ? NAN : error);
    add(&scores->usl, fabs(outcome->usl / measured - 1));
}

static void add_set(scores_t *scores, const validation_t *validation)
{
    mean_t loss = {0};
    mean_t stock_loss = {0};

    for (size_t i = 0; validation->outcomes != NULL && i < validation->points->count; i++) {
        const outcome_t *outcome = &validation->outcomes[i];

        add(&loss, outcome->loss);
        add(&stock_loss, outcome->stock_loss);
        if (!outcome->fitted)
            add_prediction(scores, outcome);
    }
    add(&scores->loss, mean_of(loss));
    add(&scores->stock_loss, mean_of(stock_loss));
}

static error_summary_t score_of(const scores_t *scores, size_t points)
{
    size_t predicted = (size_t)scores->within_20.count;

    return (error_summary_t){
        .fitted = points - predicted,
        .predicted = predicted,
        .median_error = quantile_of(scores->error, 0.5),
        .mean_error = mean_of(scores->error.mean),
        .error_90 = quantile_of(scores->error, 0.9),
        .worst_error = quantile_of(scores->error, 1),
        .within_20 = mean_of(scores->within_20),
        .within_25 = mean_of(scores->within_25),
        .within_35 = mean_of(scores->within_35),
        .loss = mean_of(scores->loss),
        .stock_loss = mean_of(scores->stock_loss),
        .coverage = mean_of(scores->covered),
        .median_width = quantile_of(scores->width, 0.5),
        .flat_error = mean_of(scores->flat),
        .usl_error = mean_of(scores->usl),
        .linear = {quantile_of(scores->linear, 0.5), mean_of(scores->linear.mean)},
        .best = {quantile_of(scores->best, 0.5), mean_of(scores->best.mean)},
        .error_over_flat = mean_of(scores->error_where_flat) / mean_of(scores->flat),
    };
}

bool counts_in_summary(const validation_t *validation, size_t among)
{
    return among == 1 || !validation->is_doubted;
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

    double *values = calloc(SAMPLES_IN_SCORES * points + 1, sizeof *values);
    if (values == NULL)
        return fail_no_memory(failure);

    scores_t scores = {.error.values = values,
                       .width.values = values + points,
                       .linear.values = values + 2 * points,
                       .best.values = values + 3 * points};
    for (size_t i = 0; i < count; i++)
        if (counts(&validations[i], count))
            add_set(&scores, &validations[i]);
    *summary = score_of(&scores, points);
    free(values);
    return true;
}

static void add_gains(scores_t *scores, const gain_checks_t *checks, bool what_ifs)
{
    mean_t loss = {0};
    mean_t stock_loss = {0};

    for (size_t i = 0; i < checks->gain_count; i++) {
        const gain_t gain = checks->gains[i].gain;
        const double measured = expm1(checks->gains[i].measured);

        if (checks->gains[i].is_what_if != what_ifs || isnan(gain.value))
            continue;
        keep(&scores->error, fabs(gain.value - measured));
        keep(&scores->width, gain.high - gain.low);
        keep(&scores->best, fabs(measured));
        add(&scores->covered, gain_is_covered(&checks->gains[i]));
    }
    for (size_t i = 0; !what_ifs && i < checks->advice_count; i++) {
        add(&loss, advice_loss(checks->points, checks->advice[i].stock, checks->advice[i].locks));
        add(&stock_loss, advice_loss(checks->points, checks->advice[i].stock, STOCK_LOCKS));
    }
    add(&scores->loss, mean_of(loss));
    add(&scores->stock_loss, mean_of(stock_loss));
}

bool summarize_gains(const validation_t *validations, size_t count, gain_kind_t kind,
                     gain_summary_t *summary, failure_t *failure)
{
    size_t points = 0;

    for (size_t i = 0; i < count; i++)
        points += validations[i].points->count;
    double *values = calloc(SAMPLES_IN_SCORES * points + 1, sizeof *values);
    if (values == NULL)
        return fail_no_memory(failure);

    scores_t scores = {.error.values = values,
                       .width.values = values + points,
                       .best.values = values + 2 * points};
    for (size_t i = 0; i < count; i++)
        if (counts_in_summary(&validations[i], count))
            add_gains(&scores,
                      kind == GAINS_FITTED ? &validations[i].fitted : &validations[i].unfitted,
                      kind == GAINS_WHAT_IFS);
    *summary = (gain_summary_t){(size_t)scores.covered.count,   mean_of(scores.covered),
                                quantile_of(scores.width, 0.5), quantile_of(scores.error, 0.5),
                                quantile_of(scores.best, 0.5),  mean_of(scores.loss),
                                mean_of(scores.stock_loss)};
    free(values);
    return true;
}
