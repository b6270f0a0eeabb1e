/* How good the predictions of one data set were, or of several together. */
#ifndef WALSIM_CALIBRATE_VALIDATE_ERROR_SUMMARY_H
#define WALSIM_CALIBRATE_VALIDATE_ERROR_SUMMARY_H

#include "calibrate/validate/validation.h"

typedef struct {
    double median;
    double mean;
} baseline_errors_t;

/* An error is |predicted / measured - 1|. A figure that does not apply is NAN. */
typedef struct {
    size_t fitted;
    size_t predicted;
    double median_error;
    double mean_error;
    double error_90; /* the 90th percentile */
    double worst_error;
    double within_20; /* the share of points with an error of at most 20% */
    double within_25;
    double within_35;
    /* The TPS lost by following the advice: the mean over the sets of each set's mean. */
    double loss;
    double stock_loss; /* the same for keeping 8 locks */
    double coverage;
    double median_width; /* of the intervals, from end to end, over the prediction */
    double flat_error;   /* each baseline's mean error, over the points where it applies */
    double usl_error;
    baseline_errors_t linear;
    baseline_errors_t best;
    double error_over_flat; /* the mean error over the baseline's, on the same points */
} error_summary_t;

/*
 * Whether a set counts in a summary of `among` sets. A set that is marked as doubtful gets its own
 * summary, but is left out of totals.
 */
bool counts_in_summary(const validation_t *validation, size_t among);

bool summarize_errors(const validation_t *validations, size_t count, error_summary_t *summary,
                      failure_t *failure);

typedef enum {
    GAINS_UNFITTED, /* of other lock counts, from the presets */
    GAINS_FITTED,
    GAINS_WHAT_IFS, /* of other settings, from the presets */
    GAINS_COUNT
} gain_kind_t;

/* The same kind of summary for predicted gains. */
typedef struct {
    size_t count;
    double coverage;
    double median_width; /* from gain_low to gain_high */
    double median_error; /* in the same unit */
    double flat_error;   /* of "the lock count changes nothing" */
    double loss;
    double stock_loss;
} gain_summary_t;

bool summarize_gains(const validation_t *validations, size_t count, gain_kind_t kind,
                     gain_summary_t *summary, failure_t *failure);

#endif
